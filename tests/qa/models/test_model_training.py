import json
from itertools import product
from random import Random

import numpy as np
import pytest
import torch
import transformers

import kg_builder
from kg_builder.cli.reader_models import Part, evaluate_memory, evaluate_reader, train_memory, train_reader
from kg_core.errors import ModelError
from qa.memory import Memory, babi
from qa.memory.facts import position_weights
from qa.memory.network import AttentionGru
from qa.reader.inputs import pair_of, word_inputs
from qa.reader.network import TiReader
from qa.reader.settings import ReaderSettings

SYLLABLES = ["".join(parts) for parts in product("ཀཁགཅཆཇཏཐདཔཕབཙཚཞཟརལཤས", "ིེོུ", "གངདབམརལས")]
NAMES, PLACES = SYLLABLES[::2], SYLLABLES[1::2]


@pytest.fixture(autouse=True)
def one_thread():
    """Tiny models are slower on several."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def write_squad(path, count, seed, names=NAMES, places=PLACES, told="{}་{}་ན་ཡོད།", asked="{}་གང་ན་ཡོད།"):
    """Three people are each somewhere, and the question asks where one of them is."""
    random, paragraphs = Random(seed), []
    for number in range(count):
        facts = list(zip(random.sample(names, 3), random.sample(places, 3), strict=True))
        name, place = random.choice(facts)
        question = {"id": number, "question": asked.format(name), "answers": [{"text": place}]}
        paragraphs.append({"context": " ".join(told.format(*fact) for fact in facts), "qas": [question]})
    path.write_text(json.dumps({"data": [{"paragraphs": paragraphs}]}), encoding="utf-8")
    return path


def write_babi(path, count, seed):
    random, lines = Random(seed), []
    for _ in range(count):
        facts = [(name, random.choice(["hall", "yard", "shed"])) for name in random.sample(["Ann", "Bob"], 2)]
        name, place = random.choice(facts)
        lines += [f"{at} {who} went {where}." for at, (who, where) in enumerate(facts, 1)]
        lines.append(f"3 Where is {name}?\t{place}\t1")
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def figures(capsys):
    return json.loads(capsys.readouterr().out.splitlines()[-1])


def test_a_reader_with_no_encoder_learns_tibetan_and_answers_from_a_course(tmp_path, capsys):
    train_reader([write_squad(tmp_path / "train.json", 400, 0)], tmp_path, "none", epochs=5, learning_rate=3e-3)
    evaluate_reader(write_squad(tmp_path / "test.json", 30, 1), tmp_path / "answers.json", tmp_path)
    measured = figures(capsys)
    assert measured["f1"] > 0.9 > measured["best_sentence_f1"]
    assert len(json.loads((tmp_path / "answers.json").read_bytes())) == 30
    (tmp_path / "book.md").write_text("# ཀ\n\nཁུག་ཐོང་ན་ཡོད།\n\n# ཁ\n\nརིག་ཤིང་ན་ཡོད།\n", encoding="utf-8")
    (tmp_path / "terms.txt").write_text("ཁུག\nརིག\n", encoding="utf-8")
    kg_builder.build(textbook=[tmp_path / "book.md"], terms=tmp_path / "terms.txt", output=tmp_path / "course.kg")
    answer = kg_builder.open_course(tmp_path / "course.kg", reader=tmp_path).ask("རིག་གང་ན་ཡོད།").answer
    assert "ཤིང" in answer and "ཐོང" not in answer


def test_any_bert_can_be_the_encoder_of_both_models(tmp_path, capsys):
    names, places = ["ann", "bob", "cy"], ["hall", "yard", "shed"]
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "is", "in", "where", ".", "?", *names, *places]
    bert = tmp_path / "bert"
    shape = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **shape)).save_pretrained(bert)
    transformers.BertTokenizer({word: at for at, word in enumerate(words)}).save_pretrained(bert)
    data = write_squad(tmp_path / "train.json", 200, 0, names, places, "{} is in {}.\n", "where is {}?")
    with pytest.raises(ModelError, match="has 2 layers"):
        train_reader([data], tmp_path / "reader", str(bert))
    train_reader([data], tmp_path / "reader", str(bert), shared=1, adapted=1, epochs=6, learning_rate=3e-3)
    train_memory([data], tmp_path / "memory", tmp_path / "reader")
    evaluate_memory(data, None, tmp_path / "memory", tmp_path / "reader", limit=30)
    assert figures(capsys)["f1"] > 0.8


@pytest.mark.parametrize("without", [[], *([part.value] for part in Part)])
def test_every_stage_learns_and_padding_changes_nothing(without):
    network = TiReader(ReaderSettings(None, without=without)).eval()
    short, long = pair_of("Who?", "Ann did. So.", None, ()), pair_of("Who did it?", "A. Bob did it all. Yes.", None, ())
    alone, together = (
        network(**{name: torch.tensor(value) for name, value in word_inputs(pairs).items()})[0]
        for pairs in ([short], [short, long])
    )
    assert torch.allclose(alone[0], together[0, :5, :5], atol=1e-4)
    together[1, 2, 3].backward()
    assert [name for name, weight in network.named_parameters() if weight.grad is None] == []


def test_positional_encoding_is_the_papers():
    assert position_weights(2, 2) == pytest.approx(np.array([[0.5, 0.5], [0.5, 1]]))


def test_the_attention_gru_is_the_papers():
    gru, facts, gates = AttentionGru(4), torch.randn(3, 4), torch.tensor([0.2, 0.8, 1e-9])
    torch.nn.init.normal_(gru.bias)
    state = torch.zeros(4)
    for fact, gate in zip(facts, gates, strict=True):
        reset = torch.sigmoid(gru.of_fact[0] @ fact + gru.of_state[0] @ state + gru.bias[:4])
        candidate = torch.tanh(gru.of_fact[1] @ fact + reset * (gru.of_state[1] @ state) + gru.bias[4:])
        state = gate * candidate + (1 - gate) * state
    assert torch.allclose(gru(facts[None], gates.log()[None])[0], state, atol=1e-5)


def test_the_memory_learns_a_babi_task_across_an_interruption(tmp_path, capsys):
    data, epochs = write_babi(tmp_path / "train.txt", 1500, 0), []

    def stop_after_two(stage, done, total):
        epochs.append(done)
        if done == 2:
            raise KeyboardInterrupt

    def train():
        babi.train(babi.read_stories(data), tmp_path, epochs=30, most_facts=70, l2=0, progress=stop_after_two)

    with pytest.raises(KeyboardInterrupt):
        train()
    train()
    assert epochs[:3] == [1, 2, 3]
    evaluate_memory(write_babi(tmp_path / "test.txt", 100, 1), model=tmp_path)
    assert figures(capsys)["error"] <= 0.05
    with pytest.raises(ModelError, match="trained on bAbI"):
        Memory(tmp_path)
