"""The order in which a course is taught: its book's chapters, then its decks."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from extractors.readers import numbering
from extractors.readers.numbering import chapter_number
from kg_core.errors import InputError
from kg_core.outline import Document
from kg_core.text import HAN, fold, name_key, read_text, singular

__all__ = ["chapter_number", "natural_key", "teaching_order"]

Place = tuple[float, ...]
_NUMBER = re.compile(
    rf"(\d{{1,9}}|(?<=第){numbering.CHINESE_NUMBER}|(?<=[(（_ -])[上中下](?=[)）.])|{numbering.CHINESE_NUMBER}(?=[、)）.]))"
)
_TERMS = re.compile(rf"(?=([{HAN}]{{2}}))|([a-z]{{3,}})")
_OPENING = re.compile(
    r"(?:intro(?:duction)?|overview|preface|readme|index|syllabus|绪论|导论|引言|前言|序言?|课程(?:简介|介绍))$"
)
_APPENDIX = 1000


def natural_key(name: str) -> tuple[tuple[str, int], ...]:
    """Sorts 2 before 10, and 第二章 before 第十章."""
    pieces = _NUMBER.split(normalize("NFKC", name).casefold())
    numbers = ["上中下".index(n) if n in "上中下" else numbering.parse_number(n) for n in pieces[1::2]]
    return tuple(zip(pieces[::2], [*numbers, -1], strict=True))


def teaching_order(documents: Sequence[Document], order_file: Path | None = None) -> list[Document]:
    """The book's files, then the decks. Files that `order_file` leaves out follow those that it names."""
    by_name = sorted(documents, key=lambda document: natural_key(str(PurePosixPath(document.file).with_suffix(""))))
    stated = _stated_places(order_file, by_name) if order_file else {}

    def as_stated(ordered: list[Document]) -> list[Document]:
        return sorted(ordered, key=lambda document: stated.get(document.file, len(stated)))

    book = as_stated(_book_order([document for document in by_name if document.role == "textbook"]))
    return book + as_stated(_deck_order([document for document in by_name if document.role == "slides"], book))


def _stated_places(order_file: Path, documents: Sequence[Document]) -> dict[str, int]:
    places: dict[str, int] = {}
    for number, line in enumerate(read_text(order_file).split("\n"), 1):
        name = _path_key(line.strip(" \t\u3000\xa0\x1a\"'“”"))
        if not name or name.startswith("#"):
            continue
        named = _named(name, documents) or _named(name.removesuffix(PurePosixPath(name).suffix), documents)
        if not named:
            raise InputError(
                order_file,
                f'line {number} names "{line.strip()}", which is not among the files read. Correct or remove it.',
            )
        if len({document.role for document in named}) < len(named):
            choices = " or ".join(document.file for document in named)
            raise InputError(order_file, f'line {number}, "{line.strip()}", could be {choices}. Give its folder too.')
        for document in named:
            places.setdefault(document.file, len(places))
    return places


def _path_key(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().replace("\\", "/").removeprefix("./").split())


def _named(name: str, documents: Sequence[Document]) -> list[Document]:
    """A name may give fewer folders than the file has, or more, and may leave out the extension."""
    tests: tuple[Callable[[str], bool], ...] = (
        lambda file: file == name,
        lambda file: file.endswith(f"/{name}") or name.endswith(f"/{file}"),
        lambda file: f"/{file}".rpartition(".")[0].endswith(f"/{name}"),
    )
    found = ([document for document in documents if test(_path_key(document.file))] for test in tests)
    return next(filter(None, found), [])


def _stem(document: Document) -> str:
    return PurePosixPath(document.file).stem


def _book_order(files: list[Document]) -> list[Document]:
    places = [_stated_chapter(document) for document in files]
    known = [place for place in places if place]
    if len(set(known)) < len(known) or 2 * len(known) < len(files):  # several books, or no numbers to go by
        return sorted(files, key=lambda document: not _OPENING.match(fold(_stem(document))))
    placed, previous = [], (0.0,)
    for document, place in zip(files, places, strict=True):
        if number := None if place else chapter_number(_stem(document)):
            place = (number,)
        opening = _OPENING.match(fold(_stem(document))) or _OPENING.match(fold(document.title))
        beside_neighbour = previous if re.search(r"\d", _stem(document)) else (2 * _APPENDIX,)
        previous = place or ((-1,) if opening else beside_neighbour)  # type: ignore[assignment]
        placed.append((previous, document))
    return [document for _, document in sorted(placed, key=lambda pair: pair[0])]


