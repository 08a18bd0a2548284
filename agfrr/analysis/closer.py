"""One cluster as a data set of its own."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from agfrr.core.dataset import UNLABELLED, Dataset

FEWEST_MEMBERS = 10


def cluster_as_data(data: Dataset, labels: np.ndarray, cluster: int) -> Dataset:
    """Its members keep their names, their rows, their classes and their neighbours."""
    members = np.flatnonzero(labels == cluster)
    name = data.cluster_name(cluster)
    places = np.full(len(labels) + 1, -1)  # The last is for pixels without a sample.
    places[members] = np.arange(len(members))
    part = replace(
        data,
        X=data.X[members],
        name=f"{name} of {data.name}",
        sample_names=tuple(map(data.sample_name, members.tolist())),
        notes=(f"These are the {len(members):,} samples of “{name}” in {data.name}.", *data.notes),
        corrupted=None if data.corrupted is None else data.corrupted[members],
        rows=None if data.rows is None else data.rows.iloc[members].reset_index(drop=True),
        variables=(
            None if data.variables is None else data.variables.iloc[members].reset_index(drop=True)
        ),
        connectivity=None if data.connectivity is None else data.connectivity[members][:, members],
        pixel_map=None if data.pixel_map is None else places[data.pixel_map],
        original=None,
        cluster_names=(),
        y=None,
        class_names=None,
    )
    if data.y is None:
        return part
    y = data.y[members]
    classes = np.unique(y[y != UNLABELLED])
    if len(classes) < 2:  # One class cannot say whether its parts are right.
        return part
    y = np.where(y == UNLABELLED, UNLABELLED, np.searchsorted(classes, y))
    return replace(part, y=y, class_names=tuple(map(data.class_name, classes.tolist())))
