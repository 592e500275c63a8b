import os
import shutil
import sqlite3

import networkx as nx
import pytest

import kg_builder
from kg_builder import Correction, InputError, KgBuilderError, UnknownConceptError, UnreadableFilesError, open_course

PRIVATE = {"english": ["speckled bantam", "twisted rope ladder"], "chinese": ["绿皮火车", "食堂餐盘"]}


@pytest.fixture
def folder(samples, tmp_path):
    return shutil.copytree(samples / "genetics-en", tmp_path / "遗传 学")


def build(folder, **options):
    return kg_builder.build(folder, output=folder / "course.kg", **options)


def test_the_samples_meet_every_fusion_rule(english, chinese):
    assert {(edge.rule, edge.weight) for edge in english.edges + chinese.edges} == {
        ("agree_strong", 2),
        ("agree_weak", 1.2),
        ("slides_override", 1),
        ("textbook_kept", 0.8),
        ("textbook_only", 1),
        ("slides_only", 1),
        ("slides_only", 0.2),
    }


@pytest.mark.parametrize(
    ("course", "first", "then"),
    [
        ("english", "gene", "allele"),
        ("english", "allele", "genotype"),
        ("chinese", "二叉树", "BST"),
        ("chinese", "队列", "循环队列"),
    ],
)
def test_a_path_holds_what_a_teacher_would_put_first(request, course, first, then):
    course = request.getfixturevalue(course)
    path = course.path(then)
    assert course.concept(first) in path[:-1]
    assert path[-1] == course.concept(then)
    assert course.concept(first) not in course.path(then, known=[first])


def test_a_chapter_on_two_subjects_does_not_make_both_prerequisites_of_all_in_it(chinese):
    assert chinese.concept("队列") not in chinese.needs("递归")


@pytest.mark.parametrize("name", PRIVATE)
def test_edges_have_no_cycle_and_quote_the_course(request, name):
    course = request.getfixturevalue(name)
    assert nx.is_directed_acyclic_graph(nx.DiGraph([(e.source, e.target) for e in course.edges if e.required]))
    lines = {document.file: document.lines for document in course.documents}
    for edge in course.edges:
        assert edge.evidence
        assert all(e.quote.text in lines[e.quote.location.file][e.quote.location.line].text for e in edge.evidence)


@pytest.mark.parametrize("name", PRIVATE)
def test_a_course_file_holds_nothing_private_and_no_absolute_path(request, name, samples):
    content = request.getfixturevalue(name).file.read_bytes()
    assert [secret for secret in [*PRIVATE[name], str(samples.parent)] if secret.encode() in content] == []


def test_the_teacher_may_ask_for_hidden_slides_and_notes(folder):
    content = build(folder, include_private=True).file.read_bytes()
    assert all(secret.encode() in content for secret in PRIVATE["english"])
    assert not any(secret.encode() in build(folder).file.read_bytes() for secret in PRIVATE["english"])


@pytest.mark.parametrize("role", ["slides", "textbook"])
def test_slides_alone_or_a_book_alone_give_a_graph(samples, tmp_path, role):
    course = kg_builder.build(**{role: samples / "data-structures-zh" / role}, output=tmp_path / "c.kg")
    assert {edge.rule for edge in course.edges} == {f"{role}_only"}
    assert course.concept("二叉树") in course.path("二叉搜索树")
    assert all(concept.chapter is not None for concept in course.concepts)


def test_the_same_input_gives_the_same_graph_in_any_process(english, folder, kg):
    for seed in "12":
        done = kg("build", folder, "-o", folder / f"{seed}.kg", "--no-cache", env=os.environ | {"PYTHONHASHSEED": seed})
        assert done.returncode == 0, done.stderr
        assert open_course(folder / f"{seed}.kg").graph == english.graph


def test_adding_a_file_and_removing_it_equals_never_adding_it(english, folder):
    extra = folder / "textbook" / "06-epigenetics.md"
    extra.write_text("# 6 Epigenetics\n\n**Epigenetics** is the study of changes in gene expression.\n")
    grown = build(folder)
    assert grown.graph == build(folder, use_cache=False).graph != english.graph
    extra.unlink()
    assert build(folder).graph == english.graph


def test_a_rebuild_keeps_the_courses_id_and_another_course_gets_its_own(folder, samples):
    first = build(folder, title="Genetics 101")
    (folder / "textbook" / "01-genes-and-chromosomes.md").unlink()
    again = build(folder)
    other = kg_builder.build(samples / "data-structures-zh", output=folder / "course.kg")
    assert (again.id, again.title) == (first.id, "Genetics 101")
    assert (other.id != first.id, other.title) == (True, "data-structures-zh")


def test_given_terms_become_concepts_and_absent_ones_are_named(folder, caplog):
    (folder / "terms.txt").write_text("pea plant | pea\nquasar\n")
    course = build(folder, terms=folder / "terms.txt")
    assert course.concept("peas").name == "pea plant"
    assert course.concept("allele").definition
    assert "never names quasar" in caplog.text
    assert "terms.txt" not in [document.file for document in course.documents]


