"""Categories, yes and no, and durations as features."""

import numpy as np
import pandas as pd
import pytest

from agfrr import read_dataset
from agfrr.inspection.new_samples import read_new_samples
from agfrr.prepare.categories import indicator_blocks
from tests.io.tables import CLASSES, NUMBERS, TABLE, X, Y, read

random = np.random.default_rng(3)
ANSWERS = ["2 times a week", "Hardly ever", "Yes, every day"]
SURVEY = pd.DataFrame(
    {f"How often do you {verb}?": random.choice(ANSWERS, 30) for verb in ("fly", "swim", "run")}
)


def test_a_column_of_categories_can_be_a_feature():
    data = read(TABLE, roles={"tree": "feature"})
    np.testing.assert_array_equal(data.X, np.hstack([X, np.eye(3)[Y]]))
    assert data.feature_names[4:] == ("tree: ash", "tree: elm", "tree: oak")
    assert indicator_blocks(data.X) == [data.categories["tree"].columns]
    assert data.variables["tree"].tolist() == CLASSES.tolist()
    assert list(data.variables) == [*NUMBERS, "tree"]


def test_categories_that_outnumber_the_numbers_are_features_from_the_start():
    for table in (SURVEY, SURVEY.assign(age=X[:, 3])):
        for delimiter in ",;\t":
            data = read(table.to_csv(index=False, sep=delimiter))
            assert (list(data.categories), data.y) == (list(SURVEY), None)
            assert data.X.shape == (30, 6 + table.shape[1])
    assert read(SURVEY.join(NUMBERS)).X.shape == X.shape


def test_a_survey_keeps_its_header_below_a_title_and_loses_no_row_without_one():
    assert list(read("Our survey\n" + SURVEY.to_csv(index=False)).categories) == list(SURVEY)
    assert read(SURVEY.to_csv(index=False, header=False)).X.shape == (30, 9)


def test_a_first_respondent_with_a_word_for_a_number_is_no_header():
    data = read(SURVEY.assign(age=["secret", *X[1:, 3]]))
    assert (data.X.shape, list(data.categories)) == ((30, 10), list(SURVEY))


def test_tick_boxes_are_answers():
    ticks = random.random((30, 3)) < 0.5
    table = pd.DataFrame(np.where(ticks, "x", ""), columns=["Bus", "Bike", "Car"])
    np.testing.assert_array_equal(read(table.assign(age=X[:, 3])).X[:, :3], ticks)


def test_a_blank_answer_is_a_level_of_its_own():
    data = read(SURVEY.assign(pets=[None, "no", "yes"] * 10))
    assert data.feature_names[-3:] == ("pets: (blank)", "pets: no", "pets: yes")


@pytest.mark.parametrize("slip", ["hardly ever", "Hardly\xa0ever", "Hardly ever.", "Ｈardly ever"])
def test_a_slip_of_the_pen_is_no_new_answer(slip):
    text = SURVEY.to_csv(index=False)
    np.testing.assert_array_equal(read(text.replace("Hardly ever", slip, 1)).X, read(text).X)


def test_a_curly_apostrophe_is_no_new_answer():
    assert read(SURVEY.assign(pets=["I don't", "I don’t", "I do"] * 10)).X.shape == (30, 10)


def test_durations_are_seconds():
    seconds = random.integers(3000, 9000, (30, 3))
    times = pd.DataFrame(seconds).add_prefix("leg ")
    written = times.map(lambda s: f"{s // 3600}:{s // 60 % 60:02}:{s % 60:02}")
    np.testing.assert_array_equal(read(written).X, seconds)
    np.testing.assert_array_equal(read_dataset(times.astype("timedelta64[s]")).X, seconds)


def test_new_samples_are_encoded_and_filled_as_the_fitted_ones_were():
    known = read(TABLE, roles={"tree": "feature"})
    text = "tree,mass,density,tilt,length\nOak,1,2,3,4\nyew,1,2,,4\n"
    new = read_new_samples(text.encode(), known)
    assert new.feature_names == known.feature_names
    expected = [[4, 3, 2, 1, 0, 0, 1], [4, np.median(X[:, 1]), 2, 1, *[1 / 3] * 3]]
    np.testing.assert_allclose(new.X, expected)
