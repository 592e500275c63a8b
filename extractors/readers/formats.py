"""Whether a file is what its name says it is."""

import re
from pathlib import Path

from extractors.readers import DECK_SUFFIXES, SUFFIXES
from extractors.readers.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES, Archive, check_size, locked
from kg_core.errors import InputError

_SAME_FORMAT = {".docm": "docx", ".markdown": "md", ".pps": "ppt", ".pot": "ppt"}
_NAMES = {
    "pptx": "a PowerPoint deck (.pptx)",
    "ppt": "an old PowerPoint deck (.ppt)",
    "docx": "a Word document (.docx)",
    "doc": "an old Word document (.doc)",
    "epub": "an EPUB book (.epub)",
    "pdf": "a PDF file (.pdf)",
    "rtf": "an RTF file (.rtf)",
}
_SAVE_AS = {
    "PPTX": (".key", ".odp", ".dps"),
    "DOCX": (".doc", ".odt", ".wps", ".pages", ".html", ".htm"),
    "PDF": (".caj", ".djvu", ".tex", ".xps"),
    "EPUB": (".mobi", ".azw3"),
    "Markdown": (".ipynb", ".rst"),
}


def why_unsupported(path: Path) -> str | None:
    suffix = path.suffix.lower()
    if suffix in SUFFIXES:
        return None
    for target, suffixes in _SAVE_AS.items():
        if suffix in suffixes:
            return f"{suffix} files are not read. Save it as {target}."
    if suffix in (".zip", ".rar", ".7z", ".gz"):
        return "archives are not read. Unpack it first."
    return "not a PowerPoint, PDF, DOCX, EPUB, Markdown, RTF or TXT file."


def checked_format(path: Path, file: str) -> str:
    """The usual extension of the file's format, without the dot."""
    if not path.is_file():
        raise InputError(file, f"{'is not a file' if path.exists() else 'does not exist'}. Check the path.")
    if reason := why_unsupported(path):
        raise InputError(file, reason)
    suffix, size = path.suffix.lower(), path.stat().st_size
    named = _SAME_FORMAT.get(suffix) or ("pptx" if suffix in DECK_SUFFIXES - {".ppt"} else suffix[1:])
    is_text = named in ("md", "txt")
    check_size(size, MAX_TEXT_BYTES if is_text else MAX_FILE_BYTES, file)
    if not size and not is_text:
        raise InputError(file, "is empty (0 bytes). Copy or download it again.")
    found = _format_of_content(path, file, is_text)
    if found == named or (is_text and found is None):
        return named
    if found is None:
        raise InputError(file, f"is not {_NAMES[named]}, whatever its name says. Copy or download it again.")
    remedy = "Open it and save it as DOCX." if found == "doc" else f"Rename it to end in .{found}."
    raise InputError(file, f"is really {_NAMES[found]}. {remedy}")


def _format_of_content(path: Path, file: str, is_text: bool) -> str | None:
    with path.open("rb") as stream:
        head = stream.read(1024)
    if head.startswith(b"PK\x03\x04"):
        with Archive(path, file) as archive:
            if "META-INF/container.xml" in archive:
                return "epub"
            types = archive.read("[Content_Types].xml") if "[Content_Types].xml" in archive else b""
        main = re.search(rb"(presentationml|powerpoint|wordprocessingml|ms-word)[\w.]*\.main\+xml", types)
        return None if main is None else "docx" if b"word" in main[1] else "pptx"
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        import olefile

        with olefile.OleFileIO(str(path)) as streams:
            if streams.exists("EncryptedPackage") or streams.exists("EncryptedSummary"):
                raise locked(file)
            return "ppt" if streams.exists("PowerPoint Document") else "doc" if streams.exists("WordDocument") else None
    if head.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        return "rtf"
    return "pdf" if head.startswith(b"%PDF-") or (b"%PDF-" in head and not is_text) else None
