"""A sentence and a suggested name for each cluster, from its profile."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from agfrr.analysis.columns import BLANK
from agfrr.analysis.profiles import CLEAR, has_many_features
from agfrr.core.dataset import Dataset
from agfrr.inspection.names import feature_names

_IN_SENTENCE, _MOST_TRAITS = 3, 40
_LONG_NAME, _LONG_SENTENCE = 48, 260
_LEANING = CLEAR / 2
_BLANK_WORDS = {"common": "often blank", "rare": "seldom blank"}


@dataclass(frozen=True)
class Summary:
    size: int
    name: str
    """Empty where the columns have no names that would mean anything."""
    sentence: str


def has_telling_features(data: Dataset) -> bool:
    """A picture's single pixels and a track's coordinates say nothing about a cluster."""
    return not (data.image_shape or data.is_tracks)


def can_be_named(data: Dataset) -> bool:
    """Whether a few of the features' names would make a name for a cluster."""
    return bool(data.feature_names) and has_telling_features(data) and data.pixel_map is None


def summarise(data: Dataset, profiles: pd.DataFrame) -> dict[int, Summary]:
    """By cluster. Names come from the clustered columns alone, and no two are alike."""
    sizes = dict(zip(profiles["cluster"].tolist(), profiles["size"].tolist(), strict=True))
    if len(sizes) == 1 or not has_telling_features(data):
        sentence = "All samples are in this cluster, so nothing sets it apart." * (len(sizes) == 1)
        return {cluster: Summary(size, "", sentence) for cluster, size in sizes.items()}
    is_wide, traits = has_many_features(data), _traits(profiles, sum(sizes.values()))
    own = {at: [row for row in traits.get(at, []) if row.clustered] for at in sizes}
    names = _names(own, is_wide) if can_be_named(data) else dict.fromkeys(sizes, "")
    summaries = {}
    for cluster, size in sizes.items():
        if data.pixel_map is None:
            phrases = [_phrase(row, is_wide) for row in own[cluster][:_IN_SENTENCE]]
        else:
            phrases = _stretches(own[cluster], feature_names(data))
        sentence = _joined(phrases)
        if not own[cluster] or own[cluster][0].level in ("", BLANK):
            sentence = sentence[0].upper() + sentence[1:]  # A column's name keeps its own capitals.
        if side := [row for row in traits.get(cluster, []) if not row.clustered][:2]:
            sentence += f" Also (not clustered): {_joined([_phrase(row, False) for row in side])}"
        summaries[cluster] = Summary(size, names[cluster], sentence)
    return summaries


def _traits(profiles: pd.DataFrame, count: int) -> dict[int, list[Any]]:
    """Each cluster's rows that can be put into words, one a column, the most telling first."""
    word, is_blank = profiles["difference"], profiles["level"] == BLANK
    is_worded = (word != "") & (is_blank | (word != "rare"))
    is_leaning = (profiles["level"] != "") & (profiles["effect"] >= _LEANING) & ~is_blank
    worded = profiles[is_worded | (is_leaning & profiles["clustered"])]
    # Four fifths of the samples can be lower than the rest, but they cannot be low.
    is_mild = abs(worded["effect"]) * (1 - worded["size"] / count) < CLEAR
    word = worded["difference"]
    worded = worded.assign(difference=word.mask(is_mild & word.isin(("high", "low")), word + "er"))
    rows = list(worded.itertuples(index=False))
    blanks = [row for row in rows if row.level == BLANK]
    runs = Counter((row.cluster, row.difference) for row in blanks)
    # The few members who answered a question do not speak for their cluster.
    unanswered = {(row.cluster, row.feature) for row in blanks if row.share > 0.5}
    traits: dict[int, dict[Any, Any]] = {}
    for row in rows:
        if row.level == BLANK and (many := runs[row.cluster, row.difference]) > 1:
            row = row._replace(feature=f"{many} columns")  # Blanks come in runs: say it once.
        if row.level == BLANK or (row.cluster, row.feature) not in unanswered:
            traits.setdefault(row.cluster, {}).setdefault(row.feature, row)
    return {cluster: list(own.values()) for cluster, own in traits.items()}


