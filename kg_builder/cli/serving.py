"""The `serve` command."""

import threading
from contextlib import suppress
from typing import Annotated

import typer

from kg_builder.cli.console import CourseArgument, show
from kg_core.progress import log


def serve(
    course_file: CourseArgument,
    host: Annotated[str, typer.Option(help="0.0.0.0 serves your whole network, read-only.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="By default 8765, or any that is free.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Open the course's page: its map, concepts, study paths, questions and review.

    \b
    kg-builder serve course.kg
    kg-builder serve course.kg --host 0.0.0.0 --port 8080
    """
    import webbrowser

    from kg_builder.page.server import PageServer

    server = PageServer(course_file, host, port)
    show(server.url)
    if server.local:
        log.info("Only this computer can open the page. Ctrl-C stops it.")
    else:
        log.info("Anyone who can reach this computer can read the course, and none can change it. Ctrl-C stops it.")
    if browser:
        threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()
