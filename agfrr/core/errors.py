"""What goes wrong, and what to do about it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Remedy:
    """An option that mends a problem. Each interface words it in its own way."""

    option: str
    """A setting's name, or an argument of `read_dataset`."""
    value: Any = None
    """What to set it to; None where only the user can tell."""


class RemediableError(ValueError):
    """The message names the cause and the remedy in plain words; `remedy` has it as data."""

    def __init__(self, message: str = "", remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy


class DataError(RemediableError):
    """Data that cannot be used."""


class SettingError(RemediableError):
    """A setting that cannot be used."""


class Note(str):
    """A sentence for the user, which may carry a remedy as an error does."""

    remedy: Remedy | None

    def __new__(cls, text: str, remedy: Remedy | None = None) -> Self:
        note = super().__new__(cls, text)
        note.remedy = remedy
        return note
