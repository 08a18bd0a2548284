"""Compare: every method on the current data."""

from agfrr.ui import page
from agfrr.ui.compare_page import draw_compare

page.begin(
    "Compare",
    "Which method suits this data? Run them all and see.",
    name_data=True,
)
draw_compare()
