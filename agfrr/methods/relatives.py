"""What AGFRR's relatives share. Each minimises its own norm of Z plus λ times a norm of E."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from agfrr.prepare.basis import Basis
from agfrr.settings import PARAMETERS, Parameter, Resolved

CUT = PARAMETERS["n_neighbors"], PARAMETERS["affinity"]
"""The settings of the cut, which every method with a Z takes."""


def lam_parameter(help: str, minimum: float, maximum: float) -> Parameter:
    return replace(PARAMETERS["lam"], help=help, minimum=minimum, maximum=maximum)


def points_of(basis: Basis, settings: Resolved) -> np.ndarray:
    """The samples in few coordinates, with the lengths and angles that Z must rebuild."""
    if settings.scale != "standard":
        return basis.uncentred
    # Standardising puts the origin between the clusters, where opposite ones would share a line.
    # A constant feature tells them apart, as 1ᵀZ = 1ᵀ does for AGFRR.
    height = np.linalg.norm(basis.singular_values) / np.sqrt(basis.n_samples)
    return np.column_stack([basis.scores, np.full(basis.n_samples, height)])


def automatic_lam(rule: Callable[[Basis, int], float]) -> Callable[[Basis, Resolved], float]:
    """The λ that lets Z explain about four components a cluster.

    `rule` gets the kept components, and the number of them that are taken to be signal.
    """

    def choose(basis: Basis, settings: Resolved) -> float:
        kept, n_clusters = basis.leading(settings.n_components), settings.n_clusters
        if kept.n_components == 0:
            return 1.0
        room = max(min(basis.n_components // 2, basis.n_samples // 4), n_clusters)
        lam = rule(kept, min(4 * n_clusters, room, kept.n_components))
        return max(float(f"{lam:.2g}"), 1e-9)

    return choose
