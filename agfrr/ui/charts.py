"""Putting a figure on the page.

`st.plotly_chart` builds its chart afresh whenever the figure changes, which flickers, loses the
3-D camera and takes twice as long. The component in chart.js updates it in place. A figure
that has not changed is not drawn again, and Streamlit sends only a reference to it.
"""

from __future__ import annotations

from collections.abc import Callable
from importlib.resources import files
from typing import NamedTuple

from streamlit.components.v1 import declare_component

from agfrr.plots.figure import Figure
from agfrr.ui import session
from agfrr.ui.components import component, run_script

_LOAD = """window.plotlyScript ??= document.head.appendChild(
  Object.assign(document.createElement("script"), {
    src: "%s",
    onload: () => dispatchEvent(new Event("plotly")),
  }),
)"""


class Packed(NamedTuple):
    """A figure as it is sent: the form to cache."""

    spec: str
    height: int


class _Library:
    """Declaring a folder is how Streamlit is told to serve it: here, Plotly's own script."""

    def __init__(self) -> None:
        served = declare_component("plotly", path=str(files("plotly") / "package_data"))
        self.address = f"component/{served.name}/plotly.min.js"


def load_library() -> None:
    """Call it before any solve, so that the browser reads Plotly meanwhile."""
    run_script(_LOAD % session.kept(_Library).address, "plotly")


def pack(figure: Figure) -> Packed:
    return Packed(figure.to_json(), figure.layout["height"])


def show(figure: Figure | Packed, alt: str, *, key: str) -> None:
    """Draw `figure`. `alt` says in plain text what it shows, for those who cannot see it."""
    _mount(figure, alt, key, None)


def pick(
    figure: Figure | Packed, alt: str, *, key: str, on_pick: Callable[[int], None] | None = None
) -> int | None:
    """Draw `figure`, and return the `customdata` of a point in the one rerun after its click.

    `on_pick` gets the same number before that rerun.
    """

    def picked() -> None:
        if on_pick:
            on_pick(session.widget(key)["pick"])

    return _mount(figure, alt, key, picked)


def _mount(
    figure: Figure | Packed, alt: str, key: str, picked: Callable[[], None] | None
) -> int | None:
    data = {
        **(figure if isinstance(figure, Packed) else pack(figure))._asdict(),
        "alt": alt,
        "key": key,
        "picks": picked is not None,
    }
    chart = component("chart", isolated=False, internals=True)
    return chart(key=key, data=data, on_pick_change=picked).get("pick")
