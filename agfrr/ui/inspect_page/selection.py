"""What a visitor has chosen to look at. It lasts while settings change, and goes with the data."""

from __future__ import annotations

import weakref
from dataclasses import dataclass

import numpy as np

from agfrr.core.dataset import Dataset
from agfrr.pipeline.result import Result
from agfrr.ui import session, state

TAB_KEY = "inspect-tab"
SAMPLES_TAB = "Samples"


@dataclass(eq=False)
class Selection:
    sample: int = 0
    outlier_list: str = ""
    outlier: int | None = None
    """None follows the top of the list."""
    cluster: int = 0
    new: Dataset | None = None
    """The second file."""
    assigned: tuple[weakref.ref[Result], np.ndarray] | None = None
    """Its clusters, and the result that gave them."""
    problem: str | None = None
    """Why the last file could not be used."""
    turn: int = 0
    """Counts the files, as only a new key empties a drop zone."""


def current() -> Selection:
    return state.kept_with_data(Selection)


def open_sample(sample: int) -> None:
    """A callback, for any page."""
    current().sample = sample
    session.set_widget(TAB_KEY, SAMPLES_TAB)


def choose_outlier(sample: int) -> None:
    current().outlier = sample


def choose_cluster(cluster: int) -> None:
    current().cluster = cluster
