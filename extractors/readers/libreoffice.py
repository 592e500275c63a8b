"""Decks turned into other formats by LibreOffice, where it is installed."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kg_core.errors import InputError

TIME_LIMIT_SECONDS = 180
SAVE_AS_PPTX = "open it in PowerPoint or WPS and save it as PPTX."
_USUAL_FOLDERS = (
    "/Applications/LibreOffice.app/Contents/MacOS",
    r"C:\Program Files\LibreOffice\program",
    r"C:\Program Files (x86)\LibreOffice\program",
)


def find_libreoffice() -> str | None:
    installed = shutil.which("soffice", path=os.pathsep.join(_USUAL_FOLDERS))
    return shutil.which("soffice") or shutil.which("libreoffice") or installed


@contextmanager
def converted(deck: Path, file: str, kind: str, *options: str) -> Iterator[Path]:
    """Yields a temporary copy of the deck in the format whose extension is `kind`. Errors name it as `file`."""
    with tempfile.TemporaryDirectory(prefix="kg-builder-", ignore_cleanup_errors=True) as scratch:
        # A copy, so that no lock file appears beside the teacher's and no name is taken for an option.
        copy = Path(shutil.copyfile(deck, Path(scratch, "deck" + deck.suffix.lower())))
        # With a profile of its own, the job is not handed to a LibreOffice that is already open.
        profile = f"-env:UserInstallation={Path(scratch, 'profile').as_uri()}"
        job = [*options, "--convert-to", kind, "--outdir", scratch, str(copy)]
        _run([find_libreoffice() or "soffice", profile, "--headless", "--norestore", *job], file)
        result = copy.with_suffix(f".{kind}")
        if not result.is_file():
            raise InputError(file, f"is damaged, or LibreOffice's Impress is missing. If you can, {SAVE_AS_PPTX}")
        yield result


def _run(command: list[str], file: str) -> None:
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    try:
        process.wait(TIME_LIMIT_SECONDS)
    except subprocess.TimeoutExpired:
        problem = f"was not converted by LibreOffice within {TIME_LIMIT_SECONDS} seconds. Instead, {SAVE_AS_PPTX}"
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
        with suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)
