"""Slides that teach nothing: covers, agendas, exercises, reading lists and thanks."""

import re
from collections.abc import Sequence

from extractors.readers.slides.boxes import Box, letters
from extractors.readers.slides.wording import is_prose
from kg_core.outline import Kind

_NUMBER = r"[\d一二三四五六七八九十]*"
_AGENDA = (
    "(?:本[章节讲课次]课?|主要|教学|课程|今日|授课|学习|章节|内容)*(?:内容|目录|目錄|提纲|大纲|提要)(?:contents?)?|contents?目录"
    "|(?:lecture|course|chapter|todays)?(?:agenda|outline|roadmap)|(?:tableof)?contents|todaystopics"
)
_TITLES: dict[Kind, str] = {
    "contents": _AGENDA,
    "exercise": "(?:课[后堂内]|随堂|本章|编程)?(?:练习题?|习题|作业|思考题|测验|思考与练习)"
    "|exercises?|homework|(?:pop)?quiz|(?:practice|review)(?:problems?|questions?)",
    "reference": "参考(?:文献|资料|书目?)|(?:推荐|延伸|扩展)(?:阅读|教材|书目|课程)"
    "|references|bibliography|(?:further|recommended|suggested)readings?|(?:additional)?sourceinformation",
    "footer": "致谢|版权声明|acknowledge?ments?(?:contributions)?|(?:image)?credits",
}
_KINDS = {kind: re.compile(f"{_NUMBER}(?:{pattern}){_NUMBER}") for kind, pattern in _TITLES.items()}
_FAREWELL = re.compile(
    "(?:(?:谢谢|謝謝|感谢)(?:大家|各位|您的|观看|观赏|聆听|收看)*|thanks?(?:you)?(?:for(?:your)?(?:attention|listening|watching))?"
    "|(?:any)?questions|qa|theend|本[章节讲]结束|再见)+"
)
_BYLINE = re.compile(
    r"主讲|讲师|教师|教授|老师|大学|学院|学时|@|(?:19|20)\d\d|universit|college|department|professor|instructor", re.I
)


def is_farewell(text: str) -> bool:
    return bool(_FAREWELL.fullmatch(letters(text)))


def body_kind(title: str, boxes: Sequence[Box], opens_deck: bool) -> Kind | None:
    """What all the text under the title is, on a slide that has such a purpose."""
    name = letters(title)
    if kind := next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(name)), None):
        return kind
    lines = [p for box in boxes if box.role not in ("footer", "table") for p in box.paragraphs]
    sentences = [p for p in lines if is_prose(p.text) and not _BYLINE.search(p.text)]
    if not sentences and any(len(key := letters(b.text)) > 3 and _KINDS["contents"].fullmatch(key) for b in boxes):
        return "contents"
    if is_farewell(title) and not (sentences and name.endswith("questions")):
        return "footer"
    is_cover = (
        opens_deck and not any(p.bullet for p in lines) and not any(p.text.endswith((*".。",)) for p in sentences)
    )
    return "footer" if is_cover and len(sentences) <= 1 and len(lines) <= 8 else None
