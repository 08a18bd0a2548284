"""What the trials of a comparison add up to: its table, and who is ahead."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from agfrr import methods
from agfrr.analysis.comparison import Trial
from agfrr.cluster.scores import adjusted_rand_index, all_pairs, percent

TIE = 0.005
"""Accuracies this close are level, however steady they are."""
SCORES = {"accuracy": "Accuracy", "nmi": "NMI", "ari": "ARI", "agreement": "Agreement"}
"""Agreement, with the other methods, is for data without true classes."""

Trials = Mapping[str, Sequence[Trial]]
Accuracies = Mapping[str, Sequence[float]]
"""By row, one for each seed."""

_COLUMNS = [
    *("data", "method", "clusters", "seeds"),
    *(column for score in SCORES for column in (score, f"{score}_deviation")),
    *("place", "seconds", "settings", "note"),
]


def score_table(data_name: str, trials: Trials, notes: Mapping[str, str]) -> pd.DataFrame:
    """A row for each of `trials`. The `notes` say why some have none."""
    done = {name: row for name, row in trials.items() if row}
    scores = _scores(done)
    first = leaders({name: row["accuracy"] for name, row in scores.items() if "accuracy" in row})
    rows = []
    for name in trials:
        row: dict[str, Any] = {"data": data_name, "method": name, "seeds": len(trials[name])}
        row |= {"place": "", "settings": "", "note": notes.get(name, "")}
        if name in first:
            row["place"] = "first" if len(first) == 1 else "tied first"
        for score, values in scores.get(name, {}).items():
            row |= {score: np.mean(values), f"{score}_deviation": _deviation(values)}
        rows.append(row | (_about(done[name]) if name in done else {}))
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"clusters": "Int64"})


def _scores(done: Trials) -> dict[str, dict[str, Any]]:
    """Row → score → its value with each seed."""
    known = {name: [asdict(one.scores) for one in row if one.scores] for name, row in done.items()}
    if all(known.values()):
        return {
            name: {score: [one[score] for one in row] for score in row[0]}
            for name, row in known.items()
        }
    if len(done) == 1:
        return {}
    means = (agreement(done).sum(axis=2) - 1) / (len(done) - 1)
    return {name: {"agreement": values} for name, values in zip(done, means.T, strict=True)}


def _about(trials: Sequence[Trial]) -> dict[str, Any]:
    settings = trials[0].settings
    about = {
        "clusters": settings.n_clusters,
        "seconds": np.median([trial.seconds for trial in trials]),
        "settings": " ".join(f"{name}={one}" for name, one in methods.values_of(settings).items()),
    }
    converged = all(trial.converged for trial in trials)
    return about if converged else about | {"note": "Stopped before it had converged."}


def _deviation(values: Sequence[float]) -> float:
    return float(np.std(values, ddof=1)) if len(values) > 1 else np.nan


def with_deviation(table: pd.DataFrame, score: str) -> list[str]:
    """One score of each row, as "82.1 ± 1.4". Accuracy is in %, rounded down as everywhere."""

    def text(mean: float, deviation: float) -> str:
        if score == "accuracy":
            parts = percent(mean).removesuffix("%"), f"{100 * deviation:.1f}"
        else:
            parts = f"{mean:z.2f}", f"{deviation:.2f}"
        return parts[0] if np.isnan(deviation) else " ± ".join(parts)

    pairs = zip(table[score], table[f"{score}_deviation"], strict=True)
    return ["" if np.isnan(mean) else text(mean, deviation) for mean, deviation in pairs]


def agreement(trials: Trials) -> np.ndarray:
    """(seeds, rows, rows) the adjusted Rand index: 1 for the same clusters, about 0 for chance."""
    seeds = zip(*trials.values(), strict=False)  # those that all rows have had
    return np.array([all_pairs(adjusted_rand_index, [one.labels for one in row]) for row in seeds])


def accuracies_of(trials: Trials) -> Accuracies:
    scored = {name: [one.scores for one in row if one.scores] for name, row in trials.items()}
    return {name: [one.accuracy for one in row] for name, row in scored.items() if row}


def is_tie(first: Sequence[float], second: Sequence[float]) -> bool:
    """Whether two means are within `TIE`, or within what seeds explain (Welch's test, at 5%)."""
    gap = round(abs(np.mean(first) - np.mean(second)), 9)
    counts = np.array([len(first), len(second)])
    errors = np.array([_deviation(first), _deviation(second)]) ** 2 / counts
    if gap <= TIE or not errors.sum() > 0:  # One seed has no deviation.
        return bool(gap <= TIE)
    freedom = errors.sum() ** 2 / np.sum(errors**2 / (counts - 1))
    return bool(gap < stdtrit(freedom, 0.975) * np.sqrt(errors.sum()))


def leaders(accuracies: Accuracies) -> list[str]:
    """The most accurate row, and those that tie with it."""
    order = _best_first(accuracies)
    return [name for name in order if is_tie(accuracies[name], accuracies[order[0]])]


def _best_first(accuracies: Accuracies) -> list[str]:
    return sorted(accuracies, key=lambda name: -np.mean(accuracies[name]))


def verdict(accuracies: Accuracies, own: str) -> str:
    """Who is ahead, where the row `own` stands and what AGFRR's graph did, in Markdown."""
    if len(accuracies) < 2:
        return "There is no second method to compare with."

    def gap(one: str, other: str) -> str:
        return f"{100 * abs(np.mean(accuracies[one]) - np.mean(accuracies[other])):.1f} points"

    first, (best, second, *_) = leaders(accuracies), _best_first(accuracies)
    if len(first) == 1:
        sentences = [f"{best} wins, {gap(best, second)} ahead of {second}."]
    elif len(first) == len(accuracies):
        sentences = ["It is a tie: no method is clearly ahead of another."]
    else:
        sentences = [f"It is a tie for first place: {' · '.join(first)}."]
    sentences[0] = f"**{sentences[0]}**"
    if own in accuracies and own not in first:
        sentences.append(f"Your run, {own}, is {gap(own, best)} behind.")
    if own == "AGFRR" and {"AGFRR", "FRR"} <= set(accuracies):
        if is_tie(accuracies["AGFRR"], accuracies["FRR"]):
            sentences.append("Against FRR, AGFRR's graph makes no clear difference.")
        else:
            effect = "gains" if np.mean(accuracies[own]) > np.mean(accuracies["FRR"]) else "costs"
            sentences.append(f"Against FRR, AGFRR's graph {effect} {gap('AGFRR', 'FRR')}.")
    return " ".join(sentences)
