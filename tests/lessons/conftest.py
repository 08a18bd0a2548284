from functools import cache

import pytest

from agfrr import pipeline
from agfrr.data.gallery import build
from agfrr.lessons.course import LESSONS
from agfrr.lessons.lesson import Fit


@cache
def prepared(recipe, scale):
    data = build(recipe)
    return data, pipeline.prepare(data.X, scale)


@cache
def solve(recipe, settings):
    data, ready = prepared(recipe, settings.scale)
    return Fit(recipe, data, pipeline.run(ready, settings))


@pytest.fixture(scope="session")
def scene():
    """A lesson's scene, with the named controls moved from their start."""

    @cache
    def draw(slug, **moved):
        return LESSONS[slug].draw(solve, **{**LESSONS[slug].start, **moved})

    return draw


@pytest.fixture(scope="session")
def trial(scene):
    """The facts before and after trying a lesson's question."""
    return lambda slug: (scene(slug).facts, scene(slug, **LESSONS[slug].question.trial).facts)
