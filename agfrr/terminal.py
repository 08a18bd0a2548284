"""Messages and progress on standard error."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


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
