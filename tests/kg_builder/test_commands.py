import json
import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize(("language", "concept"), [("en", "allele"), ("zh", "二叉树")])
def test_the_demo_shows_concepts_a_path_and_a_cited_answer(kg, tmp_path, language, concept):
    done = kg("demo", "--language", language, cwd=tmp_path)
    _, path, answer, next_steps = done.stdout.split("\n\n", 2)[:2] + done.stdout.split("\n\n", 2)[2].split("Try next")
    assert (done.returncode, concept in path, "slide" in path) == (0, True, True)
    assert "textbook/" in answer or "slides/" in answer
    assert "kg-builder serve demo.kg" in next_steps


def test_a_build_says_what_it_took_for_slides_and_in_what_order(kg, samples, tmp_path):
    done = kg("build", samples / "genetics-en", "-o", tmp_path / "我的 课.kg")
    assert "Slides, in teaching order: slides/01-genes-and-chromosomes.pptx, slides/02-" in done.stdout
    assert "Textbook, in teaching order: textbook/01-" in done.stdout
    assert f'kg-builder concepts "{(tmp_path / "我的 课.kg").as_posix()}"' in done.stdout


@pytest.mark.parametrize(
    ("name", "content"),
    [("gone.pptx", None), ("empty.pdf", b""), ("cut.pptx", b"PK\3\4 and no more"), ("blank.md", b" \n")],
)
def test_bad_input_gives_one_line_and_status_one(kg, tmp_path, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    done = kg("build", name, cwd=tmp_path)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, name in line, done.stdout, (tmp_path / "course.kg").exists()) == (1, True, "", False)


@pytest.mark.parametrize("arguments", [["build"], ["path", "c.kg"], ["nonsense"], ["correct", "c.kg", "paint", "x"]])
def test_a_wrong_call_gives_status_two(kg, arguments):
    assert kg(*arguments).returncode == 2


def test_outline_gives_a_row_a_line_with_hidden_slides_marked(kg, samples):
    deck = next((samples / "genetics-en" / "slides").glob("02*"))
    rows = [json.loads(row) for row in kg("outline", deck, "--json").stdout.splitlines()]
    assert {key: rows[0][key] for key in ("page", "level", "kind")} == {"page": 1, "level": 0, "kind": "heading"}
    assert [row["hidden"] for row in rows if "speckled bantam" in row["text"]] == [True]
    assert "(hidden)" in kg("outline", deck).stdout


def test_concepts_path_and_report_print_the_course(kg, english):
    allele = english.concept("allele")
    assert len(kg("concepts", english.file, "--top", 7).stdout.splitlines()) == 7
    assert allele.definition in kg("concepts", english.file, "ALLELES").stdout
    steps = kg("path", english.file, "genotype", "--known", "gene", "--json").stdout.splitlines()
    assert [json.loads(step)["id"] for step in steps] == [step.id for step in english.path("genotype", ["gene"])]
    assert english.chapters[4].title in kg("report", english.file).stdout


def test_correct_writes_lists_and_undoes(kg, own_english):
    assert kg("correct", own_english.file, "add-edge", "codon", "mutation").returncode == 0
    assert "add edge: codon -> mutation" in kg("correct", own_english.file).stdout
    assert "the teacher's" in kg("concepts", own_english.file, "mutation").stdout
    assert kg("correct", own_english.file, "undo").returncode == 0
    assert kg("correct", own_english.file).stdout == ""


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], "torch transformers onnxruntime tokenizers numpy networkx"),
        (["concepts", "{course}"], "torch transformers onnxruntime tokenizers numpy"),
        (["path", "{course}", "genotype"], "torch transformers onnxruntime tokenizers"),
        (["report", "{course}"], "torch transformers onnxruntime tokenizers numpy"),
        (["ask", "{course}", "What is a gene?"], "torch transformers"),
        (["build", "{sample}", "--no-cache"], "torch transformers"),
    ],
)
def test_commands_load_no_library_that_they_can_do_without(kg, english, samples, tmp_path, arguments, unwanted):
    english.ask("What is a gene?")  # compiles the models
    arguments = [argument.format(course=english.file, sample=samples / "genetics-en") for argument in arguments]
    done = kg(*arguments, cwd=tmp_path, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {row.rpartition("|")[2].strip() for row in done.stderr.splitlines()}
    assert (done.returncode, "typer" in loaded, loaded & set(unwanted.split())) == (0, True, set())


def test_a_gbk_terminal_and_control_characters_do_no_harm(kg, tmp_path):
    (tmp_path / "a.md").write_text("# 栈\n\n要点 • 后进先出 😀 \x9b2J\n", encoding="utf-8")
    done = kg("outline", tmp_path / "a.md", encoding="gbk", env=os.environ | {"PYTHONIOENCODING": "gbk"})
    assert (done.returncode, "后进先出" in done.stdout) == (0, True)
    assert "\x9b" not in kg("outline", tmp_path / "a.md").stdout


def test_a_closed_pipe_ends_quietly(english):
    command = [sys.executable, "-m", "kg_builder", "concepts", english.file, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as job:
        job.stdout.close()
        assert job.stderr.read() == b""
