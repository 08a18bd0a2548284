"""The solvers' frames, played by player.js with no further word from the server."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from agfrr.ui.components import component


def show_film(film: Mapping[str, Any], plays: int) -> None:
    """It plays from the start whenever `plays` goes up."""
    player = component("learn_page/player", isolated=False)
    player(key="learn-player", data={"film": film, "plays": plays})
