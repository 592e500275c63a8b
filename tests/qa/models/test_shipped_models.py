import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from qa.memory import Memory
from qa.reader import Reader
from qa.reader.datasets import Question
from qa.reader.evaluate import predict
from qa.reader.words import words_of

CELLS = "Cells\nA cell has many parts. Proteins are made by ribosomes. The nucleus holds the DNA."
RIVERS = "Rivers\nA delta forms where a river meets the sea. Floods spread silt over the plain."
STACKS = "栈\n栈是一种线性表。栈的插入和删除都在栈顶进行。它常用于函数调用。"
TREES = "二叉树\n每个结点至多有两棵子树。二叉搜索树的中序遍历得到有序序列。"
CASES = [
    ("What makes proteins?", CELLS, RIVERS, "ribosomes", 2),
    ("栈的插入在哪里进行？", STACKS, TREES, "栈顶", 2),
    ("对二叉搜索树做什么能得到有序序列？", TREES, STACKS, "中序遍历", 2),
]


@pytest.fixture(scope="module")
def reader():
    return Reader()


@pytest.mark.parametrize(("question", "right", "wrong", "answer", "sentence"), CASES)
def test_the_reader_finds_the_passage_the_sentence_and_the_words(reader, question, right, wrong, answer, sentence):
    bad, good = reader.read(question, [wrong, right])
    assert good.answer == answer
    assert good.relevance > bad.relevance
    assert good.has_answer > 0 > bad.has_answer
    assert max(good.sentences, key=lambda one: one.score) == good.sentences[sentence]
    assert sum(one.score for one in good.sentences) == pytest.approx(1, abs=1e-3)


def test_a_passage_on_the_subject_without_the_answer_has_none(reader):
    (reading,) = reader.read("Who discovered ribosomes?", [CELLS])
    assert reading.has_answer < 0


@pytest.mark.parametrize("question", ["", '"C++" * TCP/IP?', "为什么" * 2000], ids=len)
@pytest.mark.parametrize("passage", ["", " \n", "\u200b", "😀", "ribosomes " * 2000, "栈。" * 2000], ids=len)
def test_odd_texts_give_a_span_of_whole_words(reader, question, passage):
    (reading,) = reader.read(question, [passage])
    starts, ends = zip(*(words_of(passage) or [(0, 0)]), strict=True)
    assert reading.start in (0, *starts) and reading.end in (0, *ends)
    assert 0 < reading.probability <= 1


def test_a_score_depends_on_neither_other_passages_nor_other_threads(reader):
    alone = reader.read("What makes proteins?", [CELLS])[0].has_answer
    with ThreadPoolExecutor(4) as pool:
        readings = pool.map(lambda n: reader.read("What makes proteins?", [RIVERS * n, CELLS])[1], range(4))
    assert [reading.has_answer for reading in readings] == [alone] * 4


def test_an_answer_at_the_end_of_a_long_context_is_found(reader):
    context = "Floods spread silt over the plain. " * 120 + "Proteins are made by ribosomes."
    assert predict(reader, Question("1", "What makes proteins?", "", context, None)) == "ribosomes"


@pytest.mark.parametrize(
    ("question", "passages", "cited"),
    [
        ("What makes proteins?", [RIVERS, CELLS], ["Proteins are made by ribosomes."]),
        ("栈的插入在哪里进行？", [STACKS, TREES], ["栈的插入和删除都在栈顶进行。"]),
        (
            "Which is older, Linacre Bridge or Marlow Tower?",
            [
                "Marlow Tower\nMarlow Tower was built in 1820. Tours run daily.",
                CELLS,
                "Linacre Bridge\nLinacre Bridge was opened in 1904. Parking is free.",
            ],
            ["Marlow Tower was built in 1820.", "Linacre Bridge was opened in 1904."],
        ),
    ],
)
def test_the_memory_gates_the_supporting_sentences(reader, question, passages, cited):
    readings = reader.read(question, passages)
    assert cited == [
        reading.passage[sentence.start : sentence.end]
        for reading, gates in zip(readings, Memory().support(readings), strict=True)
        for sentence, gate in zip(reading.sentences, gates, strict=True)
        if gate > 0.5
    ]


def test_no_readings_have_no_support():
    assert Memory().support([]) == []


def test_compiled_models_run_without_torch(reader):
    Memory()
    script = """
import sys, qa.memory, qa.reader
qa.memory.Memory().support(qa.reader.Reader().read("Who?", ["She did."]))
sys.exit("torch" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
