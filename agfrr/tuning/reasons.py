"""The best few candidates of a search, each with a reason in plain words."""

from __future__ import annotations

from collections.abc import Sequence

from agfrr.cluster.scores import clustering_accuracy
from agfrr.settings import PARAMETERS, Settings
from agfrr.tuning.search import DEFAULTS_LEAD, Candidate

CRITERIA = {
    "agreement": "The tuning score is label-free: how close the clusters are to what most of "
    "these settings find, from 0 to 1.",
    "flatness": "The tuning score is label-free: how much more briefly flat clusters describe the "
    "data than one cloud does, where 0 is no gain.",
}
_MERITS = {
    "agreement": "Its clusters are closest to what most settings find.",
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
    if candidate is default and candidate.default_is_firm:
        return "The automatic settings. Their clusters are firm, so they stay."
    if candidate is best and candidate is default:
        lead = f"{100 * DEFAULTS_LEAD[best.criterion]:g}%"
        return f"The automatic settings. Nothing beat them by the {lead} that it takes to count."
    if candidate is best:
        islands = "Its clusters are islands, with almost no link between them."
        merit = islands if candidate.is_apart else _MERITS[candidate.criterion]
    else:
        moved = round((1 - clustering_accuracy(best.labels, candidate.labels)) * len(best.labels))
        merit = f"It differs from the first on {moved:,} sample{'s' * (moved != 1)}."
        if candidate.score > best.score and not (best.is_apart or best.default_is_firm):
            merit = f"Its score is higher, but by too little to count. {merit}"
    if candidate is default:
        return f"The automatic settings. {merit}"
    changes = _changes(candidate.settings, default.settings)
    return f"{merit} Unlike the automatic settings, it {changes}."


def _changes(settings: Settings, default: Settings) -> str:
    wordings = {
        "whitening": ("whitens less", "whitens more"),
        "n_neighbors": ("joins fewer neighbours", "joins more neighbours"),
        "rank": ("keeps only the stronger patterns", "keeps finer patterns"),
        "beta": ("smooths less", "smooths more"),
        "lam": ("leaves more to the error", "leaves less to the error"),
    }
    changes = [
        wording[getattr(settings, name) > getattr(default, name)]
        for name, wording in wordings.items()
        if getattr(settings, name) != getattr(default, name)
    ]
    if settings.scale != default.scale:
        changes.insert(0, f"scales by “{PARAMETERS['scale'].choices[settings.scale]}”")
    if settings.affinity != default.affinity:
        changes.append(f"links samples by “{PARAMETERS['affinity'].choices[settings.affinity]}”")
    return " and ".join(filter(None, [", ".join(changes[:-1]), changes[-1]]))
