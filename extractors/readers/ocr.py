"""Text in pictures, through RapidOCR. It is the optional extra `ocr`, and its models come in its package."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from typing import Any

from PIL.Image import Image, alpha_composite
from PIL.Image import new as new_picture

from extractors.readers.pdf_text import Font, Row, Span

_LONGEST_SIDE = 2000  # pixels
_LEAST_CONFIDENCE = 0.7
_FONT = Font("", bold=False, italic=False, mono=False, math=False)


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "error", "Global.use_cls": False, "Det.limit_side_len": 320})


def picture_rows(picture: Image, width: float, height: float) -> list[Row]:
    """The lines of a picture that is shown `width` by `height` points large, from the top down."""
    backdrop = new_picture("RGBA", picture.size, "white")  # or black text on a clear ground would be lost
    picture = alpha_composite(backdrop, picture.convert("RGBA")).convert("RGB")
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    found = _engine()(picture)
    if not getattr(found, "txts", None):
        return []
    rows = []
    for corners, text, confidence in zip(found.boxes, found.txts, found.scores, strict=True):
        xs, ys = corners[:, 0] * width / picture.width, corners[:, 1] * height / picture.height
        tall = float(ys[2] + ys[3] - ys[0] - ys[1]) / 2  # along the sides, as a scan may be askew
        if confidence >= _LEAST_CONFIDENCE and text.strip():
            size = round(0.8 * tall, 1)  # the detector pads its boxes
            baseline = float(ys.mean()) + 0.3 * size
            rows.append(Row.of([Span(text.strip(), float(xs.min()), float(xs.max()), baseline, size, _FONT)]))
    return rows


def scanned_rows(page: Any) -> list[Row]:
    """The lines of a pypdfium2 page, read from its looks."""
    width, height = page.get_size()
    scale = min(_LONGEST_SIDE / max(width, height), 4)
    return picture_rows(page.render(scale=scale).to_pil(), width, height)


def unread_warning(file: str, pages: Sequence[int], unit: str = "page") -> str:
    stretches = ([page for _, page in run] for _, run in groupby(enumerate(pages), lambda pair: pair[1] - pair[0]))
    named = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in stretches)
    subject = f"{unit}s {named} are pictures" if len(pages) > 1 else f"{unit} {named} is a picture"
    return (
        f"{file}: {subject}, with no text to read. To read pictures, run `uv sync --extra ocr` "
        'or `pip install ".[ocr]"` in the kg-builder folder.'
    )
