"""A result that was found on distinct rows, spread back over all their copies."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from agfrr.cluster.graph import Affinity, symmetrise
from agfrr.cluster.spectral import Partition
from agfrr.core.solution import Solution
from agfrr.pipeline.result import Result
from agfrr.prepare.basis import Basis

_STRONGEST = 100


class RepeatedResult(Result):
    def __init__(self, distinct: Result, copies: np.ndarray) -> None:
        basis = _RepeatedBasis.of(distinct.basis, copies)
        solution = _repeat_solution(distinct.solution, copies)
        super().__init__(
            distinct.settings, distinct.prepared, distinct.rows, distinct.scaled, basis, solution
        )
        self.distinct, self.copies = distinct, copies

    @cached_property
    def affinity(self) -> Affinity:
        return _repeat_links(self.distinct.affinity, self.copies)

    @cached_property
    def partition(self) -> Partition:
        cut, copies = self.distinct.partition, self.copies
        return Partition(
            cut.labels[copies], cut.eigenvalues, cut.embedding[copies], cut.vectors[copies]
        )

    @cached_property
    def link_shares(self) -> np.ndarray:
        return self.distinct.link_shares[self.copies]

    @property
    def _misfits(self) -> np.ndarray:
        return self.distinct._misfits[self.copies]

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.distinct.predict(X)


@dataclass(frozen=True, eq=False)
class _RepeatedBasis(Basis):
    """With rows repeated, Q's columns are not orthonormal: what needs that comes from before."""

    distinct: Basis
    copies: np.ndarray

    @classmethod
    def of(cls, basis: Basis, copies: np.ndarray) -> Basis:
        return cls(
            samples=basis.samples[copies],
            mean=basis.mean,
            Q=basis.Q[copies],
            singular_values=basis.singular_values,
            centred_lengths=basis.centred_lengths[copies],
            distinct=basis,
            copies=copies,
        )

    @cached_property
    def axes(self) -> np.ndarray:
        return self.distinct.axes[: self.n_components]

    @cached_property
    def uncentred(self) -> np.ndarray:
        return self.distinct.leading(self.n_components).uncentred[self.copies]


def _repeat_solution(solution: Solution, copies: np.ndarray) -> Solution:
    """The copies of a row share its part in each recipe equally."""
    shares = sparse.diags_array(1 / np.bincount(copies)[copies])
    return replace(
        solution,
        left=shares @ solution.left[copies],
        right=solution.right[copies],
        codes=solution.codes[copies],
        errors=solution.errors[copies],
        W=None if solution.W is None else shares @ solution.W[copies],
        graph=None if solution.graph is None else _repeat_links(solution.graph, copies),
    )


def _repeat_links(links: Affinity, copies: np.ndarray) -> sparse.csr_array:
    """Each copy links to one copy of each neighbour: links to all would grow with the square."""
    n, counts = len(copies), np.bincount(copies)
    order, starts = np.argsort(copies, kind="stable"), np.cumsum(counts) - counts
    turns = np.argsort(order) - starts[copies]
    if not sparse.issparse(links):  # all pairs, of which only the strongest are worth repeating
        strongest = np.sort(links, axis=1)[:, -min(_STRONGEST, len(links))]
        links = sparse.csr_array(np.where(links >= strongest[:, None], links, 0))
    pairs = sparse.csr_array(links)[copies].tocoo()
    partners = order[starts[pairs.col] + turns[pairs.row] % counts[pairs.col]]
    return symmetrise(sparse.csr_array((pairs.data, (pairs.row, partners)), (n, n)))
