from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors import inputs
from extractors.inputs import drop_copies, find_inputs
from extractors.order import teaching_order
from extractors.readers.numbering import chapter_number
from kg_core.errors import InputError
from kg_core.outline import Document, Line
from tests.extractors.books.book_files import CHINESE, ENGLISH, WRITERS, read


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def deck(file, title="", text=""):
    return Document(file, "slides", (Line(title, "heading", 0, 1), Line(text, "text", 1, 1)), title)


def chapter(file, heading, text=""):
    return Document(file, "textbook", (Line(heading, "heading"), Line(text, "text", 1)), heading)


def names(documents):
    return [document.file for document in documents]


def test_a_folder_is_taken_as_it_is(tmp_path):
    kept = {"a/1.PPTX": "one", "b/1.PPTX": "two", "book.md": "three"}
    junk = {"a/~$1.pptx": "x", "a/1 - Copy.PPTX": "one", "a/logo.png": "y", "old.doc": "z", "LICENSE.txt": "w"}
    lay_out(tmp_path, kept | junk | {"__MACOSX/._1.pptx": "v", "terms.txt": "u"})
    found = find_inputs([tmp_path], [], [], ignore=[tmp_path / "terms.txt"])
    assert [file.file for file in found.files] == list(kept)
    reasons = {entry.file: entry.reason for entry in found.skipped}
    assert set(reasons) == {*junk, "__MACOSX"}
    assert reasons["a/1 - Copy.PPTX"] == "the same as a/1.PPTX."
    assert "Save it as DOCX" in reasons["old.doc"]


def test_the_nearest_mention_gives_the_role_and_nothing_counts_twice(tmp_path):
    lay_out(tmp_path, {"c/1.pdf": "one", "c/book/2.pdf": "two"})
    found = find_inputs([tmp_path / "c"], [tmp_path / "c"], [tmp_path / "c/book"])
    assert found.root == tmp_path / "c"
    assert [(file.file, file.role) for file in found.files] == [("1.pdf", "slides"), ("book/2.pdf", "textbook")]


def test_every_bad_path_is_reported(tmp_path):
    lay_out(tmp_path, {"a.key": "x", "b.md": "y"})
    found = find_inputs([tmp_path / name for name in ("gone.pdf", "a.key", "b.md")], [], [])
    assert (len(found.errors), len(found.files)) == (2, 1)


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "MAX_FILES", 1)
    lay_out(tmp_path, {"a.md": "x", "b.md": "y"})
    assert "limit" in str(find_inputs([tmp_path], [], []).errors[0])


@pytest.mark.parametrize("book", [ENGLISH, CHINESE])
def test_a_book_in_two_formats_counts_once(tmp_path, book):
    documents = [read(tmp_path, f"{suffix}.{suffix}", WRITERS[suffix](book)) for suffix in ("epub", "pdf")]
    kept, skipped = drop_copies(documents)
    assert (names(kept), skipped[0].reason) == (["pdf.pdf"], "a copy of pdf.pdf.")


def test_a_deck_outlives_its_pdf_but_not_a_namesake_with_other_text():
    original = deck("1.pptx", "Stacks", ENGLISH[2][1])
    others = [replace(original, file="pdf/1.pdf"), deck("b/1.pdf", "Trees", ENGLISH[-1][1])]
    assert names(drop_copies([*others, original])[0]) == ["b/1.pdf", "1.pptx"]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("第十二章 图", 12),
        ("第 ３ 讲", 3),
        ("Chapter IV", 4),
        ("Chapter Twelve", 12),
        ("cs101_lec07", 7),
        ("3 Lists", 3),
        ("3.2 Lists", None),
        ("3D graphics", None),
        ("2024 notes", None),
        ("Search 2", None),
        ("chili", None),
    ],
)
def test_chapter_numbers(text, number):
    assert chapter_number(text) == number


BOOK = [
    chapter("z.md", "Chapter 1 Stacks", "push and pop"),
    chapter("y.md", "Chapter 2 Trees", "leaf and root"),
    chapter("b.md", "Chapter 10 Graphs", "vertex and edge"),
    chapter("a.md", "Appendix A Proofs"),
]
ORDERS = {
    "numbers inside the chapters": BOOK,
    "numbers in the names": [deck("2.pptx"), deck("2b.pptx"), deck("10.pptx")],
    "Chinese numbers": [deck("第二章(上).pptx"), deck("第二章(下).pptx"), deck("第十章.pptx"), deck("第十一章.pptx")],
    "numbered folders": [deck("B1/lec1.pdf"), deck("B1/lec2.pdf"), deck("B2/lec1.pdf")],
    "mixed names": [deck("Lecture 1.pptx"), deck("ch2.pptx"), deck("03 graphs.pptx")],
    "covers": [deck("b.pptx", "第一章 表"), deck("a.pptx", "第二章 树")],
    "matching chapters": [
        *BOOK,
        deck("x.pptx", "LIFO", "push"),
        deck("w.pptx", "Trees"),
        deck("v.pptx", "BFS", "edge"),
    ],
    "parts of topics": [
        *BOOK,
        deck("Trees 1.pptx", "Trees"),
        deck("Trees 2.pptx", "Trees"),
        deck("Graphs 1.pptx", "Graphs"),
    ],
    "an opening deck": [deck("intro.pptx"), deck("1.pptx"), deck("2.pptx")],
}


@pytest.mark.parametrize("case", ORDERS)
@settings(derandomize=True, max_examples=5)
@given(data=st.data())
def test_teaching_order_whatever_the_order_given(case, data):
    assert names(teaching_order(data.draw(st.permutations(ORDERS[case])))) == names(ORDERS[case])


DECKS = [deck("s/1.pptx"), deck("s/2.pptx"), deck("s/线性表.pptx"), deck("t/1.pptx")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("text", ["线性表.pptx\nt/1.pptx", '# first\r\n"线性表" \r\n\r\nC:\\course\\T\\1.PPTX\r\n'])
def test_an_order_file_as_people_type_it(tmp_path, text, encoding):
    (tmp_path / "order.txt").write_bytes(text.encode(encoding))
    assert names(teaching_order(DECKS, tmp_path / "order.txt")) == ["s/线性表.pptx", "t/1.pptx", "s/1.pptx", "s/2.pptx"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [("2.pptx\n3.pptx", "line 2 .* not among"), ("1.pptx", "s/1.pptx or t/1.pptx"), ("", "names no files")],
)
def test_an_unknown_or_ambiguous_name_is_refused(tmp_path, text, problem):
    (tmp_path / "order.txt").write_text(text)
    with pytest.raises(InputError, match=problem):
        teaching_order(DECKS, tmp_path / "order.txt")
