"""The router and the shared sidebar. Start it with `agfrr` or `streamlit run app.py`."""

import streamlit as st

from agfrr.launch import stay_private
from agfrr.ui import look, page
from agfrr.ui.sidebar import draw_sidebar

stay_private()
st.session_state.routed = True
chosen = st.navigation(
    [
        st.Page(page.script(name), title=name.title(), icon=page.icon(name), help=purpose)
        for name, (_, purpose) in page.PAGES.items()
        if page.script(name).exists()
    ],
    position="top",
)
look.dress(chosen.title)
draw_sidebar()
chosen.run()
