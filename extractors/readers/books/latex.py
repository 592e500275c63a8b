"""LaTeX maths as plain text that reads well inside a sentence."""

import re
import unicodedata

from extractors.readers.scripts import fraction, lowered, raised

_SYMBOLS = dict(
    pair.split("|")
    for pair in r"""
    in|∈ notin|∉ ni|∋ to|→ rightarrow|→ longrightarrow|→ leftarrow|← gets|← Rightarrow|⇒ implies|⇒ Leftarrow|⇐ iff|⇔
    Leftrightarrow|⇔ leftrightarrow|↔ mapsto|↦ hookrightarrow|↪ rightleftharpoons|⇌ uparrow|↑ downarrow|↓ times|× div|÷
    cdot|· bullet|• ast|* star|⋆ circ|∘ pm|± mp|∓ ldots|… dots|… cdots|⋯ vdots|⋮ leq|≤ le|≤ leqslant|≤ geq|≥ ge|≥
    geqslant|≥ neq|≠ ne|≠ lt|< gt|> ll|≪ gg|≫ approx|≈ sim|∼ simeq|≃ cong|≅ equiv|≡ propto|∝ subset|⊂ subseteq|⊆
    supset|⊃ supseteq|⊇ cap|∩ cup|∪ bigcap|⋂ bigcup|⋃ setminus|∖ emptyset|∅ varnothing|∅ forall|∀ exists|∃ neg|¬ lnot|¬
    wedge|∧ land|∧ vee|∨ lor|∨ oplus|⊕ otimes|⊗ odot|⊙ infty|∞ partial|∂ nabla|∇ sum|∑ prod|∏ int|∫ iint|∬ oint|∮
    top|T perp|⊥ parallel|∥ angle|∠ measuredangle|∠ triangle|△ degree|° prime|′ hbar|ħ ell|ℓ langle|⟨ rangle|⟩
    lfloor|⌊ rfloor|⌋ lceil|⌈ rceil|⌉ lbrack|[ rbrack|] lbrace|{ rbrace|} colon|: dagger|† Vert|‖ lVert|‖ rVert|‖
    bmod|mod pmod|mod
    """.split()  # noqa: SIM905
) | dict.fromkeys(("mid", "vert", "lvert", "rvert"), "|")
_ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "overline": "\u0304", "dot": "\u0307", "vec": "\u20d7"}
_SILENT = re.compile(
    r"math[a-z]+|text[a-z]*|operatorname|boldsymbol|bm|[mh]box|boxed|rm|bf|it|cal|left|right|middle|[Bb]igg?[lr]?"
    r"|(?:display|script)style|(?:no)?limits|under(?:line|brace)|overbrace|nonumber|ce|si|SI"
)
_WITH_ARGUMENT_UNSEEN = {"begin", "end", "label", "tag", "color", "textcolor", "hspace", "phantom"}
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\s+|.", re.S)
_DEEPEST = 40


def plain_latex(source: str) -> str:
    r"""`\frac{V_{1}}{R} \le 2` gives "V₁/R ≤ 2". A command that we do not know gives its name."""
    tokens = _TOKEN.findall(source)[::-1]
    text = ""
    while tokens:
        text += _next(tokens, 0)
    return " ".join(text.split())


def _argument(tokens: list[str], depth: int) -> str:
    while tokens and tokens[-1].isspace():
        tokens.pop()
    return _next(tokens, depth + 1).strip() if tokens else ""


def _next(tokens: list[str], depth: int) -> str:
    token = tokens.pop()
    if depth > _DEEPEST:
        return token
    if token == "{":
        text = ""
        while tokens and tokens[-1] != "}":
            text += _next(tokens, depth + 1)
        del tokens[-1:]
        return text
    if token in ("^", "_"):
        return (raised if token == "^" else lowered)(_argument(tokens, depth))
    if token in ("&", "~", "}"):
        return " "
    if not token.startswith("\\"):
        return token
    name = token[1:]
    if name.isalpha():
        return _command(name, tokens, depth)
    return {"\\": "; ", "|": "‖", "!": "", ",": " ", ";": " ", ":": " "}.get(name, name)


def _command(name: str, tokens: list[str], depth: int) -> str:
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    if name in ("frac", "dfrac", "tfrac", "cfrac"):
        return fraction(_argument(tokens, depth), _argument(tokens, depth))
    if name == "sqrt" and tokens[-1:] != ["["]:
        radicand = _argument(tokens, depth)
        return f"√{radicand}" if radicand.isalnum() else f"√({radicand})"
    if accent := _ACCENTS.get(name.removeprefix("wide")):
        letters = _argument(tokens, depth)
        return letters + accent if len(letters) == 1 else f"{name}({letters})"
    if name in _WITH_ARGUMENT_UNSEEN:
        _argument(tokens, depth)
        return ""
    if name in ("left", "right") and tokens[-1:] == ["."]:
        tokens.pop()
    if name in ("quad", "qquad"):
        return " "
    if _SILENT.fullmatch(name):
        return ""
    letter = name.removeprefix("var")
    try:
        case = "CAPITAL" if letter[:1].isupper() else "SMALL"
        return unicodedata.lookup(f"GREEK {case} LETTER {letter.upper().replace('LAMBDA', 'LAMDA')}")
    except KeyError:
        return name + " " * bool(tokens and tokens[-1].lstrip("\\").isalpha())
