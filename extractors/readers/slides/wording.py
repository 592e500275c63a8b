"""What a line's words alone say about it: a sentence, a heading, code or a formula."""

import re
from functools import lru_cache

from kg_core.text import HAN, display_width, has_han

_HAN = re.compile(f"[{HAN}]")
_WORD = re.compile(
    r"""(?<![^\s(“"‘/\-、，：（）．《])_*[^\W\d_]{2,}(?:[’'][a-z]+|_*|\.[a-z]+)(?![^\s,.:;!?)”"’/\-、，。：；？（）》])
      | (?<=\d[.)])[^\W\d_]{2,} | (?<!\S)[aI](?=\ [a-z]{2})""",
    re.VERBOSE,
)
_COMMENT_OR_STRING = re.compile(
    r"""(?:(?<!:)//|(?<!\w)#|/\*|<!--).*|"[^"]*"|(?<!\w)['‘][^'’]*['’]|(?<=[(=,])\s*“[^”]*”"""
)
_CODE = re.compile(
    r"""^(?:>>>|\$\ |\#\s*(?:include|define|ifn?def|endif|pragma)\b|//|/\*|</?[a-zA-Z?!][^>]*>|[{}]|[\])]+[;,]?$)
      | [{}]$ | (?:[)\]]|\+\+|--|=.*|^(?:return|break|continue|int|char|float|double|import|using)\b.*)\s*;$
      | ^(?:def|class)\ \w+.*:$ | ^(?:if|elif|while|for)\b.*(?:[=<>(\[]|\bin\b|True).*:$ | ^(?:else|try|except)\s*:$
      | ^(?:if|while|for|switch)\s*\( | ^(?:import\ [\w.]+|from\ [\w.]+\ import\ .+)$
      | ^(?:var|let|const)\ \w+\s*= | ^[a-z_][a-zA-Z.][\w.]*\(.*\)$ | ^[a-z_][\w.\[\]]+\s*[-+]?=\s*[\w.]*[(\[].*[)\]]$
      | ^(?:npm|pip|git|sudo|gcc|apt-get|python3?)\ [a-z-][\w\ ./@=<>\[\]-]*$""",
    re.VERBOSE,
)
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+")
_RELATION = re.compile("[=≈≠≤≥<>∑∫∏√∝∈±×∂∇^]| [+*] ")
_FUNCTIONS = re.compile(r"\b(?:sin|cos|tan|log|ln|exp|max|min|arg|lim|det)\b")
_GLOSSED = re.compile(r"(?<!\d)(?:：|: )\s*\S{4}")  # "term: what it means" is complete in itself
_ENTRY = re.compile(r"[^\s：，。]{1,24}\s?：\s*\S")
_SENTENCE_END = re.compile(r"[.。．!！;；,，][”\"）)]?$")


@lru_cache(maxsize=4096)
def weight(text: str) -> float:
    """About how many words of ordinary language the text holds."""
    if "//" in text or "www." in text:
        text = _ADDRESS.sub("", text)
    han = 0 if text.isascii() else len(_HAN.findall(text))
    return han / 1.7 + len(_WORD.findall(_HAN.sub(" ", text) if han else text))


def is_prose(text: str) -> bool:
    words = weight(text)
    return words >= (2.5 if text.endswith("。") else 3.5 if text.rstrip().endswith((*".．?？!！；",)) else 5.5)


def is_heading_like(text: str) -> bool:
    return (
        display_width(text) <= 50 and not _SENTENCE_END.search(text) and not _GLOSSED.search(text) and weight(text) > 0
    )


def is_entry(text: str) -> bool:
    """Whether a line reads "term: what it means"."""
    return bool(_ENTRY.match(text))


def leads_in(text: str) -> bool:
    return text.endswith((":", "："))


@lru_cache(maxsize=4096)
def is_code(text: str) -> bool:
    if text.lstrip().startswith("<") and "</" in text:
        return True
    bare = _COMMENT_OR_STRING.sub("", text[:300]).strip()
    if len(_HAN.findall(bare)) > 3 or weight(bare) > 7:
        return False
    return bool(_CODE.search(text.strip()[:300]) or _CODE.search(bare))


def is_formula(text: str) -> bool:
    if not _RELATION.search(text) or has_han(text):
        return False
    words = [word for word in _WORD.findall(_FUNCTIONS.sub("", text)) if len(word) > 2]
    return not words or (len(words) < 3 and sum(map(len, words)) < 0.25 * len(text))


@lru_cache(maxsize=4096)
def explains(text: str) -> bool:
    """Whether a line is prose even if it is set in a typewriter font, as Latin letters are in some Chinese decks."""
    return len(_HAN.findall(_COMMENT_OR_STRING.sub("", text))) > 1
