"""An Office equation (OMML) as one line of plain text."""

from lxml.etree import _Element as Element

from extractors.readers.scripts import fraction, lowered, raised
from extractors.readers.slides.symbols import plain_maths

_M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def equation_text(element: Element) -> str:
    return plain_maths(_linear(element)).replace("\u2061", " ")


def _linear(element: Element) -> str:
    def parts(name: str) -> list[str]:
        return [_linear(child) for child in element.iterchildren(_M + name)]

    def part(name: str) -> str:
        return "".join(parts(name)).strip()

    def setting(name: str, default: str) -> str:
        found = element.find(f"{element.tag}Pr/{_M}{name}")
        return default if found is None else found.get(_M + "val", default)

    body = "".join(parts("e")) if element.tag not in (_M + "d", _M + "eqArr", _M + "mr") else ""
    match str(element.tag).removeprefix(_M):
        case "t":
            return element.text or ""
        case "f":
            return fraction(part("num"), part("den")) + " "
        case "sSub" | "sSup" | "sSubSup":
            return body + lowered(part("sub")) + raised(part("sup"))
        case "limLow":
            return body + lowered(part("lim")) + " "
        case "nary":
            return f"{setting('chr', '∫')}{lowered(part('sub'))}{raised(part('sup'))} {body}"
        case "rad":
            return f"{part('deg')}√({body})"
        case "func":
            return f"{part('fName')} {body}".replace(" (", "(", 1)
        case "acc":
            return body + setting("chr", "\u0302")
        case "d":
            return setting("begChr", "(") + setting("sepChr", "|").join(parts("e")) + setting("endChr", ")")
        case "eqArr":
            return "; ".join(parts("e")).replace("&", "")
        case "m":
            return "; ".join(parts("mr"))
        case "mr":
            return ", ".join(parts("e"))
    return body + "".join(_linear(child) for child in element if child.tag != _M + "e")
