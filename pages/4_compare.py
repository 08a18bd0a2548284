"""Compare: AGFRR and its relatives on the current data."""

from agfrr.ui import page
from agfrr.ui.compare_page import draw_compare

page.begin(
    "Compare",
    "Does AGFRR beat its relatives? Run them all on the current data and see.",
    name_data=True,
)
draw_compare()
