import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import kg_builder
from kg_builder.cli.reader_models import train_reader
from qa.answering import Answerer

ANSWERED = [
    ("english", "who made the first genetic map", "Sturtevant"),
    ("english", "why did mendel pick peas", "grow quickly"),
    ("english", "what causes down syndrome", "chromosome 21"),
    ("english", "whats a chormosome", "single long molecule of DNA"),
    ("english", "I was ill. " * 100 + "What ratio does a dihybrid cross give?", "9:3:3:1"),
    ("chinese", "dijkstra遇到负权为什么不行", "再次变小"),
    ("chinese", "什麼是哈希衝突", "同一位置"),
    ("chinese", "what is a hash table", "用哈希函数决定元素存放位置"),
]


def squeezed(text):
    return "".join(text.split())


def assert_true_citations(course, answer):
    assert answer.citations
    for citation in answer.citations:
        (document,) = (document for document in course.documents if document.file == citation.file)
        page = "".join(line.text for line in document.lines if line.page == citation.page)
        assert squeezed(citation.quote) and squeezed(citation.quote) in squeezed(page)


def small_course(tmp_path, text, reader=None):
    (tmp_path / "book.md").write_text(text, encoding="utf-8")
    kg_builder.build(textbook=tmp_path / "book.md", output=tmp_path / "course.kg")
    return kg_builder.open_course(tmp_path / "course.kg", reader=reader)


@pytest.mark.parametrize(("language", "question", "phrase"), ANSWERED, ids=range(len(ANSWERED)))
def test_the_short_answer_is_highlighted_in_a_true_quote(request, language, question, phrase):
    course = request.getfixturevalue(language)
    answer = course.ask(question)
    assert phrase in answer.answer and answer.question == question
    assert any(phrase in c.quote[slice(*c.highlight)] for c in answer.citations if c.highlight)
    assert_true_citations(course, answer)


def test_a_definition_is_a_whole_sentence(english):
    sentence = (
        "A codon is a group of three nucleotides in messenger RNA that specifies one amino acid or a stop signal."
    )
    assert english.ask("whats a codon").answer.startswith(sentence)


def test_a_slide_is_cited_by_number_and_title(english):
    first = english.ask("define epistasis").citations[0]
    assert (first.file, first.section) == ("slides/02-mendelian-inheritance.pptx", "Interactions between genes")
    assert first.place == f"{first.file}, slide {first.page}, {first.section}"


@pytest.mark.parametrize(
    ("language", "question", "sides"),
    [
        ("english", "homozygote vs heterozygote", ["two identical alleles", "two different alleles"]),
        ("chinese", "DFS和BFS的区别", ["尽量深入", "由近到远"]),
        ("chinese", "满二叉树与完全二叉树有什么不同", ["每一层", "最后一层"]),
    ],
)
def test_a_comparison_covers_both_sides(request, language, question, sides):
    answer = request.getfixturevalue(language).ask(question)
    assert answer.kind == "comparison" and all(side in answer.answer.lower() for side in sides)


@pytest.mark.parametrize(
    ("language", "question"),
    [("english", "how does CRISPR edit a gene"), ("english", "what is insulin"), ("chinese", "B+树是什么")],
)
def test_what_is_absent_or_only_mentioned_is_declined_with_near_concepts(request, language, question):
    answer = request.getfixturevalue(language).ask(question)
    assert (answer.answer, answer.citations, answer.kind) == (None, (), "declined")
    assert answer.concepts


@pytest.mark.parametrize(
    "question", ["", " \n", "*", '"', "C++", "TCP/IP", "zz\0qq\ud800", "x" * 100_000], ids=range(8)
)
def test_odd_questions_are_declined(english, question):
    assert english.ask(question).answer is None


def test_a_list_is_quoted_with_its_lead_in_and_a_wrong_option_never(tmp_path):
    course = small_course(
        tmp_path,
        "# Rocks\n\nThere are three kinds of rock:\n\n- igneous\n- sedimentary\n- metamorphic\n\n"
        "Granite forms when magma cools slowly.\n\n## Exercises\n\n1. How does granite form?\n\n"
        "   A. Granite forms when sand is pressed.\n",
    )
    assert "igneous\nsedimentary\nmetamorphic" in course.ask("which kinds of rock are there").citations[0].quote
    quoted = " ".join(citation.quote for citation in course.ask("How does granite form?").citations)
    assert "magma" in quoted and "sand" not in quoted


