"""AGFRR's best-known relatives, with its scaling, basis, affinities and spectral step."""

from __future__ import annotations

from typing import Any

from agfrr.estimators.base import SubspaceClustering
from agfrr.methods.ensc import L1_RATIO
from agfrr.settings import Auto, Settings

_DEFAULT = Settings()


class BaselineClustering(SubspaceClustering):
    """The parameters are `AGFRR`'s, but `lam` weighs each method's own error term."""

    def __init__(
        self,
        n_clusters: int | Auto = _DEFAULT.n_clusters,
        *,
        lam: float | Auto = "auto",
        n_neighbors: int | Auto = _DEFAULT.n_neighbors,
        affinity: str = _DEFAULT.affinity,
        scale: str = _DEFAULT.scale,
        screening: str = _DEFAULT.screening,
        n_components: int | Auto | None = _DEFAULT.n_components,
        connectivity: Any = None,
        context: float | Auto = _DEFAULT.context,
        random_state: Any = _DEFAULT.random_state,
    ) -> None:
        self.n_clusters = n_clusters
        self.lam = lam
        self.n_neighbors = n_neighbors
        self.affinity = affinity
        self.scale = scale
        self.screening = screening
        self.n_components = n_components
        self.connectivity = connectivity
        self.context = context
        self.random_state = random_state


class LRR(BaselineClustering):
    """Low-rank representation: minimises ‖Z‖_* + λ‖E‖₂,₁ subject to X = XZ + E.

    `converged_` means that the objective is proved to be within 0.2% of the minimum.
    The parameters are those of `AGFRR` with the same names.
    """

    _method = "lrr"


class SSC(BaselineClustering):
    """Sparse subspace clustering: minimises ‖Z‖₁ + λ/2·‖E‖² subject to X = XZ + E, diag(Z) = 0.

    With `scale="global"` it takes its affine form, in which each column of Z sums to about 1.
    Its time grows with the square of the number of samples.
    The parameters are those of `AGFRR` with the same names.
    """

    _method = "ssc"


class EnSC(BaselineClustering):
    """Elastic-net subspace clustering: SSC with a share of LSR's penalty.

    With τ for `l1_ratio`, it minimises τ‖Z‖₁ + (1 − τ)/2·‖Z‖² + λ/2·‖E‖² subject to X = XZ + E and
    diag(Z) = 0. The other parameters, the affine form and the time are as for `SSC`.
    """

    _method = "ensc"

    def __init__(
        self,
        n_clusters: int | Auto = _DEFAULT.n_clusters,
        *,
        lam: float | Auto = "auto",
        l1_ratio: float = L1_RATIO.default,
        n_neighbors: int | Auto = _DEFAULT.n_neighbors,
        affinity: str = _DEFAULT.affinity,
        scale: str = _DEFAULT.scale,
        screening: str = _DEFAULT.screening,
        n_components: int | Auto | None = _DEFAULT.n_components,
        connectivity: Any = None,
        context: float | Auto = _DEFAULT.context,
        random_state: Any = _DEFAULT.random_state,
    ) -> None:
        super().__init__(
            n_clusters,
            lam=lam,
            n_neighbors=n_neighbors,
            affinity=affinity,
            scale=scale,
            screening=screening,
            n_components=n_components,
            connectivity=connectivity,
            context=context,
            random_state=random_state,
        )
        self.l1_ratio = l1_ratio


class LSR(BaselineClustering):
    """Least squares regression: minimises ‖Z‖² + λ‖E‖² subject to X = XZ + E.

    The parameters are those of `AGFRR` with the same names.
    """

    _method = "lsr"
