"""Marks the parts of a book that do not teach (front matter, contents, exercises, references), and its glossary.

A heading's name is only a hint, since "Index", "目录" and "References" are also topics. Its content must agree.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

from extractors.readers import numbering
from extractors.readers.books.blocks import Block, definition, is_finished
from kg_core.outline import Kind, Mark
from kg_core.text import fold

_NAMES = {
    part: re.compile(pattern)
    for part, pattern in {
        "contents": r"(brief|detailed|tableof)?contents|listof(figures|tables)|(简明|详细|总)?目[录次]",
        "index": r"\w{0,25}index|\w{0,4}索引",
        "reference": r"references?|bibliography|workscited|(further|suggested|recommended)readings?"
        r"|(主要)?参考(文献|资料|书目|书)(与注释)?|(扩展|延伸|推荐|拓展)阅读",
        "exercise": r"(chapter|section|review|practice|programming|additional)?(exercises|quiz(zes)?)|homework"
        r"|(review|practice|discussion|study|conceptual|criticalthinking|selfcheck|multiplechoice)(questions|problems)"
        r"|(problems|questions)(and)?exercises|multiplechoice|selftest|(test|check)your(self|understanding)"
        r"|answerkey|(answers|solutions)to\w*(exercises|problems|questions)|exercise\d+"
        r"|(本章|课后|课堂|章末|综合|复习|上机|编程)?(习题|练习题?|思考题|作业题|自测题|测试题|复习题)"
        r"(参考)?(答案|解答)?[\d一二三四五六七八九十]*"
        r"|(思考|练习|习题|复习)[与和及](思考|练习|习题)题?|课后作业|(单项|多项)?选择题|判断题|填空题|简答题",
        "questions": r"problems|questions|practice|exercise|作业|思考|问题",
        "glossary": r"(chapter)?glossary(ofterms)?|key(terms|words)|vocabulary|terminology"
        r"|(本章)?(术语表?|词汇表|名词解释|关键术语)",
        "front": r"preface\w{0,30}|foreword|前言|序言?|(译者|作者|推荐|[再原]版|第.版)(序言?|前言)"
        r"|内容(简介|提要)|出版说明",
        "credits": r"acknowledge?ments?|credits|dedication|copyright(details?|notice|page)|colophon|abouttheauthors?"
        r"|contributions|contributors?(list)?"
        r"|致谢|鸣谢|版权(声明|信息|页|说明|细节)|作者简介|关于作者|贡献者(名单|列表)?",
    }.items()
}
CONTENTS_ENTRY = re.compile(r"(?:(?:[.·…] ?){4}|……|\t)\s*[(（]?(?:\d{1,4}|[ivx]+)[)）]?$")
_INDEX_PAGES = re.compile(r"[,，]?\s*(?:\d{1,4}(?:[-–]\d{1,4})?[,，]\s*){0,40}\d{1,4}(?:[-–]\d{1,4})?$")
_CITATION = re.compile(r"\b(?:1[6-9]|20)\d\d[a-z]?\b|https?:|www\.|^\[\d+\]|《")
_EXERCISE = re.compile(
    r"(?:Exercise|Problem|Question)\s*\d+(?:[.-]\d+)*\s*[:.]|(?:习题|练习|思考题)\s*\d+(?:[.-]\d+)*(?![\d.-]*[中的所给])"
)
_OPTION = re.compile(r"[(（]?([A-Da-d])[.)）、．]\s*\S")
_TERM = re.compile(r"([^:：。.,，]{1,50}?)\s*(?:[:：]|\s[–—-]\s|——)\s*\S")
_IMPRINT = re.compile(
    r"^(?:copyright\s*(?:©|\(c\)|\d{4})|©)|all rights reserved|\bISBN[ :：-]*\d|版权所有|在版编目", re.I
)


def is_standard_heading(text: str) -> bool:
    """Whether a line that stands alone is one of the names that books give their parts."""
    return len(text) < 30 and not is_finished(text) and _part_named(text) not in (None, "questions")


def classified(blocks: Sequence[Block]) -> list[Block]:
    """Headings must have their levels."""
    result = _with_loose_exercises([_by_own_words(block) for block in blocks])
    headings = [at for at, block in enumerate(result) if block.kind == "heading"]
    offsets = [0, *accumulate(len(block.text) for block in result)]
    front = 0  # where the pages before the contents start
    begun = False  # whether a numbered chapter or section has been met
    for place, at in enumerate(headings):
        heading = result[at]
        part = _part_named(heading.text) if heading.kind == "heading" else None
        numbered = heading.kind == "heading" and numbering.without_number(heading.text) != heading.text
        if part == "front" and (begun or numbered or heading.depth or place == len(headings) - 1):
            part = None
        begun = begun or numbered
        if part is None or (part == "contents" and numbered):
            continue
        below = (headings[n] for n in range(place + 1, len(headings)) if _closes(result[headings[n]], heading, part))
        end = next(below, len(result))
        body = result[at + 1 : end]
        if part == "glossary":
            result[at + 1 : end] = _glossary(body)
        elif kind := _kind_of(part, body):
            result[at:end] = [_as_kind(block, kind) for block in result[at:end]]
            if part == "index":
                result[at + 1 : end] = map(_index_entry, result[at + 1 : end])
            if part == "contents" and not begun and not heading.depth and offsets[at] < offsets[-1] / 10:
                result[front:at] = [_as_kind(block, "footer") for block in result[front:at]]
                front = end
        elif part == "contents":  # a list of links, with the first text straight after it
            listed = next((n for n, block in enumerate(body) if not block.depth or block.kind != "text"), len(body))
            if listed > 2:
                result[at : at + listed + 1] = [_as_kind(block, "contents") for block in result[at : at + listed + 1]]
    return result


def _closes(later: Block, heading: Block, part: str) -> bool:
    """Whatever their rank, chapters never belong to a preface, nor references to the exercises."""
    if later.depth <= heading.depth:
        return True
    if part in ("front", "contents"):
        return numbering.numbered_rank(later.text) in (0, 1)
    return part == "exercise" and _part_named(later.text) in ("reference", "index", "glossary")


def _part_named(heading: str) -> str | None:
    key = re.sub(r"[\W_]", "", fold(numbering.without_number(heading)))
    return next((part for part, pattern in _NAMES.items() if pattern.fullmatch(key)), None)


def _kind_of(part: str, body: Sequence[Block]) -> Kind | None:
    def mostly(test: Callable[[str], object]) -> bool:
        texts = [block.text for block in body if block.kind not in ("footer", "label")]
        return 2 * sum(len(text) for text in texts if test(text)) >= sum(map(len, texts)) > 0

    if part == "index":
        paged = mostly(lambda text: text[-1].isdecimal())
        return "contents" if paged or (len(body) > 50 and mostly(lambda text: not is_finished(text))) else None
    if part == "contents":
        return "contents" if not body or mostly(lambda text: not is_finished(text) or len(text) < 12) else None
    if part == "reference":
        cited = sum(len(_CITATION.findall(block.text)) for block in body)
        dense = 400 * cited >= sum(len(block.text) for block in body)
        return "reference" if dense or mostly(lambda text: len(text) < 60 and not is_finished(text)) else None
    if part == "questions":
        items = [block for block in body if block.depth or block.kind == "exercise"]
        asked = sum(block.text.endswith(("?", "？")) or block.kind == "exercise" for block in items)
        return "exercise" if 2 * len(items) > len(body) and 4 * asked > len(items) else None
    return "exercise" if part == "exercise" else "footer"


def _as_kind(block: Block, kind: Kind) -> Block:
    return (
        block
        if block.kind == "footer"
        else replace(block, kind=kind, depth=0 if block.kind == "heading" else block.depth)
    )


def _by_own_words(block: Block) -> Block:
    if block.kind in ("text", "table", "formula") and CONTENTS_ENTRY.search(block.text[-30:]):
        return replace(block, kind="contents")
    if block.kind == "text" and len(block.text) < 200 and _IMPRINT.search(block.text):
        return replace(block, kind="footer")
    return block


def _with_loose_exercises(blocks: list[Block]) -> list[Block]:
    """Exercises that stand among the teaching text, with their options and listings."""
    inside = False
    for at, block in enumerate(blocks):
        if block.kind == "text" and _EXERCISE.match(block.text):
            inside = True
        elif block.kind == "heading" or (block.kind == "text" and not block.depth and not _OPTION.match(block.text)):
            inside = False
        if inside and block.kind in ("text", "code"):
            blocks[at] = replace(block, kind="exercise")
        elif at and re.search(r"[?？]$|[(（]\s*[)）]|___", blocks[at - 1].text) and _OPTION.match(block.text):
            options = [match[1].lower() for b in blocks[at : at + 3] if (match := _OPTION.match(b.text))]
            if options == ["a", "b", "c"] or re.match(r"A[.、．].*B[.、．].*C[.、．]", block.text):
                blocks[at - 1 : at + 1] = [replace(b, kind="exercise") for b in blocks[at - 1 : at + 1]]
                inside = True
    return blocks


def _glossary(body: Sequence[Block]) -> list[Block]:
    """A term may stand on a line of its own. It is then moved to its meaning, and an empty block is left."""
    entries = list(body)
    for at, block in enumerate(body):
        term = body[at - 1] if at else block
        alone = (term.kind == "heading" and len(term.text) > 1) or (term.kind == "text" and term.all_bold)
        if at and alone and block.kind == "text" and not block.all_bold:
            entries[at - 1 : at + 1] = [Block(""), definition(term, block)]
        else:
            entries[at] = _glossary_entry(block)
    return entries


def _glossary_entry(block: Block) -> Block:
    if block.kind != "text" or any(mark.style == "glossary" for mark in block.marks):
        return block
    lead = next((mark for mark in block.marks if mark.start == 0 and mark.end < len(block.text)), None)
    term = block.text[: lead.end] if lead else match[1] if (match := _TERM.match(block.text)) else ""
    if not (term := term.rstrip(":：.。 ")):
        return block
    others = (mark for mark in block.marks if mark is not lead)
    return replace(block, marks=(Mark(0, len(term), "glossary"), *others))


def _index_entry(block: Block) -> Block:
    pages = _INDEX_PAGES.search(block.text[:300])
    term = (block.text[: pages.start()] if pages else block.text).rstrip(" .,…|")
    inverted = "," in term  # "function, void" is another entry turned about
    if block.kind != "contents" or block.depth or inverted or not 1 < len(term) < 60:
        return block
    return replace(block, marks=(Mark(0, len(term), "index"),))
