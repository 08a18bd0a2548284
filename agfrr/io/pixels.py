"""Notice that the features are the pixels of images."""

from __future__ import annotations

import numpy as np

SHORTEST_SIDE = 8


def find_line_length(X: np.ndarray) -> int | None:
    """How many pixels make one line: a pixel resembles the one a whole line further on."""
    size = X.shape[1]
    lengths = [
        length
        for length in range(SHORTEST_SIDE, int((3 * size) ** 0.5) + 1)
        if size % length == 0 and size // length >= max(SHORTEST_SIDE, length / 3)
    ]
    if not lengths:
        return None
    some = X[:: len(X) // 30 + 1]

    def difference(lag: int) -> float:
        return float(abs(some[:, lag:] - some[:, :-lag]).mean())

    best = min(lengths, key=difference)
    far = difference(best + best // 2)
    is_dip = difference(best) < min(difference(best - 1), difference(best + 1), 0.7 * far)
    return best if is_dip and difference(1) < 0.8 * far else None
