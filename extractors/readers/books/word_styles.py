"""What a word processor's paragraph is, from its style and look. DOCX and RTF share this."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from extractors.readers.books.blocks import Block, definition
from extractors.readers.books.headings import could_be_heading
from extractors.readers.books.structure import book
from extractors.readers.runs import Run
from kg_core.outline import Document, Kind

_KIND_OF_STYLE: tuple[tuple[re.Pattern[str], Kind], ...] = (
    (re.compile(r"^(toc|目录|table of figures|contents)"), "contents"),
    (re.compile(r"\bcode|preformatted|verbatim|listing|代码"), "code"),
    (re.compile(r"caption|题注|图题|表题|footnote"), "label"),
    (re.compile(r"bibliography|参考文献"), "reference"),
    (re.compile(r"^(author|date|subtitle|header|footer|副标题)$"), "footer"),
    (re.compile(r"equation|公式"), "formula"),
)
_TITLE_STYLES = ("title", "标题")


@dataclass(frozen=True, slots=True)
class StyledParagraph:
    runs: Sequence[Run]
    style: str = ""  # its name in lower case
    outline_level: int | None = None
    number: str = ""  # what the word processor puts before it
    list_depth: int = 0
    size: float = 0
    kind: Kind | None = None  # where its place decides, as in a table


def styled_book(file: str, paragraphs: Sequence[StyledParagraph]) -> Document:
    sizes: Counter[float] = Counter()
    for paragraph in paragraphs:
        sizes[paragraph.size] += sum(len(run.text) for run in paragraph.runs)
    body_size = max(sizes, key=sizes.__getitem__, default=0)
    titles = [paragraph for paragraph in paragraphs if paragraph.style in _TITLE_STYLES]
    title = Block.of(titles[0].runs).text if len(titles) == 1 else ""
    blocks: list[Block] = []
    after_term = False
    for paragraph in paragraphs:
        block = _block(paragraph, body_size)
        if paragraph.style in _TITLE_STYLES:  # some authors use it for every chapter
            block = replace(block, kind="footer") if title else replace(block, kind="heading", depth=-1, guessed=False)
        blocks.append(definition(blocks.pop(), block) if after_term and block.kind == "text" else block)
        after_term = paragraph.style == "definition term" and bool(block.text)
    return book(file, blocks, title)


def _block(paragraph: StyledParagraph, body_size: float) -> Block:
    runs = paragraph.runs
    kind = paragraph.kind or next((kind for pattern, kind in _KIND_OF_STYLE if pattern.search(paragraph.style)), None)
    if kind:
        return Block.of(runs, kind)
    numbered = Block.of([Run(f"{paragraph.number} " if any(map(str.isalnum, paragraph.number)) else ""), *runs])
    if paragraph.outline_level is not None and len(numbered.text) < 200 and not numbered.text.endswith("。"):
        return replace(numbered, kind="heading", depth=paragraph.outline_level)
    if paragraph.style != "definition term" and all(run.mono for run in runs if run.text.strip()):
        return Block.of(runs, "text" if paragraph.list_depth else "code", paragraph.list_depth)
    if paragraph.size > 1.1 * body_size > 0 and could_be_heading(numbered.text):
        return replace(numbered, kind="heading", size=paragraph.size, guessed=True)
    return Block.of(runs, "text", paragraph.list_depth)
