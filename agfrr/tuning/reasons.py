"""The best few candidates of a search, each with a reason in plain words."""

from __future__ import annotations

from collections.abc import Sequence

from agfrr.clustering.scores import clustering_accuracy
from agfrr.settings import PARAMETERS, Settings
from agfrr.tuning.search import Candidate

CRITERIA = {
    "agreement": "How well these clusters agree with those that other settings find, from 0 to 1. "
    "Lopsided clusters are marked down.",
    "flatness": "How much shorter the data is to describe as these flat clusters than as one "
    "cloud. 0 is no gain.",
}
_MERITS = {
    "agreement": "Its clusters are the ones that the other settings agree on most.",
    "flatness": "Its clusters lie flattest, so they describe the data most briefly.",
}


def shortlist(candidates: Sequence[Candidate], count: int = 3) -> list[Candidate]:
    """The best `count` that differ in their clusters."""
    distinct: dict[bytes, Candidate] = {}
    for candidate in candidates:
        distinct.setdefault(candidate.labels.tobytes(), candidate)
    return list(distinct.values())[:count]


def reason(candidate: Candidate, candidates: Sequence[Candidate]) -> str:
    best = candidates[0]
    default = next(each for each in candidates if each.is_default)
    if candidate is best and candidate is default:
        return "The automatic settings. They come first unless others score clearly higher."
    if candidate is best:
        merit = _MERITS[candidate.criterion]
    else:
        moved = round((1 - clustering_accuracy(best.labels, candidate.labels)) * len(best.labels))
        merit = f"It differs from the first on {moved:,} sample{'s' * (moved != 1)}."
    if candidate is default:
        return f"The automatic settings. {merit}"
    changes = _changes(candidate.settings, default.settings)
    return f"{merit} Unlike the automatic settings, it {changes}."


def _changes(settings: Settings, default: Settings) -> str:
    if settings.scale != default.scale:
        return f"scales by “{PARAMETERS['scale'].choices[settings.scale]}”"
    wordings = {
        "rank": ("keeps only the stronger patterns", "keeps finer patterns"),
        "beta": ("smooths less", "smooths more"),
        "lam": ("leaves more to the error", "leaves less to the error"),
    }
    changes = [
        wording[getattr(settings, name) > getattr(default, name)]
        for name, wording in wordings.items()
        if getattr(settings, name) != getattr(default, name)
    ]
    if settings.affinity != default.affinity:
        changes.append(f"links samples by “{PARAMETERS['affinity'].choices[settings.affinity]}”")
    return " and ".join(filter(None, [", ".join(changes[:-1]), changes[-1]]))
