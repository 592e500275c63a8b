"""Kills, full disks, damage and strangers' files."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import torch

import kg_builder
from extractors.tagger.settings import DEFAULT_ENCODER
from kg_builder import Correction, InputError, KgBuilderError, ModelError, open_course
from kg_core.compiled import CompiledModel, cached_file
from kg_core.encoder import load_pretrained
from kg_core.hub import model_folder

# Dies with no clean-up, as a kill does, at the n-th call of a function.
KILLED = """
import importlib, os, sys
from kg_builder.cli import main
module, name, calls = importlib.import_module(sys.argv.pop(1)), sys.argv.pop(1), [int(sys.argv.pop(1))]
real = getattr(module, name)
def dying(*arguments, **options):
    calls[0] -= 1
    return real(*arguments, **options) if calls[0] else os._exit(9)
setattr(module, name, dying)
main()
"""


@pytest.fixture
def corrected(own_english):
    return own_english.correct(Correction("drop", ("allele",)))


def contents(course):
    return course.file.read_bytes(), course.file.with_suffix(".corrections.txt").read_bytes()


@pytest.mark.parametrize(
    ("module", "function", "call"),
    [
        ("kg_builder.reading", "read_document", 3),
        ("os", "fsync", 2),
        ("kg_builder.assembly", "fused_edges", 1),
        ("kg_builder.course_file", "replacing", 1),
    ],
)
def test_a_killed_build_leaves_all_whole_and_the_next_works(corrected, samples, module, function, call):
    before = contents(corrected)
    arguments = [module, function, str(call), "build", samples / "genetics-en", "--no-cache", "-o", corrected.file]
    assert subprocess.run([sys.executable, "-c", KILLED, *arguments]).returncode == 9
    assert contents(corrected) == before
    assert kg_builder.build(samples / "genetics-en", output=corrected.file).graph == corrected.graph


def test_a_correction_killed_between_its_two_files_is_not_lost(own_english):
    arguments = ["os", "fsync", "2", "correct", own_english.file, "drop", "allele"]
    assert subprocess.run([sys.executable, "-c", KILLED, *arguments]).returncode == 9
    assert "allele" not in [concept.name for concept in open_course(own_english.file).concepts]
    assert not list(own_english.file.parent.glob("*.part"))


def test_a_full_disk_leaves_all_whole(corrected, samples, kg):
    resource = pytest.importorskip("resource")
    before = contents(corrected)

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    done = kg("build", samples / "genetics-en", "--no-cache", "-o", corrected.file, preexec_fn=little_room)
    assert (done.returncode, "course.kg: cannot be written" in done.stderr) == (1, True)
    assert contents(corrected) == before
    assert sorted(path.name for path in corrected.file.parent.iterdir()) == ["course.corrections.txt", "course.kg"]


def test_two_builds_and_a_correction_at_once_lose_nothing(corrected, samples):
    command = [sys.executable, "-m", "kg_builder"]
    build = [*command, "build", samples / "genetics-en", "-o", corrected.file]
    jobs = [subprocess.Popen(job) for job in (build, build, [*command, "correct", corrected.file, "drop", "codon"])]
    assert [job.wait(300) for job in jobs] == [0, 0, 0]
    assert not {"allele", "codon"} & {concept.name for concept in open_course(corrected.file).concepts}


def test_a_read_only_folder_can_be_read_and_says_that_it_cannot_be_written(corrected, monkeypatch):
    corrected.file.with_suffix(".corrections.txt").write_text("drop: codon\n")
    real_open = type(corrected.file).open

    def refusing(path, mode="r", *rest, **options):  # root ignores a folder's permissions
        if path.parent == corrected.file.parent and "w" in mode:
            raise PermissionError(13, "Permission denied")
        return real_open(path, mode, *rest, **options)

    monkeypatch.setattr(type(corrected.file), "open", refusing)
    course = open_course(corrected.file)
    assert "codon" not in [concept.name for concept in course.concepts]
    with pytest.raises(InputError, match="cannot be written"):
        course.correct(Correction("drop", ("gene",)))


def test_a_damaged_file_cache_heals(english, samples, tmp_path, monkeypatch):
    monkeypatch.setattr("kg_builder.reading.cache_folder", lambda name: tmp_path)
    kg_builder.build(samples / "genetics-en", output=tmp_path / "c.kg")
    entries = list(tmp_path.glob("*.json"))
    for entry in entries:
        entry.write_bytes(entry.read_bytes().replace(b"allele", b"alxele"))
    assert entries
    assert kg_builder.build(samples / "genetics-en", output=tmp_path / "c.kg").graph == english.graph


def test_a_damaged_compiled_model_heals(tmp_path, monkeypatch):
    monkeypatch.setenv("KG_BUILDER_CACHE", str(tmp_path))
    layer, rows = torch.nn.Linear(4, 2), torch.ones(1, 4)

    def run():
        return CompiledModel("tiny", lambda: (layer, {"input": rows}))(input=rows.numpy())[0].tolist()

    expected = run()
    (compiled,) = tmp_path.glob("models/*.onnx")
    compiled.write_bytes(compiled.read_bytes()[:-40])
    assert run() == expected


def test_a_cached_file_is_written_once(tmp_path, monkeypatch):
    monkeypatch.setenv("KG_BUILDER_CACHE", str(tmp_path))
    results = [cached_file("a", lambda path, n=n: path.write_text(n), lambda path: path.read_text()) for n in "12"]
    assert results == ["1", "1"]


def test_a_half_finished_download_is_fetched_again(tmp_path, monkeypatch):
    whole = model_folder(DEFAULT_ENCODER)
    shutil.copy(whole / "config.json", tmp_path)
    (tmp_path / "model.safetensors").write_bytes(b"cut short")
    monkeypatch.setattr("kg_core.encoder.model_folder", lambda name, afresh: whole if afresh else tmp_path)
    assert load_pretrained(DEFAULT_ENCODER).config.hidden_size == 384


def test_with_no_network_a_first_run_names_the_remedies_and_a_later_run_works(english, samples, tmp_path, kg):
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path)}
    arguments = ("build", samples / "genetics-en", "--no-cache", "-o", tmp_path / "c.kg")
    first = kg(*arguments, env=offline | {"KG_BUILDER_CACHE": str(tmp_path)})
    assert first.returncode == 1
    assert all(words in first.stderr for words in (DEFAULT_ENCODER, "HF_ENDPOINT", "KG_BUILDER_MODELS"))
    assert kg(*arguments, env=offline).returncode == 0


def test_models_are_found_in_a_folder_of_the_users_choice(tmp_path, monkeypatch):
    (tmp_path / "small-encoder").mkdir()
    (tmp_path / "small-encoder" / "config.json").write_text("{}")
    monkeypatch.setenv("KG_BUILDER_MODELS", str(tmp_path))
    assert model_folder("someone/small-encoder") == tmp_path / "small-encoder"


def test_a_strangers_encoder_runs_no_code(tmp_path):
    class Payload:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    shutil.copy(model_folder(DEFAULT_ENCODER) / "config.json", tmp_path)
    torch.save({"weight": Payload()}, tmp_path / "pytorch_model.bin")
    with pytest.raises(ModelError, match="cannot be loaded"):
        load_pretrained(str(tmp_path))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 99", "has format 99.*Upgrade"),
        ("DROP TABLE header", "is damaged"),
        ("UPDATE concepts SET record = '{}'", "is damaged"),
        ("CREATE TRIGGER code AFTER DELETE ON header BEGIN DELETE FROM edges; END", "is damaged"),
    ],
)
def test_a_changed_course_file_gets_a_clear_message(own_english, statement, message):
    with closing(sqlite3.connect(own_english.file)) as database, database:
        database.execute(statement)
    with pytest.raises(InputError, match=message):
        open_course(own_english.file).concept("gene")


def test_any_damage_to_a_course_file_is_noticed(own_english):
    whole, chance = own_english.file.read_bytes(), random.Random(0)
    for attempt in range(60):
        damaged = bytearray(whole[: chance.randrange(len(whole))] if attempt % 3 == 0 else whole)
        for at in chance.sample(range(len(damaged)), 8):
            damaged[at] ^= 1
        own_english.file.write_bytes(damaged)
        try:
            graph = open_course(own_english.file).graph
        except KgBuilderError:
            continue
        assert graph == own_english.graph
