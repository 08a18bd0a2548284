"""Data: bring a file, or pick an example."""

from agfrr.ui import page
from agfrr.ui.data_page.layout import draw_data

page.begin("Data", "Bring a table or images of your own, or pick an example from the gallery.")
draw_data()
