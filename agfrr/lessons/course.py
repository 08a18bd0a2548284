"""The lessons in order."""

from __future__ import annotations

from typing import Final

from agfrr.lessons import clusters, errors, graph, mixing, places, rank, solver, subspaces
from agfrr.lessons.lesson import Lesson
from agfrr.lessons.pitfalls import count, rings, smoothing, tuning, whitening

_STEPS = (subspaces, mixing, rank, errors, graph, solver, clusters)
CHAPTERS: Final[dict[str, tuple[Lesson, ...]]] = {
    **{step.LESSON.name: (step.LESSON,) for step in _STEPS},
    "Pitfalls": (
        smoothing.TOO_MUCH_BETA,
        smoothing.NOISE,
        count.LESSON,
        rings.LESSON,
        tuning.LESSON,
        whitening.LESSON,
    ),
    places.LESSON.name: (places.LESSON,),
}
"""Name → its lesson, or the parts of it."""
LESSONS: Final = {lesson.slug: lesson for parts in CHAPTERS.values() for lesson in parts}


def chapter_of(lesson: Lesson) -> str:
    return next(name for name, parts in CHAPTERS.items() if lesson in parts)


def number_of(lesson: Lesson) -> str:
    """Such as "3", or "8b" for a part."""
    name = chapter_of(lesson)
    parts = CHAPTERS[name]
    letter = chr(ord("a") + parts.index(lesson)) if len(parts) > 1 else ""
    return f"{list(CHAPTERS).index(name) + 1}{letter}"
