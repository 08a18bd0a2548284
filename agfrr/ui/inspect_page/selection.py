"""What a visitor has chosen to look at. It lasts while settings change, and goes with the data."""

from __future__ import annotations

import weakref
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import streamlit as st

from agfrr.core.dataset import Dataset
from agfrr.pipeline.result import Result
from agfrr.ui import state

TAB_KEY = "inspect-tab"
SAMPLES_TAB = "Samples"


@dataclass(eq=False)
class Selection:
    owner: Hashable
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
    source = state.source()
    owner = source.token if isinstance(source, state.Upload) else source
    if "inspected" not in st.session_state or st.session_state.inspected.owner != owner:
        st.session_state.inspected = Selection(owner)
    return st.session_state.inspected


def open_sample(sample: int) -> None:
    """A callback, for any page."""
    current().sample = sample
    st.session_state[TAB_KEY] = SAMPLES_TAB


def choose_outlier(sample: int) -> None:
    current().outlier = sample


def choose_cluster(cluster: int) -> None:
    current().cluster = cluster
