"""Which files of the given folders are the course, and why each of the others is left out."""

import filecmp
import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from extractors.readers import DECK_SUFFIXES
from extractors.readers.formats import why_unsupported
from extractors.readers.numbering import natural_key
from kg_core.errors import InputError
from kg_core.outline import Document, Role
from kg_core.text import fold

MAX_FILES = 10_000
MAX_FOLDER_DEPTH = 20
_SYSTEM_NAMES = {"__macosx", "__pycache__", "node_modules", "thumbs.db", "desktop.ini", "$recycle.bin"}
_ABOUT_THE_FOLDER = re.compile(
    r"(licen[cs]e|copying|changelog|contributing|code_of_conduct|sources|requirements|cmakelists)"
)
# Of one text in two formats, the earlier here is kept: a deck's own file has its levels, a book's PDF its pages.
_BEST_FIRST = {
    "slides": (".pptx", ".pptm", ".ppsx", ".ppt", ".pdf"),
    "textbook": (".pdf", ".docx", ".epub", ".md", ".rtf"),
}
_COPY = re.compile(r"副本|复件|\bcopy\b|[(（]\d+[)）]", re.I)


@dataclass(frozen=True, slots=True)
class InputFile:
    path: Path
    file: str  # relative to the root, with forward slashes
    role: Role | None


@dataclass(frozen=True, slots=True)
class Skipped:
    file: str
    reason: str


@dataclass(frozen=True, slots=True)
class Inputs:
    root: Path  # the folder that holds all the inputs
    files: tuple[InputFile, ...]
    skipped: tuple[Skipped, ...]
    errors: tuple[InputError, ...]


def find_inputs(
    paths: Sequence[Path], slides: Sequence[Path], textbook: Sequence[Path], ignore: Collection[Path] = ()
) -> Inputs:
    """A file that is named outright must be readable; one that merely lies in a folder may be skipped."""
    groups: tuple[tuple[Role | None, Sequence[Path]], ...] = (("slides", slides), ("textbook", textbook), (None, paths))
    given = [(path, role) for role, group in groups for path in group]
    errors = [InputError(path, "does not exist. Check the path.") for path, _ in given if not path.exists()]
    present = [(Path(os.path.normpath(path.absolute())), role) for path, role in given if path.exists()]
    present.sort(key=lambda pair: -len(pair[0].parts))  # the nearest mention of a file gives its role
    walk = _Walk([path for path, _ in present], {path.resolve() for path in ignore})
    for path, role in present:
        try:
            walk.add(path, role)
            if role and path.is_dir() and not any(found.path.is_relative_to(path) for found in walk.files):
                raise InputError(path, "holds no file that can be read. Check the path, or leave it out.")
        except InputError as error:
            errors.append(error)
    files = sorted(walk.files, key=lambda found: (bool(_COPY.search(found.file)), natural_key(found.file)))
    kept = sorted(walk.distinct(files), key=lambda found: natural_key(found.file))
    return Inputs(walk.root, tuple(kept), tuple(walk.skipped), tuple(errors))


def readable_name(name: str) -> str:
    """A name that is not UTF-8 comes from an archive made on Chinese Windows."""
    return os.fsencode(name).decode("gb18030", "replace") if re.search("[\udc80-\udcff]", name) else name


def _roots(folders: Sequence[Path]) -> tuple[Path, list[Path]]:
    """The folder that holds all the inputs, and those that file names start from.

    Inputs on different drives, or with nothing in common below the home folders, go by their own folders' names:
    a longer path would tell students the teacher's.
    """
    if len({folder.anchor for folder in folders}) == 1:
        root = Path(os.path.commonpath(folders))
        if root in folders or not (root == root.parent or root in Path.home().parents):
            return root, [root]
    distinct, depth = set(folders), 1
    while len({folder.parts[-depth:] for folder in distinct}) < len(distinct):
        depth += 1
    bases = {Path(*folder.parts[: max(len(folder.parts) - depth, 1)]) for folder in distinct}
    return folders[0].parent, sorted(bases, key=lambda base: -len(base.parts))


