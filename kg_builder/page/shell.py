"""The page's HTML, styles and scripts. Modules import each other by name, so an import map can put them anywhere."""

import base64
import hashlib
import html
import json
from collections.abc import Callable
from pathlib import Path
from string import Template

STATIC = Path(__file__).with_name("static")
# Not `mimetypes`, which on Windows reads the registry and may call a script plain text.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
ASSETS = {file.name: file for file in sorted(STATIC.iterdir()) if file.suffix in MEDIA_TYPES}


def page_html(title: str, address: Callable[[Path], str], origin: str, data: str = "") -> str:
    """`address` gives each asset's URL, and `origin` is the one source that the page's policy lets it load from."""
    modules = {f"page/{file.stem}": address(file) for file in ASSETS.values() if file.suffix == ".js"}
    import_map = json.dumps({"imports": modules})
    map_hash = base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    styles = (f'<link rel="stylesheet" href="{address(file)}">' for file in ASSETS.values() if file.suffix == ".css")
    return Template((STATIC / "page.html").read_text(encoding="utf-8")).substitute(
        policy=f"default-src {origin}; script-src {origin} 'sha256-{map_hash}'; base-uri 'none'; form-action 'none'",
        title=html.escape(title),
        icon=address(ASSETS["icon.svg"]),
        styles="\n".join(styles),
        import_map=import_map,
        main=modules["page/main"],
        data=data.replace("<", "\\u003c"),  # so that no course text can end its element
    )
