"""Opens Neo4j Browser logged in, styled, and showing a course.

Browser keeps its login, style and favourites in localStorage, which only a page of its own origin can fill.
So the server's copy of Browser gets one more page, under a name that cannot be guessed.
"""

import html
import json
import secrets
import shutil
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

from kg_builder.neo4j.home import Home, write_private
from kg_builder.neo4j.views import browser_style, ready_queries

if TYPE_CHECKING:
    from kg_builder.course import Course
    from kg_builder.neo4j.local import LocalNeo4j

_ENTER = Path(__file__).with_name("enter.js")
# Browser fits a graph into 470 pixels, whatever the window's height, which leaves the names too small to read,
# and centres it without regard to the panel that covers its right side.
_ROOMY_GRAPHS = """<style>
[data-testid=frame] div:has(div > [aria-label=zoom-to-fit]) { min-height: calc(100vh - 160px); }
[data-testid=frame]:has([aria-label^="Collapse the node"]) svg:has(g.node) { translate: -150px; }
</style>"""
_PAGE = '<!doctype html><meta charset="utf-8"><title>Neo4j Browser</title>'


def unpack_browser(jars: Path, home: Home) -> None:
    """Afresh at each start, which also removes the last run's entry pages."""
    shutil.rmtree(home.web, ignore_errors=True)
    with zipfile.ZipFile(next(jars.glob("neo4j-browser-*.jar"))) as jar:
        jar.extractall(home.web, [name for name in jar.namelist() if name.startswith("browser/")])
    with (home.web / "browser" / "index.html").open("a", encoding="utf-8") as page:
        page.write(_ROOMY_GRAPHS)


def entry_page(local: "LocalNeo4j", course: "Course") -> Path:
    """A private file to open in a web browser. Opening the address itself would show it in the process list."""
    secret = secrets.token_hex(16)
    setup = {
        "login": {"host": local.server.uri, "username": local.server.username, "password": local.server.password},
        "style": browser_style(course),
        "folder": {"id": f"kg-builder-{course.id}", "name": course.title},
        "queries": ready_queries(course),
    }
    pages = local.home.web / "browser"
    write_private(pages / f"{secret}.js", f"{_ENTER.read_text(encoding='utf-8')}\nenter({json.dumps(setup)});\n")
    write_private(pages / f"{secret}.html", f'{_PAGE}<script src="{secret}.js"></script>')
    address = html.escape(f"{local.browser_url}{secret}.html")
    page = local.home.folder / "open.html"
    write_private(page, f'{_PAGE}<meta http-equiv="refresh" content="0;url={address}">')
    return page
