"""Superscripts, subscripts and fractions in plain text."""

import re

_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def raised(text: str) -> str:
    """ "²" for "2", "^T" for "T", "^(n+1)" for "n+1"."""
    if re.fullmatch(r"[+−-]?[0-9]*[+−-]?", text):
        return text.translate(_RAISED)
    if text in ("∘", "◦", "o"):
        return "°"
    return text if re.fullmatch(r"st|nd|rd|th|\[.*\]|[′*∗†®™°]+", text) else f"^{_bracketed(text)}"


def lowered(text: str) -> str:
    return text.translate(_LOWERED) if re.fullmatch("[0-9]*", text) else f"_{_bracketed(text)}"


def fraction(above: str, below: str) -> str:
    return f"{_bracketed(above)}/{_bracketed(below)}"


def _bracketed(text: str) -> str:
    return text if len(text) < 2 or re.fullmatch(r"[\w.√]+|\([^()]*\)", text) else f"({text})"
