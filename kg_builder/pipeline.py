"""Files to a course file."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from kg_builder.corrections_file import corrections_path, parse_corrections, read_corrections, write_corrections
from kg_builder.course import Course, StrPath, warn_of_problems
from kg_builder.course_file import CourseFile, Header, check_replaceable
from kg_builder.places import course_lock, remember_sources
from kg_core.cache import digest
from kg_core.errors import InputError, KgBuilderError, UnreadableFilesError
from kg_core.graph import Term
from kg_core.outline import Document
from kg_core.progress import Progress, log, silent
from kg_core.text import name_key

if TYPE_CHECKING:
    from extractors.inputs import Inputs
    from kg_builder.reading import Tagged

Paths = StrPath | Iterable[StrPath]
_LEADING_TERMS = 50


def build(
    *paths: StrPath,
    slides: Paths = (),
    textbook: Paths = (),
    output: StrPath = "course.kg",
    terms: StrPath | None = None,
    order: StrPath | None = None,
    title: str | None = None,
    tagger: StrPath | None = None,
    encoder: str | None = None,
    include_private: bool = False,
    skip_bad_files: bool = False,
    use_cache: bool = True,
    progress: Progress = silent,
) -> Course:
    """Builds a course from files or folders, and writes it to `output`. A failed build leaves the old file whole.

    For bare `paths` it works out which files are slides. The options are those of `kg-builder build`.
    """
    from extractors.concepts.ranking import find_terms
    from extractors.inputs import find_inputs
    from extractors.prior.prior import with_priors
    from extractors.tagger.settings import COURSE_LENIENCY, SHIPPED
    from extractors.tagger.tagger import Tagger
    from extractors.term_list import read_term_list
    from kg_builder.reading import read_and_tag, tag_document

    output = Path(output)
    check_replaceable(output)
    given = [] if terms is None else read_term_list(Path(terms))
    own_files = [Path(path) for path in (output, corrections_path(output), terms, order) if path is not None]
    sources = [_as_paths(group) for group in (paths, slides, textbook)]
    if not any(sources):
        raise KgBuilderError("There is nothing to build from. Name a folder, or give slides or a textbook.")
    inputs = find_inputs(sources[0], sources[1], sources[2], ignore=own_files)
    model = Tagger(SHIPPED if tagger is None else Path(tagger), COURSE_LENIENCY)
    tagged, errors = read_and_tag(inputs.files, model, private=include_private, use_cache=use_cache, progress=progress)
    tagged = _in_teaching_order(inputs, tagged, errors, order, skip_bad_files)
    documents = [file.document for file in tagged]
    progress("Building the graph", 0, 2)
    draft = find_terms(documents, [file.spans for file in tagged], given)
    if encoder:
        from extractors.tagger.self_training import tagger_for_course

        model = tagger_for_course(documents, draft, encoder, progress)
        draft = find_terms(documents, [tag_document(document, model).spans for document in documents], given)
    _warn_of_absent(given, draft, terms)
    progress("Building the graph", 1, 2)
    course = _write(output, title, inputs.root, documents, with_priors(draft))
    progress("Building the graph", 2, 2)
    return course


def _as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]


def _in_teaching_order(
    inputs: "Inputs", tagged: "list[Tagged]", errors: list[InputError], order: StrPath | None, skip_bad_files: bool
) -> "list[Tagged]":
    """The files to build from, once everything that was left out has been reported."""
    from extractors.inputs import drop_copies
    from extractors.order import teaching_order

    errors = [*inputs.errors, *errors]
    if errors and not (skip_bad_files and tagged):
        raise UnreadableFilesError(errors, others_read=len(tagged))
    documents, copies = drop_copies([file.document for file in tagged])
    warnings = [warning for document in documents for warning in document.warnings]
    if not any(line.teaches for document in documents for line in document.lines):
        named = documents[0].file if len(documents) == 1 else inputs.root
        causes = " ".join(warnings) or f"{named}: holds no teaching text."
        raise KgBuilderError(f"{causes} Nothing was built; give slides or a textbook with text that can be read.")
    for error in errors:
        log.warning("Skipped %s", error)
    for skipped in (*inputs.skipped, *copies):
        log.info("Skipped %s: %s", skipped.file, skipped.reason)
    for warning in warnings:
        log.warning("%s", warning)
    by_file = {file.document.file: file for file in tagged}
    return [by_file[document.file] for document in teaching_order(documents, None if order is None else Path(order))]


def _warn_of_absent(given: Sequence[Sequence[str]], draft: Sequence[Term], terms: StrPath | None) -> None:
    found = {name_key(name) for term in draft for name in term.names}
    if absent := [names[0] for names in given if name_key(names[0]) not in found]:
        log.warning(
            "%s: the material never names %s. (Put ` | ` between spellings.)",
            terms,
            ", ".join(absent),
        )


def _write(output: Path, title: str | None, root: Path, documents: list[Document], draft: list[Term]) -> Course:
    from kg_builder.assembly import assemble
    from qa.index import write_index

    file = CourseFile(output)
    file.write(documents=documents, terms=draft)
    with file.database() as database, database:
        write_index(database, documents)
    with course_lock(output):
        previous = _previous_build(output, draft)
        course_id = (
            previous.id if previous else digest([(document.file, document.lines[:50]) for document in documents])
        )
        header = Header(course_id, title or (previous.title if previous else _title(root, documents)))
        corrections = read_corrections(output, previous.corrections if previous else ())
        if not previous and output.exists() and parse_corrections(corrections)[0]:
            log.warning(
                "%s held another course. Its corrections in %s now apply to this one.", output, corrections_path(output)
            )
        assemble(file, header, documents, draft, corrections)
        if previous and previous.corrections and not corrections_path(output).exists():
            write_corrections(output, corrections)
        file.save()
    remember_sources(course_id, root)
    course = Course(file)
    warn_of_problems(course)
    return course


def _previous_build(output: Path, draft: Sequence[Term]) -> Header | None:
    """The header of the file that `output` replaces, if that was a build of this same course."""
    try:
        old = CourseFile.open(output)
        header, old_terms = old.header(), old.read("terms", Term)
    except InputError:
        return None
    if old_terms == tuple(draft):
        return header
    for fewer, more in ((old_terms, draft), (draft, old_terms)):
        leading, names = fewer[:_LEADING_TERMS], {name_key(name) for term in more for name in term.names}
        if leading and 2 * sum(name_key(term.names[0]) in names for term in leading) >= len(leading):
            return header
    return None


def _title(root: Path, documents: Sequence[Document]) -> str:
    from extractors.inputs import readable_name

    folder = readable_name(root.resolve().name) if len(documents) > 1 and root.resolve() != Path.home() else ""
    return folder or documents[0].title or Path(documents[0].file).stem
