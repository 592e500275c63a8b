"""The search index that a build writes into the course file."""

from collections.abc import Sequence
from sqlite3 import Connection

from kg_core.outline import Document


def write_index(database: Connection, documents: Sequence[Document]) -> None:
    database.execute("CREATE TABLE IF NOT EXISTS passages (position INTEGER PRIMARY KEY)")