class _Walk:
    def __init__(self, given: Sequence[Path], ignored: set[Path]) -> None:
        self.root, self._bases = _roots([path if path.is_dir() else path.parent for path in given] or [Path.cwd()])
        self.seen = ignored
        self.files: list[InputFile] = []
        self.skipped: list[Skipped] = []
        self.entries = 0

    def name(self, path: Path) -> str:
        base = next(base for base in self._bases if path.is_relative_to(base))
        return readable_name(path.relative_to(base).as_posix())

    def add(self, path: Path, role: Role | None) -> None:
        if path.is_dir():
            self._folder(path, role, 0)
        elif path.name.startswith("~$"):  # a shell's wildcard picks these up
            self.skipped.append(Skipped(self.name(path), "an Office lock file."))
        elif reason := why_unsupported(path):
            raise InputError(self.name(path), reason)
        elif self._is_new(path):
            self.files.append(InputFile(path, self.name(path), role))

    def _is_new(self, path: Path) -> bool:
        real = Path(os.path.realpath(path))
        new = real not in self.seen
        self.seen.add(real)
        return new

    def _folder(self, folder: Path, role: Role | None, depth: int) -> None:
        if depth > MAX_FOLDER_DEPTH:
            raise InputError(self.name(folder), f"lies over {MAX_FOLDER_DEPTH} folders deep. Name a nearer folder.")
        try:
            entries = sorted(folder.iterdir()) if self._is_new(folder) else []
        except OSError as error:
            raise InputError(folder, f"cannot be opened ({error.strerror}). Check its permissions.") from error
        self.entries += len(entries)
        if self.entries > MAX_FILES:
            raise InputError(
                folder, f"takes the inputs over the limit of {MAX_FILES:,} files. Name the course's own folders."
            )
        for path in entries:
            reason = _why_skipped(path, role)
            if path.is_dir() and not reason:
                self._folder(path, role, depth + 1)
            elif self._is_new(path):
                if reason:
                    self.skipped.append(Skipped(self.name(path), reason))
                else:
                    self.files.append(InputFile(path, self.name(path), role))

    def distinct(self, files: Sequence[InputFile]) -> Iterator[InputFile]:
        by_size: dict[int, list[InputFile]] = {}
        for found in files:
            size = found.path.stat().st_size if os.access(found.path, os.R_OK) else 0
            alike = by_size.setdefault(size, []) if size else []
            if twin := next((other for other in alike if filecmp.cmp(other.path, found.path, shallow=False)), None):
                self.skipped.append(Skipped(found.file, f"the same as {twin.file}."))
            else:
                alike.append(found)
                yield found


def _why_skipped(path: Path, role: Role | None) -> str | None:
    name = path.name.lower()
    if name.startswith("~$"):
        return "an Office lock file."
    if name.startswith(".") or name in _SYSTEM_NAMES:
        return "hidden, or made by the system."
    if path.is_dir():
        return None
    if name.endswith(".corrections.txt"):
        return "another course's corrections."
    stem = path.stem.lower() if path.suffix.lower() in (".md", ".txt") else ""
    if _ABOUT_THE_FOLDER.fullmatch(stem) or (stem == "readme" and (role == "slides" or _beside_documents(path))):
        return "about the folder, not the course. Name it outright to have it read."
    return why_unsupported(path)


def _beside_documents(path: Path) -> bool:
    """Among Markdown files a README is often a chapter. Beside decks or PDFs it is not."""
    return any(other.suffix.lower() in DECK_SUFFIXES | {".pdf", ".docx", ".epub"} for other in path.parent.iterdir())


def drop_copies(documents: Sequence[Document]) -> tuple[list[Document], list[Skipped]]:
    """Leaves out a deck's own PDF copy, and a book's second format. What is kept stays in the given order."""
    samples = {document.file: _sample(document) for document in documents}
    kept: list[Document] = []
    skipped = []
    for document in sorted(documents, key=_preference):
        sample = samples[document.file]
        twin = next((other for other in kept if _repeats(document, sample, other, samples[other.file])), None)
        if twin:
            skipped.append(Skipped(document.file, f"a copy of {twin.file}."))
        else:
            kept.append(document)
    dropped = {entry.file for entry in skipped}
    return [document for document in documents if document.file not in dropped], skipped


def _preference(document: Document) -> tuple[bool, int, bool, int]:
    order, suffix = _BEST_FIRST[document.role], Path(document.file).suffix.lower()
    rank = order.index(suffix) if suffix in order else len(order)
    return document.role != "slides", rank, bool(_COPY.search(document.file)), -len(document.lines)


def _sample(document: Document) -> frozenset[str]:
    """Short stretches of the text, from each "a" or Chinese character, so that formats agree."""
    shown = "".join(line.text for line in document.lines if not line.private and line.kind != "footer")
    letters = re.sub(r"[\W\d_]+", "", fold(shown))
    return frozenset(re.findall(r"(?=([^\x00-`b-z].{9}))", letters))


def _repeats(document: Document, sample: frozenset[str], other: Document, other_sample: frozenset[str]) -> bool:
    ours, theirs = Path(document.file.lower()), Path(other.file.lower())
    namesakes = ours.stem == theirs.stem and ours.suffix != theirs.suffix
    if not sample or (document.role != other.role and not namesakes):
        return False
    # In one format, two files that mostly agree are two lectures or editions, and each has something of its own.
    needed = 0.6 if namesakes else 0.85 if ours.suffix != theirs.suffix else 1
    return len(sample & other_sample) >= needed * len(sample)
