"""What every export shares: choosing a part, and leaving the user's files whole."""

import json
import shutil
import zipfile

import pptx
import pytest

import kg_builder
from kg_builder import InputError, KgBuilderError
from kg_builder.exports import FORMATS
from tests.exports.made_courses import make_course


@pytest.mark.parametrize(
    ("options", "names", "edges"),
    [
        ({"chapter": 2}, ["tree", "heap"], 1),
        ({"chapter": "２"}, ["tree", "heap"], 1),
        ({"chapter": "first"}, ["array", "list"], 1),
        ({"path_to": "Trees"}, ["array", "list", "tree"], 3),
        ({"top": 2}, ["array", "list"], 1),
        ({"chapter": 2, "top": 1}, ["tree"], 0),
    ],
)
def test_a_part_holds_its_concepts_and_the_edges_between_them(trees, tmp_path, options, names, edges):
    trees.export(tmp_path / "part.JSON", **options)
    graph = json.loads((tmp_path / "part.JSON").read_bytes())
    assert ([node["name"] for node in graph["nodes"]], len(graph["edges"])) == (names, edges)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out.pdf", {}, r"\.graphml"),
        ("out.json", {"chapter": 9}, "no chapters.*1 First; 2 Second"),
        ("out.json", {"chapter": "s"}, "2 chapters"),
        ("out.json", {"path_to": "arrey"}, "Did you mean: array"),
        ("out.json", {"top": 0}, "1 or more"),
        ("out.json", {"edges": True}, "--edges"),
        ("out.csv", {"template": "a.xlsx"}, "--template"),
        ("out.html", {"top": 3}, "whole course"),
    ],
)
def test_a_wrong_request_is_explained_and_leaves_the_old_file(trees, tmp_path, name, options, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(KgBuilderError, match=message):
        trees.export(tmp_path / name, **options)
    assert (tmp_path / name).read_text() == "old"
    assert {path.name for path in tmp_path.iterdir()} == {name, "trees.kg"}


def test_the_course_file_and_the_template_are_never_overwritten(trees, tmp_path):
    course = kg_builder.open_course(shutil.copy(trees.file, tmp_path / "course.json"))
    with pytest.raises(InputError, match="is the course file"):
        course.export(tmp_path / "course.json")
    assert (tmp_path / "course.json").read_bytes() == trees.file.read_bytes()
    trees.export(tmp_path / "模板.xlsx")
    with pytest.raises(InputError, match="is the template"):
        trees.export(tmp_path / "模板.xlsx", template=tmp_path / "模板.xlsx")


def test_a_course_without_concepts_exports_empty_files_but_no_empty_deck(tmp_path):
    course = make_course(tmp_path / "course.kg", [])
    for kind in (".json", ".graphml", ".csv", ".mmd", ".xlsx"):
        course.export(tmp_path / f"out{kind}")
        assert (tmp_path / f"out{kind}").stat().st_size
    with pytest.raises(KgBuilderError, match="no cards"):
        course.export(tmp_path / "out.apkg")


def test_no_export_holds_notes_hidden_slides_or_this_computers_paths(tmp_path):
    deck = pptx.Presentation()
    for title, text in [("Stack", "A stack is a last-in, first-out list."), ("Queue", "A queue is the SECRET answer.")]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, text
        slide.notes_slide.notes_text_frame.text = "A stack is the SECRET of the exam."
    slide.element.set("show", "0")
    deck.save(tmp_path / "deck.pptx")
    (tmp_path / "terms.txt").write_text("stack\nqueue")
    course = kg_builder.build(slides=tmp_path / "deck.pptx", terms=tmp_path / "terms.txt", output=tmp_path / "c.kg")
    for path in (tmp_path / f"out{kind}" for kind in FORMATS):
        course.export(path)
        content = path.read_bytes()
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                content = b"".join(map(archive.read, archive.namelist()))
        assert b"stack" in content.lower()
        assert b"SECRET" not in content
        assert tmp_path.name.encode() not in content


def test_the_command_passes_its_options_on_and_fails_in_one_line(kg, trees, tmp_path):
    assert kg("export", trees.file, "-o", tmp_path / "图 1.csv", "--edges", "--chapter", "1").returncode == 0
    assert (tmp_path / "图 1.csv").read_text(encoding="utf-8").splitlines()[1].startswith('"array","list",2')
    failed = kg("export", trees.file, "-o", tmp_path / "missing" / "graph.json")
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert "folder that does not exist" in failed.stderr
