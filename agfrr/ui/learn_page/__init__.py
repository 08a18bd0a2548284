"""The Learn page: one lesson at a time, or the glossary."""

from __future__ import annotations

from importlib.resources import files

import streamlit as st

from agfrr.lessons.course import LESSONS
from agfrr.ui.learn_page import navigation
from agfrr.ui.learn_page.glossary import draw_glossary
from agfrr.ui.learn_page.lesson import draw_lesson

_STYLES = files(__name__).joinpath("learn.css").read_text(encoding="utf-8")


def draw_learn() -> None:
    st.html(f"<style>{_STYLES}</style>")
    place = navigation.current_place()
    navigation.scroll_to_top(place)
    navigation.draw_menu(place)
    if place == navigation.GLOSSARY:
        draw_glossary(st.query_params.get("term"))
    else:
        draw_lesson(LESSONS[place])
