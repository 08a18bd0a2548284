"""Words on a page: users' text, which Streamlit would render as Markdown, and the glossary's."""

import re

import streamlit as st

from agfrr.lessons.glossary import TERMS


def literal(text: object) -> str:
    """A user's text as a code span: the one form in which Markdown makes no link or image of it."""
    line = " ".join(str(text).split())
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}"


def explain(slug: str) -> str:
    """A help text, so that a score is explained in the same words wherever it is shown."""
    return TERMS[slug].meaning


def show_problem(message: object, title: str = "That did not work") -> None:
    """An error whose message may quote a user's file."""
    with st.container(border=True, gap="xsmall"):
        st.markdown(f":red[:material/error: **{title}**]")
        st.text(str(message))
