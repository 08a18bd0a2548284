"""Sharing one machine's cores and memory between visitors' jobs."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from agfrr.core.errors import DataError

GIGABYTE = 2**30
POLL_SECONDS = 0.1
_SOLVE_FOR_LESS = "Use the fast solver, a lower rank, fewer components or fewer samples."


class TooLargeError(DataError):
    """A job that would not fit in memory."""


class Lane:
    """Lets runs start one after another, each when the last has ended or has had its `lead`.

    Threads that run at once fight for Python's lock, and all end later than if they had queued.
    """

    def __init__(self, lead: float = 0.25) -> None:
        self._lead, self._door = lead, threading.Lock()
        self._last = threading.Event(), 0.0  # Whether it has ended, and when its lead does.

    @contextmanager
    def follow(self) -> Iterator[None]:
        ended = threading.Event()
        with self._door:
            before, deadline = self._last
            before.wait(max(deadline - time.monotonic(), 0))
            self._last = ended, time.monotonic() + self._lead
        try:
            yield
        finally:
            ended.set()


class Scheduler:
    """Every job starts at once. One that outlasts a `turn` then takes turns on `slots` cores.

    So a slider never queues behind a sweep, and long jobs share the rest fairly.
    """

    def __init__(self, slots: int, memory: int, turn: float = 1.0) -> None:
        self.slots, self.memory, self.turn = slots, memory, turn
        self._queue: list[int] = []  # The first `slots` of these may run.
        self._reserved = 0
        self._changed = threading.Condition()

    @contextmanager
    def admit(self, memory: int, waiting: Callable[[], None]) -> Iterator[Callable[[], None]]:
        """Reserve `memory` bytes, and give the job a function to call between its steps.

        `waiting` is called often while the job is held up, and may raise to abandon it.
        """
        self.check(memory)
        # A job within a job takes its place in the queue, or it would wait for itself.
        job, turn_began = threading.get_ident(), time.monotonic()

        def take_turns() -> None:
            nonlocal turn_began
            if time.monotonic() - turn_began >= self.turn:
                with self._changed:
                    self._leave(job)
                    self._queue.append(job)
                self._wait_until(lambda: job in self._queue[: self.slots], waiting)
                turn_began = time.monotonic()

        self._wait_until(lambda: self._reserve(memory), waiting)
        try:
            yield take_turns
        finally:
            with self._changed:
                self._reserved -= memory
                self._leave(job)

    def check(self, memory: int, remedy: str = _SOLVE_FOR_LESS) -> None:
        if memory > self.memory:
            raise TooLargeError(
                f"This would need about {memory / GIGABYTE:,.1f} GB of memory, and this computer "
                f"can spare {self.memory / GIGABYTE:,.1f} GB. {remedy}"
            )

    def _reserve(self, memory: int) -> bool:
        fits = self._reserved + memory <= self.memory
        if fits:
            self._reserved += memory
        return fits

    def _leave(self, job: int) -> None:
        if job in self._queue:
            self._queue.remove(job)
        self._changed.notify_all()

    def _wait_until(self, ready: Callable[[], bool], waiting: Callable[[], None]) -> None:
        while True:
            with self._changed:
                if self._changed.wait_for(ready, POLL_SECONDS):
                    return
            waiting()
