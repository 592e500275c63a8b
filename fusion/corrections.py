"""Applies a teacher's decisions, which beat the automatic result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from fusion.lookup import NameIndex
from fusion.required import Ancestry
from kg_core.errors import UnknownConceptError
from kg_core.graph import Edge, Term
from kg_core.text import fold, name_key

Action = Literal["add", "drop", "rename", "merge", "keep apart", "define", "add edge", "drop edge", "reverse edge"]


@dataclass(frozen=True, slots=True)
class Correction:
    """One decision. `names` are: for add, the spellings; drop, the concept; rename, the old name and the new;
    merge, the concept that stays and those that join it; keep apart, the names; define, the concept and its
    definition; an edge, its prerequisite and its concept (as they stand before any reversal)."""

    action: Action
    names: tuple[str, ...]
    line: int = 0  # in the corrections file


@dataclass(frozen=True, slots=True)
class Problem:
    """A line of the corrections file that has no effect, and why. It stays in the file."""

    line: int
    message: str


def correct_terms(terms: Sequence[Term], corrections: Sequence[Correction]) -> tuple[list[Term], list[Problem]]:
    """Applies the corrections to concepts, in order."""
    corrected, problems = list(terms), []
    merged: list[Term] = []  # concepts as they were before a merge, for "keep apart" to bring back whole
    for correction in (correction for correction in corrections if "edge" not in correction.action):
        try:
            corrected = _correct(corrected, correction, merged)
        except (UnknownConceptError, ValueError) as error:
            problems.append(Problem(correction.line, str(error)))
    return corrected, problems


def _correct(terms: list[Term], correction: Correction, merged: list[Term]) -> list[Term]:
    index = NameIndex(terms)
    first, *rest = correction.names
    if correction.action == "add" and not any(map(index.get, correction.names)):
        return [*terms, Term.named(*correction.names, by_teacher=True)]
    if correction.action == "keep apart":
        if len(set(map(name_key, correction.names))) < len(correction.names):
            raise ValueError("Names that differ only in case, spacing or number are always one concept.")
        for name in correction.names:
            terms = _split_off(terms, name, correction.names, merged)
        return terms
    term = next(filter(None, map(index.get, correction.names))) if correction.action == "add" else index.find(first)
    if correction.action == "drop":
        return [other for other in terms if other is not term]
    if correction.action == "define":
        return _swap(terms, term, replace(term, definition=rest[0]))
    if correction.action == "merge":
        parts = list(dict.fromkeys(map(index.find, correction.names)))
        merged += parts
        names = [name for part in parts for name in part.names]
        definition = next(filter(None, (part.definition for part in parts)), None)
        highest = min(parts, key=terms.index)  # the merged concept takes its rank
        remaining = [other for other in terms if other is highest or other not in parts]
        return _swap(remaining, highest, replace(term, names=_distinct(names), definition=definition))
    new_names = correction.names if correction.action == "add" else rest
    for name in new_names:
        if (owner := index.get(name)) and owner is not term:
            raise ValueError(f'"{name}" already names the concept "{owner.names[0]}". Merge the two instead.')
    # The old name stays as an alias, since the material still uses it.
    names = [*term.names, *new_names] if correction.action == "add" else [*new_names, *term.names]
    return _swap(terms, term, replace(term, names=_distinct(names)))


def _split_off(terms: list[Term], name: str, apart: Sequence[str], merged: Sequence[Term]) -> list[Term]:
    """Makes `name` a concept of its own, if it shares one with an earlier name of `apart`."""
    term = NameIndex(terms).find(name)
    key, others = name_key(name), set(map(name_key, apart)) - {name_key(name)}
    if next((own for own in map(name_key, term.names) if own == key or own in others), key) == key:
        return _swap(terms, term, term)
    was = (part for part in reversed(merged) if _keys(part) & {key, *others} == {key})
    split = next(was, None) or Term.named(*(own for own in term.names if name_key(own) == key))
    remaining = replace(term, names=tuple(own for own in term.names if name_key(own) not in _keys(split)))
    while split.id in {other.id for other in terms}:  # a renamed concept keeps the id of its old name
        split = replace(split, id=f"{split.id}b")
    after = terms.index(term) + 1
    return [*_swap(terms, term, remaining)[:after], replace(split, by_teacher=True), *terms[after:]]


def _keys(term: Term) -> set[str]:
    return set(map(name_key, term.names))


def _swap(terms: list[Term], old: Term, new: Term) -> list[Term]:
    return [replace(new, by_teacher=True) if term is old else term for term in terms]


def _distinct(names: Sequence[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(fold(name), name)
    return tuple(first.values())


def correct_edges(
    terms: Sequence[Term], edges: Sequence[Edge], corrections: Sequence[Correction]
) -> tuple[list[Edge], list[Problem]]:
    """Applies the corrections to edges, in order. The teacher's own edges never form a cycle."""
    index, problems = NameIndex(terms), []
    by_ends = {(edge.source, edge.target): edge for edge in edges}
    for correction in (correction for correction in corrections if "edge" in correction.action):
        try:
            _correct_edge(by_ends, correction, *(index.find(name).id for name in correction.names))
        except (UnknownConceptError, ValueError) as error:
            problems.append(Problem(correction.line, str(error)))
    return list(by_ends.values()), problems


def _correct_edge(edges: dict[tuple[str, str], Edge], correction: Correction, source: str, target: str) -> None:
    first, second = correction.names
    if correction.action == "drop edge":
        if not edges.pop((source, target), None):
            raise ValueError(f'The graph has no edge from "{first}" to "{second}".')
        return
    if correction.action == "reverse edge":
        source, target, first, second = target, source, second, first
    teachers = Ancestry()
    for edge in edges.values():
        if edge.by_teacher and (edge.source, edge.target) != (target, source):
            teachers.add(edge.source, edge.target)
    opposite = edges.get((target, source))
    contradicts = opposite is not None and opposite.by_teacher and correction.action == "add edge"
    if contradicts or teachers.closes_cycle(source, target):
        raise ValueError(f'"{first}" before "{second}" would close a cycle with your other corrections.')
    edges.pop((target, source), None)
    edge = edges.get((source, target)) or Edge(
        source, target, 1.0, "teacher", 1.0, True, opposite.evidence if opposite else ()
    )
    edges[source, target] = replace(edge, confidence=1.0, by_teacher=True)
