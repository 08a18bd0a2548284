"""The glossary, with the term that a link asked for on top."""

from __future__ import annotations

import streamlit as st

from agfrr.lessons.course import LESSONS, number_of
from agfrr.lessons.glossary import TERMS, Term
from agfrr.ui import page
from agfrr.ui.learn_page.navigation import go_to


def draw_glossary(wanted: str | None) -> None:
    st.title("Glossary", anchor=False)
    if wanted in TERMS:
        with st.container(key="glossary-wanted"):
            _entry(TERMS[wanted])
    with st.container(horizontal=True, vertical_alignment="center"):
        search = st.text_input(
            "Find a word",
            placeholder="Find a word",
            icon=":material/search:",
            label_visibility="collapsed",
            width=320,
        )
        page.link("data", "Ready? Try your own data")
    found = [term for term in TERMS.values() if term.slug != wanted and _mentions(term, search)]
    if not found:
        st.caption("No other entry holds that word.")
    with st.container(horizontal=True, key="glossary"):
        for term in found:
            with st.container(border=True, gap="xsmall", height="stretch"):
                _entry(term)


def _mentions(term: Term, search: str) -> bool:
    return search.strip().casefold() in f"{term.slug} {term.name} {term.meaning}".casefold()


def _entry(term: Term) -> None:
    st.subheader(term.name, anchor=False)
    st.markdown(term.meaning)
    if term.lesson:
        lesson = LESSONS[term.lesson]
        st.button(
            f"See it in lesson {number_of(lesson)}: {lesson.name}",
            type="tertiary",
            icon=page.icon("learn"),
            key=f"learn-term-{term.slug}",
            on_click=go_to,
            args=(lesson.slug,),
        )
