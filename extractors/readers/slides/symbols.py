"""Symbol and Wingdings store a glyph under a Latin letter's code, or that code plus F000."""

import re
import unicodedata
from collections.abc import Mapping

BLANK = "____"  # in place of an answer that is hidden as white text on white
LONGEST_SCRIPT = 10  # columns; longer text is shifted for some other reason
_SYMBOL = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz\"$'*-@\\^"
    "\xa2\xa3\xa5\xab\xac\xad\xae\xaf\xb2\xb3\xb4\xb5\xb6\xb7\xb8\xb9\xba\xbb\xbc\xc4\xc5\xc6\xc7\xc8\xc9\xca"
    "\xcb\xcc\xcd\xce\xcf\xd0\xd1\xd5\xd6\xd7\xd8\xd9\xda\xdb\xdc\xde\xe1\xe5\xe9\xeb\xf1\xf2\xf9\xfb",
    "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ∀∃∋∗−≅∴⊥′≤∞↔←↑→↓″≥×∝∂•÷≠≡≈…⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇∏√⋅¬∧∨⇔⇐⇒⟨∑⌈⌊⟩∫⌉⌋",
)
_WINGDINGS = dict(zip("\xdf\xe0\xe1\xe2\xe7\xe8\xef\xf0\xf3JL", "←→↑↓←→⇐⇒⇔☺☹", strict=True))
# TeX's symbol fonts often go into a PDF with no map to Unicode, so their glyphs come out as unrelated characters.
_TEX_FONTS: dict[str, Mapping[int, int | None]] = {
    "tex-matha": str.maketrans("‚´`“pqrs˚Ñˆăąďěñ‰?„¨{˝«˘8BP@DtuÐ", "•−+=()[]*→×<>≤≥⇒≠√∼·/°≈±∞∂∈∀∃{}←", "Ýù"),
    "tex-mathx": str.maketrans("żÿśˆ˙´¯`˘“‰ˇabcd", "∫∑∏()()()[]|√√√√"),
    "msam": str.maketrans("I", "▶"),
}
_PRIVATE = re.compile("[\uf020-\uf0ff]")
_MATHS_LETTERS = re.compile("[\U0001d400-\U0001d7ffℎⅆⅇⅈ]+")


def from_symbol_font(text: str, font: str, symbol_font: str = "") -> str:
    """`symbol_font` draws the characters from F020 up, where it is not `font`."""
    if font.lower() in ("symbol", "symbolmt"):
        text = text.translate(_SYMBOL)
    if text.isascii():
        return text
    is_symbol = "dings" not in (symbol_font or font).lower() and "symbol" in (symbol_font + font).lower()

    def glyph(match: re.Match[str]) -> str:
        code = chr(ord(match[0]) - 0xF000)
        return code.translate(_SYMBOL) if is_symbol or code == " " else _WINGDINGS.get(code, "•")

    return _PRIVATE.sub(glyph, text)


def from_pdf_font(text: str, font: str) -> str:
    name = font.lower()
    if table := _TEX_FONTS.get(name.rstrip("0123456789")):
        return text.translate(table)
    if "dings" in name or "dingbats" in name:
        text = re.sub("[!-\xff]", lambda match: chr(0xF000 + ord(match[0])), text)
    return text if text.isascii() else plain_maths(from_symbol_font(text, "", font))


def plain_maths(text: str) -> str:
    """𝑥 as x, so that it can be searched for. NFKC on the whole text would also turn n² into n2."""
    return _MATHS_LETTERS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
