"""One small book, in English and in Chinese, and a writer for each format. Stars mark bold text."""

import io
import re
import textwrap
import zipfile
from html import escape

import docx
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.platypus import Paragraph, SimpleDocTemplate

from extractors.readers import read_document

ENGLISH = [
    ("h1", "Chapter 1 Lists"),
    ("h2", "1.1 Linked lists"),
    (
        "p",
        "A **linked list** is a chain of nodes. Each node holds a value and a pointer to the next node, so a new "
        "value can be put in without moving any of the others. The last node points to nothing at all.",
    ),
    ("p", "A list offers these operations:"),
    ("li", "Insertion adds a node."),
    ("li", "Deletion removes a node."),
    ("h2", "1.2 Stacks"),
    (
        "p",
        "A **stack** is a list that grows and shrinks at one end only. The value that went in last is the first "
        "to come out, which is why a stack suits function calls and the undoing of edits.",
    ),
    ("h2", "1.3 Exercises"),
    ("p", "Is a stack the same as a queue?"),
    ("h1", "Chapter 2 Trees"),
    ("h2", "2.1 Binary trees"),
    (
        "p",
        "A **binary tree** is made of nodes that have at most two children. Walking through one takes a stack, "
        "because the way back up must be remembered while a subtree is being visited.",
    ),
]
CHINESE = [
    ("h1", "第1章 线性表"),
    ("h2", "1.1 链表"),
    (
        "p",
        "链表是由结点组成的线性结构。每个结点保存一个值和指向下一个结点的指针，因此插入新的值时不必移动其他结点。"
        "最后一个结点的指针为空，表示链表到此结束。",
    ),
    ("p", "链表支持以下操作："),
    ("li", "插入一个结点。"),
    ("li", "删除一个结点。"),
    ("h2", "1.2 习题"),
    ("p", "栈和队列相同吗？"),
    ("h1", "第2章 树"),
    ("h2", "2.1 二叉树"),
    (
        "p",
        "二叉树是每个结点至多有两个孩子的树。遍历二叉树需要用到栈，因为在访问一棵子树的时候必须记住返回的路径，"
        "等到子树访问完毕之后再沿着这条路径回到它的双亲。",
    ),
]


def read(folder, name, content, role="textbook"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_document(path, name, role)


def outline(document):
    return [(line.kind, line.level, line.text) for line in document.lines if line.kind != "footer"]


def marked(document, style):
    return [line.text[m.start : m.end] for line in document.lines for m in line.marks if m.style == style]


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _tagged(text):
    return re.sub(r"\*\*(.*?)\*\*", r"<b>\1</b>", escape(text))


def as_markdown(book):
    prefixes = {"h1": "# ", "h2": "## ", "p": "", "li": "- "}
    return "".join(f"{prefixes[tag]}{text}\n\n" for tag, text in book).encode()


def as_txt(book):
    width = 72 if book[0][1].isascii() else 36
    paragraphs = (("- " if tag == "li" else "") + text.replace("**", "") for tag, text in book)
    return "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs).encode()


def saved(document):
    data = io.BytesIO()
    document.save(data)
    return data.getvalue()


def as_docx(book):
    document = docx.Document()
    for tag, text in book:
        paragraph = document.add_paragraph(style={"h1": "Heading 1", "h2": "Heading 2", "li": "List Bullet"}.get(tag))
        for at, piece in enumerate(text.split("**")):
            paragraph.add_run(piece).bold = bool(at % 2) or None
    return saved(document)


def epub_of(chapters, extra=None):
    """The archive holds the chapters in the opposite of their reading order."""
    numbers = range(len(chapters))
    items = "".join(f'<item id="c{n}" href="c%20{9 - n}.xhtml" media-type="application/xhtml+xml"/>' for n in numbers)
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    parts = {
        "META-INF/container.xml": '<container><rootfile full-path="book/book.opf"/></container>',
        "book/book.opf": f'<package><manifest>{items}<item id="s" href="s.css"/></manifest>{spine}</package>',
        "book/s.css": ".strong { font-weight: bold } .gone { display: none }",
    }
    for n in reversed(numbers):
        page = f"<?xml version='1.0'?><html><head><title/></head><body>{chapters[n]}</body></html>"
        parts[f"book/c {9 - n}.xhtml"] = page
    return zipped(parts | (extra or {}))


def as_epub(book):
    html = "".join(f"<{tag}>{_tagged(text)}</{tag}>" for tag, text in book)
    return epub_of(re.split("(?=<h1>)", re.sub("(<li>.*</li>)", r"<ul>\1</ul>", html))[1:])


def as_rtf(book):
    starts = {"h1": r"\s1 ", "h2": r"\s2 ", "p": " ", "li": r"{\listtext\'95\tab}"}
    body = ""
    for tag, text in book:
        escaped = "".join(char if char.isascii() else f"\\u{ord(char)}?" for char in text)
        body += r"\pard\plain" + starts[tag] + re.sub(r"\*\*(.*?)\*\*", r"{\\b \1}", escaped) + "\\par\n"
    head = r"{\rtf1\ansi{\fonttbl{\f0\fcharset0 Times;}}{\stylesheet{\s1 heading 1;}{\s2 heading 2;}}"
    return (head + body + "}").encode()


def as_pdf(book):
    registerFont(UnicodeCIDFont("STSong-Light"))
    english = book[0][1].isascii()
    story = []
    for tag, text in book:
        size = {"h1": 20, "h2": 14}.get(tag, 11)
        font = "Times-Roman" if english else "STSong-Light"
        style = ParagraphStyle(tag, fontName=font, fontSize=size, leading=1.3 * size, spaceAfter=8)
        style.wordWrap = None if english else "CJK"
        style.leftIndent = 18 if tag == "li" else 0
        story.append(Paragraph(_tagged(text), style, bulletText="•" if tag == "li" else None))
    data = io.BytesIO()
    SimpleDocTemplate(data, invariant=True).build(story)
    return data.getvalue()


WRITERS = {"md": as_markdown, "docx": as_docx, "epub": as_epub, "rtf": as_rtf, "pdf": as_pdf, "txt": as_txt}
