"""The settings that automatic tuning tries: a few, around the defaults."""

from __future__ import annotations

from dataclasses import dataclass

from agfrr import pipeline
from agfrr.auto.views import MOTION, PLAIN
from agfrr.pipeline.prepared import Prepared
from agfrr.settings import AUTO, PARAMETERS, Resolved, Settings
from agfrr.tuning.criteria import has_thin_data

# Multiples of the default rank, β and λ. A higher rank lets more noise in, so it gets more
# smoothing.
_AROUND = (
    (0.7, 1, 1), (0.7, 3, 1), (1, 3, 1),
    (1.4, 1, 1), (1.4, 3, 1), (1.4, 3, 0.3), (2, 3, 1),
)  # fmt: skip
# For data that fills few dimensions: ranks per cluster, and multiples of β.
_FLAT_RANKS, _FLAT_BETAS = (2, 3, 4, 6), (1, 0.3, 3)
# Beyond this many samples an all-pairs affinity costs more than a solve, so it is not tried.
_MOST_CHEAP_PAIRS = 1200
_FEW_NEIGHBORS = 4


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


def plan_trials(prepared: Prepared, start: Resolved) -> list[Trial]:
    """The resolved defaults `start` first, then variations of them, then other views."""
    k, opened = start.n_clusters, open_settings(start)
    points: list[tuple[float, float, float]]
    centre = start
    if has_thin_data(prepared):
        if start.affinity != "directions":
            centre = pipeline.resolve(prepared, opened.changed(**MOTION._asdict()))
        points = [(m * k + 1, b, 1) for m in _FLAT_RANKS for b in _FLAT_BETAS]
    else:
        points = [(max(start.rank * m, k + 1), b, e) for m, b, e in _AROUND]
    basis = pipeline.full_basis(prepared, centre)
    varied = [
        centre.changed(
            rank=min(round(rank), basis.most_components + 1),
            beta=centre.beta * b,
            lam=float(f"{centre.lam * e:.2g}"),
            n_components=AUTO,
        )
        for rank, b, e in points
    ]
    is_cheap = basis.n_samples <= _MOST_CHEAP_PAIRS and centre.affinity != "distances"
    also = ("sharp",) if is_cheap else ()
    trials = {pipeline.resolve(prepared, each): also for each in (start, *varied)}
    for other in _other_views(prepared, opened):
        trials.setdefault(pipeline.resolve(prepared, other), ())
    return [
        Trial(settings, tuple(dict.fromkeys((settings.affinity, *more))))
        for settings, more in trials.items()
    ]


def _other_views(prepared: Prepared, opened: Settings) -> list[Settings]:
    """The next best views, and one with few neighbours for thin curves that lie close."""
    # One rigid motion may be several islands, so thin data stays in its own view.
    if prepared.derived or not prepared.can_be_surveyed or has_thin_data(prepared):
        return []
    count = int(opened.n_clusters)
    ranked = prepared.survey(count).ranked_views(count)
    plain = next(view for view in ranked if view in PLAIN)
    curves = opened.changed(**plain._asdict(), n_neighbors=_FEW_NEIGHBORS)
    return [*(opened.changed(**view._asdict()) for view in ranked[1:3]), curves]
