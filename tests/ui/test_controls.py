import pytest

from agfrr.data.gallery import GALLERY
from agfrr.settings import AUTO, PARAMETERS
from agfrr.ui.controls import format_value, stops
from agfrr.ui.text import literal

CONTROLS = [*PARAMETERS.values(), *(c for entry in GALLERY.values() for c in entry.controls)]


def test_every_stop_of_every_slider_is_valid_and_reads_differently():
    for control in (control for control in CONTROLS if not control.choices):
        positions = stops(control, control.default)
        assert [control.check(position) for position in positions] == positions
        assert len(set(map(format_value, positions))) == len(positions)
        assert {control.minimum, control.default, control.maximum} <= set(positions)


def test_beta_reaches_zero_and_automatic_is_at_the_far_left():
    assert stops(PARAMETERS["beta"])[:2] == [0, 0.01]
    assert stops(PARAMETERS["rank"])[:2] == [AUTO, 1]


def test_a_value_from_a_link_gets_a_stop_of_its_own():
    assert {0.123, 5000.0} <= set(stops(PARAMETERS["beta"], 0.123, 5000.0))


@pytest.mark.parametrize(
    ("text", "shown"), [("![x](y)", "` ![x](y) `"), ("a``b\n\n# c", "``` a``b # c ```")]
)
def test_users_text_cannot_leave_its_code_span(text, shown):
    assert literal(text) == shown
