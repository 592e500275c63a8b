"""Tiny decks and books, written as indented text, and run through the stages that need no model."""

import textwrap

from extractors.concepts.chapters import assign_chapters
from extractors.concepts.describing import describe
from extractors.concepts.mentions import link_mentions
from fusion.edges import fused_edges
from fusion.required import choose_required
from kg_core.graph import Concept, ConceptGraph, Term
from kg_core.outline import Document, Line


def deck(text, file="deck.pptx", **fields):
    """A line with no indent is a title and opens a slide; each two spaces are a level."""
    lines, page = [], 0
    for row in filter(str.strip, textwrap.dedent(text).split("\n")):
        level = (len(row) - len(row.lstrip())) // 2
        page += level == 0
        lines.append(Line(row.strip(), "text" if level else "heading", level, page))
    return Document(file, "slides", tuple(lines), **fields)


def book(text, file="book.md"):
    """A paragraph a line, with # for headings."""
    lines = []
    for row in filter(None, map(str.strip, text.split("\n"))):
        hashes = len(row) - len(row.lstrip("#"))
        lines.append(Line(row.lstrip("# "), "heading", hashes - 1) if hashes else Line(row, "text", 9))
    return Document(file, "textbook", tuple(lines))


def terms(*names):
    """Terms whose id is their first name, so that tests read plainly."""
    return [Term(name.split("|")[0], tuple(name.split("|"))) for name in names]


def ranked(*names):
    return tuple(Concept(name, name, (), rank, "textbook", 0) for rank, name in enumerate(names, 1))


def graph_of(documents, *names):
    mentions = link_mentions(documents, terms(*names))
    chapters, concepts = assign_chapters(documents, describe(documents, terms(*names), mentions))
    edges = choose_required(fused_edges(documents, terms(*names), concepts, mentions), concepts)
    return ConceptGraph(tuple(chapters), tuple(concepts), tuple(edges)), mentions
