"""Learn: short lessons that you can touch, and a glossary."""

from agfrr.ui import page
from agfrr.ui.learn_page import draw_learn

page.begin()
draw_learn()
