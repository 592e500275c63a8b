"""Finds a Java that can run Neo4j."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from kg_builder.neo4j.server import Neo4jError

_OLDEST = 17
_INSTALL = {
    "win32": "winget install EclipseAdoptium.Temurin.21.JRE",
    "darwin": "brew install --cask temurin@21",
    "linux": "sudo apt install default-jre-headless",
}


def find_java() -> str:
    """The first Java that is new enough, of JAVA_HOME's and the one on PATH."""
    home = os.environ.get("JAVA_HOME")
    candidates = (home and shutil.which("java", path=Path(home, "bin")), shutil.which("java"))
    found = "this computer has none"
    for java in filter(None, candidates):
        version = _version(java)
        if version >= _OLDEST:
            return java
        found = f"this computer has Java {version}" if version else found
    command = f" (`{_INSTALL[sys.platform]}`)" if sys.platform in _INSTALL else ""
    raise Neo4jError(
        f"Neo4j needs Java 17 or 21, and {found}. Install Temurin from https://adoptium.net{command}, "
        "then run this again in a new terminal."
    )


def _version(java: str) -> int:
    """0 for a `java` that is not one, such as the stub that macOS ships."""
    said = subprocess.run([java, "-version"], capture_output=True, stdin=subprocess.DEVNULL).stderr
    match = re.search(rb'version "(?:1\.)?(\d+)', said)
    return int(match[1]) if match else 0
