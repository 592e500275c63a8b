"""The numbers that authors put before chapters, sections and list items."""

import re
import unicodedata

_DIGITS = dict(zip("〇零一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_UNITS = {"十": 10, "百": 100}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
_WORDS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty""".split()  # noqa: SIM905
CHINESE_NUMBER = "[〇零一二两三四五六七八九十百]{1,6}"
_COUNT = rf"(\d{{1,3}}|{CHINESE_NUMBER})"
_ENGLISH_COUNT = rf"(\d{{1,3}}(?!\d)|(?<![a-z])(?:[ivxl]{{1,6}}|{'|'.join(_WORDS)})(?![a-z]))"
_NAMED_CHAPTER = re.compile(
    rf"第\s*{_COUNT}\s*(?:[章讲講课課周週]|次|单元|單元)|(?:项目|模块|专题|单元)\s*{_COUNT}(?![\w])"
    rf"|(?<![a-z])(?:chapter|chap|ch|lecture|lect|lec|lesson|unit|week|module|session|topic)[\s._#-]*{_ENGLISH_COUNT}",
    re.I,
)
_LEADING_NUMBER = re.compile(rf"(\d{{1,3}})(?!\d|\.\d|[a-zA-Z]\b|[年个种位])|({CHINESE_NUMBER})[、.\s]")
_SECTION = re.compile(r"§?\s*((?:\d{1,2}|[A-H])(?:[.．]\d{1,2}){1,4})[.．]?(?![\d%])\s*")
_APPENDIX = re.compile(r"(?:appendix|附录|附錄)(?![a-z]{2})\s*(?:[A-Z\d一二三四五六](?![a-z]))?", re.I)
_PART = re.compile(rf"第\s*{_COUNT}\s*(?:[篇编編卷]|部分)|part\s+{_ENGLISH_COUNT}", re.I)
_SUBSECTIONS = tuple(
    map(re.compile, (rf"第\s*{_COUNT}\s*[节節]", rf"{CHINESE_NUMBER}\s*、", rf"[（(]{CHINESE_NUMBER}[）)]"))
)
_LETTER = re.compile(r"[A-Z][.、]\s")
_NUMBER_IN_NAME = re.compile(
    rf"(\d{{1,9}}|(?<=第){CHINESE_NUMBER}|{CHINESE_NUMBER}(?=[、).])|(?<=[(_ -])[上中下](?![^).]))"
)
ITEM_MARKER = re.compile(
    r"(?:[•◦▪▫■□●○◆◇‣⁃►▶➢➤✓·\uf000-\uf0ff]\s*|[-–—*∗+]\s+(?=\D)|[①-⑳]\s*"
    r"|(?:\d{1,2}|[a-h])[.)](?:\s+|(?=[^\x00-\x7f]))|\d{1,2}[、．）](?!\d)\s*|[（(](?:\d{1,2}|[a-h])[）)]\s*)(?=\S)"
)


def parse_number(word: str) -> int:
    """12 from "12", "十二", "XII" or "twelve"."""
    word = word.lower()
    if word.isdecimal():
        return int(word)
    if word in _WORDS:
        return _WORDS.index(word) + 1
    if word[0] in _ROMAN:
        values = [_ROMAN[letter] for letter in word]
        return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
    total = digit = 0
    for char in word:
        if char in _UNITS:
            total, digit = total + (digit or 1) * _UNITS[char], 0
        else:
            digit = digit * 10 + _DIGITS[char]
    return total + digit


def named_chapter(text: str) -> int | None:
    """The number in "第十二章", "Chapter 3" or "lec04", wherever it stands."""
    return _number(_NAMED_CHAPTER.search(unicodedata.normalize("NFKC", text)))


def chapter_number(text: str) -> int | None:
    """From a heading, title or file name: "第十二章", "Chapter 3", "3 Lists". A section's "3.2" is none."""
    named = named_chapter(text)
    return _number(_LEADING_NUMBER.match(unicodedata.normalize("NFKC", text).strip())) if named is None else named


def section_number(text: str) -> tuple[str, ...]:
    """("3", "2") from "3.2 Lists"."""
    match = _SECTION.match(text)
    return tuple(re.split("[.．]", match[1])) if match else ()


def opens_chapter(text: str) -> bool:
    return bool(_NAMED_CHAPTER.match(text) or _APPENDIX.match(text))


def is_appendix(text: str) -> bool:
    return bool(_APPENDIX.match(text))


def is_part(text: str) -> bool:
    return bool(_PART.match(text))


def numbered_rank(text: str) -> int | None:
    """How deep a heading's number puts it: 0 for "第一章", 1 for "1.2" or "第二节", 2 for "1.2.3" or "一、"."""
    if opens_chapter(text):
        return 0
    if section := section_number(text):
        return len(section) - 1
    return next((rank for rank, pattern in enumerate(_SUBSECTIONS, 1) if pattern.match(text)), None)


def without_number(heading: str) -> str:
    for pattern in (_NAMED_CHAPTER, _APPENDIX, _SECTION, _LEADING_NUMBER, *_SUBSECTIONS, _LETTER):
        if match := pattern.match(heading):
            return heading[match.end() :].lstrip(" .:：、．-–—")
    return heading


def _number(match: re.Match[str] | None) -> int | None:
    return parse_number(next(filter(None, match.groups()))) if match else None


def natural_key(name: str) -> tuple[tuple[str, int], ...]:
    """Sorts 2 before 10, and 第二章 before 第十章."""
    pieces = _NUMBER_IN_NAME.split(unicodedata.normalize("NFKC", name).casefold())
    numbers = ["上中下".index(n) if n in "上中下" else parse_number(n) for n in pieces[1::2]]
    return tuple(zip(pieces[::2], [*numbers, -1], strict=True))
