"""Slides that teach nothing: covers, agendas, exercises, reading lists and thanks."""

import re
from collections.abc import Sequence

from extractors.readers.numbering import is_part
from extractors.readers.slides.boxes import Box, letters
from extractors.readers.slides.wording import is_prose
from kg_core.outline import Kind

_NUMBER = r"[\d一二三四五六七八九十]*"
_AGENDA = (
    "(?:本[章节讲课次]课?的?|基本|主要|教学|课程|今日|授课|学习|章节|内容)*(?:内容|目录|目錄|提纲|大纲|提要|概要)(?:是|contents?)?|contents?目录"
    "|(?:lecture|course|chapter|todays)?(?:agenda|outline|roadmap)|(?:tableof)?contents|todaystopics"
)
_TITLES: dict[Kind, str] = {
    "contents": _AGENDA,
    "exercise": "(?:课[后堂内]|随堂|本章|编程)?(?:练习题?|习题|作业|思考题|测验|思考与练习)"
    "|exercises?|homework|(?:pop)?quiz|(?:practice|review)(?:problems?|questions?)",
    "reference": "参考(?:文献|资料|书目?)|(?:推荐|延伸|扩展)(?:阅读|教材|书目|书籍|材料|资料|课程)"
    "|references|bibliography|(?:further|recommended|suggested)readings?|(?:additional)?sourceinformation",
    "footer": "致谢|版权声明|acknowledge?ments?(?:contributions)?|(?:image)?credits",
}
_KINDS = {kind: re.compile(f"{_NUMBER}(?:{pattern}){_NUMBER}") for kind, pattern in _TITLES.items()}
_FAREWELL = re.compile(
    "(?:(?:谢谢|謝謝|感谢)(?:大家|各位|您的|观看|观赏|聆听|收看)*|thanks?(?:you)?(?:for(?:your)?(?:attention|listening|watching))?"
    "|(?:any)?questions|qa|theend|本[章节讲]结束|再见)+"
)
_OCCASION = re.compile(
    r"[A-Z]{2,5} ?\d{3,4}[A-Z]?\W*(?:Spring|Summer|Fall|Autumn|Winter)\W*\d{2,4}|[A-Z]{2,5} ?\d{3}[A-Z]?"
    r"|.{0,40} (?:University|College|Academy)|University of [\w ]+|\w{2,16}(?:大学|学院)"
)
_CITED = re.compile(r"(?:19|20)\d\d|https?:|www\.|《|出版|\[\d+\]|\bpress\b|\bchapter\b", re.I)
_BYLINE = re.compile(
    r"主讲|讲师|教师|教授|老师|大学|学院|学时|@|(?:19|20)\d\d|universit|college|department|professor|instructor", re.I
)


def names_the_occasion(text: str) -> bool:
    """Whether the text is only a course code, a term or a school, which a cover may set larger than its topic."""
    return bool(_OCCASION.fullmatch(text[:80]))


def is_farewell(text: str) -> bool:
    return bool(_FAREWELL.fullmatch(letters(text)))


def body_kind(title: str, boxes: Sequence[Box], opens_deck: bool) -> Kind | None:
    """What all the text under the title is, on a slide that has such a purpose."""
    name = letters(title)
    lines = [p for box in boxes if box.role not in ("footer", "table") for p in box.paragraphs if p.text.strip()]
    kind = next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(name)), None)
    if kind and not _is_topic(name, kind, [line.text.strip() for line in lines]):
        return kind
    sentences = [p for p in lines if is_prose(p.text) and not _BYLINE.search(p.text)]
    if not sentences and any(len(key := letters(b.text)) > 3 and _KINDS["contents"].fullmatch(key) for b in boxes):
        return "contents"
    if not sentences and (is_part(title) or is_part(name)) and not any(line.bullet for line in lines):
        return "contents"
    if is_farewell(title) and not (sentences and name.endswith("questions")):
        return "footer"
    is_cover = (
        opens_deck
        and title
        and not any(p.bullet for p in lines)
        and not any(p.text.endswith((*".。",)) for p in sentences)
    )
    return "footer" if is_cover and len(sentences) <= 1 and len(lines) <= 8 else None


def _is_topic(name: str, kind: Kind, lines: Sequence[str]) -> bool:
    """C++ teaches references, and an operating systems course teaches 作业 and 目录."""
    if name == "references":
        return not any(map(_CITED.search, lines))
    defined = any(re.match(rf"(?:所谓)?{re.escape(name)}(?:[(（].*?[)）])?(?:就?是|指)", line) for line in lines)
    return defined or (kind == "contents" and sum(line.endswith("。") for line in lines) > len(lines) / 2)
