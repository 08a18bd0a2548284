"""The app's own browser components: a script, and perhaps styles, beside the code that uses it."""

from __future__ import annotations

from importlib.resources import files
from typing import Any

import streamlit as st

from agfrr.ui import session


class _Registered(dict[str, Any]):
    """Streamlit warns of a component that is registered twice."""


def component(path: str, *, isolated: bool = True) -> Any:
    """The component in `path`.js and `path`.css, under agfrr/ui."""
    registered = session.kept(_Registered)
    if path not in registered:
        sources = {kind: files("agfrr.ui").joinpath(f"{path}.{kind}") for kind in ("js", "css")}
        parts = {kind: file.read_text("utf-8") for kind, file in sources.items() if file.is_file()}
        name = path.rpartition("/")[2]
        registered[path] = st.components.v2.component(name, isolate_styles=isolated, **parts)
    return registered[path]
