"""A run in a few lines, for the workbook and the report."""

from __future__ import annotations

from importlib.metadata import version
from typing import Any

import numpy as np
import pandas as pd

from agfrr import methods
from agfrr.analysis.verdict import judge
from agfrr.cluster.scores import score_labels
from agfrr.core.dataset import Dataset
from agfrr.pipeline.result import Result
from agfrr.settings import Settings

CLUSTER_MEANING = "The group that the sample was put in, numbered from 1 as in the app."
OUTLIER_MEANING = "How much of the sample the others cannot rebuild. The higher, the more unusual."


def facts(data: Dataset, result: Result) -> list[tuple[str, Any]]:
    return [
        ("Data", data.name),
        ("Samples", len(data.X)),
        ("Features", data.X.shape[1]),
        ("Finding", judge(data, result).finding),
        *scores(data, result).items(),
        ("Made with", made_with()),
    ]


def made_with() -> str:
    return f"agfrr {version('agfrr')}"


def scores(data: Dataset, result: Result) -> dict[str, float]:
    label_free = {"Separation": result.separation}
    if data.y is None:
        return label_free
    known = score_labels(data.y, result.labels)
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
    ]


def cluster_table(data: Dataset, result: Result) -> pd.DataFrame:
    lines = []
    for cluster in np.unique(result.labels).tolist():
        members = result.labels == cluster
        line: dict[str, Any] = {"Cluster": cluster + 1, "Samples": int(members.sum())}
        if data.y is not None:
            counts = np.bincount(data.y[members])
            line["Commonest class"] = data.class_name(int(counts.argmax()))
            line["Samples of that class"] = int(counts.max())
        lines.append(line)
    return pd.DataFrame(lines)
