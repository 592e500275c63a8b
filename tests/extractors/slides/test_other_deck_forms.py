"""Outline RTF, PowerPoint 97 and pictures."""

import io
import shutil
import subprocess

import pytest
from PIL import Image, ImageDraw, ImageFont

from extractors.readers import libreoffice, ocr, read_document
from extractors.readers.slides import ppt
from kg_core.errors import InputError

SLIDES = [
    ("线性表",),
    ("栈", "后进先出", ">入栈", ">出栈", "顺序栈"),
    ("Queues", "First in, first out", ">Ring buffer"),
]
needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")


def test_an_outline_gives_the_same_tree_as_its_deck(deck, tree, tmp_path):
    styles = "".join(rf"{{\s{level} heading {level};}}" for level in (1, 2, 3))
    rtf = rf"{{\rtf1\ansi\ansicpg1252{{\fonttbl{{\f1\fnil\fcharset134 SimSun;}}}}{{\stylesheet{styles}}}"
    for title, *bullets in SLIDES:
        deck.slide(title, *bullets)
        for style, text in [(1, title), *((2 + bullet.count(">"), bullet.lstrip(">")) for bullet in bullets)]:
            escaped = "".join(rf"\'{byte:02x}" for byte in text.encode("gbk"))
            rtf += rf"\pard\plain\s{style} {{\f1 {escaped}\par}}"
    (tmp_path / "deck.rtf").write_text(rtf + "}")
    outline, original = read_document(tmp_path / "deck.rtf", "deck.rtf"), deck.read()
    assert tree(outline, 2) == ["栈", ">后进先出", ">>入栈", ">>出栈", ">顺序栈"]
    assert (outline.role, outline.title, outline.lines) == ("slides", original.title, original.lines)


@needs_libreoffice
def test_an_old_deck_keeps_its_tree_its_notes_and_its_hidden_slides(deck, tree, tmp_path):
    slides = [deck.slide(*slide) for slide in SLIDES]
    slides[1].notes_slide.notes_text_frame.text = "On the exam"
    slides[2].element.set("show", "0")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--convert-to", "ppt", "--outdir", tmp_path, deck.save()], check=True)
    document = read_document((tmp_path / "deck.ppt").rename(tmp_path / "-第2章 线性表.ppt"), "deck.ppt")
    assert tree(document) == tree(deck.read())
    assert [line.text for line in document.lines if line.private][:2] == ["On the exam", "Queues"]


def test_without_libreoffice_an_old_deck_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(libreoffice, "_USUAL_FOLDERS", ())
    with pytest.raises(InputError, match=r"old\.ppt: .*Install it from libreoffice\.org"):
        ppt.read_ppt(tmp_path / "old.ppt", "old.ppt")


@needs_libreoffice
def test_a_conversion_that_runs_too_long_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(libreoffice, "TIME_LIMIT_SECONDS", 0)
    (tmp_path / "old.ppt").write_bytes(b"")
    with pytest.raises(InputError, match="within 0 seconds"):
        ppt.read_ppt(tmp_path / "old.ppt", "old.ppt")


def picture():
    image = Image.new("RGB", (960, 720), "white")
    for top, size, text in [(40, 60, "Binary trees"), (220, 36, "Each node has at most two children.")]:
        ImageDraw.Draw(image).text((60, top), text, "black", ImageFont.load_default(size))
    return image


def add_picture(deck, slide, share=1.0):
    data = io.BytesIO()
    picture().save(data, "png")
    slide.shapes.add_picture(data, 0, 0, int(deck.file.slide_width * share), deck.file.slide_height)


@pytest.mark.skipif(not ocr.is_installed(), reason="the ocr extra is not installed")
def test_a_slide_that_is_a_picture_is_read_from_pptx_and_pdf(deck, tree, tmp_path):
    add_picture(deck, deck.slide())
    picture().save(tmp_path / "deck.pdf")
    for document in (deck.read(), read_document(tmp_path / "deck.pdf", "deck.pdf")):
        assert tree(document) == ["Binary trees", ">Each node has at most two children."]


def test_without_ocr_the_unread_slides_are_named_but_not_illustrations(deck, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    add_picture(deck, deck.slide("Trees", "A picture behind text"))
    add_picture(deck, deck.slide())
    add_picture(deck, deck.slide())
    add_picture(deck, deck.slide(), share=0.2)
    add_picture(deck, deck.slide())
    (warning,) = deck.read().warnings
    assert warning.startswith("deck.pptx: slides 2-3, 5 are pictures")
    assert "uv sync --extra ocr" in warning
