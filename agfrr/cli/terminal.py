"""Messages and progress on standard error."""

from __future__ import annotations

import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from agfrr.core.errors import Remedy

# The remedies that are not settings, as options of the command.
_OPTIONS = {
    Remedy("transpose", True): "--transpose",
    Remedy("transpose"): "--transpose or --no-transpose",
    Remedy("cube", True): "--cube",
    Remedy("cube", False): "--no-cube",
    Remedy("ordered", True): "--ordered",
    Remedy("decimal"): "--decimal . or --decimal ,",
    Remedy("roles", "feature"): "--feature COLUMN",
    Remedy("roles", "ignored"): "--ignore COLUMN",
    Remedy("header"): "--header",
    Remedy("sheet"): "--sheet NAME",
    Remedy("encoding"): "--encoding NAME",
}


def with_remedy(message: Exception | str) -> str:
    """An error or a note, followed by the option that mends it if it carries one."""
    remedy = getattr(message, "remedy", None)
    if remedy is None:
        return str(message)
    return f"{message} (Option: {_option(remedy)})"


def _option(remedy: Remedy) -> str:
    if remedy.option == "labels":
        return f"--labels {shlex.quote(remedy.value)}"
    if remedy.option == "missing":
        name, code = remedy.value[0]
        return "--missing " + shlex.quote(f"{name}={code}" if len(remedy.value) == 1 else str(code))
    return _OPTIONS.get(remedy, f"--set {remedy.option}={remedy.value}")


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
