"""Which lesson is open. The address decides, so that every lesson has a link of its own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st

from agfrr.lessons.course import CHAPTERS, LESSONS, chapter_of, number_of
from agfrr.lessons.glossary import TERMS
from agfrr.ui import session
from agfrr.ui.components import run_script
from agfrr.ui.text import literal

GLOSSARY = "glossary"
HAND_IN = "hand-in"
PLACES = [*LESSONS, HAND_IN, GLOSSARY]
_GO_TO_TOP = """const menu = document.querySelector(".st-key-learn-menu");
menu?.scrollIntoView({ block: "end" });
if (menu && navigator.userActivation.hasBeenActive && !menu.contains(document.activeElement)) {
  Object.assign(menu, { tabIndex: -1 }).focus({ preventScroll: true });
}"""
# Beside the words the figure stays in view, but the answer may not. On a phone it is the reverse.
_SHOW_OUTCOME = """setTimeout(() => {
  const find = (key) => document.querySelector(`.st-key-${key}`);
  const isBeside = getComputedStyle(find("lesson")).display === "grid";
  find(isBeside ? "lesson-end" : "lesson-finding").scrollIntoView({
    block: isBeside ? "nearest" : "start",
    behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth",
  });
}, 150)"""


@dataclass
class _LastPlace:
    place: str = PLACES[0]


def current_place() -> str:
    """A lesson's slug, `HAND_IN` or `GLOSSARY`. With no address, where this visit left off."""
    term = st.query_params.get("term")
    place = GLOSSARY if term else st.query_params.get("lesson")
    slot = st.container(key="learn-notice")
    if term and term not in TERMS:
        slot.info(f"The glossary has no entry for {literal(term)}. Here is all of it.")
    elif place not in PLACES:
        if place:
            slot.info(f"There is no lesson called {literal(place)}. Pick one below.")
        place = session.lasting(_LastPlace).place
        go_to(str(place))
    session.lasting(_LastPlace).place = str(place)
    return str(place)


def go_to(place: str) -> None:
    st.query_params.from_dict({"lesson": place})


def draw_menu(place: str) -> None:
    chapters = {
        parts[0].slug: f"**{number}** {name}"
        for number, (name, parts) in enumerate(CHAPTERS.items(), start=1)
    }
    parts = CHAPTERS[chapter_of(LESSONS[place])] if place in LESSONS else ()
    with st.container(gap="xsmall", key="learn-menu"):
        others = {HAND_IN: "Hand in", GLOSSARY: "Glossary"}
        _choice("Lesson", chapters | others, parts[0].slug if parts else place)
        if len(parts) > 1:
            names = {part.slug: f"**{number_of(part)}** {part.name}" for part in parts}
            _choice("Part", names, place)


def scroll_to_top(place: str) -> None:
    """Within a page, Streamlit keeps the scroll position and the keyboard's focus."""
    run_script(f"{_GO_TO_TOP} /* {place} */", "top")


def scroll_to_outcome(tries: int) -> None:
    run_script(f"{_SHOW_OUTCOME} /* {tries} */", "outcome")


def _choice(label: str, names: Mapping[str, str], chosen: str) -> None:
    # A widget for each choice, or after Back the browser's old value could pass for a click.
    key = f"learn-{label}-{chosen}"
    session.set_widget(key, chosen)
    st.pills(
        label,
        list(names),
        format_func=names.__getitem__,
        required=True,
        key=key,
        on_change=session.passing(key, go_to),
        label_visibility="collapsed",
        wrap=True,
    )


def draw_next(place: str) -> None:
    following = PLACES[PLACES.index(place) + 1]
    st.button(
        "Next" if following in LESSONS else "Hand in",
        icon=":material/arrow_forward:",
        icon_position="right",
        type="primary",
        key="learn-next",
        on_click=go_to,
        args=(following,),
    )
