"""The page's two tabs."""

from __future__ import annotations

import streamlit as st

from agfrr.ui.data_page import desk
from agfrr.ui.data_page.gallery import draw_gallery
from agfrr.ui.data_page.intake import draw_intake
from agfrr.ui.data_page.preview import draw_reading

_STYLES = """<style>
.st-key-intake [data-testid=stFileUploaderDropzone] {
    border: 1.5px dashed #7166E8; padding-block: 1.5rem;
}
.st-key-gallery, .st-key-samples {
    display: grid; grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr));
    align-items: stretch;
}
:is(.st-key-gallery, .st-key-samples) > div > div { height: 100%; flex-grow: 1; }
:is(.st-key-gallery, .st-key-samples) > div > div > div:last-child { margin-top: auto; }
.st-key-gallery img, .st-key-picture img { border-radius: 0.4rem; }
[class*=st-key-question-] {
    background: rgba(113, 102, 232, 0.1); border-radius: 0.5rem; padding: 0.5rem 0.75rem;
}
[class*=st-key-question-missing] { background: rgba(230, 159, 0, 0.22); }
[class*=st-key-question-] > div:first-child { flex: 1 1 16rem; }
.st-key-roles > div { flex: 1 1 13rem; min-width: 0; }
div:has(> .st-key-reading-status):not(:has(p)) { display: none; }
</style>"""


def draw_data() -> None:
    st.html(_STYLES)
    with st.container(key="reading-status"):
        desk.carry_out()
    own, gallery = st.tabs(["Your data", "Gallery"], key="data-tab", on_change="rerun")
    if gallery.open:
        with gallery:
            draw_gallery()
    else:
        with own:
            draw_intake()
            if reading := desk.current().shown:
                draw_reading(reading)
