"""The quick half of a build, which needs no model: from terms and corrections to the graph."""

from collections.abc import Sequence
from dataclasses import replace

from extractors.concepts.chapters import assign_chapters
from extractors.concepts.describing import describe
from extractors.concepts.mentions import link_mentions
from fusion.corrections import correct_edges, correct_terms
from fusion.edges import fused_edges
from fusion.required import choose_required
from kg_builder.corrections_file import parse_corrections
from kg_builder.course_file import CourseFile, Header
from kg_core.graph import Term
from kg_core.outline import Document


def assemble(file: CourseFile, header: Header, documents: Sequence[Document], draft: Sequence[Term], text: str) -> None:
    """Writes the graph into `file`: the `draft` terms, with the corrections in `text` applied."""
    corrections, unread = parse_corrections(text)
    terms, unmatched = correct_terms(draft, corrections)
    mentions = link_mentions(documents, terms)
    chapters, concepts = assign_chapters(documents, describe(documents, terms, mentions))
    edges, refused = correct_edges(terms, fused_edges(documents, terms, concepts, mentions), corrections)
    problems = sorted([*unread, *unmatched, *refused], key=lambda problem: problem.line)
    file.write(
        header=[replace(header, corrections=corrections, problems=tuple(problems))],
        chapters=chapters,
        concepts=concepts,
        mentions=mentions,
        edges=choose_required(edges, concepts),
    )
