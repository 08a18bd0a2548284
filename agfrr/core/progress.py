"""Telling how far a long task has come."""

from collections.abc import Callable

Progress = Callable[[float], object]
"""Called now and then with the share done. It cancels the task by raising."""


def unwatched(share: float) -> None:
    """The `Progress` of a task that nobody watches."""


def part(on_progress: Progress, number: int, count: int) -> Progress:
    """The progress of one of `count` equal parts of a task, counted from 0."""
    return lambda share: on_progress((number + share) / count)
