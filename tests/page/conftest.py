"""A real server, a real browser, and a tiny course whose every word is known."""

import shutil
import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright
from pptx import Presentation
from pptx.dml.color import RGBColor
from reportlab.pdfgen.canvas import Canvas

import kg_builder
from kg_builder import Correction
from kg_builder.page.server import PageServer

SCRIPT = "<script>window.ran=1</script>"
# Each slide has a colour of its own, by which its picture is known: title, line, colour, hidden.
SLIDES = [
    ("Array", "An array is a row of numbered cells.", (255, 0, 0), False),
    (None, None, (0, 0, 0), True),
    ("Marking scheme", "The skiplist is worth forty marks in the exam.", (255, 0, 255), True),
    (None, None, (9, 9, 9), False),
    ("Stack", "A stack is an array that grows at one end.", (0, 255, 0), False),
    (
        f"{SCRIPT} Heap",
        "A heap is a tree with <img src=x onerror=window.ran=1> its least key on top.",
        (0, 0, 255),
        False,
    ),
]
PAGES = [
    ("1 Arrays", "An array is a block of memory whose cells are all of one size."),
    ("2 Queues", "A queue is an array that is filled at one end and emptied at the other."),
]


def write_deck(path, slides):
    deck = Presentation()
    for title, line, colour, hidden in slides:
        slide = deck.slides.add_slide(deck.slide_layouts[1 if title else 6])
        slide.background.fill.solid()
        slide.background.fill.fore_color.rgb = RGBColor(*colour)
        slide.element.set("show", "0" if hidden else "1")
        if title:
            slide.shapes.title.text, slide.placeholders[1].text = title, line
            slide.notes_slide.notes_text_frame.text = f"Whisper that the {title} is on the resit."
    deck.save(path)


def write_book(path, pages):
    book = Canvas(str(path))
    for heading, text in pages:
        book.setFont("Helvetica-Bold", 20)
        book.drawString(72, 700, heading)
        book.setFont("Helvetica", 11)
        book.drawString(72, 660, text)
        book.showPage()
    book.save()


class TinyCourse:
    script, slides, pages = SCRIPT, SLIDES, PAGES

    def __init__(self, folder):
        self.folder, self.file = folder, folder / "course.kg"
        self.write_deck(SLIDES)
        self.write_book(PAGES)
        (folder / "terms.txt").write_text("array | 数组\nstack\nqueue\nheap\nskiplist\n", encoding="utf-8")

    def write_deck(self, slides):
        write_deck(self.folder / "deck.pptx", slides)

    def write_book(self, pages):
        write_book(self.folder / "book.pdf", pages)

    def build(self, **options):
        files = {"slides": "deck.pptx", "textbook": "book.pdf", "terms": "terms.txt"}
        return kg_builder.build(**{key: self.folder / name for key, name in files.items()}, output=self.file, **options)

    def place(self, file, page):
        """The API's parameters for a slide or page."""
        document = next(d for d in kg_builder.open_course(self.file).documents if d.file == file)
        return {"file": file, "line": next(at for at, line in enumerate(document.lines) if line.page == page)}


@pytest.fixture
def tiny(tmp_path):
    """Not yet built."""
    return TinyCourse(tmp_path)


@pytest.fixture(scope="session")
def chained(english, tmp_path_factory):
    """The genetics sample, with a path that is sure to hold gene, allele and genotype. Shared, so never correct it."""
    course = kg_builder.open_course(shutil.copy(english.file, tmp_path_factory.mktemp("chained") / "course.kg"))
    return course.correct(
        Correction("add", ("gene", "hereditary factor")),
        Correction("add edge", ("gene", "allele")),
        Correction("add edge", ("allele", "genotype")),
    )


@contextmanager
def serving(course_file):
    server = PageServer(course_file, port=0)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        with httpx.Client(base_url=server.url, timeout=300, trust_env=False) as client:
            yield client
    finally:
        server.stop()
        thread.join()


@pytest.fixture
def serve():
    """Serves a course file, and gives a client for it."""
    with ExitStack() as servers:
        yield lambda course_file: servers.enter_context(serving(course_file))


@pytest.fixture(scope="session")
def site(chained):
    with serving(chained.file) as client:
        yield client


@pytest.fixture(scope="module")
def chromium():
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def tab(chromium):
    """A browser tab. A script error or a breach of the page's own policy fails the test."""
    context = chromium.new_context(viewport={"width": 1366, "height": 768})
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
    yield page
    context.close()
    assert errors == []