def test_tibetan_is_answered_by_a_reader_with_no_encoder(tmp_path):
    told, asked = "རིག་ཤིང་ན་ཡོད།", "རིག་གང་ན་ཡོད།"
    paragraph = {"context": told, "qas": [{"id": "1", "question": asked, "answers": [{"text": "ཤིང"}]}]}
    (tmp_path / "train.json").write_text(json.dumps({"data": [{"paragraphs": [paragraph] * 8}]}), encoding="utf-8")
    train_reader([tmp_path / "train.json"], tmp_path / "reader", "none", epochs=1)
    course = small_course(tmp_path, f"# ཀ\n\nཁུག་ཐང་ན་ཡོད།\n\n# ཁ\n\n{told}\n", tmp_path / "reader")
    assert course.ask(asked).citations[0].quote == told
    assert course.ask("ཟླ་བ་ཅི་རེད།").answer is None


@pytest.mark.parametrize(
    ("language", "question", "kind", "name"),
    [
        ("english", "what do I need to know before learning test crosses?", "prerequisites", "test cross"),
        ("english", "prereqs for a Punnett square", "prerequisites", "Punnett square"),
        ("english", "What builds on meiosis?", "builds_on", "meiosis"),
        ("english", "which slide covers meiosis", "where", "meiosis"),
        ("chinese", "学二叉搜索树之前要先学啥", "prerequisites", "二叉搜索树"),
        ("chinese", "BST的前置知识有哪些？", "prerequisites", "二叉搜索树"),
        ("chinese", "学完栈之后可以学什么", "builds_on", "栈"),
        ("chinese", "哈夫曼树在哪里讲的", "where", "哈夫曼树"),
    ],
)
def test_the_graph_answers_questions_about_the_course(request, language, question, kind, name):
    course = request.getfixturevalue(language)
    answer = course.ask(question)
    subject, *listed = answer.concepts
    assert (answer.kind, subject) == (kind, course.concept(name))
    if kind == "where":
        assert all(str(place) in answer.answer for place in subject.taught_at)
    else:
        expected = course.path(name)[:-1] if kind == "prerequisites" else course.needed_by(name)
        assert listed and listed == [concept for concept in expected if concept in listed]
        assert all(concept.name in answer.answer for concept in listed)
    assert_true_citations(course, answer)


@pytest.mark.parametrize("question", ["第三章讲了啥", "第3讲主要讲什么", "what does chapter three cover"])
def test_a_chapter_is_told_by_its_main_concepts(chinese, question):
    answer = chinese.ask(question)
    assert answer.kind == "chapter" and "二叉树" in answer.answer and "邻接表" not in answer.answer


def test_a_chapter_that_the_course_lacks_is_declined(chinese):
    assert chinese.ask("第二十章讲什么").answer is None


def test_threads_get_the_same_answers(english):
    questions = [question for language, question, _ in ANSWERED if language == "english"][:3]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(english.ask, questions)) == [english.ask(question) for question in questions]


def test_each_stage_can_be_left_out(english):
    bare = Answerer(english, without=["graph", "reader", "memory"]).ask("who made the first genetic map")
    assert "Alfred Sturtevant drew the first one" in bare.answer and not bare.concepts


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_the_command_answers_a_line_at_a_time(chinese, kg, encoding):
    asked = "什么叫假溢出\r\n\r\n期末考试什么时候\r\n".encode(encoding)
    done = kg("ask", chinese.file, "-", "--json", input=asked, encoding=None)
    first, blank, last = map(json.loads, done.stdout.splitlines())
    assert first["question"] == "什么叫假溢出" and {"file", "page", "section", "quote"} <= first["citations"][0].keys()
    assert blank["answer"] is last["answer"] is None


def test_the_command_shows_where_and_never_imports_torch(english):
    english.ask("codon")  # compiles the models
    command = [sys.executable, "-X", "importtime", "-m", "kg_builder", "ask", english.file, "whats", "a", "codon"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "textbook/04-gene-expression.md, 4.2 The genetic code" in done.stdout
    assert "onnxruntime" in done.stderr and " torch\n" not in done.stderr


def test_a_wrong_reader_folder_is_named(english, kg, tmp_path):
    done = kg("ask", english.file, "codon", "--reader", tmp_path)
    assert done.returncode == 1 and str(tmp_path) in done.stderr and "Traceback" not in done.stderr


def test_a_name_inside_a_longer_one_is_not_mistaken_for_it(tmp_path):
    course = small_course(
        tmp_path,
        "# Loops\n\n## while\n\nA while loop is a loop that tests its condition first.\n\n"
        "## do-while\n\nA do-while loop is a loop that always runs once, but then tests its condition.\n",
    )
    answer = course.ask("while loop vs do while loop").answer
    assert "first" in answer and "always runs once" in answer
