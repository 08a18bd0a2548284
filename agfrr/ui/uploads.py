"""What every page that takes a data file does with it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager

from agfrr.ui.jobs import Report, job

_MEMORY_PER_BYTE = 12  # Of a text file: its cells as text and as numbers, and the data set.


def reading_job(
    size: int, on_cancel: Callable[[], None] | None = None
) -> AbstractContextManager[Report]:
    """The job of reading a file of `size` bytes."""
    memory = _MEMORY_PER_BYTE * size
    return job("Reading the file", memory=memory, on_cancel=on_cancel, slow=size > 2**22)
