"""Messages and progress on standard error."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# The words in which messages name a remedy, and the options that follow it.
REMEDIES = {
    "to samples in columns": "--transpose",
    "in rows or in columns": "--transpose or --no-transpose",
    "Choose the decimal mark": "--decimal . or --decimal ,",
    "the role of a feature": "--feature COLUMN",
    "another role": "--ignore COLUMN",
    "Read the sheet": "--sheet NAME",
    "from the variable": "--variable NAME",
    "Guessed that the file's alphabet": "--encoding NAME",
    "Choose the fast solver": "--set solver=fast",
}


def with_remedy(message: str) -> str:
    options = [option for words, option in REMEDIES.items() if words in message]
    return f"{message} (Option: {options[0]})" if options else message


def _one_line(text: str) -> str:
    # A message may quote a file, whose line breaks and escape codes must not reach the terminal.
    return "".join(letter if letter.isprintable() else " " for letter in text)


def say(text: str) -> None:
    print(_one_line(text), file=sys.stderr)


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """A line that each call overwrites, and that is wiped at the end. Only a terminal gets it."""
    shown = ""

    def show(text: str) -> None:
        nonlocal shown
        if sys.stderr.isatty():
            text = _one_line(text)[: shutil.get_terminal_size().columns - 1]
            print(f"\r{text:{len(shown)}}", end="\r", file=sys.stderr, flush=True)
            shown = text

    try:
        yield show
    finally:
        show("")
