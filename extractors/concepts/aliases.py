"""Names that the text itself declares to be one concept: 卷积神经网络（CNN）, "also called", 又称."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extractors.concepts.definitions import opens
from kg_core.text import has_han

_BRACKET = re.compile(r"""["”’」]?\s*[（(]([^（()）]{1,100})[)）]""")
_CUE = (
    r"(?:(?:is|are)\s+)?(?:(?:also|sometimes|often|commonly|usually)\s+)+(?:called|known\s+as|termed|referred\s+to\s+as)"
    r"|abbreviated(?:\s+as)?|a\.?k\.?a\.?|or\s+simply"
    r"|(?:有时候?|通常|一般)?(?:也|又|亦)(?:可以?|经?常)?被?(?:称之?为|称作|称|叫做|叫作|叫)|简称为?|(?:英文)?缩写为?|简写为"
)
_ALSO_CALLED = re.compile(rf"""(?:{_BRACKET.pattern})?\s*([,，])?\s*(?:{_CUE})\s*(?:(?:an?|the)\s+)?["“]?""")
_LEADING_CUE = re.compile(rf"\s*(?:{_CUE})\s*(?:(?:an?|the)\s+)?")
_LATIN_NAME = re.compile(r"(?:\d-?)?[A-Za-z][A-Za-z0-9]*(?:[ '’/-][A-Za-z0-9]+){0,7}")
_NOT_A_GLOSS = re.compile(r"\d{4}|\bet al\b|\b(?:e\.g|i\.e|etc|see|such as)\b|[=<>+*]|等|如|见")
_NAME_ENDS = re.compile(
    rf"""(?:{_BRACKET.pattern})?["”’]?\s*(?:$|[,.;:，。；：、)）]|或[^的，。]*[，。]|\b(?:or|is|are)\b)"""
)
_MINOR_WORDS = {"of", "and", "the", "to", "for", "in", "a", "on"}


@dataclass(frozen=True, slots=True)
class Declaration:
    name: str
    alias: str


def is_abbreviation(name: str) -> bool:
    return name.isascii() and " " not in name and len(name) <= 8 and sum(map(str.isupper, name)) >= 2


def initials(name: str) -> set[str]:
    """The abbreviations that `name` may have, with and without its small words."""
    words = re.findall(r"[a-z]+", re.sub(r"['’]s\b", "", name.lower()))
    capitals = "".join(filter(str.isupper, name)).lower() if len(words) > 1 else ""  # eXtensible Markup Language
    return {capitals, *("".join(word[0] for word in words if word not in skipped) for skipped in (_MINOR_WORDS, ()))}


def abbreviates(short: str, long: str) -> bool:
    """Whether `short` opens as `long` does, and takes its letters from it in order."""
    if not is_abbreviation(short) or len(long) < 2 * len(short) or short in long:
        return False
    letters, rest = re.findall(r"[a-z]", short.removesuffix("s").lower()), iter(long.lower())
    return letters[0] == long[0].lower() and all(letter in rest for letter in letters)


def declared_aliases(text: str, spans: Sequence[tuple[int, int]]) -> Iterator[Declaration]:
    """The other names that `text` gives to its tagged `spans`."""
    ends = dict(spans)
    tagged = {text[start:end] for start, end in spans}
    for start, end in spans:
        name = text[start:end]
        if (bracket := _BRACKET.match(text, end)) and not _NOT_A_GLOSS.search(bracket[1]):
            for alias in _in_bracket(name, bracket[1], tagged):
                yield Declaration(alias, name) if abbreviates(name, alias) else Declaration(name, alias)
        cue = _ALSO_CALLED.match(text, end)
        # Only a clause's subject is renamed: in "a tree with no root is also called a free tree" the root is not.
        if cue and cue.end() in ends and opens(re.split(r"[。；;，]|\. ", text[:start])[-1]):
            alias_end = ends[cue.end()]
            if _NAME_ENDS.match(text, alias_end):
                yield Declaration(name, text[cue.end() : alias_end])


def _may_translate(name: str, english: str) -> bool:
    """A short name before a longer phrase is only the end of the term: 读出函数（readout function）."""
    words = len(re.split("[ -]", english))
    return is_abbreviation(english) or (len(english) > 2 and (len(name) > 3 or 2 * words <= len(name) + 1))


def _in_bracket(name: str, inside: str, tagged: set[str]) -> Iterator[str]:
    parts = [part.strip(' "“”') for part in re.split(r"[,，;；]|或|\bor\b|(?<=[A-Z]{2})-(?=[A-Z][a-z]+ )", inside)]
    for part in filter(None, parts):
        cue = _LEADING_CUE.match(part)
        alias = part[cue.end() :].strip(' "“”') if cue else part
        is_latin = len(alias) > 1 and _LATIN_NAME.fullmatch(alias) is not None
        if (cue and (is_latin or alias in tagged)) or abbreviates(alias, name) or abbreviates(name, alias):
            yield alias
        elif has_han(name) and is_latin and _may_translate(name, alias):
            # Two abbreviations in a bracket, or three full names, are a list of examples.
            if len(parts) == 1 or 0 < sum(not is_abbreviation(part) for part in parts) <= 1 + (len(parts) == 2):
                yield alias
        elif not has_han(name) and has_han(alias) and alias in tagged and len(parts) == 1:
            yield alias
