"""What a student has done in each lesson, and the one page on which they hand it in."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any

import jinja2
import streamlit as st

from agfrr.lessons.course import LESSONS, number_of
from agfrr.ui import session
from agfrr.ui.components import source


@dataclass
class Progress:
    """What one visitor has done in one lesson."""

    values: dict[str, Any]
    guess: int | None = None
    tries: int = 0
    just_tried: bool = False
    first_guess: int | None = None
    """Made before the answer was ever shown."""
    answer: str = ""
    """The lesson's own, once it has been shown."""
    own_words: str = ""


@dataclass
class Course:
    student: str = ""
    lessons: dict[str, Progress] = field(default_factory=dict)

    @property
    def tried(self) -> dict[str, Progress]:
        return {slug: progress for slug, progress in self.lessons.items() if progress.answer}


def hand_in_page(course: Course) -> str:
    template = jinja2.Template(source("learn_page/hand_in.html"), autoescape=True, trim_blocks=True)
    return template.render(
        course=course, lessons=LESSONS.values(), number_of=number_of, today=date.today()
    )


def draw_hand_in() -> None:
    course = session.lasting(Course)
    st.title("Hand in", anchor=False)
    st.markdown(
        "One page with your first prediction in each lesson, its answer, and your own words. "
        f"You have tried **{len(course.tried)} of {len(LESSONS)}** questions."
    )
    st.text_input(
        "Your name",
        course.student,
        key="learn-student",
        on_change=session.passing("learn-student", partial(setattr, course, "student")),
        placeholder="Type it and press Enter",
        width=320,
    )
    st.download_button(
        "Download my answers",
        partial(hand_in_page, course),
        "my-answers.html",
        "text/html",
        on_click="ignore",
        type="primary",
        icon=":material/download:",
        # A click straight after typing would be answered before the name had arrived.
        disabled=not (course.tried and course.student),
    )
    st.caption("It opens in any browser, which can print it or save it as a PDF.")
    if left := [lesson for lesson in LESSONS.values() if lesson.slug not in course.tried]:
        st.markdown(f"Not tried yet: {', '.join(map(number_of, left))}.")