def test_every_bad_file_is_reported_and_the_old_course_stays(folder):
    before = build(folder).file.read_bytes()
    (folder / "slides" / "cut.pptx").write_bytes(next((folder / "slides").glob("01*")).read_bytes()[:900])
    (folder / "textbook" / "empty.pdf").touch()
    with pytest.raises(UnreadableFilesError) as raised:
        build(folder)
    assert sorted(error.file for error in raised.value.errors) == ["slides/cut.pptx", "textbook/empty.pdf"]
    assert (folder / "course.kg").read_bytes() == before
    assert build(folder, skip_bad_files=True).concept("allele")


def test_a_file_that_is_no_course_file_is_never_overwritten(folder):
    with sqlite3.connect(folder / "course.kg") as database:
        database.execute("CREATE TABLE grades (mark)")
    before = (folder / "course.kg").read_bytes()
    with pytest.raises(InputError, match="is not a course file"):
        build(folder)
    assert (folder / "course.kg").read_bytes() == before


def test_an_unknown_concept_gets_near_names(english):
    with pytest.raises(UnknownConceptError) as raised:
        english.path("alele")
    assert raised.value.suggestions[0] == "allele"


def test_only_the_courses_own_files_are_sources(english, samples):
    file = english.documents[0].file
    assert english.source(file).read_bytes() == (samples / "genetics-en" / file).read_bytes()
    assert english.source("../../README.md") is None


def test_corrections_are_marked_keep_comments_and_survive_a_rebuild(folder):
    build(folder)
    notes = folder / "course.corrections.txt"
    notes.write_bytes("# 给自己的备注\r\nadd: pea".encode("gbk"))
    open_course(folder / "course.kg").correct(
        Correction("rename", ("allele", "gene variant")), Correction("add edge", ("pea", "gene variant"))
    )
    assert notes.read_text(encoding="utf-8").startswith("# 给自己的备注\nadd: pea\nrename: allele -> gene variant\n")
    for course in (open_course(folder / "course.kg"), build(folder)):
        variant, pea = course.concept("allele"), course.concept("pea")
        assert (variant.name, variant.by_teacher, bool(pea.taught_at)) == ("gene variant", True, True)
        assert [(e.source, e.target, e.required) for e in course.edges if e.by_teacher] == [(pea.id, variant.id, True)]


def test_a_hand_edit_applies_at_the_next_opening_and_a_stale_line_is_reported(own_english, caplog):
    own_english.file.with_suffix(".corrections.txt").write_text("drop: quasar\ndrop: allele\nnonsense\n")
    course = open_course(own_english.file)
    assert "allele" not in [concept.name for concept in course.concepts]
    assert [problem.line for problem in course.problems] == [1, 3]
    assert "course.corrections.txt, line 1" in caplog.text


def test_a_course_file_that_travels_alone_keeps_its_corrections(own_english):
    own_english.correct(Correction("define", ("gene", "A unit of heredity.")))
    own_english.file.with_suffix(".corrections.txt").unlink()
    course = open_course(own_english.file).correct(Correction("drop", ("allele",)))
    assert course.concept("gene").definition == "A unit of heredity."


def test_undo_gives_the_graph_back_and_a_refused_correction_leaves_no_line(own_english):
    corrected = own_english.correct(Correction("merge", ("gene", "allele")))
    with pytest.raises(KgBuilderError, match="quasar"):
        corrected.correct(Correction("drop", ("quasar",)))
    assert corrected.undo().graph == own_english.graph
    with pytest.raises(InputError, match="nothing was undone"):
        corrected.undo()


def test_inputs_that_lie_far_apart_give_away_no_path(folder, tmp_path, monkeypatch):
    book = shutil.move(folder / "textbook", tmp_path / "textbook")
    monkeypatch.setattr("pathlib.Path.home", lambda: folder)
    course = kg_builder.build(slides=folder / "slides", textbook=book, output=tmp_path / "c.kg")
    assert {document.file.split("/")[0] for document in course.documents} == {"slides", "textbook"}
    assert folder.name.encode() not in course.file.read_bytes()


def test_another_courses_corrections_are_no_textbook_and_are_not_shared(folder):
    kg_builder.build(folder, output=folder / "bio.1").correct(Correction("define", ("gene", "For my eyes only.")))
    assert b"my eyes" not in kg_builder.build(folder, output=folder / "bio.2").file.read_bytes()


def test_an_empty_folder_of_slides_is_named(folder):
    (folder / "decks").mkdir()
    with pytest.raises(UnreadableFilesError, match="decks: holds no file"):
        kg_builder.build(slides=folder / "decks", textbook=folder / "textbook", output=folder / "c.kg")


def test_saving_keeps_a_link_and_the_files_permissions(own_english):
    link = own_english.file.with_name("link.kg")
    link.symlink_to(own_english.file)
    own_english.file.chmod(0o600)
    open_course(link).correct(Correction("drop", ("allele",)))
    assert (link.is_symlink(), own_english.file.stat().st_mode & 0o777) == (True, 0o600)
