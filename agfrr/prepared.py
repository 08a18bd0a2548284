"""Data that is scaled and decomposed: the part of the work that no slider changes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from agfrr import defaults
from agfrr.clustering.evidence import Evidence, weigh_evidence
from agfrr.data.scaling import Scaling
from agfrr.solvers.basis import Basis
from agfrr.threads import single_thread


@dataclass(frozen=True, eq=False)
class Prepared:
    scaling: Scaling
    basis: Basis

    @cached_property
    def evidence(self) -> Evidence:
        """Whether there are clusters, and how many."""
        with single_thread():
            affinity = defaults.choose_affinity(self.basis, self.scaling.kind)
            return weigh_evidence(self.basis.Q, defaults.plausible_ranks(self.basis), affinity)
