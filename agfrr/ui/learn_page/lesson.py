"""One lesson: its idea, its live figure, its question and the ways onward."""

from __future__ import annotations

from functools import partial
from typing import Any

import streamlit as st

from agfrr.lessons.course import number_of
from agfrr.lessons.glossary import TERMS
from agfrr.lessons.lesson import Lesson
from agfrr.settings import Parameter
from agfrr.ui import charts, page, session, state
from agfrr.ui.controls import parameter_widget
from agfrr.ui.downloads import draw_lesson_link
from agfrr.ui.learn_page import navigation
from agfrr.ui.learn_page.hand_in import Course, Progress
from agfrr.ui.learn_page.player import show_film
from agfrr.ui.learn_page.scenes import Chart, PackedScene, packed_scene


def draw_lesson(lesson: Lesson) -> None:
    progress = session.lasting(Course).lessons.setdefault(lesson.slug, Progress({**lesson.start}))
    with st.container(key="result-status"):
        scene = packed_scene(lesson, progress.values)
        if progress.tries:
            progress.answer = _answer(lesson)
    name = f"Lesson {number_of(lesson)}"
    session.keep(state.ShownLesson(name, lesson.slug, scene.recipe, scene.settings))
    with st.container(key="lesson"):
        with st.container(key="lesson-idea"):
            st.title(f"{number_of(lesson)} · {lesson.title}", anchor=False)
            st.markdown(lesson.idea)
        with st.container(key="lesson-figure", border=True, gap="xsmall"):
            with st.container(horizontal=True, key="lesson-top"):
                _controls(lesson, progress)
                with st.container(key="lesson-finding", gap=None):
                    st.markdown(scene.finding)
                    if progress.tries:
                        st.caption("↓ The answer is below the figure.")
            _figure(lesson, progress, scene)
        with st.container(key="lesson-question", border=True, gap="xsmall"):
            _question(lesson, progress)
        with st.container(key="lesson-end"):
            _ending(lesson, progress, scene)
    if progress.just_tried:
        progress.just_tried = False
        navigation.scroll_to_outcome(progress.tries)


def _answer(lesson: Lesson) -> str:
    return lesson.answer(
        packed_scene(lesson, lesson.start).facts, packed_scene(lesson, lesson.tried).facts
    )


def _controls(lesson: Lesson, progress: Progress) -> None:
    with st.container(horizontal=True, gap="medium", key="lesson-controls"):
        for control in lesson.controls:
            widget = _switch if control.choices else parameter_widget
            move = partial(progress.values.__setitem__, control.name)
            key = f"learn-{lesson.slug}-{control.name}"
            widget(control, progress.values[control.name], move, key=key)


def _switch(control: Parameter, value: str, on_change: Any, *, key: str) -> None:
    session.set_widget(key, value)
    st.segmented_control(
        control.label,
        list(control.choices),
        format_func=control.choices.__getitem__,
        required=True,
        help=control.help,
        key=key,
        on_change=session.passing(key, on_change),
    )


def _figure(lesson: Lesson, progress: Progress, scene: PackedScene) -> None:
    if scene.film:
        show_film(scene.film, plays=progress.tries)
    with st.container(horizontal=True, key="lesson-panels"):
        for number, chart in enumerate(scene.charts):
            with st.container(gap=None, key=f"panel-{'wide' if chart.wide else 'half'}-{number}"):
                _chart(chart, progress, f"learn-{lesson.slug}-{number}")


def _chart(chart: Chart, progress: Progress, key: str) -> None:
    st.markdown(f"**{chart.title}**")
    if chart.picks:
        move = partial(progress.values.__setitem__, chart.picks)
        charts.pick(chart.figure, chart.alt, key=key, on_pick=move)
    else:
        charts.show(chart.figure, chart.alt, key=key)


def _question(lesson: Lesson, progress: Progress) -> None:
    question, key = lesson.question, f"learn-guess-{lesson.slug}"

    def try_it() -> None:
        if not progress.tries:
            progress.guess = session.widget(key)
        if not progress.answer:
            progress.first_guess = progress.guess
        progress.values.update(lesson.tried)
        progress.tries += 1
        progress.just_tried = True

    def start_again() -> None:
        progress.values.update(lesson.start)
        progress.tries = 0
        session.set_widget(key, None)

    st.subheader("Predict, then try", anchor=False)
    st.radio(
        question.prompt,
        range(len(question.options)),
        index=progress.guess if progress.tries else None,
        format_func=question.options.__getitem__,
        key=key,
        persist_state="session",
    )
    with st.container(horizontal=True):
        st.button("Try it", icon=":material/science:", on_click=try_it)
        st.button(
            "Start again", type="tertiary", icon=":material/restart_alt:", on_click=start_again
        )
    if progress.tries:
        right = progress.guess == question.right
        verdicts = {question.right: "You predicted it", None: "The answer"}
        verdict = verdicts.get(progress.guess, "Not quite. The answer")
        answer = f"**{verdict}: {question.options[question.right]}.** {progress.answer}"
        if progress.values != lesson.tried:
            answer += (
                f"\n\n*The figure has changed. These numbers were for {lesson.trial_settings}.*"
            )
        (st.success if right else st.info)(
            answer, icon=":material/check_circle:" if right else ":material/lightbulb:"
        )
        st.text_input(
            "Explain it in your own words, to hand in",
            progress.own_words,
            placeholder="Explain it in your own words, to hand in",
            label_visibility="collapsed",
            key=f"{key}-words",
            on_change=session.passing(f"{key}-words", partial(setattr, progress, "own_words")),
        )


def _ending(lesson: Lesson, progress: Progress, scene: PackedScene) -> None:
    with st.container(key="lesson-takeaway"):
        if progress.tries or progress.values != lesson.start:  # Sooner would give the answer away.
            st.markdown(lesson.takeaway)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        navigation.draw_next(lesson.slug)
        if st.button(
            "Open in Explore",
            icon=page.icon("explore"),
            help="This data and these settings, with every slider. An upload of yours stays in "
            "the Data set list.",
        ):
            state.use(scene.recipe, scene.settings)
            page.switch("explore")
        if terms := [term for term in TERMS.values() if term.lesson == lesson.slug]:
            with st.popover("Words", icon=":material/menu_book:", type="tertiary"):
                st.markdown("\n\n".join(f"**{term.name}.** {term.meaning}" for term in terms))
        with st.popover("Link", icon=":material/link:", type="tertiary"):
            draw_lesson_link(lesson.slug, "lesson")
