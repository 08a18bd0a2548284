"""Notice that the features are the pixels of images."""

from dataclasses import replace

import numpy as np

from agfrr.core.dataset import Dataset

SHORTEST_SIDE = 8


def as_images(data: Dataset) -> Dataset:
    """A pixel resembles the one a whole line further on, and that tells how long a line is."""
    size, some = data.X.shape[1], data.X[:: len(data.X) // 30 + 1]
    lengths = [
        length
        for length in range(SHORTEST_SIDE, int((3 * size) ** 0.5) + 1)
        if size % length == 0 and size // length >= max(SHORTEST_SIDE, length / 3)
    ]

    def difference(lag: int) -> float:
        return float(abs(some[:, lag:] - some[:, :-lag]).mean())

    if not (length := min(lengths, key=difference, default=0)):
        return data
    far = difference(length + length // 2)
    is_dip = difference(length) < min(difference(length - 1), difference(length + 1), 0.7 * far)
    if not is_dip or difference(1) >= 0.8 * far:
        return data
    shape, notes = (size // length, length), data.notes
    if data.original.by_column and size >= 256:
        order = np.arange(size).reshape(shape).T.ravel()
        names = data.feature_names and tuple(data.feature_names[pixel] for pixel in order)
        data, shape = replace(data, X=data.X.take(order, axis=1), feature_names=names), shape[::-1]
        notes += ("Put the pixels, which MATLAB stores by column, in order by row.",)
    guess = "Guessed that each sample is an image, {} high and {} wide.".format(*shape)
    return replace(data, image_shape=shape, notes=(*notes, guess))
