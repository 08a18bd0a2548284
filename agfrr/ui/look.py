"""The app's name, mark and the few styles that its theme cannot express."""

from typing import Literal

import streamlit as st

from agfrr.ui.components import run_script, source

_BLOCKS = (
    '<rect width="32" height="32" rx="7" fill="#2A2170"/>'
    '<rect x="5" y="5" width="8" height="8" rx="1.5" fill="#FCF3B5"/>'
    '<rect x="13" y="13" width="6" height="6" rx="1.5" fill="#FB9F5B"/>'
    '<rect x="19" y="19" width="8" height="8" rx="1.5" fill="#DB5C7B"/>'
)
_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} 32">{shapes}</svg>'
_NAME = (
    '<text x="41" y="23" font-family="system-ui, sans-serif" font-size="20" font-weight="700" '
    'fill="#7166E8">AGFRR</text>'
)
_MARK = _SVG.format(width=32, shapes=_BLOCKS)
_LOGO = _SVG.format(width=130, shapes=_BLOCKS + _NAME)
_STYLES = """<style>
@media (min-width: 768px) { [data-testid=stMainBlockContainer] { padding-inline: 2.2rem; } }
/* Slots for notices and progress take no room while they are empty. */
[data-testid=stLayoutWrapper]:has(
    > .st-key-page-heading, > .st-key-result-status, > .st-key-caveat
):not(:has(h1, p)) { display: none; }
/* A solve's progress floats, so that the charts do not jump when it comes and goes. */
[data-testid=stLayoutWrapper]:has(> .st-key-result-status [data-testid=stProgress]) {
    position: fixed; z-index: 999995; bottom: 1.5rem; right: 5vw; width: min(32rem, 90vw);
    padding: 0.8rem 1.2rem; border-radius: 0.6rem; border: 1px solid #7166E8;
    background: light-dark(#FFFFFF, #11131C); box-shadow: 0 6px 24px #0004;
}
/* "Download and share" sits in the top bar, in room that the menu leaves for it. */
[data-testid=stLayoutWrapper]:has(> .st-key-corner) {
    position: fixed; z-index: 999990; top: 0.6rem; right: 3.4rem;
}
[data-testid=stMainMenu] { margin-left: 13.5rem; }
@media (max-width: 480px) { [data-testid=stStatusWidget] { display: none; } }
/* On a phone, the pages and the sliders are all behind this one arrow. */
@media (max-width: 767px) {
    [data-testid=stExpandSidebarButton] { width: auto; }
    [data-testid=stExpandSidebarButton]::after { content: "Menu"; }
}
/* A folded sidebar is only moved out of sight, where the keyboard would still stop in it. */
[data-testid=stSidebar][data-collapsed=true] [data-testid=stSidebarContent] { display: none; }
[data-testid=stLayoutWrapper]:has(> [class*=st-key-script-]) { display: none; }
/* Users' text is set as code to keep it from being read as Markdown, but need not look it. */
:is([data-testid=stCaptionContainer], .st-key-relation) code {
    font: inherit; font-weight: 600; color: inherit; background: none; padding: 0;
    white-space: normal; overflow-wrap: anywhere;
}
.st-key-scores { row-gap: 0.5rem; }
.st-key-own-clusters { margin-left: auto; align-self: center; }
/* Explore's cards fill each row with as many as fit. */
:is(.st-key-cards, .st-key-places) > div { flex: 1 1 max(19rem, 30%); min-width: 0; }
/* They are redrawn within a moment, and fading them meanwhile would only slow that down. */
:is(.st-key-cards, .st-key-places, .st-key-findings, .st-key-clusters, .st-key-scores,
    [data-testid=stSidebar]) [data-stale=true] {
    opacity: 1; transition: none;
}
.st-key-findings > div { flex: 1 1 max(19rem, 45%); min-width: 0; }
.st-key-card_samples [data-testid=stElementContainer]:has(> .stSelectbox) { flex: 1 1 7rem; }
:is(.st-key-cards, .st-key-places, .st-key-findings) h3 { padding-block: 0 0.9rem; }
</style>"""


def apply_look() -> None:
    """Call it before `st.navigation`, or the browser fetches the page's icon from Google."""
    st.set_page_config(page_icon=_MARK, layout="wide")
    st.logo(_LOGO, size="large", icon_image=_MARK)
    st.html(_STYLES)
    listen = "addEventListener('click', (window.closeMenu ??= closeMenuOnChoice))"
    run_script(source("internals.js") + listen, "menu")


def name_page(title: str, *, fold_sidebar: bool) -> None:
    sidebar: Literal["collapsed", "auto"] = "collapsed" if fold_sidebar else "auto"
    st.set_page_config(f"{title} · AGFRR", initial_sidebar_state=sidebar)
