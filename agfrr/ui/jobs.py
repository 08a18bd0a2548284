"""Running work that may take long: progress, cancelling, and a fair share of the machine."""

from __future__ import annotations

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol

import joblib
import psutil
import streamlit as st

from agfrr.ui import session
from agfrr.ui.scheduler import Lane, Scheduler

QUIET_SECONDS = 0.4  # A job that ends sooner shows no progress bar.
REDRAW_SECONDS = 0.1


def machine_memory(groups: Path = Path("/sys/fs/cgroup")) -> int:
    """A container may be allowed less than the machine has, through cgroup v2 or v1."""
    limits = [psutil.virtual_memory().total]
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            limits.append(int((groups / name).read_text()))
    return min(limits)


MEMORY = machine_memory()
# One core is left for everyone's sliders.
SCHEDULER = Scheduler(slots=max(1, joblib.cpu_count() - 1), memory=int(0.6 * MEMORY))
LANE = Lane()


class Report(Protocol):
    def __call__(self, fraction: float | None = None, text: str | None = None) -> None: ...


class _ProgressBar:
    def __init__(self, label: str, on_cancel: Callable[[], None] | None, quiet: float) -> None:
        self.slot = st.empty()
        self.fraction, self.text, self.on_cancel = 0.0, label, on_cancel
        self._bar: Any = None
        self._due = time.monotonic() + quiet

    def draw(self, text: str) -> None:
        session.stop_if_stale()
        if time.monotonic() < self._due:
            return
        if self._bar is None:
            row = self.slot.container(horizontal=True, vertical_alignment="center")
            self._bar = row.progress(self.fraction, text)
            row.button("Cancel", key=f"cancel-{uuid.uuid4()}", on_click=self.on_cancel)
        self._bar.progress(self.fraction, text)
        self._due = time.monotonic() + REDRAW_SECONDS


@contextmanager
def job(
    label: str,
    *,
    memory: int = 0,
    on_cancel: Callable[[], None] | None = None,
    slow: bool = False,
) -> Iterator[Report]:
    """Run the block as a job, which calls `report(fraction, text)` as often as it can.

    A report is where the job is cancelled (by the button, any control or a closed tab) and where
    it gives way to other visitors. Raises `TooLargeError` if `memory` bytes cannot be had.
    A job known to be `slow` shows its progress bar from the start.
    """
    bar = _ProgressBar(label, on_cancel, quiet=0 if slow else QUIET_SECONDS)

    def waiting() -> None:
        bar.draw(f"{bar.text} · taking turns with other visitors")

    def report(fraction: float | None = None, text: str | None = None) -> None:
        bar.fraction = bar.fraction if fraction is None else min(max(float(fraction), 0.0), 1.0)
        bar.text = text or bar.text
        bar.draw(bar.text)
        take_turns()

    try:
        with SCHEDULER.admit(memory, waiting) as take_turns:
            report()
            yield report
    except Exception:  # Not a cancelled run, which must draw nothing more.
        bar.slot.empty()
        raise
    bar.slot.empty()
