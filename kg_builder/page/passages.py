"""The course's own words at a place: an excerpt, or the whole slide, page or section."""

from collections.abc import Sequence
from itertools import takewhile

from kg_core.outline import Document, Line
from kg_core.text import fold, sentence_spans

_EXCERPT = 260
_MOST_LINES = 200


def passage(document: Document, index: int) -> list[Line]:
    """The slide or page that holds a line or, in a file with no pages, its section."""
    lines, page = document.lines, document.lines[index].page

    def is_first(at: int) -> bool:
        return lines[at].kind == "heading" if page is None else lines[at - 1].page != lines[at].page

    start = index
    while start > 0 and index - start < _MOST_LINES // 2 and not is_first(start):
        start -= 1
    rest = takewhile(lambda at: not is_first(at), range(index + 1, min(start + _MOST_LINES, len(lines))))
    return [line for line in lines[start : max(rest, default=index) + 1] if line.kind != "footer"]


def excerpt(document: Document, index: int, names: Sequence[str]) -> str:
    """A few lines from `index` on. A paragraph starts at its first sentence that holds one of `names`."""
    first = document.lines[index]
    following = takewhile(
        lambda line: line.kind != "heading" and (document.role == "textbook" or line.page == first.page),
        document.lines[index + 1 : index + 9],
    )
    texts = [line.text for line in following if line.teaches]
    if first.kind != "heading":
        folded = [fold(name) for name in names]
        naming = (s for s, end in sentence_spans(first.text) if any(n in fold(first.text[s:end]) for n in folded))
        texts.insert(0, first.text[next(naming, 0) :])
    text = "\n".join(texts[:5])
    return text if len(text) <= _EXCERPT else text[:_EXCERPT].rstrip() + "…"


def line_of_quote(document: Document, page: int | None, section: str, quote: str) -> int:
    """The line where a cited quote starts."""
    opening = quote.strip().split("\n")[0][:40]
    on_page = [index for index, line in enumerate(document.lines) if line.page == page]
    quoted = [index for index in on_page if opening in document.lines[index].text]
    in_section = (index for index in quoted or on_page if document.locate(index).section == section)
    return next(in_section, (quoted or on_page or [0])[0])
