"""Word's styles, with what they inherit, and its automatic numbers."""

import re

from lxml import etree

Element = etree._Element
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SETTINGS = {W + name: name for name in ("b", "i", "vanish", "sz", "vertAlign", "outlineLvl", "numId", "ilvl")}
_HEADING = re.compile(r"(?:heading|标题) ?([1-9])")


def _setting(element: Element, name: str, default: str = "") -> str:
    found = element.find(W + name)
    return default if found is None else found.get(W + "val", default)


def _declared(properties: Element | None) -> dict[str, str]:
    """A paragraph's own run properties are those of its end mark, so they are left out."""
    found: dict[str, str] = {}
    for child in () if properties is None else properties:
        if child.tag in _SETTINGS:
            found[_SETTINGS[child.tag]] = child.get(W + "val", "1")
        elif child.tag == W + "rFonts" and (font := child.get(W + "ascii")):
            found["rFonts"] = font
        elif child.tag == W + "numPr":
            found |= _declared(child)
    return found


class Styles:
    def __init__(self, root: Element) -> None:
        styles = {style.get(W + "styleId", ""): style for style in root.iter(W + "style")}
        self._default = _declared(root.find(f".//{W}rPrDefault/{W}rPr"))
        self._resolved: dict[str, dict[str, str]] = {}
        for key, style in styles.items():
            chain = [style]
            while (base := styles.get(_setting(chain[-1], "basedOn"))) is not None and len(chain) < 20:
                chain.append(base)
            look: dict[str, str] = {}
            for link in reversed(chain):
                look |= _declared(link.find(W + "pPr")) | _declared(link.find(W + "rPr"))
            look["name"] = _setting(style, "name").lower()
            if heading := _HEADING.fullmatch(look["name"]):
                look["outlineLvl"] = str(int(heading[1]) - 1)
            self._resolved[key] = look
            if style.get(W + "type") == "paragraph" and style.get(W + "default") in ("1", "true"):
                self._resolved[""] = look

    def of(self, properties: Element | None, reference: str) -> dict[str, str]:
        """The settings of a paragraph (`reference` "pStyle") or a run ("rStyle"): its style's, then its own."""
        key = "" if properties is None else _setting(properties, reference)
        if reference == "pStyle":
            return self._default | self._resolved.get(key, {}) | _declared(properties)
        return (self._resolved.get(key, {}) if key else {}) | _declared(properties)


class Numbering:
    """Counts numbered paragraphs as Word does, so that a heading gets the "2.3" that a reader sees."""

    def __init__(self, root: Element) -> None:
        self._lists = {entry.get(W + "numId"): _setting(entry, "abstractNumId") for entry in root.iter(W + "num")}
        self._levels = {
            (scheme.get(W + "abstractNumId"), int(level.get(W + "ilvl", 0))): level
            for scheme in root.iter(W + "abstractNum")
            for level in scheme.iter(W + "lvl")
        }
        self._counts: dict[str, dict[int, int]] = {}

    def next(self, style: dict[str, str]) -> tuple[str, int]:
        """The next paragraph's number, and its list depth from 1. No list gives ("", 0)."""
        scheme, depth = self._lists.get(style.get("numId"), ""), int(style.get("ilvl", 0))
        level = self._levels.get((scheme, depth))
        if level is None or not _setting(level, "lvlText").strip():
            return "", 0
        counts = {above: count for above, count in self._counts.get(scheme, {}).items() if above <= depth}
        counts[depth] = counts[depth] + 1 if depth in counts else int(_setting(level, "start", "1"))
        self._counts[scheme] = counts

        def shown(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            return _formatted(counts.get(at, 1), _setting(level, "numFmt") if at == depth else "")

        return re.sub(r"%(\d)", shown, _setting(level, "lvlText")), depth + 1


def _formatted(count: int, form: str) -> str:
    if "Counting" in form and 0 < count < 100:
        tens, ones = (["", *"一二三四五六七八九"][digit] for digit in divmod(count, 10))
        return tens.removeprefix("一") + "十" * bool(tens) + ones
    if form.endswith("Letter") and 0 < count <= 26:
        return chr((64 if form == "upperLetter" else 96) + count)
    return str(count)
