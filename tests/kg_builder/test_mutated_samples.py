"""Whole builds from damaged copies of the samples, in a child process with caps on its time and memory."""

import io
import random
import subprocess
import sys
import zipfile

import pytest

BUILD_EACH = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (6 << 30, 6 << 30))
import kg_builder
for file in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    try:
        kg_builder.build(file, output=file.parent.parent / "course.kg").report()
        print("built")
    except kg_builder.KgBuilderError as error:
        print("refused" if file.name in str(error) and "\\n" not in str(error) else repr(error))
"""


def mutated(data, chance):
    at, size = chance.randrange(len(data)), chance.randint(1, 40)
    middle = chance.choice([b"", chance.randbytes(size), b"9" * size, data[at : at + size] * 300])
    return data[:at] + middle + data[at + size :]


def with_a_part_mutated(deck, chance):
    """Past the zip's checksums, to the markup."""
    copy = io.BytesIO()
    with zipfile.ZipFile(deck) as source, zipfile.ZipFile(copy, "w") as target:
        chosen = chance.choice([name for name in source.namelist() if "slides/" in name or "presentation" in name])
        for name in source.namelist():
            target.writestr(name, mutated(source.read(name), chance) if name == chosen else source.read(name))
    return copy.getvalue()


def test_a_mutated_sample_builds_or_is_refused_by_name(english, samples, tmp_path):
    pytest.importorskip("resource")
    chance, folder = random.Random(0), tmp_path / "files"
    folder.mkdir()
    for number, file in enumerate(sorted([*samples.rglob("*.md"), *samples.rglob("*.pptx")]) * 4):
        inside = file.suffix == ".pptx" and chance.random() < 0.75
        data = with_a_part_mutated(file, chance) if inside else mutated(file.read_bytes(), chance)
        (folder / f"{number}{file.suffix}").write_bytes(data)
    done = subprocess.run([sys.executable, "-c", BUILD_EACH, folder], capture_output=True, text=True, timeout=400)
    assert (done.returncode, set(done.stdout.splitlines())) == (0, {"built", "refused"}), done.stderr
