"""Finds the program, runs it, and passes on what it says."""

import os
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterable, Sequence

BAD_INPUT_STATUS = 2


class Error(Exception):
    """The base of all that this package raises."""


class InputError(Error, ValueError):
    """A study, its data or its model is wrong."""


class RunError(Error, RuntimeError):
    """The input was accepted, and the run then failed."""


class ProgramNotFoundError(Error, FileNotFoundError):
    """The package is installed, but the program is not."""


def find_program() -> str:
    name = os.environ.get("HDSIM") or "hdsim"
    if found := shutil.which(name):
        return found
    raise ProgramNotFoundError(
        f"cannot find the program {name}, which this package runs. Build it with `scripts/build "
        "hdsim` or install its .deb; then put it on PATH, or its path in the variable HDSIM"
    )


def is_watched() -> bool:
    return sys.stderr.isatty() or "ipykernel" in sys.modules


def follow(lines: Iterable[str]) -> list[str]:
    """Draws the lines of progress over one another, and returns the others."""
    notes = []
    width = 0
    for line in lines:
        if line.startswith("progress: "):
            bar = line.removeprefix("progress: ").rstrip()
            width = max(width, len(bar))
            print(f"\r{bar:{width}}", end="", file=sys.stderr, flush=True)
        else:
            notes.append(line.rstrip("\n"))
    if width:
        print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)
    return notes


def execute(arguments: Sequence[str], study_text: str) -> str:
    """Returns the program's output. Its warnings become Python's, and its errors exceptions."""
    # With one pipe alone, neither side can wait on the other.
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as study,
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as output,
    ):
        study.write(study_text)
        study.seek(0)
        with subprocess.Popen(
            [find_program(), *arguments],
            stdin=study,
            stdout=output,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                notes = follow(process.stderr or [])
            except BaseException:
                process.terminate()
                raise
        output.seek(0)
        printed = output.read()

    causes = []
    for note in notes:
        if note.startswith("warning: "):
            warnings.warn(note.removeprefix("warning: "), stacklevel=3)
        else:
            causes.append(note.removeprefix("hdsim: "))
    if process.returncode != 0:
        kind = InputError if process.returncode == BAD_INPUT_STATUS else RunError
        raise kind("\n".join(causes) or f"hdsim ended with status {process.returncode}")
    return printed
