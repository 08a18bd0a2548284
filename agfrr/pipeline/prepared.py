"""The part of the work that no move of β, λ or rank changes. Each piece is made on first use."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from agfrr.auto.survey import FEWEST_SAMPLES, Survey
from agfrr.cluster.neighbors import spread_sample
from agfrr.core.threads import single_thread
from agfrr.pipeline.source import Derivation, Source
from agfrr.prepare.basis import Basis
from agfrr.prepare.derived import Derived
from agfrr.prepare.scaled import Scaled, scale_data
from agfrr.prepare.screening import Limits, distinct_rows, fit_limits
from agfrr.settings import AUTO, Settings

# A survey's eigenvalues and its fewest samples: the usual one, and one for many clusters.
_USUAL, _DEEP = (40, 600), (130, 1800)
_MOST_SAMPLED = 1500
_SPARE_EIGENVALUES = 5
_SCALINGS_KEPT = 3


class Evidence(NamedTuple):
    """What the automatic number of clusters rests on, in the view that shows it best."""

    n_clusters: int
    eigenvalues: np.ndarray
    noise_eigenvalues: np.ndarray
    """The same for data like it that has no clusters."""

    @property
    def has_structure(self) -> bool:
        return self.n_clusters > 1


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows that a method sees."""

    X: np.ndarray
    limits: Limits | None = None
    copies: np.ndarray | None = None
    """(n,) which of these each row of the data is, if repeats were merged."""
    _scaled: dict[str, Scaled] = field(default_factory=dict, repr=False)

    @cached_property
    def counts(self) -> np.ndarray | None:
        return None if self.copies is None else np.bincount(self.copies)

    @single_thread()
    def scaled(self, scale: str) -> Scaled:
        found = self._scaled.get(scale)
        if found is None:
            found = scale_data(self.X, scale, join_categories=self.limits is not None)
            for old in list(self._scaled)[: 1 - _SCALINGS_KEPT]:
                self._scaled.pop(old, None)
            self._scaled[scale] = found
        return found


@dataclass(frozen=True, eq=False)
class Prepared:
    source: Source
    scale: str = AUTO
    """The scaling for settings that leave it to "auto"; if "auto" too, the survey chooses."""
    chosen: Derivation | None = None
    """How features are derived from the source, if not as the defaults would."""
    _surveys: dict[tuple[int, int], Survey] = field(default_factory=dict, init=False, repr=False)
    _others: dict[Derivation, Prepared] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def derivation(self) -> Derivation:
        return self.chosen or self.source.derivation(Settings(scale=self.scale))

    @cached_property
    def derived(self) -> Derived | None:
        return self.source.derive(self.derivation) if self.derivation.n_components else None

    @property
    def X(self) -> np.ndarray:
        """The dense features that the methods see."""
        return self.derived.X if self.derived else self.source.X

    def seen_with(self, settings: Settings) -> Prepared:
        """The same data, with the features that these settings derive from it."""
        scale = self.scale if settings.scale == AUTO else settings.scale
        wanted = self.source.derivation(replace(settings, scale=scale))
        if wanted == self.derivation:
            return self
        found = self._others.get(wanted) or Prepared(self.source, self.scale, wanted)
        for old in list(self._others)[: 1 - _SCALINGS_KEPT]:
            self._others.pop(old, None)
        self._others[wanted] = found
        return found

    def scaled(self, rows: Rows, scale: str) -> Scaled:
        """Derived features were scaled when they were made."""
        return rows.scaled("none" if self.derived else scale)

    @property
    def is_smeared(self) -> bool:
        """Whether unrelated neighbours were mixed in, which makes patches out of anything."""
        return bool(self.derivation.context) and not self.source.usual_context

    @cached_property
    def as_given(self) -> Rows:
        return Rows(self.X)

    @cached_property
    def screened(self) -> Rows:
        """Distinct rows, held within limits."""
        X, copies = distinct_rows(self.X)
        if len(X) == 1:  # A method needs two rows to link.
            X, copies = self.X, None
        limits = fit_limits(X)
        return Rows(limits.apply(X), limits, copies)

    @cached_property
    def screened_with_repeats(self) -> Rows:
        rows = self.screened
        return rows if rows.copies is None else Rows(rows.X[rows.copies], rows.limits)

    @property
    def basis(self) -> Basis:
        """For the data's size and rank, which are much the same under any scaling."""
        scale = "global" if self.scale == AUTO else self.scale
        return self.scaled(self.screened_with_repeats, scale).basis

    @cached_property
    def can_be_surveyed(self) -> bool:
        X = self.screened.X
        return len(X) >= FEWEST_SAMPLES and bool(np.any(X[0] != X))

    @single_thread()
    def survey(self, n_clusters: int | None = None) -> Survey:
        """One that is deep enough for `n_clusters`, or for as many as the data seems to have."""
        if n_clusters is None:
            is_deep = self.survey(2).is_too_shallow
        else:
            is_deep = n_clusters + _SPARE_EIGENVALUES > _USUAL[0]
        size = _DEEP if is_deep else _USUAL
        if size not in self._surveys:
            self._surveys[size] = self._start_survey(*size)
        return self._surveys[size]

    def _start_survey(self, depth: int, fewest: int) -> Survey:
        whole = self.screened
        size = max(fewest, min(len(whole.X) // 3, _MOST_SAMPLED))
        rows = spread_sample(whole.X, size if len(whole.X) > 1.2 * size else len(whole.X))
        counts = None if whole.counts is None else whole.counts[rows]
        return Survey(whole.X[rows], rows, counts, depth).focused()

    @cached_property
    @single_thread()
    def n_clusters(self) -> int:
        """What "auto" stands for: 1 if the data has no structure."""
        if not (self.can_be_surveyed and self.survey().has_structure):
            return 1
        survey = self.survey()
        return survey.depth if survey.is_too_shallow else next(iter(survey.counts_found))

    @cached_property
    @single_thread()
    def evidence(self) -> Evidence:
        if not self.can_be_surveyed:
            return Evidence(1, np.zeros(1), np.zeros(1))
        survey = self.survey()
        view = next(iter(survey.counts_found.values()))
        values, noise = survey.graph(view).eigenvalues, survey.noise_eigenvalues(view)
        return Evidence(self.n_clusters, values[: len(noise)], noise[: len(values)])
