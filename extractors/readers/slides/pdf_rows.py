"""A PDF slide's rows as a viewer sees them: symbols, small capitals, scripts and blanks to fill in."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest

import pypdfium2 as pdfium

from extractors.readers.pdf_spans import page_rows
from extractors.readers.pdf_text import Row, Span
from extractors.readers.scripts import lowered, raised
from extractors.readers.slides.symbols import BLANK, LONGEST_SCRIPT, from_pdf_font
from extractors.readers.slides.wording import weight
from kg_core.text import display_width

_OPENERS = "([{<（《【「“‘\"'$¥€£#@+-–—−=≈→⇒…①②③④⑤⑥⑦⑧⑨"
_PALE = 200  # in every channel, of 255
_LEAST_CONTRAST = 20
_RENDERED_WIDTH = 600  # pixels


def seen_rows(page: pdfium.PdfPage) -> list[Row]:
    rows = [_with_symbols(part) for row in _without_unseen(page_rows(page), page) for part in _untangled(row)]
    rows = _with_fractions_joined([_with_bullet(row) for row in rows if row])
    return [Row.of(_with_scripts(_without_small_capitals(row))) for row in rows]


def _untangled(row: list[Span]) -> list[list[Span]]:
    """Two boxes that nearly line up are two rows. A script is short, and a second box's text is not."""
    parts = [row[:1]]
    for before, span in pairwise(row):
        first = parts[-1][0]
        off_line = abs(span.baseline - first.baseline) > 0.15 * span.size and abs(span.size - first.size) > 1
        worded = display_width(span.text.strip()) > LONGEST_SCRIPT or span.text.strip() == "•"
        apart = abs(span.left - before.right) > 0.5 * span.size
        if off_line and worded and apart and weight("".join(other.text for other in parts[-1])):
            parts.append([])
        parts[-1].append(span)
    return parts


def _with_bullet(row: list[Span]) -> list[Span]:
    """A bullet from a picture font can come out as any sign at all."""
    sign, font = row[0].text.strip(), row[0].font
    if len(row) == 1 or len(sign) > 1 or sign in _OPENERS or font.name == row[1].font.name:
        return row
    pictured = "opensymbol" in font.name.lower() or not (sign.isalnum() or font.math or row[1].font.mono)
    return [row[0]._replace(text="•"), *row[1:]] if pictured else row


def _without_unseen(rows: Sequence[Row], page: pdfium.PdfPage) -> list[list[Span]]:
    """Handouts hide answers as white text on white. Only the drawn page shows what lies behind pale text."""
    if not any(min(span.colour) > _PALE for row in rows for span in row.spans):
        return [list(row.spans) for row in rows]
    scale = _RENDERED_WIDTH / page.get_width()
    pixels = page.render(scale=scale, grayscale=True).to_pil()

    def is_unseen(span: Span) -> bool:
        if min(span.colour) <= _PALE:
            return False
        left, right = span.left * scale + 1, span.right * scale - 1
        top, bottom = (span.baseline - 0.7 * span.size) * scale, span.baseline * scale
        area = pixels.crop((int(left), int(top), int(max(right, left + 1)), int(max(bottom, top + 1))))
        return bool(area.getextrema()[0] > min(span.colour) - _LEAST_CONTRAST)

    kept = []
    for row in rows:
        spans: list[Span] = []
        for span in row.spans:
            if not is_unseen(span):
                spans.append(span)
            elif not (spans and spans[-1].text.endswith(BLANK)):
                spans.append(span._replace(text=" " + BLANK, size=row.size, baseline=row.baseline, colour=(0, 0, 0)))
        if any(char.isalnum() for span in spans for char in span.text) or spans == list(row.spans):
            kept.append(spans)
    return kept


def _with_fractions_joined(rows: Sequence[list[Span]]) -> list[list[Span]]:
    """A denominator is drawn right after its numerator, and the rest of the line after that."""
    joined: list[list[Span]] = []
    for row in rows:
        if joined and _is_denominator(row[0], joined[-1]):
            joined[-1] += row
        else:
            joined.append(row)
    return joined


def _is_denominator(span: Span, row: Sequence[Span]) -> bool:
    line = row[0].baseline
    lifted = [other for other in row[-6:] if 0.3 < (line - other.baseline) / other.size < 1]
    under = weight(span.text) < 4 and bool(lifted) and lifted[0].left - 3 * span.size < span.left < row[-1].right
    return under and row[-1] in lifted and 0.2 * span.size < span.baseline - line < 0.95 * span.size


def _with_symbols(row: Sequence[Span]) -> list[Span]:
    spans = (span._replace(text=from_pdf_font(span.text, span.font.name)) for span in row)
    return [span for span in spans if span.text.strip()]


def _without_small_capitals(row: list[Span]) -> list[Span]:
    """TeX fakes small capitals with real ones at four fifths of the size."""
    full = max((span.size for span in row), default=0)
    line = next((span.baseline for span in row if span.size == full), 0)

    def is_small_capital(span: Span) -> bool:
        return span.text.isupper() and 0.7 < span.size / full < 0.87 and abs(span.baseline - line) < 0.05 * full

    if any(
        span.text != span.text.upper() and span.size == full and not (span.font.italic or span.font.math)
        for span in row
    ):
        return row
    return [span._replace(text=span.text.lower(), size=full) if is_small_capital(span) else span for span in row]


def _with_scripts(row: list[Span]) -> list[Span]:
    row = _with_script_pieces_joined(row)
    spans, base = row[:1], row[0]  # `base` is the latest span that is no script
    for before, span, after in zip_longest(row[:-1], row[1:], row[2:]):
        text, rise = span.text.strip(), (base.baseline - span.baseline) / base.size
        is_numerator = rise > 0 and after and _is_below(after, span)
        if _is_below(span, before):
            base, span = span, span._replace(text="/" + text)
        elif span.size > 0.87 * base.size or abs(rise) < 0.08 or is_numerator or display_width(text) > LONGEST_SCRIPT:
            base = span
        elif span.left - before.right < 0.3 * base.size and text != ",":
            span = span._replace(text=raised(text) if rise > 0 else lowered(text))
        spans.append(span)
    return spans


def _with_script_pieces_joined(row: list[Span]) -> list[Span]:
    """The exponent jϕ is set in two fonts."""
    spans = row[:1]
    for span in row[1:]:
        last = spans[-1]
        alike = span.size == last.size and abs(span.baseline - last.baseline) < 0.1
        if alike and span.size < 0.87 * row[0].size and display_width(last.text + span.text) <= LONGEST_SCRIPT:
            spans[-1] = last._replace(text=last.text + span.text, right=span.right)
        else:
            spans.append(span)
    return spans


def _is_below(span: Span, other: Span) -> bool:
    return span.left < other.right - 0.3 * span.size and span.baseline - other.baseline > 0.85 * span.size
