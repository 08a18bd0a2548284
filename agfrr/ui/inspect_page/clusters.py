"""The Clusters tab: each cluster as a subspace."""

from __future__ import annotations

import numpy as np
import pandas as pd
import streamlit as st

from agfrr.core.dataset import Dataset
from agfrr.export.summary import cluster_table
from agfrr.inspection.sample import feature_units, own_shares
from agfrr.inspection.subspaces import (
    Subspace,
    basis_table,
    describe_cluster,
    own_centre,
    principal_angles,
)
from agfrr.pipeline.result import Result
from agfrr.plots import subspaces
from agfrr.plots.inspection import pictures_figure
from agfrr.plots.labelling import Labelling
from agfrr.ui import charts, state
from agfrr.ui.inspect_page import layout, selection
from agfrr.ui.jobs import job


def draw_clusters(data: Dataset, result: Result) -> None:
    with st.container(key="inspect-status"):
        found = state.cached(("subspaces", result.settings), lambda: _describe_all(data, result))
    chosen = found.get(selection.current().cluster) or next(iter(found.values()))
    labelling = Labelling(data, result.labels)
    with layout.cards("clusters"):
        _overview(data, result, found)
        _shape(labelling, result, chosen)
        if data.is_tracks or (data.image_shape and result.sees_features):
            _pictures(data, result, chosen)
        if len(found) > 1:
            _angles(data, found, chosen)


def _describe_all(data: Dataset, result: Result) -> dict[int, Subspace]:
    clusters, found = np.unique(result.labels).tolist(), {}
    with job("Fitting a subspace to each cluster") as report:
        for cluster in clusters:
            found[cluster] = describe_cluster(data, result, cluster)
            report(len(found) / len(clusters))
    return found


def _dimension(subspace: Subspace) -> str:
    return f"{'' if subspace.flat.is_sharp else 'about '}{subspace.flat.dimension}"


def _overview(data: Dataset, result: Result, found: dict[int, Subspace]) -> None:
    clusters = list(found)
    with layout.card(
        "Choose a cluster",
        "**Dimension** is the number of directions in which a cluster's members spread: 1 for a "
        "line, 2 for a plane. **Links inside** is the share of their links that stay among them.",
    ):
        selection.select_cluster(data, clusters, "inspect")
        sizes = np.array([subspace.size for subspace in found.values()])
        inside = np.bincount(result.labels, own_shares(result, np.arange(len(result.labels))))
        table = pd.DataFrame(
            {
                "Cluster": [cluster + 1 for cluster in clusters],
                "Samples": sizes,
                "Dimension": map(_dimension, found.values()),
                "Links inside": (inside[clusters] / sizes).round(2),
            }
        )
        table = table.join(cluster_table(data, result).filter(regex="^Commonest|^Name$"))
        layout.show_table(
            table,
            "The size and dimension of each cluster.",
            key="inspect-overview",
            on_pick=lambda row: selection.choose_cluster(clusters[row]),
            pictures=layout.swatches(clusters),
            formats={"Samples": "localized", "Links inside": "percent"},
            most_height=370,
        )


def _shape(labelling: Labelling, result: Result, chosen: Subspace) -> None:
    flat, data = chosen.flat, labelling.data
    with layout.card(
        layout.cluster_title(data, chosen.cluster),
        "Members of a subspace spread along a few directions and hardly at all along the rest. "
        "Stray members are left out of the estimate. Typical members are well linked and lie "
        "closest to the subspace. **Basis** downloads its centre and directions.",
    ):
        finding = _shape_finding(chosen)
        st.markdown(finding)
        if flat.dimension:
            figure = subspaces.spectrum_figure(flat, chosen.cluster, height=200)
            alt = f"Each direction's share of the spread. {finding.replace('*', '')}"
            charts.show(figure, alt, key="cluster-spectrum")
        st.caption("Typical members. Click one to inspect it.")
        typical = chosen.typical
        if data.image_shape:
            figure = pictures_figure(labelling, typical, None, 6, 80)
            alt = "The pictures of the typical members."
            charts.pick(figure, alt, key="cluster-typical", on_pick=selection.open_sample)
        layout.sample_buttons(data, typical.tolist(), selection.open_sample, "typical")
        if result.sees_features:
            name = f"cluster-{chosen.cluster + 1}-basis"
            layout.downloads("Basis", name, lambda: basis_table(data, result, flat))


def _shape_finding(chosen: Subspace) -> str:
    flat = chosen.flat
    size = f"**{chosen.size:,} sample{'s' * (chosen.size > 1)}**"
    if not flat.dimension:
        return f"{size} at a single point, so of **dimension 0**."
    start = f"{size} near a subspace of **dimension {_dimension(chosen)}**"
    held = f"holds {flat.spread_held:.0%} of their spread"
    if flat.is_sharp:
        return f"{start}, which {held}."
    return f"{start}. That {held}, but it has no sharp edge, so the number is only a guide."


def _pictures(data: Dataset, result: Result, chosen: Subspace) -> None:
    flat, cluster = chosen.flat, chosen.cluster
    with layout.card(
        "What marks it",
        "Every member is close to the cluster's centre plus a mix of the directions in which the "
        "cluster spreads.",
    ):
        if data.image_shape:
            reading = "The mean picture, and how members differ: orange brighter, blue darker."
            centre = own_centre(data, result, flat)
            directions = flat.directions[: subspaces.MOST_PICTURES] * feature_units(data, result)
            figure = subspaces.basis_pictures_figure(
                centre, directions, data.image_shape, height=layout.HEIGHT
            )
        else:
            reading = "The paths of some of its points, over those of the rest."
            is_member = result.labels == cluster
            figure = subspaces.tracks_figure(data, is_member, cluster, height=layout.HEIGHT)
        layout.show_chart(figure, reading, "cluster-marks")


def _angles(data: Dataset, found: dict[int, Subspace], chosen: Subspace) -> None:
    with layout.card(
        "Angles to the other clusters",
        "Two subspaces meet at several principal angles, one for each dimension of the smaller. "
        "0° is a direction that they share, and 90° one in which they have nothing in common.",
    ):
        angles = {
            cluster: principal_angles(chosen.flat, other.flat)
            for cluster, other in found.items()
            if other is not chosen and min(chosen.flat.dimension, other.flat.dimension)
        }
        if not angles:
            st.caption("A cluster at a single point has no directions, and so no angles.")
            return
        angles = dict(sorted(angles.items(), key=lambda pair: pair[1].mean()))
        closest, degrees = next(iter(angles.items()))
        span = " to ".join(dict.fromkeys(f"{angle:.0f}°" for angle in degrees[[0, -1]]))
        finding = f"Cluster {closest + 1} is the closest, at {span}."
        charts.pick(
            subspaces.angles_figure(data, angles, height=layout.HEIGHT),
            f"The principal angles to each other cluster. {finding}",
            key="cluster-angles",
            on_pick=selection.choose_cluster,
        )
        st.caption(
            f"{finding} Small angles make clusters hard to tell apart, unless their centres differ."
        )
