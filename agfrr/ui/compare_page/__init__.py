"""The Compare page."""

from agfrr.ui import results
from agfrr.ui.compare_page.contest import draw_contest
from agfrr.ui.compare_page.stress_test import draw_stress_test


def draw_compare() -> None:
    if result := results.current_result():
        draw_contest(result)
        draw_stress_test(result)
