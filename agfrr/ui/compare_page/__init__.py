"""The Compare page."""

from agfrr.ui import results, verdicts
from agfrr.ui.compare_page.contest import draw_contest
from agfrr.ui.compare_page.stress_test import draw_stress_test


def draw_compare() -> None:
    result = results.current_result()
    verdicts.show_caveat(result)
    if result and not result.labels.max():
        verdicts.offer_clusters("With one cluster, every method gives the same result.")
    elif result:
        draw_contest(result)
        draw_stress_test(result)
