"""The "Find good settings" button and what it finds."""

from __future__ import annotations

from dataclasses import dataclass, replace

import streamlit as st

from agfrr import methods, pipeline
from agfrr.cluster.scores import percent, score_labels
from agfrr.core.errors import DataError, SettingError
from agfrr.settings import AUTO, Settings
from agfrr.tuning.candidates import open_settings
from agfrr.tuning.reasons import reason, shortlist
from agfrr.tuning.search import Candidate, search
from agfrr.ui import cards, page, results, state
from agfrr.ui.jobs import job
from agfrr.ui.text import explain, show_problem
from agfrr.ui.tune_page import changes

_PLACES = ("Recommended", "Alternative 1", "Alternative 2")


@dataclass
class _LastSearch:
    fixed: Settings | None = None
    found: list[Candidate] | None = None


def draw_search() -> None:
    cards.title(
        "Let the app search",
        "It tries other values of rank, β, λ, whitening, affinity and scaling, and judges the "
        "clusters by the data alone. The number of clusters stays as it is.",
    )
    fixed = open_settings(state.settings())
    if fixed.method != state.settings().method:
        name = methods.entry_of(fixed).name
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(f"Switch to {name}", on_click=state.choose_method, args=[fixed.method])
            st.markdown(f"The search is for {name}'s settings alone.", width="stretch")
        return
    found = _remembered(fixed)
    with st.container(horizontal=True, vertical_alignment="center"):
        asked = st.button("Find good settings", icon=":material/auto_fix_high:", type="primary")
        changes.draw_undo("undo-search")
        st.caption("The true classes, if there are any, play no part in it.", width="stretch")
    with st.container():
        if asked:
            try:
                found = state.cached(("search", fixed), lambda: _search(fixed))
            except (DataError, SettingError) as error:
                show_problem(error, "The search cannot be run")
            last = state.kept_with_data(_LastSearch)
            last.fixed, last.found = fixed, found
    if found:
        _draw_candidates(found)


def _remembered(fixed: Settings) -> list[Candidate] | None:
    last = state.kept_with_data(_LastSearch)
    found = last.found
    if found and last.fixed != fixed:
        # Applying a candidate turns an automatic number of clusters into the number found.
        same = last.fixed == replace(fixed, n_clusters=AUTO)
        return found if same and fixed.n_clusters == found[0].settings.n_clusters else None
    return found


def _search(fixed: Settings) -> list[Candidate]:
    memory = 2 * pipeline.memory_needed(state.dataset().X, fixed)
    with job("Trying settings", memory=memory, slow=True) as report:
        return search(results.prepared(), fixed, report)


def _draw_candidates(found: list[Candidate]) -> None:
    best = shortlist(found, len(_PLACES))
    with st.container(horizontal=True, key="cards"):
        for place, candidate in zip(_PLACES, best, strict=False):
            with st.container(border=True, height="stretch", gap="xsmall"):
                _draw_candidate(place, candidate, found)
    with st.container(horizontal=True, vertical_alignment="center"):
        alike = " All gave the same clusters." if len(best) == 1 else ""
        st.caption(f"{len(found)} settings were tried.{alike}", width="content")
        page.link("explore", "See the current settings in Explore")


def _draw_candidate(place: str, candidate: Candidate, found: list[Candidate]) -> None:
    st.markdown(f"**{place}:** {changes.describe(candidate.settings)}")
    with st.container(horizontal=True, gap="medium"):
        score = f"{candidate.score:.3f}"
        st.metric("Tuning score", score, help=explain("tuning-score"), width="content")
        if (classes := state.dataset().truth) is not None:
            accuracy = percent(score_labels(classes, candidate.labels).accuracy)
            st.metric("Accuracy", accuracy, help="Measured after the choice.", width="content")
    st.caption(reason(candidate, found))
    st.space("stretch")
    in_use = results.resolved_settings() == candidate.settings
    st.button(
        "In use" if in_use else "Apply",
        icon=":material/check:" if in_use else None,
        type="primary" if candidate is found[0] and not in_use else "secondary",
        disabled=in_use,
        on_click=changes.apply,
        args=[candidate.settings],
        key=f"apply-{place}",
    )
