"""CSV that Excel opens rightly: UTF-8 with a byte-order mark, and no text that it would take for something else."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from fusion.paths import Prerequisites
from kg_builder.exports.selection import chapter_title
from kg_core.graph import ConceptGraph

# A formula, a quote mark that Excel would hide, or what it would turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\r]|(?:\d[\d\s.,:/%e-]*|true|false)$", re.IGNORECASE)


def write_concepts(graph: ConceptGraph, path: Path) -> None:
    prerequisites = Prerequisites(graph)
    header = ("id", "rank", "name", "aliases", "chapter", "sources", "needs", "definition", "defined_at", "taught_at")
    rows = (
        (
            concept.id,
            concept.rank,
            concept.name,
            " | ".join(concept.aliases),
            chapter_title(graph, concept),
            concept.sources,
            " | ".join(before.name for before in prerequisites.needs(concept.id)),
            concept.definition or "",
            str(concept.defined_at or ""),
            " | ".join(map(str, concept.taught_at)),
        )
        for concept in graph.concepts
    )
    _write(path, header, rows)


def write_edges(graph: ConceptGraph, path: Path) -> None:
    names = {concept.id: concept.name for concept in graph.concepts}
    header = ("source", "target", "weight", "rule", "confidence", "required", "evidence", "location")
    rows = (
        (
            *(names[edge.source], names[edge.target], edge.weight, edge.rule, edge.confidence, edge.required),
            *((edge.evidence[0].quote.text, str(edge.evidence[0].quote.location)) if edge.evidence else ("", "")),
        )
        for edge in graph.edges
    )
    _write(path, header, rows)


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(header)
        writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell
