"""Data that is scaled and decomposed: the part of the work that no slider changes."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from agfrr.auto import defaults
from agfrr.auto.evidence import Evidence, weigh_evidence
from agfrr.core.threads import single_thread
from agfrr.prepare.basis import Basis, fit_basis, is_huge
from agfrr.prepare.scaling import Scaling


@dataclass(frozen=True, eq=False)
class Prepared:
    scaling: Scaling
    basis: Basis
    through_origin: bool
    """Whether the data may lie on subspaces that cross at the origin."""
    relative_lengths: np.ndarray | float
    """(n,) what scaling to equal length divided each sample by, over the mean of that; else 1."""
    _ranks: dict[int, int] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def whole_basis(self) -> Basis:
        """Every component, which for huge data is worked out only on request."""
        samples = self.basis.samples
        return fit_basis(samples, whole=True) if is_huge(samples) else self.basis

    @cached_property
    def affinity(self) -> str:
        """What "auto" stands for."""
        return defaults.choose_affinity(self.basis, self.scaling.kind, self.through_origin)

    def rank_for(self, n_clusters: int) -> int:
        if n_clusters not in self._ranks:
            traits = self.basis, self.scaling.kind, self.through_origin
            self._ranks[n_clusters] = defaults.choose_rank(*traits, n_clusters)
        return self._ranks[n_clusters]

    @cached_property
    def evidence(self) -> Evidence:
        """Whether there are clusters, and how many."""
        with single_thread():
            ranks = defaults.plausible_ranks(self.basis)
            return weigh_evidence(self.basis.Q, ranks, self.affinity)