def _stretches(traits: list[Any], bands: list[str]) -> list[str]:
    """The longest stretches of a spectrum that lie above or below that of the rest."""
    shifted = [row for row in traits if abs(row.effect) >= CLEAR]
    words = {row.feature: "higher" if row.effect > 0 else "lower" for row in shifted}
    places = groupby(range(1, len(bands) + 1), lambda band: words.get(bands[band - 1]))
    runs = [(list(run), word) for word, run in places if word]
    longest = sorted(runs, key=lambda run: -len(run[0]))[:_IN_SENTENCE]
    return [
        f"{word} in " + (f"bands {run[0]} to {run[-1]}" if len(run) > 1 else f"band {run[0]}")
        for run, word in sorted(longest)
    ]


def _names(traits: dict[int, list[Any]], is_wide: bool) -> dict[int, str]:
    """Two traits where they are short, and more until the clusters can be told apart."""
    words = {
        at: list(dict.fromkeys(_short(row, is_wide) for row in rows[:_MOST_TRAITS]))
        for at, rows in traits.items()
    }
    counts = {at: 1 + (len("".join(own[:2])) <= _LONG_NAME) for at, own in words.items()}
    for _ in range(_IN_SENTENCE):
        chosen = {at: own[: counts[at]] for at, own in words.items()}
        uses = Counter(frozenset(own) for own in chosen.values())
        counts = {at: counts[at] + (uses[frozenset(own)] > 1) for at, own in chosen.items()}
    if not is_wide:  # The same columns come in the same order in every name.
        chosen = {
            at: sorted(own, key=lambda word: word.split(" ", 1)[-1]) for at, own in chosen.items()
        }
    return {at: ", ".join(own) if uses[frozenset(own)] == 1 else "" for at, own in chosen.items()}


def _short(row: Any, is_wide: bool) -> str:
    feature = re.sub(r"(?<=\S)\s+[(\[][^()\[\]]*[)\]]$", "", row.feature)  # Without its unit.
    if row.level == BLANK:
        return f"{_BLANK_WORDS[row.difference]} in {feature}"
    if row.level:
        return f"{feature} {row.level}" if feature.endswith("?") else f"{feature}: {row.level}"
    return f"{feature}+" if is_wide and row.effect >= CLEAR else f"{row.difference} {feature}"


def _joined(phrases: list[str]) -> str:
    fitting = np.searchsorted(np.cumsum([len(phrase) for phrase in phrases]), _LONG_SENTENCE)
    return ("; ".join(phrases[: max(int(fitting), 1)]) or "no single column sets it apart") + "."


def _phrase(row: Any, is_wide: bool) -> str:
    shares = f"{row.share:.0%} against {row.rest_share:.0%}"
    if row.level == BLANK:
        return f"{_BLANK_WORDS[row.difference]} in {row.feature} ({shares})"
    if row.level:
        return f"{row.feature}{'' if row.feature.endswith('?') else ':'} “{row.level}” ({shares})"
    if row.difference in ("mid", "varied"):
        own = f"{number(row.low_quartile)} to {number(row.high_quartile)}"
        rest = f"{number(row.rest_low_quartile)} to {number(row.rest_high_quartile)}"
        return f"{row.difference} {row.feature} ({own} against {rest})"
    if row.median == row.rest_median or (is_wide and abs(row.share - row.rest_share) >= CLEAR):
        return f"{row.difference} {row.feature} (shown by {shares})"
    return (
        f"{row.difference} {row.feature} ({number(row.median)} against {number(row.rest_median)})"
    )


def share_text(share: float) -> str:
    return "–" if np.isnan(share) else f"{share:.0%}"


def number(value: float) -> str:
    """Three digits, and every digit before the point."""
    if np.isnan(value):
        return "–"
    text = f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:.{3 + (abs(value) >= 100)}g}"
    return text.replace("-", "−", 1) if value < 0 else text
