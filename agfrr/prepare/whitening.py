"""How much each component counts when samples are compared."""

from __future__ import annotations

import numpy as np

from agfrr.prepare.basis import Basis


def component_weights(singular_values: np.ndarray, whitening: float, rank: int) -> np.ndarray:
    """For the constant, then each component: all 1 at full whitening, and σ itself at none."""
    weights = (singular_values / singular_values.max(initial=0)) ** (1 - whitening)
    squares = weights[: max(rank - 1, 1)] ** 2
    typical = np.sqrt(squares @ squares / squares.sum()) if len(squares) else 1.0
    return np.insert(weights, 0, typical)


def plain_codes(
    basis: Basis, whitening: float, rank: int, whitened: np.ndarray | None = None
) -> np.ndarray:
    """The codes of FRR's closed form, from which a solve starts.

    They are those of the basis' own samples, unless others' `whitened` components are given.
    """
    components = (basis.Q if whitened is None else whitened)[:, : max(rank - 1, 1)]
    codes = np.insert(components, 0, 1 / np.sqrt(basis.n_samples), axis=1)
    return codes * component_weights(basis.singular_values, whitening, rank)[: codes.shape[1]]
