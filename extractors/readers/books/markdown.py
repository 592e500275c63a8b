"""Markdown, with the extensions that course sites use: maths, call-outs, definition lists and front matter."""

import re
import textwrap
from functools import cache
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from extractors.readers.books.html import html_blocks
from extractors.readers.books.latex import plain_latex
from extractors.readers.books.structure import book
from extractors.readers.limits import MAX_MARKDOWN_NESTING, too_deep
from kg_core.outline import Document
from kg_core.text import decode

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?=[\w-]+:)(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
# A price is not maths: a formula's dollars hug it, unless it holds a command, and no digit follows them.
_INLINE_MATHS = re.compile(
    r"\$\$((?:\\.|[^$\\])+)\$\$|\$(?!\s)((?:\\.|[^$\\]){1,1000})(?:(?<!\s)|(?<=\\ ))\$(?!\d)"
    r"|\$(?=[^$]{0,80}[\\^_=])( [^$]{1,300})\$(?!\d)"
    r"|\\\((.{1,1000}?)\\\)",
    re.S,
)
# CommonMark does not close bold between punctuation and a Chinese character, as in **注意：**这里.
_BOLD = re.compile(r"\*\*(?![\s*])([^*\n]{1,200})\*\*")
_DISPLAY = {"$$": "$$", "\\[": "\\]", "\\begin{": "\\end{", "<!--": "-->"}
_INLINE_SYNTAX = re.compile(r"[\\`*_\[<&$~{^]")
_DIRECTIVE = re.compile(r"\{([\w:-]+)\}\s*(.*)")
_KIND_OF_DIRECTIVE = {"math": "equation", "figure": "caption", "exercise": "exercise", "solution": "exercise"}
_PROSE_DIRECTIVE = re.compile(
    r"note|tip|hint|warning|caution|attention|important|danger|error|seealso|admonition|dropdown|margin|sidebar|topic"
    r"|epigraph|card|tab-\w+|prf:\w+|glossary|figure|exercise|solution"
)
_CALL_OUT = re.compile(r'^(?:!!!|\?\?\?\+?) +[\w -]+?(?:"(.*)")? *\n((?:[ \t]*\n|(?:    |\t).*\n?)*)', re.M)
_SITE_LINE = re.compile(r"^(?::{3,}.*|\([\w:.-]+\)=|\[TOC\]|:[\w-]+:(?:[ `].*)?|% .*|\[![A-Z]+\])$", re.M)
_SITE_SPAN = re.compile(
    r" ?\{(?:[#.][a-zA-Z][^{}\n]{0,99}|-|(?:width|height)=[^{}\n]{0,99})\}|\{[a-z:]+\}(?=`)|\[\^\w+\](?!:)"
)


def read_markdown(path: Path, file: str) -> Document:
    source, title = decode(path.read_bytes(), file), ""
    if front := _FRONT_MATTER.match(source):
        named = re.search(r"^title:(.*)", front[1], re.M)
        source, title = source[front.end() :], named[1].strip(" \"'") if named else ""
    return book(file, html_blocks(_html(source, file), file), title)


def _html(source: str, file: str, depth: int = 0) -> str:
    parser = _parser()
    source = _CALL_OUT.sub(lambda match: f"{match[1] or ''}\n\n{textwrap.dedent(match[2])}\n", source)
    source = re.sub(r"\n\n(?=: +\S)", "\n", source)  # a definition may stand apart from its term
    links: dict[str, object] = {}
    tokens = parser.parse(source, links)
    if depth + max((token.level for token in tokens), default=0) >= MAX_MARKDOWN_NESTING:
        raise too_deep(file, MAX_MARKDOWN_NESTING)
    for at, token in enumerate(tokens):
        if token.type == "inline":
            tokens[at] = _raw(_inline(token.content, links))
        elif token.type == "fence":
            tokens[at] = _fenced(token, file, depth)
        elif token.type == "code_block" and _is_prose(token.content):
            tokens[at] = _raw(_html(re.sub(r"(?m)^[ \t]+", "", token.content), file, depth + 1))
    return str(parser.renderer.render(tokens, parser.options, links))


def _is_prose(indented: str) -> bool:
    """Authors also indent sentences, which CommonMark takes for code."""
    words = re.sub(r"\$[^$]*\$", "", indented).split()
    plain = sum(word.strip(".,:;()\"'*").isalpha() for word in words)
    return len(words) > 15 and plain > 0.8 * len(words) and indented.rstrip().endswith(".") and ">>>" not in indented


def _raw(html: str) -> Token:
    return Token("html_block", "", 0, content=html)


def _inline(source: str, links: dict[str, object]) -> str:
    source = _SITE_LINE.sub("", source)
    if "---" in source and "`" not in source:
        source = re.sub(r"(?<![-|:])---(?![-|:>])", "—", source)
    if source.startswith(": ") or "\n: " in source:
        term, _, meaning = f"\n{source}".partition("\n: ")
        if term.strip() and "\n" not in term.strip():
            meaning = meaning.replace("\n: ", " ")
            return f"<dl><dt>{_inline(term, links)}</dt><dd>{_inline(meaning, links)}</dd></dl>"
    if not _INLINE_SYNTAX.search(source):  # most paragraphs, and parsing is the slow part
        return source
    parser, source = _parser(), _SITE_SPAN.sub("", source)
    note = re.match(r"\[\^\w+\]:", source)
    tokens = parser.inline.parse(source[note.end() if note else 0 :], parser, links, [])
    for token in tokens:
        if token.type == "text_special":
            token.type = "text"
    html = str(parser.renderer.renderInline(tokens, parser.options, links))  # type: ignore[attr-defined]
    return f'<div class="footnote">{html}</div>' if note else html


def _fenced(token: Token, file: str, depth: int) -> Token:
    directive = _DIRECTIVE.match(token.info.strip())
    name = directive[1] if directive else token.info.strip()
    body = re.sub(r"\A---\n.*?\n---\n|\A(?::[\w-]+:[^\n]*\n)+", "", token.content, flags=re.S)
    if name == "math":
        return _raw(_formula(body))
    if directive and _PROSE_DIRECTIVE.fullmatch(name):
        source = body if name == "figure" else f"{directive[2]}\n\n{body}"
        return _raw(f'<div class="{_KIND_OF_DIRECTIVE.get(name, "")}">{_html(source, file, depth + 1)}</div>')
    return token


def _formula(latex: str) -> str:
    return f'<div class="equation">{escape(plain_latex(latex))}</div>'


def _maths_or_bold(state: StateInline, silent: bool) -> bool:
    pattern = _BOLD if state.src[state.pos] == "*" else _INLINE_MATHS
    match = pattern.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    if not silent:
        inner = next(filter(None, match.groups()))
        if pattern is _BOLD:
            html = f"<b>{_inline(inner, {})}</b>"
        else:
            alone = match[1] and state.src[state.pos - 1 : state.pos] in ("", "\n")
            html = _formula(inner) if alone else escape(plain_latex(inner))
        state.push("html_inline", "", 0).content = html
    state.pos = match.end()
    return True


def _display_or_comment(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """Displayed maths and comments run on over blank lines, and over lines that look like lists or headings."""
    start = state.bMarks[first] + state.tShift[first]
    opening = next((mark for mark in _DISPLAY if state.src.startswith(mark, start)), None)
    if opening is None or state.is_code_block(first):
        return False
    reach = len(state.src) if opening == "<!--" else start + 5000
    close = state.src.find(_DISPLAY[opening], start + len(opening), reach)
    line = next((n for n in range(first, last) if state.eMarks[n] > close), None)
    if close < 0 or line is None:
        return False
    if opening != "\\begin{" and state.src[close + len(_DISPLAY[opening]) : state.eMarks[line]].strip(" .,"):
        return False
    if not silent:
        source = state.getLines(first, line + 1, state.blkIndent, False).strip(" .,")
        body = source if opening == "\\begin{" else source[2:-2]
        state.push("html_block", "", 0).content = "" if opening == "<!--" else _formula(body)
        state.line = line + 1
    return True


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_MARKDOWN_NESTING + 1}).enable(["table", "strikethrough"])
    parser.core.ruler.disable(["inline", "text_join"])
    parser.inline.ruler.before("escape", "maths_or_bold", _maths_or_bold)
    parser.block.ruler.before("fence", "display_or_comment", _display_or_comment)
    return parser
