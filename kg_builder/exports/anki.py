"""An Anki deck: a card for each concept that has a definition."""

import html
import itertools
import re
import sqlite3
import time
import zipfile
from contextlib import closing
from pathlib import Path

import genanki

from kg_builder.exports.selection import chapter_title, in_learning_order
from kg_core.cache import digest
from kg_core.errors import KgBuilderError
from kg_core.graph import ConceptGraph
from kg_core.progress import log

_NOTE_TYPE = 1_739_246_801  # Anki knows a note type by its id, so this never changes
_BACK = (
    '{{FrontSide}}<hr id="answer"><p>{{Definition}}</p><p class="small">{{Aliases}}</p><p class="small">{{Source}}</p>'
)
_CSS = ".card { font: 20px/1.6 sans-serif; text-align: center; } .small { font-size: 14px; opacity: 0.7; }"


def write_deck(graph: ConceptGraph, path: Path, course_id: str, title: str) -> None:
    """New cards come in learning order. Importing a later export updates them and keeps the student's progress."""
    defined = [concept for concept in in_learning_order(graph) if concept.definition]
    if not defined:
        raise KgBuilderError("No concept here has a definition, so there are no cards. `kg-builder correct` adds one.")
    if missing := len(graph.concepts) - len(defined):
        log.info("Made %d cards; %d concepts have no definition.", len(defined), missing)
    model = genanki.Model(
        _NOTE_TYPE,
        "kg-builder concept",
        fields=[{"name": name} for name in ("Concept", "Definition", "Aliases", "Source")],
        templates=[{"name": "Concept", "qfmt": "<h2>{{Concept}}</h2>", "afmt": _BACK}],
        css=_CSS,
    )
    deck = genanki.Deck(int(digest(course_id)[:10], 16), title)
    for position, concept in enumerate(defined):
        fields = (concept.name, concept.definition or "", ", ".join(concept.aliases), str(concept.defined_at or ""))
        tags = ["_".join(chapter.split())] if (chapter := chapter_title(graph, concept)) else []
        guid = genanki.guid_for(course_id, concept.id)
        deck.add_note(genanki.Note(model, list(map(_field, fields)), tags=tags, guid=guid, due=position))
    now = time.time()
    # In memory, since genanki's own writer leaves a copy of the cards in the temporary folder.
    with (
        closing(sqlite3.connect(":memory:")) as collection,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package,
    ):
        genanki.Package(deck).write_to_db(collection.cursor(), now, itertools.count(int(now * 1000)))
        collection.commit()
        package.writestr("collection.anki2", collection.serialize())
        package.writestr("media", "{}")


def _field(text: str) -> str:
    """Fields are HTML, in which Anki also acts on `[sound:…]` and `[latex]`, and splits at a control character."""
    return re.sub(r"[\x00-\x1f]", " ", html.escape(text)).replace("[", "&#91;")
