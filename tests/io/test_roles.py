"""Classes and IDs stay out of the features, and measurements stay in."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from agfrr import DataError
from agfrr.core.errors import Remedy
from agfrr.io import ReadOptions
from tests.io.tables import (
    CLASSES,
    NAMES,
    NUMBERS,
    TABLE,
    X,
    Y,
    assert_clean,
    file,
    lines,
    read,
    saved,
)  # fmt: skip

random = np.random.default_rng(2)
SCATTERED = random.choice(9000, 30, replace=False) + 1000


def with_column(name, values, place=0, table=NUMBERS):
    table = table.copy()
    table.insert(place, name, values)
    return table


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize(
    "name", ["class", "Label", "y", "target", "Group", "species", "Klasse", "true label"]
)
def test_numeric_classes_are_found_by_name(name, place):
    assert_clean(read(with_column(name, Y + 1, place)))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("id", SCATTERED),
        ("ID", np.arange(30) // 2),
        ("sample", SCATTERED),
        ("#", np.arange(30) + 1),
        ("Nr", [f"1,{row:03}" for row in range(30)]),
        ("tree", np.arange(30) + 101),
        ("tag", [f"{number:06}" for number in SCATTERED]),
        ("tag", SCATTERED + 20240000000),
        ("reference", SCATTERED * 7919 + 2**53),
        ("reference", [f" {number * 7919 + 2**53:,}" for number in SCATTERED]),
        ("rownames", SCATTERED),
        ("date", 20240100 + np.arange(30) * 2),
    ],
)
def test_an_id_is_no_feature(name, values):
    data = read(with_column(name, values))
    np.testing.assert_array_equal(data.X, X)
    assert any(name in note for note in data.notes)


@pytest.mark.parametrize("place", [0, 4])
@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("age", np.sort(random.choice(70, 30, replace=False))),
        ("cylinders", np.sort(Y) * 2 + 4),
        ("children", Y),
        ("class size", Y + 20),
        ("number of samples", SCATTERED),
        ("price", SCATTERED),
        ("proline", SCATTERED),
        ("y", X[:, 0] / 7),
        ("acid", SCATTERED),
        ("lipid", X[:, 0] / 7),
        ("ID (mm)", X[:, 0] / 7),
        ("NO", X[:, 0] / 7),
        ("N", SCATTERED),
        ("index", X[:, 0] / 7),
        ("heat index", SCATTERED),
        ("ID1", X[:, 0] / 7),
        ("days to date", SCATTERED),
        ("letter 7", X[:, 0] / 7),
        *((name, Y + 1) for name in ("sleep quality", "I slept well", "satisfaction", "GRP")),
        *((name, SCATTERED) for name in ("upper arm", "hours on phone", "skin fold", "IDS")),
    ],
)
def test_a_measurement_stays_a_feature(name, values, place):
    data = read(with_column(name, values, place))
    np.testing.assert_array_equal(data.X, np.insert(X, place, values, axis=1))


@pytest.mark.parametrize("name", ["wine", "iris", "digits", "breast_cancer"])
@pytest.mark.parametrize("header", [True, False])
def test_real_tables_with_and_without_their_classes(name, header):
    bunch = getattr(datasets, f"load_{name}")(as_frame=True)
    for table in (bunch.frame, bunch.frame.sample(frac=1, random_state=0)):
        numbers = table.drop(columns="target")
        chosen = {} if header else {"labels": f"Column {table.shape[1]}"}
        labelled = read(table.to_csv(index=False, header=header), **chosen)
        np.testing.assert_array_equal(labelled.X, numbers)
        np.testing.assert_array_equal(labelled.y, table["target"])
        np.testing.assert_array_equal(read(numbers.to_csv(index=False, header=header)).X, numbers)


def test_a_measurement_mostly_below_its_detection_limit_stays_a_feature():
    data = read(TABLE.assign(lead=[*X[:14, 0], *["<LOD"] * 16]))
    assert data.feature_names[-1] == "lead"
    np.testing.assert_array_equal(data.y, Y)


def test_a_table_of_answers_is_read_as_ones_and_zeros():
    answers = np.median(X, axis=0) < X
    np.testing.assert_array_equal(read(pd.DataFrame(answers).add_prefix("Q")).X, answers)


def test_ratings_are_all_features():
    ratings = pd.DataFrame(random.integers(1, 6, (60, 8)))
    for text in (
        ratings.add_prefix("Q").to_csv(index=False),
        ratings.to_csv(index=False, header=False),
    ):
        np.testing.assert_array_equal(read(text).X, ratings)


def test_naming_the_classes_lets_no_other_classes_in():
    data = read(TABLE.assign(label=Y % 2), labels="tree")
    assert_clean(data)


def test_choices_overrule_guesses():
    data = read(
        TABLE.assign(id=SCATTERED), roles={"id": "feature", "tilt": "ignored", "tree": "ignored"}
    )
    assert data.feature_names == ("length", "density", "mass", "id")
    assert data.y is None


def test_a_wrong_choice_is_explained():
    with pytest.raises(DataError, match=r"no column called “kind”.*“tree”"):
        read(TABLE, labels="kind")
    with pytest.raises(DataError, match="“extra” has none"):
        read(TABLE.assign(extra=None), roles={"extra": "feature"})


def test_options_survive_storage():
    options = ReadOptions("Sheet 2", True, False, ",", "cp1250", (("a", "label"),), (("b", 99.0),))
    assert ReadOptions.from_dict(options.to_dict()) == options
    for damaged in (
        [],
        {"transpose": "yes"},
        {"roles": {"a": "boss"}},
        {"encoding": []},
        {"missing": [9]},
    ):
        with pytest.raises(DataError):
            ReadOptions.from_dict(damaged)


LABEL_FILES = {
    "one a line": lines(*CLASSES),
    "with a heading": lines("kind of tree", *CLASSES),
    "names with spaces": lines(*(f"common {name}" for name in CLASSES)),
    "in one row": ",".join(CLASSES),
    "numbers": saved(lambda stream: np.savetxt(stream, Y)),
    "with an index": pd.Series(Y).to_csv(),
    "by name, in another order": TABLE[["plot", "tree"]][::-1].to_csv(index=False),
    "one column a class": pd.get_dummies(Y, dtype=int).to_csv(index=False),
    "NumPy": saved(lambda stream: np.save(stream, CLASSES)),
    "workbook": saved(lambda stream: TABLE[["tree"]].to_excel(stream, index=False)),
}


@pytest.mark.parametrize("form", LABEL_FILES)
def test_classes_from_a_second_file(form):
    table = with_column("plot", NAMES)
    assert_clean(read(table, labels_file=file(LABEL_FILES[form], "classes")))


def test_a_second_file_of_the_wrong_length_is_refused():
    with pytest.raises(DataError, match="29 labels, but the data has 30"):
        read(NUMBERS, labels_file=file(lines(*CLASSES[1:])))


def test_classes_for_the_columns_suggest_turning_the_table():
    with pytest.raises(DataError, match="samples in columns"):
        read(NUMBERS, labels_file=file(lines("a", "b", "a", "b")))


@pytest.mark.parametrize("table", [NUMBERS.assign(k=Y), NUMBERS.assign(k=Y, species=CLASSES)])
def test_codes_under_an_unknown_heading_stay_a_feature_with_a_question(table):
    data = read(table)
    assert data.feature_names[-1] == "k"
    assert data.notes[-1].remedy == Remedy("labels", "k")


def test_classes_are_the_truth_only_if_the_heading_or_the_user_says_so():
    guessed = read(TABLE)
    assert (guessed.y_name, guessed.truth) == ("tree", None)
    np.testing.assert_array_equal(guessed.y, Y)
    np.testing.assert_array_equal(read(TABLE, labels="tree").truth, Y)
    np.testing.assert_array_equal(read(NUMBERS.assign(Species=CLASSES)).truth, Y)


def test_a_blank_class_is_none():
    data = read(NUMBERS.assign(species=[None] * 3 + list(CLASSES[3:])))
    assert data.class_names == ("ash", "elm", "oak")
    assert data.y.tolist() == [-1] * 3 + Y[3:].tolist()


def test_any_column_of_a_second_file_can_be_chosen():
    about = pd.DataFrame({"sample": NAMES, "tree": CLASSES, "side": ["N", "S"] * 15})[::-1]
    table, second = with_column("plot", NAMES), about.to_csv(index=False).encode()
    guessed = read(table, labels_file=second)
    assert (guessed.y_name, guessed.truth) == ("tree", None)
    assert read(table, labels_file=second, labels="side").truth.tolist() == [0, 1] * 15
