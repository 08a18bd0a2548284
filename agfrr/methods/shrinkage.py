"""The proximal operator of the error term."""

import numpy as np

from agfrr.core.vectors import row_lengths


def shrink_rows(matrix: np.ndarray, threshold: float) -> np.ndarray:
    """argmin over E of threshold · Σ‖eⱼ‖ + ½‖E − matrix‖²: shorten each row by `threshold`."""
    return matrix * (1 - threshold / np.maximum(row_lengths(matrix), threshold))[:, None]
