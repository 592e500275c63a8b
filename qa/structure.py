"""Questions about the course itself, answered from the graph: what comes before or after, and where."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from pathlib import PurePosixPath

from kg_core.graph import Concept
from kg_core.outline import Location
from kg_core.text import has_han, sentence_spans
from qa.answer import Answer, AnswerKind, Citation
from qa.course import CourseView
from qa.linking import Linker
from qa.questions import Question, keywords_of

_MOST_NAMES, _MOST_CITATIONS, _LONGEST_QUOTE = 12, 4, 300
_LEARN = r"(?:learn|study|know|understand|read|review|master|cover|start|do)(?:ing)?"
_WHAT = r"(?:what|which)(?: (?:other )?(?:concepts?|topics?|things?|else))?"
_I_SHOULD = r"(?:(?:do|should|must|can|would) (?:i|we|you|one|students) )?(?:(?:need|have) )?(?:to )?"
_TAUGHT = r"(?:taught|covered|explained|introduced|discussed)"
_PLACE = r"(?:slides?|pages?|chapters?|lectures?|sections?|decks?)"
_ZH_LEARN = r"(?:学习|学会|学懂|学好|学|掌握|了解|理解|复习|知道|弄懂|搞懂|看懂|看|会|懂)"
_ZH_WHAT = r"(?:点|些)?(?:什么|哪些)(?:前置|预备|先修|基础)?(?:知识点?|概念|内容|东西|基础)?"
_ZH_SHOULD = r"(?:[, ]|我|需要|应该|必须|可以|接着|再|还|要|得|该|应|能|先)*"
_ZH_WHERE = r"(?:哪里|哪儿|什么地方|(?:哪一?[个张]?|第几)(?:章节?|节课?|页|讲|课件|ppt|幻灯片)|哪)"
_ZH_TAUGHT = r"(?:有?(?:讲|介绍|提|教|学)(?:到|解)?[过了的]?)"
_PATTERNS: dict[AnswerKind, list[str]] = {
    "prerequisites": [
        rf"{_WHAT} {_I_SHOULD}{_LEARN} (?:first )?(?:before|prior to|(?:in order )?to {_LEARN}) (.+)",
        rf"{_WHAT} {_I_SHOULD}{_LEARN} first for (.+)",
        rf"before (.+?),? {_WHAT} {_I_SHOULD}{_LEARN}(?: first)?",
        r"(?:what (?:is|are) )?(?:the )?pre-?req(?:uisite)?s? (?:for|of|to) (.+)",
        r"(.+) pre-?req(?:uisite)?s",
        rf"{_WHAT} (?:does|do) (.+) build on",
        rf"我?(?:在|想要?|要)?{_ZH_LEARN}?(.+?)(?:之前|以前|前){_ZH_SHOULD}{_ZH_LEARN}{_ZH_WHAT}",
        rf"我?(?:想要?|要)?{_ZH_LEARN}(.+?){_ZH_SHOULD}(?:先{_ZH_LEARN}{_ZH_WHAT}|(?:什么|哪些)(?:基础|(?:前置|预备|先修|基础)知识))",
        r"(.+?)(?:的|有(?:什么|哪些)|需要(?:什么|哪些))(?:前置|预备|先修)(?:知识点?|概念|内容)(?:是|有)?(?:什么|哪些)?",
    ],
    "builds_on": [
        rf"{_WHAT} builds? (?:on|upon) (.+)",
        r"(?:what|which) (?:concepts?|topics?) (?:depends? on|needs?|requires?|comes? after) (.+)",
        rf"{_WHAT} {_I_SHOULD}(?:learn|study) (?:next )?after (.+)",
        rf"(?:学完|学了|学会|掌握)了?(.+?)(?:之后|以后|后)?{_ZH_SHOULD}学习?{_ZH_WHAT}",
        rf"(.+?)(?:之后|以后|后面){_ZH_SHOULD}学习?{_ZH_WHAT}",
        r"(?:哪些|什么)(?:知识点?|概念|内容)?是?(?:以|建立在)(.+?)(?:为基础|的?基础之?上|之上)的?",
        r"(?:哪些|什么)(?:知识点?|概念|内容)会?(?:依赖于?|用到了?|需要先学)(.+)",
        r"(.+?)是(?:哪些|什么)(?:知识点?|概念|内容)?的(?:基础|前置知识|先修知识)",
    ],
    "where": [
        rf"(?:where|(?:in |on )?(?:which|what) {_PLACE}) (?:is|are|was|were) (.+?) {_TAUGHT}(?: in.*| on)?",
        r"where (?:do|did|can) (?:i|we) (?:learn|read|study|cover)(?: about)? (.+)",
        rf"(?:which|what) {_PLACE} (?:covers?|teach(?:es)?|explains?|introduces?|talks? about|is about) (.+)",
        r"where does the (?:course|book|textbook) (?:cover|teach|explain|introduce) (.+)",
        rf"(.+?)是?在?(?:书上|书里|教材|课件|课程)?的?{_ZH_WHERE}里?{_ZH_TAUGHT}",
        r"(.+?)是?在(?:书上|书里|教材|课件)?的?(?:哪一?[个张]?|第几)(?:章节?|节课?|页|讲|课件|ppt|幻灯片)",
        rf"(?:书上|书里|教材|课件)?在?{_ZH_WHERE}里?{_ZH_TAUGHT}(.+)",
    ],
}
_CHAPTERS = [
    r"(?:what (?:topics |concepts )?(?:does|do|is|are)(?: we learn| covered| taught)?(?: in)?|summari[sz]e|summary of) "
    r"(?P<unit>chapter|ch\.?|lecture) ?(?P<number>\w+)(?: (?:cover|about|teach|talk about))?",
    r"第 ?(?P<number>[\d一二三四五六七八九十]+) ?(?P<unit>[章讲课])[里中的]?(?:主要|都|大概)?"
    r"(?:讲|学|介绍|包括|包含|有|内容|重点)[了的是有]*" + _ZH_WHAT,
]
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_SAYINGS = {
    "prerequisites": ("Before {}, learn: {}.", "学习{}之前，先学：{}。"),
    "no prerequisites": ("Nothing in this course has to come before {}.", "在本课程中，{}没有先修概念。"),
    "builds_on": ("These build on {}: {}.", "以{}为基础的有：{}。"),
    "no builds_on": ("Nothing in this course builds on {}.", "本课程中没有以{}为基础的概念。"),
    "where": ("{} is taught in: {}.", "{}见：{}。"),
    "chapter": ('"{}" covers: {}.', "“{}”讲的是：{}。"),
}


class Structure:
    def __init__(self, course: CourseView, linker: Linker) -> None:
        self._course, self._linker = course, linker

    def answer(self, question: Question) -> Answer | None:
        """None for any other question. One of this kind about something that is no concept is left to search."""
        for pattern in _CHAPTERS:
            if match := re.fullmatch(pattern, question.core):
                return self._chapter(question, match["unit"] in ("lecture", "讲", "课"), _number(match["number"]))
        for kind, patterns in _PATTERNS.items():
            for match in filter(None, (re.fullmatch(pattern, question.core) for pattern in patterns)):
                if concept := self._concept(match[1]):
                    return self._where(question, concept) if kind == "where" else self._near(question, kind, concept)
        return None

    def _concept(self, words: str) -> Concept | None:
        bare = re.sub(rf"^(?:(?:i|we) (?:can )?)?{_LEARN} (?:about )?|^{_ZH_LEARN}", "", words)
        return next(filter(None, map(self._linker.names.get, (words, bare, keywords_of(bare)))), None)

    def _near(self, question: Question, kind: AnswerKind, concept: Concept) -> Answer:
        if kind == "builds_on":
            direct = listed = self._course.needed_by(concept)[:_MOST_NAMES]
        else:
            direct, path = self._course.needs(concept)[:_MOST_NAMES], self._course.path(concept)[:-1]
            kept = list(dict.fromkeys([*direct, *reversed(path)]))[:_MOST_NAMES]
            listed = [step for step in path if step in kept]
        text = _say(question, kind if listed else f"no {kind}", concept.name, [other.name for other in listed])
        return Answer(question.text, text, self._definitions(direct or [concept]), (concept, *listed), kind)

    def _where(self, question: Question, concept: Concept) -> Answer | None:
        places = list(concept.taught_at or filter(None, [concept.introduced_at]))
        if not places:
            return None
        firsts = list({place.role: place for place in reversed(places)}.values())
        cited = list(dict.fromkeys([*firsts, *places]))[:_MOST_CITATIONS]
        text = _say(question, "where", concept.name, list(dict.fromkeys(map(str, places))))
        return Answer(question.text, text, tuple(map(self._quote, cited)), (concept,), "where")

    def _chapter(self, question: Question, lecture: bool, number: int | None) -> Answer | None:
        if number is None:
            return None
        decks = [document for document in self._course.documents if document.role == "slides"] if lecture else []
        deck = next((deck for deck in decks if _first_number(PurePosixPath(deck.file).stem) == number), None)
        chapter = next((chapter for chapter in self._course.chapters if chapter.number == number), None)
        if deck:
            title = deck.title or deck.file
            concepts = [c for c in self._course.concepts if any(place.file == deck.file for place in c.taught_at)]
        elif chapter:
            title, concepts = chapter.title, [c for c in self._course.concepts if c.chapter == chapter.position]
        else:
            concepts = []
        if not (main := concepts[:_MOST_NAMES]):
            return Answer(question.text, None)
        text = _say(question, "chapter", title, [concept.name for concept in main])
        return Answer(question.text, text, self._definitions(main), tuple(main), "chapter")

    def _definitions(self, concepts: Iterable[Concept]) -> tuple[Citation, ...]:
        citations = []
        for concept in concepts:
            if concept.definition and concept.defined_at:
                citations.append(Citation.at(concept.defined_at, concept.definition))
            elif concept.introduced_at:
                citations.append(self._quote(concept.introduced_at))
        return tuple(dict.fromkeys(citations))[:_MOST_CITATIONS]

    def _quote(self, place: Location) -> Citation:
        """The opening sentences at a place. A heading says little, so they come from the text under it."""
        document = next(document for document in self._course.documents if document.file == place.file)
        under = takewhile(lambda at: document.heading_of(at) == place.line, range(place.line + 1, len(document.lines)))
        at = next((at for at in under if document.lines[at].kind == "text"), place.line)
        text = document.lines[at].text
        ends = [end for _, end in sentence_spans(text)] or [0]
        quote = text[: max((end for end in ends if end <= _LONGEST_QUOTE), default=ends[0])]
        return Citation.at(document.locate(at), quote.strip())


def _say(question: Question, saying: str, subject: str, names: Sequence[str]) -> str:
    chinese = has_han(question.text) and not re.match("wh|before", question.core)
    joint = ("；" if chinese else "; ") if saying == "where" else "、" if chinese else ", "
    return _SAYINGS[saying][chinese].format(subject, joint.join(names))


def _first_number(text: str) -> int | None:
    match = re.search(r"\d+|(?<=第)[一二三四五六七八九十]+", text)
    return _number(match[0]) if match else None


def _number(text: str) -> int | None:
    if text.isdecimal():
        return int(text)
    if text in _NUMBERS.split():
        return _NUMBERS.split().index(text) + 1
    if not (match := re.fullmatch("(?:([一二三四五六七八九]?)(十))?([一二三四五六七八九]?)", text)):
        return None
    tens, ones = ("〇一二三四五六七八九".find(digit or "〇") for digit in (match[1], match[3]))
    return 10 * (tens or bool(match[2])) + ones