def _stated_chapter(document: Document) -> Place | None:
    """The number that a file's first headings give it. Appendices follow the chapters."""
    headings = [line for line in document.lines if line.kind == "heading"][:3]
    for line in headings:
        section = numbering.section_number(line.text)
        if numbering.is_appendix(line.text):
            return (_APPENDIX, ord(line.text[: -len(numbering.without_number(line.text)) or None].strip()[-1]))
        if section:
            first = int(section[0]) if section[0].isdecimal() else _APPENDIX
            return (
                (first, int(section[1]))
                if line.level == 0
                else (first, ord(section[0]))
                if first == _APPENDIX
                else (first,)
            )
        if line.level == 0 and (number := chapter_number(line.text)) is not None:
            return (number,)
    return None


def _deck_order(decks: list[Document], book: Sequence[Document]) -> list[Document]:
    """By the numbers in their names, or on their covers; else by the chapter that each matches."""
    keys = [natural_key(str(PurePosixPath(deck.file).with_suffix(""))) for deck in decks]
    shared = set.intersection(*({*enumerate(key)} for key in keys)) if keys else set()  # a course code or year
    numbered = [any(n >= 0 and (at, (text, n)) not in shared for at, (text, n) in enumerate(key)) for key in keys]
    for numbers in (
        [chapter_number(_stem(deck)) for deck in decks],
        [] if all(numbered) else [_cover_number(deck) for deck in decks],
    ):
        if (
            numbers
            and None not in numbers
            and (len(set(numbers)) == len(decks) or not all(numbered))
            and len(set(numbers)) > 1
        ):
            return [deck for _, deck in sorted(zip(numbers, decks, strict=True), key=lambda pair: pair[0] or 0)]
    if all(numbered) or len(decks) < 2:
        return decks
    chapter = dict(zip((deck.file for deck in decks), _matching_chapters(decks, book), strict=True))
    ordered = [deck for deck, has_number in zip(decks, numbered, strict=True) if has_number]
    for deck in (deck for deck, has_number in zip(decks, numbered, strict=True) if not has_number):
        earlier = [at + 1 for at, other in enumerate(ordered) if chapter[other.file] <= chapter[deck.file]]
        ordered.insert(len(earlier) and earlier[len(earlier) - 1], deck)
    return ordered


def _cover_number(deck: Document) -> int | None:
    cover = [line.text for line in deck.lines if line.page == 1 and not line.private]
    numbers = [chapter_number(_stem(deck)), chapter_number(deck.title), *map(numbering.named_chapter, cover)]
    return next((number for number in numbers if number is not None), None)


def _matching_chapters(decks: Sequence[Document], book: Sequence[Document]) -> list[float]:
    """For each deck, the chapter that it is named after, else the one whose own words it uses most."""
    names: list[str] = []
    chapters: list[Counter[str]] = []
    for document in book:
        single = sum(line.kind == "heading" and line.level == 0 for line in document.lines) < 2
        top = 1 if single and len(book) == 1 else 0
        for at, line in enumerate(line for line in document.lines if line.teaches):
            if at == 0 or (line.kind == "heading" and line.level <= top):
                names.append(name_key(numbering.without_number(line.text)))
                chapters.append(Counter())
            chapters[-1].update(_terms(line.text))
    spread = Counter(term for chapter in chapters for term in chapter)

    def vector(counts: Counter[str]) -> dict[str, float]:
        weights = {
            t: math.log1p(n) * math.log((len(chapters) + 1) / spread[t]) for t, n in counts.items() if t in spread
        }
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}

    vectors = [vector(chapter) for chapter in chapters]
    places: list[float] = []
    for deck in decks:
        words = vector(
            Counter(term for line in deck.lines if line.teaches and not line.private for term in _terms(line.text))
        )
        own_names = {name_key(deck.title), name_key(_stem(deck))} - {""}
        scores = [
            (name in own_names) + sum(weight * chapter.get(term, 0) for term, weight in words.items())
            for name, chapter in zip(names, vectors, strict=True)
        ]
        opening = not own_names & {*names} and any(_OPENING.search(fold(name)) for name in (_stem(deck), deck.title))
        places.append(-1 if opening else scores.index(max(scores)) if any(scores) else math.inf)
    return places


def _terms(text: str) -> list[str]:
    return [pair or singular(word) for pair, word in _TERMS.findall(fold(text))]
