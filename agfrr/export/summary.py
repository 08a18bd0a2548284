"""A run in a few lines, for the workbook and the report."""

from __future__ import annotations

from importlib.metadata import version
from typing import Any

import numpy as np
import pandas as pd

from agfrr import methods
from agfrr.analysis.verdict import RELIABILITY, judge
from agfrr.analysis.wording import can_be_named
from agfrr.cluster.scores import score_labels
from agfrr.core.dataset import UNLABELLED, Dataset
from agfrr.inspection.names import column_names
from agfrr.pipeline.result import Result
from agfrr.settings import Settings

CLUSTER_MEANING = "The group that the sample was put in, numbered from 1 as in the app."
OUTLIER_MEANING = "How much of the sample the others cannot rebuild. The higher, the more unusual."
NAME_MEANING = "The cluster's name: yours, or one suggested from what sets it apart."
CONFIDENCE_MEANING = (
    "How surely the sample belongs in its cluster: the mean of the share of its links that stay "
    "there, and of how often other views and parts of the data put it there."
)
PROFILES_MEANING = (
    "Each cluster against all other samples, the most telling feature first. Effect runs from −1 "
    "(every member is below every other sample) to 1. Share is of the samples in a category, or "
    "of those above 0 (above the median, if no value is 0 or less)."
)
_LONGEST_LIST = 200
_CITATIONS = {
    "agfrr": "Wei et al., “Adaptive graph-regularized fixed rank representation for subspace "
    "segmentation”, Pattern Analysis and Applications, doi 10.1007/s10044-019-00786-3",
    "lrr": "Liu, Lin and Yu, 2010",
    "ssc": "Elhamifar and Vidal, 2013",
    "ensc": "You, Li, Robinson and Vidal, 2016",
    "lsr": "Lu et al., 2012",
}


def facts(data: Dataset, result: Result) -> list[tuple[str, Any]]:
    return [
        ("Data", data.name),
        ("Samples", data.X.shape[0]),
        ("Features", data.X.shape[1]),
        ("Finding", judge(data, result).finding),
        ("Reliability", RELIABILITY[result.trust.reliability]),
        ("Methods", methods_paragraph(data, result)),
        *scores(data, result).items(),
        ("Made with", made_with()),
    ]


def made_with() -> str:
    return f"agfrr {version('agfrr')}"


def scores(data: Dataset, result: Result) -> dict[str, float]:
    label_free = {"Separation": result.separation}
    if data.truth is None:
        return label_free
    known = score_labels(data.truth, result.labels)
    return {"Accuracy": known.accuracy, "NMI": known.nmi, "ARI": known.ari} | label_free


def setting_lines(settings: Settings) -> list[tuple[str, Any]]:
    """Each setting and its value in the sidebar's words."""
    parameters = methods.parameters_of(settings.method)
    return [
        (
            parameters[name].label,
            "all" if value is None else parameters[name].choices.get(value, value),
        )
        for name, value in methods.values_of(settings).items()
        if value or name != "context"  # Most data has no neighbourhood to speak of.
    ]


def methods_paragraph(data: Dataset, result: Result) -> str:
    """For a paper or a report."""
    method, columns = result.method, column_names(data)
    features = f"{len(columns):,} variable{'s' * (len(columns) > 1)}"
    if can_be_named(data) and len(", ".join(columns)) <= _LONGEST_LIST:
        features += f" ({', '.join(columns)})"
    if data.categories:
        features += ", with each category coded as 0 or 1,"
    citation = f" ({_CITATIONS[method.key]})" if method.key in _CITATIONS else ""
    settings = "; ".join(
        f"{label} = {value:.4g}" if isinstance(value, float) else f"{label} = {value}"
        for label, value in setting_lines(result.settings)
        if value != method.name
    )
    found = len(np.unique(result.labels))
    return (
        f"We clustered {len(result.labels):,} samples on {features} into {found} "
        f"cluster{'s' * (found > 1)} with {method.name}{citation}, using {made_with()}. "
        f"The settings were: {settings}. Stability is each cluster's mean Jaccard overlap with its "
        "best match in other views and random subsamples of the data. Clusters were described by "
        "medians, quartiles, category shares and Cliff's delta against all other samples. No tests "
        "were made, as the clusters came from the same data."
    )


def cluster_table(data: Dataset, result: Result) -> pd.DataFrame:
    clusters, sizes = np.unique(result.labels, return_counts=True)
    table = pd.DataFrame({"Cluster": clusters + 1, "Samples": sizes})
    if any(data.cluster_names):
        table.insert(1, "Name", [data.cluster_names[cluster] for cluster in clusters])
    if data.y is not None:
        known = data.y != UNLABELLED
        counts = [
            np.bincount(data.y[known & (result.labels == at)], minlength=1) for at in clusters
        ]
        title = f"Commonest {data.y_name}" if data.y_is_guess else "Commonest class"
        table[title] = [
            data.class_name(int(own.argmax()) if own.any() else UNLABELLED) for own in counts
        ]
        table["Samples of that class"] = [own.max() for own in counts]
    return table.assign(Stability=result.trust.stability[clusters].round(2))


def profile_table(data: Dataset, profiles: pd.DataFrame) -> pd.DataFrame:
    """`describe_clusters` for people: clusters from 1, with their names."""
    table = profiles.assign(cluster=profiles["cluster"] + 1)
    table = table.round(dict.fromkeys(("effect", "share", "rest_share"), 3))
    if any(data.cluster_names):
        table.insert(1, "name", [data.cluster_names[cluster] for cluster in profiles["cluster"]])
    return table.rename(columns=lambda name: name.replace("_", " ").capitalize())
