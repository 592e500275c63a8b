"""PowerPoint 97-2003 decks, which LibreOffice turns into PPTX."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from extractors.readers.slides.pptx import read_pptx
from kg_core.errors import InputError
from kg_core.outline import Document

TIME_LIMIT_SECONDS = 180
_SAVE_AS_PPTX = "open it in PowerPoint or WPS and save it as PPTX."
_USUAL_FOLDERS = (
    "/Applications/LibreOffice.app/Contents/MacOS",
    r"C:\Program Files\LibreOffice\program",
    r"C:\Program Files (x86)\LibreOffice\program",
)


def read_ppt(path: Path, file: str) -> Document:
    office = _find_libreoffice()
    if office is None:
        problem = "is an old PowerPoint deck, and reading one needs LibreOffice. Install it from libreoffice.org, or "
        raise InputError(file, problem + _SAVE_AS_PPTX)
    with tempfile.TemporaryDirectory(prefix="kg-builder-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        # A copy, so that no lock file appears beside the teacher's and no name is taken for an option.
        copy = Path(shutil.copyfile(path, folder / "deck.ppt"))
        # With a profile of its own, the job is not handed to a LibreOffice that is already open.
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        options = ["--headless", "--norestore", "--infilter=MS PowerPoint 97", "--convert-to", "pptx"]
        _run([office, profile, *options, "--outdir", scratch, str(copy)], file)
        if not copy.with_suffix(".pptx").is_file():
            raise InputError(file, f"is damaged, or LibreOffice's Impress is missing. If you can, {_SAVE_AS_PPTX}")
        return read_pptx(copy.with_suffix(".pptx"), file)


def _find_libreoffice() -> str | None:
    installed = shutil.which("soffice", path=os.pathsep.join(_USUAL_FOLDERS))
    return shutil.which("soffice") or shutil.which("libreoffice") or installed


def _run(command: list[str], file: str) -> None:
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    try:
        process.wait(TIME_LIMIT_SECONDS)
    except subprocess.TimeoutExpired:
        problem = f"was not converted by LibreOffice within {TIME_LIMIT_SECONDS} seconds. Instead, {_SAVE_AS_PPTX}"
        raise InputError(file, problem) from None
    finally:
        if process.poll() is None:
            _end_with_children(process.pid)
            process.wait()


def _end_with_children(pid: int) -> None:
    """`soffice` only launches the program that does the work."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)
