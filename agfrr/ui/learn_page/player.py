"""The solvers' frames, played by player.js with no further word from the server."""

from __future__ import annotations

from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import streamlit as st

_PARTS = {
    kind: files(__package__).joinpath(f"player.{kind}").read_text(encoding="utf-8")
    for kind in ("js", "css")
}


def show_film(film: Mapping[str, Any], plays: int) -> None:
    """It plays from the start whenever `plays` goes up."""
    if "player_component" not in st.session_state:
        st.session_state.player_component = st.components.v2.component(
            "player", js=_PARTS["js"], css=_PARTS["css"], isolate_styles=False
        )
    st.session_state.player_component(key="learn-player", data={"film": film, "plays": plays})
