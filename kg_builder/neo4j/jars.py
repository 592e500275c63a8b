"""Neo4j Community and its Browser, fetched once from Maven Central. They are GPL: we run them, and ship neither."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from kg_builder.neo4j.server import Neo4jError
from kg_core.cache import cache_folder, digest, file_digest
from kg_core.progress import Progress, log, silent

_PINNED = Path(__file__).with_name("jars.txt")
_MIRROR = "KG_BUILDER_MAVEN"
_DOWNLOADS_AT_ONCE = 8


@dataclass(frozen=True, slots=True)
class Jar:
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def name(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"


def pinned_jars() -> list[Jar]:
    rows = (line.split() for line in _PINNED.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    return [Jar(sha256, *coordinates.split(":")) for coordinates, sha256 in rows]


def fetch(jars: list[Jar], progress: Progress = silent) -> Path:
    """The folder that holds `jars` and no others. One that is missing or damaged is fetched."""
    folder = cache_folder("neo4j", f"jars-{digest(jars)[:8]}")
    with FileLock(f"{folder}.lock"):
        wanted = [jar for jar in jars if not _is_whole(folder / jar.name, jar)]
        if wanted:
            log.info("Fetching Neo4j and its Browser (150 MB in all). This happens once.")
            with TemporaryDirectory(dir=folder.parent) as scratch, ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as pool:
                for done, _ in enumerate(pool.map(lambda jar: _download(jar, Path(scratch), folder), wanted), 1):
                    progress("Fetching Neo4j", done, len(wanted))
    return folder


def _is_whole(path: Path, jar: Jar) -> bool:
    return path.is_file() and file_digest(path) == jar.sha256


def _download(jar: Jar, scratch: Path, folder: Path) -> None:
    from jgo.maven import MavenContext
    from requests import RequestException

    mirror = os.environ.get(_MIRROR, "").strip().rstrip("/")
    maven = MavenContext(repo_cache=scratch, remote_repos={"mirror": mirror} if mirror else None, timeout=30)
    try:
        path = maven.project(jar.group, jar.artifact).at_version(jar.version).artifact(jar.classifier).resolve()
    except (RequestException, RuntimeError) as error:
        raise Neo4jError(
            f"{jar.name} cannot be fetched from {'your mirror' if mirror else 'Maven Central'}. "
            f"Check the network, or set {_MIRROR} to a mirror's address, and run this again: it resumes."
        ) from error
    if not _is_whole(path, jar):
        raise Neo4jError(f"{jar.name} arrived with the wrong checksum. Run this again, or set {_MIRROR} to a mirror.")
    path.replace(folder / jar.name)
