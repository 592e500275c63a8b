"""Text folded for matching, and cut into sentences. Quotes always keep the author's own characters."""

import gzip
import re
import unicodedata
import zlib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from kg_core.errors import InputError

HAN = "\u3400-\u9fff"
_HAN = re.compile(f"[{HAN}]")
# Radicals that look like characters and that NFKC leaves alone; then typographic quotes and hyphens.
_LOOK_ALIKES = dict(
    zip(
        "⻅⻆⻉⻋⻓⻔⻙⻚⻛⻜⻢⻥⻦⻧⻨⻩⻬⻮⻰⻳⺠⻄⻘⻝⻣⻤⻁‘’“”‐‑",
        "见角贝车长门韦页风飞马鱼鸟卤麦黄齐齿龙龟民西青食骨鬼虎''\"\"--",
        strict=True,
    )
)
_SENTENCE_END = re.compile(
    rf"""[。！？།]+[”’」』）)]*
      | (?<=[{HAN}）)”])[．!?]+ | ．(?=\s*[{HAN}]) | (?<=[{HAN}])\.(?=\s*[{HAN}]|\s+[A-Z])
      | (?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bFig)(?<!\bEq)(?<!\bDr)(?<!\bMr)(?<!\bal)(?<!\b[A-Z]\.[A-Z])(?<!^\d)
        [.!?]+["”’)]*(?=\s+["“(]?[A-Z{HAN}])""",
    re.VERBOSE,
)


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


class _Folding(dict[int, str]):
    """A `str.translate` table that fills itself."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        folded = _LOOK_ALIKES.get(char) or unicodedata.normalize("NFKC", char).lower()
        if _HAN.match(folded):
            folded = _simplifier().convert(folded)
        if len(folded) != 1 or unicodedata.category(char) == "No":  # n² is not n2
            folded = char
        self[code] = " " if char.isspace() else folded
        return self[code]


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Lower case, half width and Simplified, character for character, so that offsets hold in the original."""
    return text.translate(_FOLDING)


@lru_cache(maxsize=1 << 16)
def singular(word: str) -> str:
    """A folded English word with its plural ending removed. It makes a key, which need not be a word."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is", "js")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes", "zzes")) else word[:-1]


def plurals(word: str) -> list[str]:
    """The spellings that `singular` takes back to `word`."""
    regular = [word + "s", word + "es", word[:-1] + "ies"]
    return [form for form in regular + _IRREGULAR_PLURALS.get(word, []) if singular(form) == word != form]


_IRREGULAR = dict(
    pair.split(">")
    for pair in """
    aliases>alias alias>alias analyses>analysis axes>axis bacteria>bacterium biases>bias bias>bias buses>bus
    caches>cache children>child cookies>cookie criteria>criterion foci>focus fungi>fungus gases>gas
    genera>genus hypotheses>hypothesis indices>index leaves>leaf lenses>lens lens>lens loci>locus
    matrices>matrix maxima>maximum minima>minimum mitochondria>mitochondrion niches>niche nuclei>nucleus
    parentheses>parenthesis phenomena>phenomenon radii>radius schemata>schema spectra>spectrum stimuli>stimulus
    vertices>vertex viruses>virus zeroes>zero
    """.split()  # noqa: SIM905
)
_IRREGULAR_PLURALS = {one: [many for many, its in _IRREGULAR.items() if its == one] for one in _IRREGULAR.values()}


@lru_cache(maxsize=1 << 16)
def name_key(name: str) -> str:
    """Equal for spellings that differ in case, width, script, spacing, hyphens or plural. `C` and `C++` differ."""
    words = re.split(r"(?:(?<=\w)[-‐‑.](?=\w)|\s)+", re.sub("['’]", "", name.strip().rstrip("་།")))
    # The S of DNS or MIPS is no plural, and that of GPUs is.
    return "".join(
        fold(w.removesuffix("s")) if w[:-1].isupper() and 2 < len(w) < 6 else singular(fold(w)) for w in words
    )


def has_han(text: str) -> bool:
    return _HAN.search(text) is not None


def is_chinese(text: str) -> bool:
    return len(_HAN.findall(text)) > len(text) / 20


def display_width(text: str) -> int:
    """Columns on a screen: a Chinese character takes two."""
    return len(text) if text.isascii() else sum(map(_char_width, text))


@cache
def _char_width(char: str) -> int:
    is_assigned = unicodedata.category(char) != "Cn"  # Python 3.11 calls the others full width
    return 2 if is_assigned and unicodedata.east_asian_width(char) in "WF" else 1


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, with the space around it left out."""
    spans, start = [], 0
    for end in [match.end() for match in _SENTENCE_END.finditer(text)] + [len(text)]:
        sentence = text[start:end]
        if sentence.strip():
            spans.append((end - len(sentence.lstrip()), start + len(sentence.rstrip())))
        start = end
    return spans


def sentence_at(text: str, offset: int) -> tuple[int, int]:
    """The span of the sentence that holds `offset`, or of the whole text if none does."""
    return next((span for span in sentence_spans(text) if offset < span[1]), (0, len(text)))


def decode(data: bytes, file: object) -> str:
    """The text of a file saved as UTF-8, UTF-16 or GBK, with `\\n` for line ends."""
    from charset_normalizer import from_bytes

    # A wider choice of encodings misreads short GBK files.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "gb18030"], threshold=1).best()
    if match is None:
        raise InputError(file, "is not text in UTF-8, UTF-16 or GBK. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", str(match).removeprefix("\ufeff"))


def read_text(path: Path) -> str:
    """The text of a file, gzipped or not."""
    try:
        return decode(gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes(), path)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is damaged"
        raise InputError(path, f"cannot be read ({cause}). Check the path and the file.") from error
