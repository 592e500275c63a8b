"""Course files written out in full, so that a test knows every concept and edge."""

from dataclasses import replace
from itertools import pairwise

from kg_builder import Chapter, Concept, Course, Edge, Evidence, Quote
from kg_builder.course_file import CourseFile, Header
from kg_core.graph import Term
from kg_core.outline import Document, Line

AWKWARD_NAMES = [
    "==",
    "=SUM(A1)",
    "+= operator",
    "@override",
    "Bayes' rule",
    'the "this" pointer',
    "`backticks`",
    "$course",
    "$$x$$",
    "C:\\new\\u0027",
    "<b>List<int></b> & co",
    "for(;;)",
    "__init__",
    "[sound:a.mp3]",
    "end",
    "1/2",
    "二叉树，「满」",
]


def key(name):
    return Term.named(name).id


def edge(source, target, weight=1.0, rule="textbook_only", required=True):
    return Edge(key(source), key(target), weight, rule, 0.9, required)


def chain(names):
    return [edge(source, target) for source, target in pairwise(names)]


def make_course(path, names, edges=(), *, course_id="made", title="Made", titles=("1 First", "2 Second")):
    """The concepts are shared out over the chapters. Each has a page of the book, and all but the last a slide."""
    definitions = [f"{name} is idea {rank}." for rank, name in enumerate(names, 1)]
    pages = tuple(Line(text, page=page) for page, text in enumerate(definitions, 1))
    book = Document("book.pdf", "textbook", pages or (Line("Empty"),))
    deck = Document("deck.pptx", "slides", tuple(Line(name, "heading", page=n) for n, name in enumerate(names, 1)))
    concepts = [
        Concept(
            key(name),
            name,
            (f"alias {index}",),
            index + 1,
            "both" if name != names[-1] else "textbook",
            index * len(titles) // len(names),
            definitions[index],
            book.locate(index),
            book.locate(index),
            (*[deck.locate(index)] * (name != names[-1]), book.locate(index)),
        )
        for index, name in enumerate(names)
    ]
    evidence = (Evidence("definition", Quote(book.lines[0].text, book.locate(0))),)
    file = CourseFile(path)
    file.write(
        header=[Header(course_id, title)],
        documents=[book, deck],
        chapters=[Chapter(at, text, at + 1, book.locate(0)) for at, text in enumerate(titles)],
        concepts=concepts,
        edges=[replace(one, evidence=evidence) for one in edges],
        mentions=[],
        terms=[],
    )
    file.save()
    return Course(file)
