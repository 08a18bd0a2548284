"""Samples that are pictures, side by side."""

from __future__ import annotations

import base64
import io
import math
from collections.abc import Iterable, Sequence

import numpy as np
from PIL import Image

from agfrr.core.dataset import Dataset
from agfrr.plots import style
from agfrr.plots.figure import Figure

LONGEST_SIDE = 128
_SHORTEST_TILE = 64  # Small pictures are enlarged, so that gaps and captions stay in proportion.
_BELOW, _ZERO, _ABOVE = (33, 102, 172), (247, 247, 247), (190, 70, 0)


def grey(pictures: np.ndarray, limits: tuple[float, float] | None = None) -> np.ndarray:
    """(…, 3) colours from black to white between `limits`, by default those of all `pictures`."""
    low, high = limits or (pictures.min(), pictures.max())
    levels = np.interp(pictures, (low, high), (0, 255)).round().astype(np.uint8)
    return np.stack([levels] * 3, axis=-1)


def signed(pictures: np.ndarray, limit: float) -> np.ndarray:
    """(…, 3) colours from blue at −`limit`, through white at zero, to orange."""
    shares = pictures / (limit or 1)
    channels = [np.interp(shares, (-1, 0, 1), at) for at in zip(_BELOW, _ZERO, _ABOVE, strict=True)]
    return np.stack(channels, axis=-1).round().astype(np.uint8)


def png_uri(colours: np.ndarray) -> str:
    """An (h, w, 3) or (h, w, 4) picture as an address that holds it."""
    return image_uri(Image.fromarray(colours), compress_level=3)


def image_uri(image: Image.Image, compress_level: int = 6) -> str:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=compress_level)
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


def tile(colours: np.ndarray, longest: int = LONGEST_SIDE) -> np.ndarray:
    """An (h, w, 3) picture at a size that is sharp to look at and cheap to send."""
    side = max(colours.shape[:2])
    if side > longest:
        picture = Image.fromarray(colours)
        picture.thumbnail((longest, longest))
        return np.asarray(picture)
    times = math.ceil(min(_SHORTEST_TILE, longest) / side)
    return colours.repeat(times, axis=0).repeat(times, axis=1)


def thumbnails(data: Dataset, samples: Iterable[int], side: int = 32) -> list[str]:
    """An address for each sample's picture. There are none unless the samples are pictures."""
    if not data.image_shape:
        return []
    return [png_uri(tile(grey(data.X[at].reshape(data.image_shape)), side)) for at in samples]


def mosaic_figure(
    pictures: np.ndarray,
    captions: Sequence[str] | None = None,
    *,
    columns: int = 8,
    height: int = 240,
    samples: Sequence[int] | None = None,
    hover: Sequence[str] | None = None,
    frames: Sequence[str] | None = None,
) -> Figure:
    """(m, h, w) grey values, or (m, h, w, 3) colours, in a grid that is sent as one picture.

    `captions` and `hover` must be safe for Plotly. A click on a picture gives its number in
    `samples`. `frames` are the colours of lines round the pictures.
    """
    tiles = [tile(colours) for colours in (grey(pictures) if pictures.ndim == 3 else pictures)]
    tall, wide = tiles[0].shape[:2]
    gap = max(tall, wide) // 8
    below = 3 * gap if captions else gap
    rows, places = np.divmod(np.arange(len(tiles)), columns)
    tops, lefts = rows * (tall + below), places * (wide + gap)
    sheet = np.zeros((tops.max() + tall, lefts.max() + wide, 4), np.uint8)
    for top, left, colours in zip(tops, lefts, tiles, strict=True):
        sheet[top : top + tall, left : left + wide] = np.dstack([colours, colours[..., 0] | 255])

    centred = {"type": "scatter", "x": (lefts + wide / 2).tolist(), "hoverinfo": "skip"}
    traces = [
        {"type": "image", "source": png_uri(sheet), "x0": 0.5, "y0": 0.5, "hoverinfo": "skip"}
    ]
    if captions:
        text = {"mode": "text", "text": list(captions), "textposition": "bottom center"}
        traces.append(centred | text | {"y": (tops + tall + gap / 2).tolist(), "cliponaxis": False})
    if hover:
        targets = {"mode": "markers", "marker": {"size": 50, "opacity": 0}, "hoverinfo": "text"}
        targets |= {"y": (tops + tall / 2).tolist(), "hovertext": list(hover)}
        traces.append(centred | targets | {"customdata": samples and list(samples)})
    outlines = [
        {"type": "rect", "x0": left, "x1": left + wide, "y0": top, "y1": top + tall}
        | {"line": {"color": colour, "width": 3}}
        for left, top, colour in zip(lefts.tolist(), tops.tolist(), frames or (), strict=False)
    ]
    bare = style.HIDDEN_AXIS | {"fixedrange": True, "constrain": "domain"}
    return style.figure(
        traces,
        height=height,
        showlegend=False,
        shapes=outlines,
        margin={"l": 2, "r": 2, "t": 2, "b": 22 if captions else 2},
        xaxis=bare | {"range": [-2, sheet.shape[1] + 2]},
        yaxis=bare | {"range": [len(sheet) + gap / 2 + 1, -2], "scaleanchor": "x"},
    )
