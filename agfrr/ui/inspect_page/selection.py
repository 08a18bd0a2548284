"""What a visitor has chosen to look at. It lasts while settings change, and goes with the data."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from agfrr.core.dataset import Dataset
from agfrr.pipeline.result import Result
from agfrr.ui import session, state

TAB_KEY = "inspect-tab"
SAMPLES_TAB, PROFILES_TAB = "Samples", "Profiles"


@dataclass(eq=False)
class Selection:
    sample: int = 0
    outlier_list: str = ""
    outlier: int | None = None
    """None follows the top of the list."""
    cluster: int = 0
    columns: dict[str, Any] = field(default_factory=dict)
    """By the key of the box in which each was chosen."""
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


def open_profiles() -> None:
    session.set_widget(TAB_KEY, PROFILES_TAB)


def select(
    label: str, options: Sequence[Any], key: str, first: Callable[[], Any], nothing: str = ""
) -> Any:
    """A box of columns, whose choice stays with the data. `nothing` is what None is called."""
    chosen = current().columns
    if key not in chosen:
        chosen[key] = first()
    session.set_widget(key, chosen[key] or "")
    st.selectbox(
        label,
        [option or "" for option in options],
        format_func=lambda option: option or nothing,
        key=key,
        on_change=session.passing(key, partial(chosen.__setitem__, key)),
    )
    return chosen[key] or None


def select_cluster(data: Dataset, clusters: list[int], key: str) -> int:
    cluster = current().cluster if current().cluster in clusters else clusters[0]
    key = f"{key}-cluster"
    session.set_widget(key, cluster)
    st.selectbox(
        "Cluster to inspect",
        clusters,
        format_func=data.cluster_name,
        key=key,
        label_visibility="collapsed",
        on_change=session.passing(key, choose_cluster),
    )
    return cluster
