"""The router and the shared sidebar. Start it with `agfrr` or `streamlit run app.py`."""

import streamlit as st

from agfrr.ui import address, kept_work, look, page, session
from agfrr.ui.downloads import draw_downloads
from agfrr.ui.internals import stay_private
from agfrr.ui.sidebar import draw_sidebar

stay_private()
session.keep(page.Routed())
look.apply_look()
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
