"""The settings that automatic tuning tries: a few, around the defaults."""

from __future__ import annotations

from dataclasses import dataclass

from agfrr import pipeline
from agfrr.pipeline.prepared import Prepared
from agfrr.settings import AUTO, PARAMETERS, Resolved, Settings
from agfrr.tuning.criteria import is_thin

# Multiples of the default rank, β and λ. A higher rank lets more noise in, so it gets more
# smoothing. The first is the default.
_AROUND = (
    (1, 1, 1), (0.7, 1, 1), (0.7, 3, 1), (1, 3, 1),
    (1.4, 1, 1), (1.4, 3, 1), (1.4, 3, 0.3), (2, 3, 1),
)  # fmt: skip
# For data that fills few dimensions: ranks per cluster, and multiples of β.
_FLAT_RANKS, _FLAT_BETAS = (2, 3, 4, 6), (1, 0.3, 3)
# Beyond this many samples an all-pairs affinity costs more than a solve, so it is tried only once.
_MOST_CHEAP_PAIRS = 1200


@dataclass(frozen=True)
class Trial:
    """One solve, cut into clusters under several affinities."""

    settings: Resolved
    affinities: tuple[str, ...]


def open_settings(settings: Settings) -> Settings:
    """`settings` with all that tuning chooses put back to its default."""
    return Settings.of(
        {name: getattr(settings, name) for name, each in PARAMETERS.items() if not each.tuned}
    )


def trials_around(prepared: Prepared, start: Resolved) -> list[Trial]:
    """Variations of the resolved defaults `start`, which come first."""
    basis = pipeline.full_basis(prepared, start)
    k, highest = start.n_clusters, basis.n_components + 1
    rank, lam = start.rank, start.lam
    points: list[tuple[float, float, float]]
    if is_thin(basis):
        grid = ((m * k + 1, start.beta * b, lam) for m in _FLAT_RANKS for b in _FLAT_BETAS)
        points = [(rank, start.beta, lam), *grid]
    else:
        points = [(max(rank * m, k + 1), start.beta * b, lam * e) for m, b, e in _AROUND]
    varied = (
        start.changed(rank=min(round(m), highest), beta=b, lam=float(f"{e:.2g}"), n_components=AUTO)
        for m, b, e in points
    )
    affinities = tuple(dict.fromkeys((start.affinity, "sharp")))
    resolved = dict.fromkeys(pipeline.resolve(prepared, settings) for settings in varied)
    is_dear = basis.n_samples > _MOST_CHEAP_PAIRS
    return [
        Trial(settings, affinities[:1] if is_dear and number else affinities)
        for number, settings in enumerate(resolved)
    ]


def other_views(prepared: Prepared, start: Resolved) -> list[Trial]:
    """The defaults in the next best views."""
    if prepared.derived or not prepared.can_be_surveyed:
        return []
    ranked = prepared.survey(start.n_clusters).ranked_views(start.n_clusters)[1:4]
    others = (
        pipeline.resolve(prepared, open_settings(start).changed(**view._asdict()))
        for view in ranked
    )
    return [Trial(settings, (settings.affinity,)) for settings in others]
