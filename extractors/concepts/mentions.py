"""Links every place that names a concept."""

from collections.abc import Iterator, Sequence

from extractors.concepts.definitions import DEFINING, definition_strength, is_marked, joins_list, opens
from kg_core.graph import Mention, MentionRole, Term
from kg_core.matching import Match, NameMatcher
from kg_core.outline import Document, Line
from kg_core.text import sentence_spans

_SHORT_LINE = 0.5  # a line is about a name that fills this share of it


def link_mentions(documents: Sequence[Document], terms: Sequence[Term]) -> list[Mention]:
    """The mentions in teaching text and tables, in the order of `documents`."""
    matcher = NameMatcher([term.names for term in terms])
    return [
        Mention(terms[term].id, document_index, line_index, start, end, role)
        for document_index, document in enumerate(documents)
        for line_index, line in enumerate(document.lines)
        if line.teaches or line.kind == "table"
        for (term, start, end), role in _roles(line, matcher.find(line.text))
    ]


def _roles(line: Line, matches: list[Match]) -> Iterator[tuple[Match, MentionRole]]:
    if line.kind != "text" or not matches:
        yield from ((match, "subject" if line.kind == "heading" else "use") for match in matches)
        return
    sentences = iter(sentence_spans(line.text))
    sentence, subject_end = next(sentences), None
    for match in matches:
        _, start, end = match
        while sentence[1] <= start:
            sentence = next(sentences, (start, len(line.text)))
        is_subject = (
            opens(line.text[:start])
            or (subject_end is not None and joins_list(line.text[subject_end:start]))
            or end - start >= _SHORT_LINE * len(line.text)
        )
        subject_end = end if is_subject else None
        if definition_strength(line, sentence, start, end) >= DEFINING:
            yield match, "defined"
        else:
            yield match, "subject" if is_subject or is_marked(line, start, end, "bold") else "use"
