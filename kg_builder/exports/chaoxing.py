"""The 超星泛雅 workbook: chapters as categories, concepts as their knowledge points, within the platform's limits."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from kg_builder.exports.chaoxing_sheet import Sheet, open_sheet
from kg_builder.exports.selection import essential_edges, in_learning_order, subgraph
from kg_builder.exports.text import xml_safe
from kg_core.graph import Concept, ConceptGraph, Edge
from kg_core.progress import log

MOST_POINTS = 5000
MOST_RELATIONS = 2000
LONGEST_NAME = 256
_KEY_SHARE = 10  # the top tenth are labelled 重点


@dataclass(frozen=True, slots=True)
class _Row:
    name: str
    depth: int
    kind: str
    before: str = ""
    label: str = ""
    description: str = ""


def write_workbook(graph: ConceptGraph, path: Path, template: Path | None) -> None:
    sheet = open_sheet(template)
    if len(graph.concepts) > MOST_POINTS:
        log.warning(
            "超星 takes %d knowledge points, so the top ones of %d were kept.", MOST_POINTS, len(graph.concepts)
        )
        graph = subgraph(graph, graph.concepts[:MOST_POINTS])
    for number, row in enumerate(_rows(graph), sheet.first_row):
        _fill(sheet, number, row)
    with path.open("wb") as file:
        sheet.workbook.save(file)


def _relations(graph: ConceptGraph) -> list[Edge]:
    rank = {concept.id: concept.rank for concept in graph.concepts}
    edges = sorted(essential_edges(graph), key=lambda e: (not e.by_teacher, max(rank[e.source], rank[e.target])))
    if len(edges) > MOST_RELATIONS:
        log.warning("超星 takes %d relations, so the top concepts' ones of %d were kept.", MOST_RELATIONS, len(edges))
    return edges[:MOST_RELATIONS]


def _rows(graph: ConceptGraph) -> Iterator[_Row]:
    taken: set[str] = set()
    names = {concept.id: _unique(concept.name, taken) for concept in graph.concepts}
    key_points = {concept.id for concept in graph.concepts[: len(graph.concepts) // _KEY_SHARE]}
    before: dict[str, list[str]] = defaultdict(list)
    for edge in _relations(graph):
        before[edge.target].append(names[edge.source])
    by_chapter: dict[int | None, list[Concept]] = defaultdict(list)
    for concept in in_learning_order(graph):
        by_chapter[concept.chapter].append(concept)
    for position, title in [*((chapter.position, chapter.title) for chapter in graph.chapters), (None, "其他")]:
        if by_chapter[position]:
            yield _Row(_unique(title, taken, "（章）"), 0, "分类")
        for concept in by_chapter[position]:
            label = "重点" if concept.id in key_points else ""
            yield _Row(names[concept.id], 1, "知识点", ";".join(before[concept.id]), label, concept.definition or "")


def _unique(name: str, taken: set[str], first_suffix: str = "") -> str:
    """Relations name their nodes and are joined with `;`, so a name holds none and belongs to one node."""
    name = " ".join(xml_safe(name).split()).replace(";", "；")
    suffixes = ({0: "", 1: first_suffix}.get(number, f"（{number}）") for number in count())
    unique = next(new for end in suffixes if (new := name[: LONGEST_NAME - len(end)] + end) not in taken)
    taken.add(unique)
    return unique


def _fill(sheet: Sheet, number: int, row: _Row) -> None:
    levels = sheet.columns["names"]
    values = {levels[min(row.depth, len(levels) - 1)]: row.name}
    values |= {columns[0]: getattr(row, field) for field, columns in sheet.columns.items() if field != "names"}
    for column, text in values.items():
        if text:
            cell = sheet.cells.cell(number, column, xml_safe(text))
            cell.data_type, cell.number_format = "s", "@"  # text, even if it starts with = and even once edited
