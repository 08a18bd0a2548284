"""The Compare page."""

from agfrr.ui import results, verdicts
from agfrr.ui.compare_page.contest import draw_contest
from agfrr.ui.compare_page.stress_test import draw_stress_test
from agfrr.ui.compare_page.table import follow_opened_row


def draw_compare() -> None:
    follow_opened_row()
    result = results.current_result()
    verdicts.show_caveat(result)
    if result and not result.labels.max():
        verdicts.offer_clusters("With one cluster, every method gives the same result.")
    elif result:
        draw_contest(result)
        draw_stress_test(result)
