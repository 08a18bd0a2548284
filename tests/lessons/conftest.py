from functools import cache
from itertools import product

import pytest

from agfrr import pipeline
from agfrr.data.gallery import build
from agfrr.lessons.course import LESSONS
from agfrr.lessons.lesson import Fit
from agfrr.ui.controls import stops


@cache
def prepared(recipe):
    data = build(recipe)
    return data, pipeline.prepare(data.X, connectivity=data.connectivity)


@cache
def solve(recipe, settings):
    data, ready = prepared(recipe)
    return Fit(recipe, data, pipeline.run(ready, settings))


@pytest.fixture(scope="session")
def scene():
    """A lesson's scene, with the named controls moved from their start."""

    @cache
    def draw(slug, **values):
        return LESSONS[slug].draw(solve, **values)

    return lambda slug, **moved: draw(slug, **{**LESSONS[slug].start, **moved})


@pytest.fixture(scope="session")
def everywhere(scene):
    """A lesson's scene at each position of its controls, with those positions by name."""

    def scenes(slug):
        lesson = LESSONS[slug]
        for places in product(*(list(c.choices) or stops(c) for c in lesson.controls)):
            values = dict(zip(lesson.start, places, strict=True))
            yield values, scene(slug, **values)

    return scenes


@pytest.fixture(scope="session")
def trial(scene):
    """The facts before and after trying a lesson's question."""
    return lambda slug: (scene(slug).facts, scene(slug, **LESSONS[slug].question.trial).facts)
