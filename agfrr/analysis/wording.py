"""A sentence and a suggested name for each cluster, from its profile."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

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


class Trait(NamedTuple):
    words: str
    figures: str = ""

    def __str__(self) -> str:
        return f"{self.words} ({self.figures})" if self.figures else self.words


@dataclass(frozen=True)
class Summary:
    size: int
    name: str = ""
    """Empty where the columns have no names that would mean anything."""
    traits: tuple[Trait, ...] = ()
    side_traits: tuple[Trait, ...] = ()
    """Those in columns that were not clustered."""

    @property
    def sentence(self) -> str:
        own, side = (". ".join(map(str, traits)) for traits in (self.traits, self.side_traits))
        return f"{own}." * bool(own) + f" Also (not clustered): {side}." * bool(side)


def has_telling_features(data: Dataset) -> bool:
    """A picture's single pixels and a track's coordinates say nothing about a cluster."""
    return not (data.image_shape or data.is_tracks)


def can_be_named(data: Dataset) -> bool:
    """Whether a few of the features' names would make a name for a cluster."""
    return bool(data.feature_names) and has_telling_features(data) and data.pixel_map is None


def summarise(data: Dataset, profiles: pd.DataFrame) -> dict[int, Summary]:
    """By cluster. Names come from the clustered columns alone, and no two are alike."""
    sizes = dict(zip(profiles["cluster"].tolist(), profiles["size"].tolist(), strict=True))
    if len(sizes) == 1:
        alone = Trait("All samples are in this cluster, so nothing sets it apart")
        return {cluster: Summary(size, traits=(alone,)) for cluster, size in sizes.items()}
    if not has_telling_features(data):
        return {cluster: Summary(size) for cluster, size in sizes.items()}
    is_wide, rows = has_many_features(data), _worded_rows(profiles, sum(sizes.values()))
    own = {at: [row for row in rows[at] if row.clustered] for at in sizes}
    names = _names(own, is_wide) if can_be_named(data) else dict.fromkeys(sizes, "")
    summaries = {}
    for cluster, size in sizes.items():
        if data.pixel_map is None:
            traits = _leading(own[cluster], is_wide, _IN_SENTENCE)
        else:
            traits = _stretches(own[cluster], feature_names(data))
        side = _leading([row for row in rows[cluster] if not row.clustered], False, 2)
        traits = traits or (Trait("No single column sets it apart"),)
        summaries[cluster] = Summary(size, names[cluster], traits, side)
    return summaries


def _worded_rows(profiles: pd.DataFrame, count: int) -> dict[int, list[Any]]:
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
    blanks = Counter((row.cluster, row.difference) for row in rows if row.level == BLANK)
    found: dict[int, dict[Any, Any]] = {cluster: {} for cluster in set(profiles["cluster"])}
    for row in rows:
        if row.level == BLANK and (many := blanks[row.cluster, row.difference]) > 1:
            row = row._replace(feature=f"{many} columns")  # Blanks come in runs: say it once.
        found[row.cluster].setdefault(row.feature, row)
    return {cluster: list(own.values()) for cluster, own in found.items()}


def _names(rows: dict[int, list[Any]], is_wide: bool) -> dict[int, str]:
    """Two traits where they are short, and more until the clusters can be told apart."""
    words = {
        at: list(dict.fromkeys(_short(row, is_wide) for row in own[:_MOST_TRAITS]))
        for at, own in rows.items()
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
        return with_level(feature, row.level)
    if is_wide and abs(row.effect) >= CLEAR:
        return feature + ("+" if row.effect > 0 else "−")
    return f"{row.difference} {feature}"


def _leading(rows: list[Any], is_wide: bool, most: int) -> tuple[Trait, ...]:
    """The first traits, and fewer of them where they are long."""
    traits = tuple(_trait(row, is_wide) for row in rows[:most])
    fitting = np.searchsorted(np.cumsum([len(str(trait)) for trait in traits]), _LONG_SENTENCE)
    return traits[: max(int(fitting), 1)]


def _trait(row: Any, is_wide: bool) -> Trait:
    shares = f"{share_text(row.share)} against {share_text(row.rest_share)}"
    if row.level == BLANK:
        return Trait(f"{_BLANK_WORDS[row.difference].capitalize()} in {row.feature}", shares)
    if row.level:
        return Trait(with_level(row.feature, f"“{row.level}”"), shares)
    words = f"{row.difference.capitalize()} {row.feature}"
    if row.difference in ("mid", "varied"):
        own = f"{number(row.low_quartile)} to {number(row.high_quartile)}"
        rest = f"{number(row.rest_low_quartile)} to {number(row.rest_high_quartile)}"
        return Trait(words, f"{own} against {rest}")
    if row.median == row.rest_median or (is_wide and abs(row.share - row.rest_share) >= CLEAR):
        return Trait(words, f"shown by {shares}")
    return Trait(words, f"{number(row.median)} against {number(row.rest_median)}")


def _stretches(rows: list[Any], bands: list[str]) -> tuple[Trait, ...]:
    """The longest stretches of a spectrum that lie above or below that of the rest."""
    shifted = [row for row in rows if abs(row.effect) >= CLEAR]
    words = {row.feature: "Higher" if row.effect > 0 else "Lower" for row in shifted}
    numbers = groupby(range(1, len(bands) + 1), lambda band: words.get(bands[band - 1]))
    runs = [(list(run), word) for word, run in numbers if word]
    return tuple(
        Trait(f"{word} in " + (f"bands {run[0]} to {run[-1]}" if run[1:] else f"band {run[0]}"))
        for run, word in sorted(sorted(runs, key=lambda run: -len(run[0]))[:_IN_SENTENCE])
    )


def with_level(feature: str, level: str) -> str:
    """A column, or a question, and one of its categories if there is one."""
    return f"{feature}{'' if feature.endswith('?') else ':'} {level}" if level else feature


def share_text(share: float) -> str:
    return "–" if np.isnan(share) else f"{share:.0%}"


def number(value: float) -> str:
    """Three digits, and every digit before the point."""
    if np.isnan(value):
        return "–"
    text = f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:.{3 + (abs(value) >= 100)}g}"
    return text.replace("-", "−", 1) if value < 0 else text
