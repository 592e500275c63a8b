import gzip
import json
from pathlib import Path

import numpy as np
import pytest
import torch
from torchcrf import CRF

import kg_builder
from extractors.tagger.examples import Example, read_examples, span_f1
from extractors.tagger.model import TaggerModel
from extractors.tagger.settings import COURSE_LENIENCY, DEFAULT_ENCODER, TaggerSettings
from extractors.tagger.tagger import Tagger
from extractors.tagger.training import train_tagger
from extractors.tagger.viterbi import viterbi
from kg_core import training
from kg_core.errors import InputError, ModelError
from kg_core.hub import model_folder

LINES = Path(__file__).parents[3] / "training" / "tagger"


@pytest.fixture(scope="module")
def tagger():
    return Tagger(leniency=COURSE_LENIENCY)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Classical conditioning pairs a stimulus with a reflex.", "Classical conditioning"),
        ("Types of Volcanic Eruption", "Volcanic Eruption"),
        ("二叉树的中序遍历", "中序遍历"),
        ("操作性条件反射是一种学习方式。", "操作性条件反射"),
    ],
)
def test_the_shipped_tagger_finds_concepts(tagger, text, expected):
    assert expected in [text[span.start : span.end] for span in tagger.tag([text])[0]]


def test_it_finds_none_in_furniture_or_space(tagger):
    assert tagger.tag(["本章小结", "Thank you!", "Marie went home in 1903.", "", " \n"]) == [[]] * 5


def test_offsets_hold_in_very_long_and_odd_text(tagger):
    text = "\u200b😀 " + "x" * 900 + " and so on" * 200 + ". Photosynthesis is a process in plants."
    assert "Photosynthesis" in [text[span.start : span.end] for span in tagger.tag([text])[0]]


def test_our_viterbi_agrees_with_the_crf_library():
    torch.manual_seed(0)
    crf, scores = CRF(3, batch_first=True), torch.randn(40, 9, 3) / 4
    mask = torch.arange(9) < torch.randint(1, 10, (40, 1))
    weights = (w.detach().numpy() for w in (crf.start_transitions, crf.transitions, crf.end_transitions))
    paths = viterbi(scores.numpy(), mask.numpy().astype(np.int64), *weights)
    assert [row[:n].tolist() for row, n in zip(paths, mask.sum(1), strict=True)] == crf.decode(scores, mask)


def test_unknown_tags_cost_the_sum_over_every_tag_that_they_could_have():
    model, scores, mask = TaggerModel(TaggerSettings(layers=1)), torch.randn(1, 2, 3), torch.ones(1, 2)
    each = [model.loss(scores, torch.tensor([[1, tag]]), mask, mask) * 2 for tag in range(3)]
    partial = model.loss(scores, torch.tensor([[1, 0]]), torch.tensor([[1, 0]]), mask) * 2
    assert torch.exp(-partial).item() == pytest.approx(sum(torch.exp(-loss).item() for loss in each), rel=1e-3)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.jsonl", '{"text": "a heap", "spans": [[2, 6]]}', Example("a heap", ((2, 6),))),
        ("a.txt", "a [[heap]]", Example("a heap", ((2, 6),))),
        ("a.iob", "a O\nbinary B-CON\nheap I-CON\n", Example("a binary heap", ((2, 13),))),
        ("b.iob", "一\tO\n棵\tO\n树\tB\n", Example("一棵树", ((2, 3),))),
    ],
)
def test_each_format_of_labelled_text_is_read_gzipped_or_not(tmp_path, name, content, expected):
    (tmp_path / name).write_text(content, encoding="utf-8")
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress(content.encode()))
    assert read_examples(tmp_path / name) == read_examples(tmp_path / f"{name}.gz") == [expected]


def test_a_bad_row_is_named_by_line(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "a", "spans": []}\n{"text": "a", "spans": [[0, 9]]}')
    with pytest.raises(InputError, match="line 2"):
        read_examples(tmp_path / "a.jsonl")


def test_training_resumes_and_gives_a_tagger_that_build_and_evaluate_use(tmp_path, monkeypatch, samples, kg):
    data = LINES / "en" / "genetics.txt"
    examples, steps = read_examples(data), []
    settings = TaggerSettings(str(model_folder(DEFAULT_ENCODER)), layers=1)

    def stop_at_the_fifth(stage, done, total):
        steps.append(done)
        if len(steps) == 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        train_tagger(examples, tmp_path, settings, 15, stop_at_the_fifth)
    monkeypatch.undo()
    train_tagger(examples, tmp_path, settings, 15, stop_at_the_fifth)
    assert steps == list(range(1, len(steps) + 1))

    done = kg("evaluate", "tagger", data, "--model", tmp_path, "--predictions", tmp_path / "spans.jsonl")
    predicted = [example.spans for example in read_examples(tmp_path / "spans.jsonl")]
    assert json.loads(done.stdout)["span_f1"] == round(span_f1(examples, predicted), 4) > 0.6
    course = kg_builder.build(samples / "genetics-en", output=tmp_path / "c.kg", tagger=tmp_path)
    assert course.concept("allele").rank < 40


def test_another_encoder_needs_no_labels_and_is_trained_once(tmp_path, samples, monkeypatch):
    def build():
        encoder = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
        return kg_builder.build(samples / "genetics-en", output=tmp_path / "c.kg", encoder=encoder)

    first = build()
    assert first.concept("allele").rank < 40
    monkeypatch.delattr("extractors.tagger.training.train_tagger")
    assert build().graph == first.graph


def test_a_folder_that_holds_no_tagger_is_refused(tmp_path):
    with pytest.raises(ModelError, match="Name a folder that `train` wrote"):
        Tagger(tmp_path)
