"""The app's own browser components: a script, and perhaps styles, beside the code that uses it."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st

from agfrr.ui import session


class _Registered(dict[str, Any]):
    """Streamlit warns of a component that is registered twice."""


@cache
def source(*names: str) -> str:
    """Those of these files under agfrr/ui that exist, one after another."""
    paths = (files("agfrr.ui").joinpath(name) for name in names)
    return "\n".join(path.read_text("utf-8") for path in paths if path.is_file())


def component(path: str, *, isolated: bool = True, internals: bool = False) -> Any:
    """The component in `path`.js and `path`.css. `internals` gives it those of internals.js."""
    registered = session.kept(_Registered)
    if path not in registered:
        scripts = ["internals.js", f"{path}.js"] if internals else [f"{path}.js"]
        registered[path] = st.components.v2.component(
            path.rpartition("/")[2],
            js=source(*scripts),
            css=source(f"{path}.css") or None,
            isolate_styles=isolated,
        )
    return registered[path]


def run_script(script: str, key: str) -> None:
    """The browser runs a script only when it is new or has changed."""
    st.container(key=f"script-{key}").html(
        f"<script>{{{script}\n}}</script>", unsafe_allow_javascript=True
    )
