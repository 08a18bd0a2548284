"""Showing users' text, which Streamlit would otherwise render as Markdown."""

import re

import streamlit as st


def literal(text: object) -> str:
    """A user's text as a code span: the one form in which Markdown makes no link or image of it."""
    line = " ".join(str(text).split())
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}"


def show_problem(message: object, title: str = "That did not work") -> None:
    """An error whose message may quote a user's file."""
    with st.container(border=True, gap="xsmall"):
        st.markdown(f":red[:material/error: **{title}**]")
        st.text(str(message))
