"""Files to outlines. `read_document` picks the reader, and turns whatever goes wrong into an `InputError`."""

from dataclasses import replace
from pathlib import Path

from kg_core.cache import file_digest
from kg_core.errors import InputError, KgBuilderError
from kg_core.outline import Document, Role

DECK_SUFFIXES = frozenset({".pptx", ".pptm", ".ppsx", ".ppsm", ".potx", ".potm", ".ppt", ".pps", ".pot"})
BOOK_SUFFIXES = frozenset({".docx", ".docm", ".epub", ".md", ".markdown", ".txt"})
SUFFIXES = DECK_SUFFIXES | BOOK_SUFFIXES | {".pdf", ".rtf"}


def read_document(path: Path, file: str, role: Role | None = None) -> Document:
    """Read one file, to be cited as `file`. With no `role`, its content says whether it is a deck or a book."""
    from extractors.readers.formats import checked_format

    try:
        kind, digest = checked_format(path, file), file_digest(path)
        document = replace(_read(kind, path, file, role), digest=digest)
    except (KgBuilderError, ImportError):
        raise
    except PermissionError as error:
        raise InputError(file, "cannot be opened. Close it in other programs and check its permissions.") from error
    except Exception as error:  # the parsers beneath us raise all kinds on damaged input
        problem = f"is damaged or cut short ({type(error).__name__}). Copy it again, or open it and save it afresh."
        raise InputError(file, problem) from error
    if not document.lines and not document.warnings:
        document = replace(document, warnings=(f"{file}: holds no text.",))
    if role == "slides" and document.role == "textbook":
        from extractors.readers.books.structure import as_slides

        return as_slides(document)
    return replace(document, role=role) if role else document


def _read(kind: str, path: Path, file: str, role: Role | None) -> Document:
    match kind:
        case "pptx":
            from extractors.readers.slides.pptx import read_pptx as read
        case "ppt":
            from extractors.readers.slides.ppt import read_ppt as read
        case "docx":
            from extractors.readers.books.docx import read_docx as read
        case "epub":
            from extractors.readers.books.epub import read_epub as read
        case "md":
            from extractors.readers.books.markdown import read_markdown as read
        case "txt":
            from extractors.readers.books.txt import read_txt as read
        case "rtf":
            return _read_rtf(path, file, role)
        case _:
            return _read_pdf(path, file, role)
    return read(path, file)


def _read_rtf(path: Path, file: str, role: Role | None) -> Document:
    from extractors.readers.books.rtf import read_rtf_book
    from extractors.readers.rtf_text import read_paragraphs

    paragraphs = read_paragraphs(path, file)
    if role != "textbook":
        from extractors.readers.slides.outline_rtf import is_outline, read_outline

        if role == "slides" or is_outline(paragraphs):
            return read_outline(paragraphs, file)
    return read_rtf_book(paragraphs, file)


def _read_pdf(path: Path, file: str, role: Role | None) -> Document:
    import pypdfium2 as pdfium

    from extractors.readers.limits import check_pages, locked

    try:
        pdf = pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise locked(file) from error
        raise
    try:
        check_pages(len(pdf), file)
        if role != "textbook":
            from extractors.readers.slides.pdf import looks_like_slides, read_pdf_slides

            if role == "slides" or looks_like_slides(pdf):
                return read_pdf_slides(pdf, file)
        from extractors.readers.books.pdf import read_pdf_book

        return read_pdf_book(pdf, file)
    finally:
        pdf.close()
