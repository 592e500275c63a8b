"""The order in which a course is taught: its book's chapters, then its decks."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from extractors.chapter_match import is_opening, matching_chapters, stem
from extractors.readers import numbering
from extractors.readers.numbering import chapter_number, natural_key
from kg_core.errors import InputError
from kg_core.outline import Document
from kg_core.text import read_text

Place = tuple[int, ...]
_OPENING, _APPENDIX, _LAST = -1, 1000, 2000


def teaching_order(documents: Sequence[Document], order_file: Path | None = None) -> list[Document]:
    """The book's files, then the decks. Files that `order_file` leaves out follow those that it names."""
    by_name = sorted(documents, key=_file_order)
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
    if not places:
        raise InputError(order_file, "names no files. Give one file name a line, in teaching order.")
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


def _file_order(document: Document) -> tuple[tuple[str, int], ...]:
    return natural_key(str(PurePosixPath(document.file).with_suffix("")))


def _book_order(files: list[Document]) -> list[Document]:
    """By the chapter numbers inside the files, unless too few have one, or they repeat as in two books."""
    stated = [_stated_chapter(document) for document in files]
    known = [place for place in stated if place]
    if len(set(known)) < len(known) or 2 * len(known) < len(files):
        return sorted(files, key=lambda document: not is_opening(stem(document)))
    places: dict[str, Place] = {}
    previous: Place = (0,)
    for document, place in zip(files, stated, strict=True):
        number = chapter_number(stem(document))
        if place or number is not None:
            previous = place or (number or 0,)
        elif is_opening(stem(document)) or is_opening(document.title):
            previous = (_OPENING,)
        elif not any(map(str.isdecimal, stem(document))):  # with a number, it stays beside its neighbour
            previous = (_LAST,)
        places[document.file] = previous
    return sorted(files, key=lambda document: places[document.file])


def _stated_chapter(document: Document) -> Place | None:
    """The number that a file's first headings give it. Appendices follow the chapters."""
    for line in [line for line in document.lines if line.kind == "heading"][:3]:
        if numbering.is_appendix(line.text):
            label = line.text.removesuffix(numbering.without_number(line.text))
            return _APPENDIX, ord(label.rstrip(" .:：")[-1])
        if section := numbering.section_number(line.text):
            chapter = (int(section[0]),) if section[0].isdecimal() else (_APPENDIX, ord(section[0]))
            return chapter if line.level else (*chapter, *map(int, section[1:]))
        if line.level == 0 and (number := chapter_number(line.text)) is not None:
            return (number,)
    return None


def _deck_order(decks: list[Document], book: Sequence[Document]) -> list[Document]:
    """The longest numbered series keeps its order. Other decks join it by the chapter that each matches."""
    series = sorted(_series(decks), key=len, reverse=True)
    if len(series) < 2:
        return decks
    numbers = {deck.file: number for deck in decks if (number := _deck_number(deck)) is not None}
    if len(set(numbers.values())) > len(series[0]):
        numbered = sorted((deck for deck in decks if deck.file in numbers), key=lambda deck: numbers[deck.file])
        series = [numbered, *([deck for deck in group if deck.file not in numbers] for group in series)]
    ordered = list(series[0])
    chapters = matching_chapters(decks, book) if len(ordered) < len(decks) else {}
    for group in series[1:]:
        place = 0
        for deck in group:
            earlier = (at + 1 for at, other in enumerate(ordered) if chapters[other.file] <= chapters[deck.file])
            place = max([place, *earlier])
            ordered.insert(place, deck)
            place += 1
    return ordered


def _series(decks: Sequence[Document]) -> list[list[Document]]:
    """Decks whose names agree up to the number that tells them apart. A course code or a year does not."""
    keys = [_file_order(deck) for deck in decks]
    shared = next((at for at, parts in enumerate(zip(*keys, strict=False)) if len(set(parts)) > 1), 0)
    series: defaultdict[str, list[Document]] = defaultdict(list)
    for deck, key in zip(decks, keys, strict=True):
        series[key[shared][0].strip(" _-")].append(deck)
    return list(series.values())


def _deck_number(deck: Document) -> int | None:
    cover = [line.text for line in deck.lines if line.page == 1 and not line.private]
    numbers = [chapter_number(stem(deck)), chapter_number(deck.title), *map(numbering.named_chapter, cover)]
    return next((number for number in numbers if number is not None), None)
