import io
import random
import zipfile

import pytest
from reportlab.pdfgen.canvas import Canvas

from extractors.readers import limits, ocr, read_document
from kg_core.errors import InputError
from tests.extractors.books.book_files import ENGLISH, WRITERS, as_pdf, epub_of, read, zipped

FILES = {suffix: write(ENGLISH) for suffix, write in WRITERS.items()}
DRM = '<encryption><CipherReference URI="book/c%209.xhtml"/></encryption>'


def locked_pdf():
    data = io.BytesIO()
    canvas = Canvas(data, encrypt="secret")
    canvas.showPage()
    canvas.save()
    return data.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


BAD = {
    "locked.pdf": (locked_pdf(), "password"),
    "locked.epub": (epub_of(["<p>a</p>"], {"META-INF/encryption.xml": DRM}), "DRM"),
    "empty.docx": (b"", "empty"),
    "word.pdf": (FILES["docx"], "really a Word document"),
    "pdf.txt": (FILES["pdf"], "really a PDF"),
    "page.pdf": (b"<html>Please log in</html>", "not a PDF"),
    "binary.txt": (bytes(range(256)), "not"),
    "old.doc": (b"x", "Save it as DOCX"),
    "deep.rtf": (rb"{\rtf1 " + b"{" * 300 + b"a" + b"}" * 301, "256 levels"),
    "deep.md": (b">" * 300 + b" a", "40 levels"),
    "notes.md": (b"```{note}\n" * 300, "40 levels"),
    "deep.epub": (epub_of(["<div>" * 300 + "a"]), "256 levels"),
    **{f"cut.{suffix}": (FILES[suffix][:-400], "cut short") for suffix in ("pdf", "docx", "epub", "rtf")},
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name):
    content, cause = BAD[name]
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        read(tmp_path, name, content, role=None)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_document(tmp_path / "a.pdf", "a.pdf")


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("MAX_UNPACKED_BYTES", "a.docx", FILES["docx"]),
        ("MAX_PARTS", "a.epub", FILES["epub"]),
        ("MAX_PAGES", "a.pdf", as_pdf(ENGLISH * 6)),
    ],
    ids=["unpacked", "parts", "pages"],
)
def test_input_past_a_limit_is_refused(tmp_path, monkeypatch, limit, name, content):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match="limit"):
        read(tmp_path, name, content)


def test_an_outsized_text_file_is_refused(tmp_path):
    with (tmp_path / "a.txt").open("wb") as stream:
        stream.truncate(limits.MAX_TEXT_BYTES + limits.MEGABYTE)
    with pytest.raises(InputError, match="51 MB, over the limit of 50 MB"):
        read_document(tmp_path / "a.txt", "a.txt")


def test_an_external_entity_is_not_read(tmp_path):
    (tmp_path / "other.txt").write_text("PRIVATE")
    parts = parts_of(FILES["docx"])
    declaration = f'<!DOCTYPE d [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]><w:document'
    body = parts["word/document.xml"].replace(b"<w:document", declaration.encode(), 1).replace(b"Lists", b"Lists&x;")
    assert read(tmp_path, "a.docx", zipped(parts | {"word/document.xml": body})).lines[0].text == "Chapter 1 Lists"


def test_an_empty_text_file_gets_a_warning(tmp_path):
    assert read(tmp_path, "a.md", b"").warnings == ("a.md: holds no text.",)


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        data[at : at + chance.randint(0, 12)] = chance.choice([b"", chance.randbytes(2), data[other : other + 20]])
    return bytes(data)


@pytest.mark.parametrize("suffix", FILES)
def test_a_mutated_file_gives_a_sound_result_or_a_plain_error(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    chance, readable = random.Random(suffix), 0
    for turn in range(40):
        data = mutated(FILES[suffix], chance)
        if suffix in ("docx", "epub") and turn % 2:  # past the checksums, to the markup
            parts = parts_of(FILES[suffix])
            part = "word/document.xml" if suffix == "docx" else "book/c 9.xhtml"
            data = zipped(parts | {part: mutated(parts[part], chance)})
        try:
            document = read(tmp_path, f"a.{suffix}", data)
        except InputError as error:
            assert "\n" not in str(error)
            continue
        readable += 1
        for line in document.lines:
            assert line.text.encode().strip()
            assert all(0 <= mark.start < mark.end <= len(line.text) for mark in line.marks)
    assert readable
