"""What a lesson is made of."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from agfrr.cluster.scores import clustering_accuracy
from agfrr.core.dataset import Dataset
from agfrr.data.gallery import Recipe
from agfrr.pipeline.result import Result
from agfrr.plots.figure import Figure
from agfrr.settings import PARAMETERS, Parameter, Settings

Values = Mapping[str, Any]
"""The position of each of a lesson's controls."""
Facts = Mapping[str, Any]
"""Every number that a lesson's words quote, by name."""

# Nothing is left to "auto", so that a better default cannot make a lesson untrue.
fixed_settings = partial(
    Settings, n_neighbors=6, affinity="neighbors", scale="unit", n_components=None, whitening=1.0,
    refine="off", screening="off", context=0.0,
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Fit:
    recipe: Recipe
    data: Dataset
    result: Result

    @property
    def classes(self) -> Any:
        return self.data.y

    @property
    def accuracy(self) -> float:
        return clustering_accuracy(self.classes, self.result.labels)


Solve = Callable[[Recipe, Settings], Fit]
"""Runs the pipeline. The page passes one that shares its results with Explore."""


@dataclass(frozen=True, eq=False)
class Panel:
    title: str
    figure: Figure
    alt: str
    wide: bool = False
    """Whether it takes a row of its own."""
    picks: str | None = None
    """The control that a click on a point moves."""


@dataclass(frozen=True, eq=False)
class Scene:
    """A lesson's figure at one position of its controls."""

    fit: Fit
    """What Explore opens."""
    facts: Facts
    finding: str
    panels: tuple[Panel, ...] = ()
    film: Mapping[str, Any] | None = None
    """Frames for the browser to play, in place of panels."""


@dataclass(frozen=True, eq=False)
class Question:
    prompt: str
    options: tuple[str, ...]
    right: int
    trial: Values
    """The controls that trying it moves from their start."""
    why: str
    """A template over the facts `before` and `after` the trial."""


@dataclass(frozen=True, eq=False)
class Lesson:
    slug: str
    """It goes into stored links: never rename one."""
    name: str
    title: str
    idea: str
    """Markdown."""
    controls: tuple[Parameter, ...]
    draw: Callable[..., Scene]
    """Takes a `Solve`, then each control's value by name."""
    question: Question
    takeaway: str

    @property
    def start(self) -> Values:
        return {control.name: control.default for control in self.controls}

    @property
    def tried(self) -> Values:
        return {**self.start, **self.question.trial}

    @property
    def trial_settings(self) -> str:
        """Where the controls stand for the numbers in the answer."""
        places = ((control, self.tried[control.name]) for control in self.controls)
        return ", ".join(
            f"{control.label}: {control.choices.get(place) or format(place, 'g')}"
            for control, place in places
        )

    def answer(self, before: Facts, after: Facts) -> str:
        return self.question.why.format(before=before, after=after)


def setting(name: str, default: float, **changes: Any) -> Parameter:
    """One of the sidebar's sliders, without its automatic stop."""
    return replace(PARAMETERS[name], default=default, special=(), **changes)
