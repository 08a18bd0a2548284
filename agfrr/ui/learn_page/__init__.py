"""The Learn page: one lesson at a time, what to hand in, or the glossary."""

from __future__ import annotations

import streamlit as st

from agfrr.lessons.course import LESSONS
from agfrr.ui.components import source
from agfrr.ui.learn_page import navigation
from agfrr.ui.learn_page.glossary import draw_glossary
from agfrr.ui.learn_page.hand_in import draw_hand_in
from agfrr.ui.learn_page.lesson import draw_lesson


def draw_learn() -> None:
    st.html(f"<style>{source('learn_page/learn.css')}</style>")
    place = navigation.current_place()
    navigation.scroll_to_top(place)
    navigation.draw_menu(place)
    if place == navigation.GLOSSARY:
        draw_glossary(st.query_params.get("term"))
    elif place == navigation.HAND_IN:
        draw_hand_in()
    else:
        draw_lesson(LESSONS[place])
