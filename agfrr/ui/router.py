"""The menu, the shared sidebar and the chosen page.

The `agfrr` command imports this while the browser starts, so it names all that a first visit needs.
"""

import sklearn.cluster  # noqa: F401
import streamlit as st

from agfrr.ui import address, charts, explore_page, kept_work, look, page, session  # noqa: F401
from agfrr.ui.downloads import draw_downloads
from agfrr.ui.internals import stay_private
from agfrr.ui.jobs import LANE
from agfrr.ui.sidebar import draw_sidebar


@LANE.follow()
def draw_app() -> None:
    stay_private()
    session.keep(page.Routed())
    look.apply_look()
    charts.load_library()
    chosen = st.navigation(
        [
            st.Page(page.script(name), title=name.title(), icon=page.icon(name), help=purpose)
            for name, (_, purpose) in page.PAGES.items()
        ],
        position="top",
    )
    # A lesson has data and controls of its own.
    aside = chosen.title == "Learn"
    look.name_page(chosen.title, fold_sidebar=aside)
    address.follow()
    with kept_work.keeping():
        address.show(draw_sidebar(aside), leave_alone=aside)
        corner = st.container(key="corner", width="content")
        chosen.run()
    with corner:  # Last, as it offers the result that the page has just made.
        draw_downloads()
