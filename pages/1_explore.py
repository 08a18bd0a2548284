"""Explore: the current result in four views."""

from agfrr.ui import page
from agfrr.ui.explore_page import draw_explore

page.begin()
draw_explore()
