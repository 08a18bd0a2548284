"""Tune: find good settings, and see how each one matters."""

from agfrr.ui import page
from agfrr.ui.tune_page import draw_tune

page.begin(
    "Tune",
    "Let the app look for good settings, or see for yourself how each one matters.",
    name_data=True,
)
draw_tune()
