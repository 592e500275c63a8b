"""A Neo4j of the user's own, on loopback, for as long as a `with` block lasts."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from kg_builder.neo4j.browser import unpack_browser
from kg_builder.neo4j.home import Home, Running
from kg_builder.neo4j.jars import fetch, pinned_jars
from kg_builder.neo4j.java import find_java
from kg_builder.neo4j.server import Neo4jError, Neo4jServer
from kg_core.cache import cache_folder
from kg_core.progress import Progress, log, silent

_START_SECONDS = 300
_STOP_SECONDS = 30
_JVM_OPTIONS = (
    "-Xms128m",
    "-Xmx2g",  # a limit, which only a course of some 100,000 edges comes near
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",  # starts far sooner, and one user never needs the optimising compiler
    "-Djava.awt.headless=true",
    "-Dfile.encoding=UTF-8",
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
)


@dataclass(frozen=True, slots=True)
class LocalNeo4j:
    home: Home
    server: Neo4jServer
    browser_url: str
    process: psutil.Popen | None  # None if another command started the server, and will stop it


@contextmanager
def local_neo4j(folder: Path | None = None, progress: Progress = silent) -> Iterator[LocalNeo4j]:
    """Starts the server whose data is in `folder`, by default in the cache. If it is running, it is shared."""
    home = Home(folder or cache_folder("neo4j", "server"))
    owner = FileLock(home.folder / "owner.lock")
    while not _take(owner):
        if (running := home.last_run()) and _process(running) and _has_started(home):
            yield LocalNeo4j(home, home.server(running), home.browser_url(running), None)
            return
    try:
        java, jars = find_java(), fetch(pinned_jars(), progress)
        if (running := home.last_run()) and (orphan := _process(running)):  # its command was killed
            _stop(orphan)
        unpack_browser(jars, home)
        bolt, http = home.configure()
        log.info("Starting Neo4j.")
        process = _launch(java, jars, home)
        try:
            running = Running(process.pid, process.create_time(), bolt, http)
            home.note(running)
            _await_start(process, home)
            yield LocalNeo4j(home, home.server(running), home.browser_url(running), process)
        finally:
            _stop(process)
    finally:
        owner.release()


def stopped_error(home: Home) -> Neo4jError:
    return Neo4jError(f"Neo4j has stopped. {home.log} says why. To start afresh, delete {home.folder}.")


def _take(lock: FileLock) -> bool:
    with suppress(Timeout):
        lock.acquire(timeout=0.5)
    return lock.is_locked


def _process(running: Running) -> psutil.Process | None:
    with suppress(psutil.Error):
        process = psutil.Process(running.pid)
        if process.create_time() == running.started and process.status() != psutil.STATUS_ZOMBIE:
            return process
    return None


def _launch(java: str, jars: Path, home: Home) -> psutil.Popen:
    class_path = os.pathsep.join(map(str, (home.web, jars.resolve() / "*")))
    command = [java, *_JVM_OPTIONS, "-cp", class_path, "org.neo4j.server.CommunityEntryPoint"]
    with home.log.open("wb") as output:
        return psutil.Popen(
            [*command, f"--home-dir={home.folder}", f"--config-dir={home.settings.parent}", "--console-mode"],
            cwd=home.folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )


def _has_started(home: Home) -> bool:
    said = home.log.read_bytes()
    return b" Started." in said and b" Stopping..." not in said


def _await_start(process: psutil.Popen, home: Home) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while not _has_started(home):
        if process.poll() is not None or time.monotonic() > deadline:
            raise stopped_error(home)
        time.sleep(0.2)


def _stop(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        if sys.platform == "win32" and isinstance(sys.exception(), KeyboardInterrupt):
            psutil.wait_procs([process], _STOP_SECONDS)  # it has had the Ctrl-C too, and `terminate` kills here
        process.terminate()
        for stubborn in psutil.wait_procs([process], _STOP_SECONDS)[1]:
            stubborn.kill()
