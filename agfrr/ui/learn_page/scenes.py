"""Lessons' figures, computed once for a whole class."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from agfrr.data.gallery import Recipe
from agfrr.lessons.lesson import Facts, Fit, Lesson, Panel, Values
from agfrr.settings import Settings
from agfrr.ui import charts, results, state

# Filed under built-in data, a scene is shared even while its visitor has an upload open.
_SHARED = Recipe("subspaces")
_FONT = {"size": 14}  # Larger than elsewhere, for projectors.


class Chart(NamedTuple):
    title: str
    figure: charts.Packed
    alt: str
    wide: bool
    picks: str | None


@dataclass(frozen=True, eq=False)
class PackedScene:
    """A `Scene` without its arrays, ready to be sent."""

    recipe: Recipe
    settings: Settings
    facts: Facts
    finding: str
    charts: tuple[Chart, ...]
    film: Mapping[str, Any] | None


def packed_scene(lesson: Lesson, values: Values) -> PackedScene:
    def pack() -> PackedScene:
        scene = lesson.draw(_solve, **values)
        fit, panels = scene.fit, tuple(map(_chart, scene.panels))
        return PackedScene(
            fit.recipe, fit.result.settings, scene.facts, scene.finding, panels, scene.film
        )

    return state.cached(("lesson", lesson.slug, *values.items()), pack, _SHARED)


def _solve(recipe: Recipe, settings: Settings) -> Fit:
    return Fit(recipe, state.dataset_of(recipe), results.result_of(recipe, settings))


def _chart(panel: Panel) -> Chart:
    panel.figure.layout["font"] = _FONT
    return Chart(panel.title, charts.pack(panel.figure), panel.alt, panel.wide, panel.picks)
