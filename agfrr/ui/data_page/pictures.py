"""A small picture of any data set: its images, its moving points, or its samples as dots."""

from __future__ import annotations

import io

import numpy as np
from PIL import Image, ImageOps

from agfrr.core.dataset import Dataset
from agfrr.plots import style
from agfrr.plots.labelling import sample_of
from agfrr.plots.places import false_colours

WIDTH, HEIGHT, MARGIN = 320, 192, 12
TILE = 64
MOST_DOTS = 300
MOST_FRAMES = 10
_ASLANT = np.array([[1, 0], [0, 0.8], [0.3, 0.6]])  # so that no plane in 3-D is seen edge-on


def _svg(shapes: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" fill="none" '
        f'stroke-linecap="round" stroke-width="4.5"><rect width="{WIDTH}" height="{HEIGHT}" '
        f'fill="{style.MUTED}" opacity="0.1"/>{shapes}</svg>'
    )


NOT_DOWNLOADED = _svg(
    f'<g stroke="{style.MUTED}"><circle cx="160" cy="76" r="26"/>'
    '<path d="M108 152a52 40 0 0 1 104 0"/></g>'
)


def picture_of(data: Dataset) -> str | bytes:
    """An SVG or a PNG, in which colours and rows stand for the true classes."""
    classes = np.zeros(data.X.shape[0], int) if data.y is None else data.y
    if data.image_shape:
        return _tiles(data.X.reshape(-1, *data.image_shape), classes)
    if data.pixel_map is not None:
        file, scene = io.BytesIO(), Image.fromarray(false_colours(data))
        ImageOps.pad(scene, (WIDTH, HEIGHT), Image.Resampling.NEAREST).save(file, "PNG")
        return file.getvalue()
    step = len(classes) // MOST_DOTS + 1
    shown = np.s_[::step] if data.is_ordered else sample_of(len(classes), MOST_DOTS)
    X = data.X[shown] if isinstance(data.X, np.ndarray) else data.X[shown].toarray()
    if data.is_ordered:
        signal = X[:, 0]
        spread = np.column_stack([np.linspace(0, 2, len(signal)), signal / (np.ptp(signal) or 1)])
        return _dots(spread[None], classes[shown])
    if data.is_tracks:
        frames = X.reshape(len(X), -1, 2).transpose(1, 0, 2)
        return _dots(frames[:: len(frames) // MOST_FRAMES + 1], classes[shown])
    X = X - X.mean(axis=0)
    spread = X.std(axis=0)
    if spread.max() > 10 * spread.min() > 0:  # mixed units
        X /= spread
    axes = np.linalg.svd(X, full_matrices=False)[2][:3]
    view = _ASLANT if len(axes) == 3 == X.shape[1] else np.eye(len(axes), 2)
    return _dots((X @ axes.T @ view)[None], classes[shown])


def _dots(frames: np.ndarray, classes: np.ndarray) -> str:
    """`frames` is (frames, points, 2). More than one are played forth and back."""
    low, high = frames.min(axis=(0, 1)), frames.max(axis=(0, 1))
    size = np.array([WIDTH, HEIGHT])
    zoom = ((size - 2 * MARGIN) / np.maximum(high - low, 1e-12)).min()
    frames = (frames - (low + high) / 2) * zoom + size / 2
    shapes = []
    for number in np.unique(classes).tolist():
        paths = [
            "".join(f"M{x:.1f} {y:.1f}h0" for x, y in frame[classes == number].tolist())
            for frame in frames
        ]
        film = ";".join(paths + paths[-2::-1])
        motion = f'<animate attributeName="d" values="{film}" dur="5s" repeatCount="indefinite"/>'
        motion *= len(paths) > 1
        shapes.append(f'<path d="{paths[0]}" stroke="{style.colour(number)}">{motion}</path>')
    return _svg("".join(shapes))


def _tiles(images: np.ndarray, classes: np.ndarray) -> bytes:
    """The first classes side by side, with a few images of each down a column."""
    columns, rows = WIDTH // TILE, HEIGHT // TILE
    groups = [np.flatnonzero(classes == number) for number in np.unique(classes)[:columns]]
    sheet = Image.new("L", (WIDTH, HEIGHT))
    for column, row in np.ndindex(columns, rows):
        lap, group = divmod(column, len(groups))
        image = images[groups[group][(lap * rows + row) % len(groups[group])]]
        grey = (255 * (image - image.min()) / (np.ptp(image) or 1)).astype(np.uint8)
        tile = ImageOps.pad(Image.fromarray(grey), (TILE - 2, TILE - 2), Image.Resampling.BOX)
        sheet.paste(tile, (column * TILE + 1, row * TILE + 1))
    file = io.BytesIO()
    sheet.save(file, "PNG")
    return file.getvalue()
