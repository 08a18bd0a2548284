"""A scene's map of clusters, and a recording's segments, as files."""

from __future__ import annotations

import io

import numpy as np
import pandas as pd
from PIL import Image, ImageColor

from agfrr.core.dataset import Dataset
from agfrr.core.places import paint, segments
from agfrr.export.tables import csv_bytes
from agfrr.plots import style


def map_npy(pixels: np.ndarray, labels: np.ndarray) -> bytes:
    """Clusters from 1, and 0 for a pixel that was not clustered."""
    file = io.BytesIO()
    np.save(file, paint(pixels, labels + 1, 0))
    return file.getvalue()


def map_png(pixels: np.ndarray, labels: np.ndarray) -> bytes:
    """A pixel for each of the scene's, so that the two can be laid over each other."""
    palette = [ImageColor.getcolor(style.colour(n), "RGBA") for n in range(labels.max() + 1)]
    file = io.BytesIO()
    Image.fromarray(paint(pixels, np.array(palette, np.uint8)[labels], 0)).save(file, "PNG")
    return file.getvalue()


def segments_csv(data: Dataset, labels: np.ndarray) -> bytes:
    """`start` and `end` count the rows under the header from 1, and both belong to the segment."""
    first, last = segments(labels)
    rows = np.arange(len(labels)) if data.original is None else data.original.places
    table = {"start": rows[first] + 1, "end": rows[last] + 1, "cluster": labels[first] + 1}
    if any(data.cluster_names):
        table["cluster_name"] = np.array(data.cluster_names)[labels[first]]
    if data.time_name and data.rows is not None:
        times = data.rows[data.time_name].to_numpy()
        table |= {"start_time": times[first], "end_time": times[last]}
    return csv_bytes(pd.DataFrame(table))
