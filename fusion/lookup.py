"""Finds a concept by any of its names."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Generic, TypeVar

from kg_core.errors import UnknownConceptError
from kg_core.graph import Concept, Term
from kg_core.text import name_key

Named = TypeVar("Named", Concept, Term)
_SUGGESTIONS = 5


class NameIndex(Generic[Named]):
    """Concepts by id and by every spelling. A concept's own name beats another's alias."""

    def __init__(self, concepts: Sequence[Named]) -> None:
        self._by_id: dict[str, Named] = {concept.id: concept for concept in concepts}
        self._by_key: dict[str, Named] = {name_key(concept.names[0]): concept for concept in concepts}
        for concept in concepts:
            for key in map(name_key, concept.names[1:]):
                self._by_key.setdefault(key, concept)

    def get(self, name: str) -> Named | None:
        return self._by_id.get(name) or self._by_key.get(name_key(name))

    def find(self, name: str) -> Named:
        """Raises UnknownConceptError, with near names, where `get` gives nothing."""
        if concept := self.get(name):
            return concept
        raise UnknownConceptError(name, [concept.names[0] for concept in self.near(name)])

    def near(self, name: str) -> list[Named]:
        """Concepts that are spelled almost so, or that hold `name` in theirs."""
        wanted = name_key(name[:100])
        keys = list(self._by_key)
        close = get_close_matches(wanted, keys, _SUGGESTIONS, 0.7) + [key for key in keys if wanted and wanted in key]
        close += get_close_matches(wanted, keys, _SUGGESTIONS, 0.5) if not close else []
        return list(dict.fromkeys(self._by_key[key] for key in close))[:_SUGGESTIONS]
