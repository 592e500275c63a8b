"""The `neo4j` commands."""

import json
import logging
import os
import signal
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer

from kg_builder import Course, KgBuilderError, Neo4jServer, open_course, pushed_courses, remove_course
from kg_builder.cli.console import CourseArgument, dim, plain, progress_bars, show
from kg_core.progress import log

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # or the driver prints each retry
CoursesArgument = Annotated[list[Path], typer.Argument(metavar="COURSE.kg...", help="Course files from `build`.")]


def _server() -> Neo4jServer:
    """The server that the environment names. On a terminal, a missing password is asked for."""
    if "NEO4J_PASSWORD" in os.environ or not sys.stdin.isatty():
        return Neo4jServer.from_environment()
    asked = Neo4jServer.from_environment(password="")
    prompt = f"Password of {asked.username} at {asked.uri}"
    return Neo4jServer.from_environment(typer.prompt(prompt, hide_input=True, err=True))


def _load(course: Course, server: Neo4jServer) -> None:
    with progress_bars() as progress:
        course.push(server, progress=progress)
    show(plain(f"Loaded {course.title}: {len(course.concepts)} concepts and {len(course.edges)} edges."))


def push(course_files: CoursesArgument) -> None:
    """Load courses into a server, each in place of its last copy.

    The server is named by NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE.

    \b
    kg-builder neo4j push course.kg
    kg-builder neo4j push courses/*.kg
    """
    server, failed = _server(), 0
    loaded: dict[str, Path] = {}
    for file in course_files:
        try:
            course = open_course(file)
        except KgBuilderError as error:
            log.warning("Skipped %s", error)
            failed += 1
            continue
        if not loaded.setdefault(course.id, file).samefile(file):
            log.warning("%s is another build of the course in %s, and replaces it.", file, loaded[course.id])
        _load(course, server)
    held = pushed_courses(server) if loaded else []
    titles = {course.title for course in held if course.id in loaded}
    for other in (course for course in held if course.title in titles and course.id not in loaded):
        advice = f"If it is an old copy: kg-builder neo4j remove {other.id}"
        log.info("The server also holds another course called %s. %s", other.title, advice)
    if failed:
        raise KgBuilderError(f"{failed} of {len(course_files)} course files could not be opened, and were not loaded.")


def browse(
    course_file: CourseArgument,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="Open the web browser.")] = True,
) -> None:
    """Start a Neo4j on this computer, load the course, and open Neo4j Browser on it.

    It needs Java 17 or 21. The first run fetches Neo4j (150 MB). Ctrl-C stops it, and the data stays.

    \b
    kg-builder neo4j browse course.kg
    """
    import webbrowser

    from kg_builder.neo4j.browser import entry_page
    from kg_builder.neo4j.local import local_neo4j, stopped_error

    course = open_course(course_file)
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):  # closing the terminal stops the server as Ctrl-C does
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        with progress_bars() as progress:
            local = stack.enter_context(local_neo4j(progress=progress))
        _load(course, local.server)
        page = entry_page(local, course).as_uri()
        show(plain(f"Neo4j Browser, logged in: {page}"))
        show(dim(f"Or go to {local.browser_url} as {local.server.username}."))
        show(dim(f"The password is in {local.home.password_file}, and drivers connect to {local.server.uri}."))
        if open_browser:
            webbrowser.open(page)
        if local.process is None:
            show("Neo4j was already running. Stop it in the terminal that started it.")
            return
        show("The star in Browser's sidebar holds more views. Press Ctrl-C to stop.")
        while local.process.poll() is None:  # in steps: Windows delivers no Ctrl-C during a wait
            time.sleep(0.5)
        raise stopped_error(local.home)
    log.info("Neo4j has stopped. Its data is kept for next time.")


def list_courses() -> None:
    """List the courses that a server holds.

    \b
    kg-builder neo4j list
    """
    for course in pushed_courses(_server()):
        show(f"{plain(course.id)}  {plain(course.title)}  {dim(f'{course.concepts} concepts, {course.edges} edges')}")


def remove(
    course: Annotated[str, typer.Argument(help="A course file, or a title or id from `neo4j list`.")],
    local: Annotated[bool, typer.Option("--local", help="From the server that `neo4j browse` runs.")] = False,
) -> None:
    """Take one course out of a server. Everything else stays.

    \b
    kg-builder neo4j remove course.kg
    kg-builder neo4j remove "Data Structures" --local
    """
    from kg_builder.neo4j.local import local_neo4j

    wanted = open_course(course).id if Path(course).is_file() else course
    with ExitStack() as stack:
        server = stack.enter_context(local_neo4j()).server if local else _server()
        show(plain(f"Removed {remove_course(server, wanted).title}."))


def queries(course_file: CourseArgument) -> None:
    """Print ready Cypher queries for a course, to paste into Neo4j Browser.

    \b
    kg-builder neo4j queries course.kg
    """
    from kg_builder.neo4j.views import ready_queries

    for query in ready_queries(open_course(course_file)):
        show(plain(f"{query};\n"))


def style(course_file: CourseArgument) -> None:
    """Print a style in which names can be read, to paste into Neo4j Browser.

    \b
    kg-builder neo4j style course.kg
    """
    from kg_builder.neo4j.views import browser_style

    show(f":style {json.dumps(browser_style(open_course(course_file)))}")
