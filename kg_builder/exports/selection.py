"""The part of a course that an export holds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kg_core.errors import KgBuilderError
from kg_core.graph import Chapter, Concept, ConceptGraph, Edge
from kg_core.text import name_key

if TYPE_CHECKING:
    from kg_builder.course import Course


@dataclass(frozen=True, slots=True)
class Selection:
    """Each field that is set narrows the export further."""

    chapter: int | str | None = None
    path_to: str | Concept | None = None
    top: int | None = None


def select(course: "Course", selection: Selection) -> ConceptGraph:
    concepts: Sequence[Concept] = course.concepts
    if selection.top is not None and selection.top < 1:
        raise KgBuilderError(f"top is {selection.top}. Give 1 or more.")
    if selection.path_to is not None:
        concepts = sorted(course.path(selection.path_to), key=lambda concept: concept.rank)
    if selection.chapter is not None:
        chapter = find_chapter(course.chapters, str(selection.chapter))
        concepts = [concept for concept in concepts if concept.chapter == chapter.position]
        if not concepts:
            raise KgBuilderError(f'"{chapter.title}" introduces no concept to export. Choose another chapter.')
    return subgraph(course.graph, concepts[: selection.top])


def subgraph(graph: ConceptGraph, concepts: Iterable[Concept]) -> ConceptGraph:
    kept = {concept.id: concept for concept in concepts}
    edges = tuple(edge for edge in graph.edges if edge.source in kept and edge.target in kept)
    return ConceptGraph(graph.chapters, tuple(kept.values()), edges)


def find_chapter(chapters: Sequence[Chapter], wanted: str) -> Chapter:
    """By the course's own number, or by position if it numbers none; or by title, or a part of just one."""
    key = name_key(wanted)
    numbered = any(chapter.number is not None for chapter in chapters)
    found = [chapter for chapter in chapters if name_key(chapter.title) == key]
    if key.isdecimal():
        found += [c for c in chapters if (c.number if numbered else c.position + 1) == int(key) and c not in found]
    elif key and not found:
        found = [chapter for chapter in chapters if key in name_key(chapter.title)]
    if len(found) == 1:
        return found[0]
    titles = "; ".join(chapter.title for chapter in found or chapters)
    raise KgBuilderError(f'"{wanted}" names {len(found) or "no"} chapters. Give one of these titles: {titles}.')


def essential_edges(graph: ConceptGraph) -> list[Edge]:
    """The required edges that no longer chain implies. They give the same order with far fewer arrows."""
    import networkx as nx

    required = [edge for edge in graph.edges if edge.required]
    reduced = nx.transitive_reduction(nx.DiGraph([(edge.source, edge.target) for edge in required]))
    return [edge for edge in required if reduced.has_edge(edge.source, edge.target)]


def chapter_title(graph: ConceptGraph, concept: Concept) -> str:
    return "" if concept.chapter is None else graph.chapters[concept.chapter].title


def in_learning_order(graph: ConceptGraph) -> list[Concept]:
    """Chapter by chapter, and never before a prerequisite."""
    import networkx as nx

    concepts = {concept.id: concept for concept in graph.concepts}
    required = nx.DiGraph([(edge.source, edge.target) for edge in graph.edges if edge.required])
    required.add_nodes_from(concepts)
    order = nx.lexicographical_topological_sort(required, lambda id: (concepts[id].chapter or 0, concepts[id].rank))
    return [concepts[concept] for concept in order]
