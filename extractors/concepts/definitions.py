"""Tells how a sentence treats a concept that it names: defines it, is about it, or only uses it."""

import re

from kg_core.outline import Line

DEFINING = 2.0  # the least `definition_strength` that counts as a definition

_GLOSS = r"""["”’」]?\s*(?:[（(][^（()）]{1,80}[)）])?\s*"""
_ALSO_CALLED = r"(?:[,，]\s*(?:also|sometimes|often|or|也|又|简|亦)[^,，]{1,50}[,，]\s*)?"
_OPENING = re.compile(
    r"""(?:(?:in|for|formally|simply|here|put|finally|by|on)\b[^,]{0,30},\s*|[在从对][^，,]{1,16}[，,]|定义\s*[\d.]*\s*[–—:：-]?\s*
        |[(（]?\d+(?:\.\d+)*[.)）、]?\s*|[一二三四五六七八九十]+、)?
        \s*(?:(?:the\sterm|the\sword|an?|the)\s+|所谓的?|而|一个)?["“「]?""",
    re.IGNORECASE | re.VERBOSE,
)
_PREDICATES = [
    (strength, re.compile(f"{_GLOSS}{_ALSO_CALLED}[，]?(?:{pattern})", re.IGNORECASE))
    for strength, pattern in [
        (3.5, r"(?:is|are|can be) defined (?:as|to be)\b|refers? to\b|是指|指的是|(?:可以|被)?定义为|的定义[是为]"),
        (
            3.0,
            r"(?:is|are) (?:simply |just |essentially )?(?:an?|the|any|one|when|what|how)\b(?! (?:very|good|bit|lot)\b)"
            r"|(?:means|states|says) that\b|means\b|(?:就|则)?是一[种个类组门段块系条]|指(?![针向令数出定示标导])",
        ),
        (
            2.3,
            r"(?:describes?|denotes?|represents?|measures?|occurs? when|involves?|consists? of|"
            r"(?:is|are) characteri[sz]ed by|(?:is|are) used to)\b"
            r"|are \w+s (?:that|which|in|of|with)\b|(?:就|则)?是(?!否|不|很|非常|比较|十分)|表示|描述|用[于来]",
        ),
        (2.2, r"(?:[:：]|[–—-]+\s|——)\s*(?=\D.{7})"),
    ]
]
_NAMING = re.compile(
    r"""(?:\b(?:called|known\sas|termed|referred\sto\sas|calls?\s(?:this|these|it|them)(?:\s\w+)?)\s+(?:an?\s|the\s)?
        |(?:称为|称作|称之为|称其为|叫做|叫作|就叫|这就是)(?:是|一个)?\s*)["“「]?$""",
    re.IGNORECASE | re.VERBOSE,
)
_APPOSITION = re.compile(
    r"(?:, |—)(?:which (?:(?:is|are) (?:an?|the)|means|refers to|involves) "
    r"|an? (?=\w+ (?:\w+ )?(?:of|that|in|for)\b))"
)
_GLOSSED = re.compile(r"""["”’」]?\s*[（(][A-Za-z][A-Za-z\s,，'’-]{2,}[)）]""")
_LIST_JOINT = re.compile(
    rf"{_GLOSS}(?:[,，、/&]|和|与|及|以及|或|,?\s*\b(?:and|or|vs\.?|versus)\s)\s*(?:(?:an?|the)\s+)?", re.IGNORECASE
)


def opens(before: str) -> bool:
    """Whether what follows `before` is the subject of its sentence."""
    return len(before) < 50 and _OPENING.fullmatch(before) is not None


def joins_list(between: str) -> bool:
    """Whether `between` makes a list of the names around it."""
    return _LIST_JOINT.fullmatch(between) is not None


def is_marked(line: Line, start: int, end: int, *styles: str) -> bool:
    """Whether the author set this very stretch apart, rather than a long run that holds it."""
    return any(
        mark.style in styles and mark.start <= start + 1 and end - 1 <= mark.end <= mark.start + (end - start) + 3
        for mark in line.marks
    )


def is_glossed(text: str, end: int) -> bool:
    """Whether an English name in brackets follows, as it does where a Chinese book introduces a term."""
    return not text[end - 1].isascii() and _GLOSSED.match(text, end) is not None


def definition_strength(line: Line, sentence: tuple[int, int], start: int, end: int) -> float:
    """How surely the sentence defines the name at `start:end` of `line`: 0 for not at all, 5 for a glossary entry."""
    if is_marked(line, start, end, "glossary"):
        return 5.0
    before, after = line.text[sentence[0] : start], line.text[end : sentence[1]]
    if after.endswith(("?", "？")):
        return 0.0
    strength = 2.6 if _NAMING.search(before[-40:]) else 0.0
    if not strength and opens(before):
        strength = next((strength for strength, predicate in _PREDICATES if predicate.match(after)), 0.0)
    if not strength and _APPOSITION.match(after):
        strength = DEFINING
    if is_marked(line, start, end, "bold", "italic") or is_glossed(line.text, end):
        strength += 1.2
    return strength
