"""Inspect: one sample, one cluster, the outliers, and new samples."""

from agfrr.ui import page
from agfrr.ui.inspect_page.tabs import draw_inspect

page.begin(
    "Inspect",
    "See why a sample landed where it did, and what each cluster is like.",
    name_data=True,
)
draw_inspect()
