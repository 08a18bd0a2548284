"""Classes and IDs stay out of the features, and measurements stay in."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from agfrr import DataError
from agfrr.io import Document, ReadOptions, assign_roles
from agfrr.io.assemble import build_dataset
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
    "name", ["class", "Label", "y", "target", "Group", "species_id", "Klasse", "true label"]
)
def test_numeric_classes_are_found_by_name(name, place):
    assert_clean(read(with_column(name, Y + 1, place)))


@pytest.mark.parametrize("place", [0, 4])
def test_numeric_classes_are_found_without_a_header(place):
    assert_clean(read(with_column("", Y, place).to_csv(index=False, header=False)))
    assert_clean(read(saved(lambda stream: np.savetxt(stream, np.insert(X, place, Y, axis=1)))))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("id", SCATTERED),
        ("ID", np.arange(30) // 2),
        ("MouseID", SCATTERED),
        ("Patient no.", SCATTERED),
        ("sample", SCATTERED),
        ("#", np.arange(30) + 1),
        ("Nr", [f"1,{row:03}" for row in range(30)]),
        ("tree", np.arange(30) + 101),
        ("tag", [f"{number:06}" for number in SCATTERED]),
        ("tag", SCATTERED + 20240000000),
        ("zip", SCATTERED),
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
        labelled = read(table.to_csv(index=False, header=header))
        np.testing.assert_array_equal(labelled.X, numbers)
        np.testing.assert_array_equal(labelled.y, table["target"])
        np.testing.assert_array_equal(read(numbers.to_csv(index=False, header=header)).X, numbers)


@pytest.mark.parametrize(
    ("name", "place", "classes"), [("cultivo", 4, Y), ("Wine", 0, Y), ("spam", 4, Y % 2)]
)
def test_one_column_of_codes_among_measurements_is_classes_whatever_its_name(name, place, classes):
    data = read(with_column(name, classes, place))
    np.testing.assert_array_equal(data.X, X)
    np.testing.assert_array_equal(data.y, classes)
    assert name in data.notes[0]


@pytest.mark.parametrize("values", [[1.5, 2.5] + [None] * 28, ["<20", ">20"] * 15])
def test_jottings_and_bands_are_set_aside_with_a_note(values):
    assert_clean(data := read(with_column("extra", values, table=TABLE)))
    assert any("Ignored “extra”" in note for note in data.notes)


def test_a_measurement_mostly_below_its_detection_limit_stays_a_feature():
    data = read(TABLE.assign(lead=[*X[:14, 0], *["<LOD"] * 16]))
    assert data.feature_names[-1] == "lead"
    np.testing.assert_array_equal(data.y, Y)


def test_a_table_of_answers_is_read_as_ones_and_zeros():
    answers = np.median(X, axis=0) < X
    np.testing.assert_array_equal(read(pd.DataFrame(answers).add_prefix("Q")).X, answers)


def test_new_samples_are_filled_with_the_medians_of_the_earlier_ones():
    table = Document(b"a,b,c\n1.5,,2.5\n").table(ReadOptions())
    roles = assign_roles(table, ReadOptions(roles=(("b", "feature"),)))
    data = build_dataset(table, roles, "new", medians=np.array([7.0, 8.0, 9.0]))
    assert data.X.tolist() == [[1.5, 8.0, 2.5]]


def test_ratings_are_all_features():
    ratings = pd.DataFrame(random.integers(1, 6, (60, 8)))
    for text in (
        ratings.add_prefix("Q").to_csv(index=False),
        ratings.to_csv(index=False, header=False),
    ):
        np.testing.assert_array_equal(read(text).X, ratings)


def test_classes_written_again_as_numbers_are_no_feature():
    assert_clean(read(TABLE.assign(k=(Y + 1) % 3)))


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
    with pytest.raises(DataError, match="“tree” has none"):
        read(TABLE, roles={"tree": "feature"})


def test_options_survive_storage():
    options = ReadOptions("Sheet 2", True, False, ",", "cp1250", (("a", "label"), ("b", "ignored")))
    assert ReadOptions.from_dict(options.to_dict()) == options
    for damaged in ([], {"transpose": "yes"}, {"roles": {"a": "boss"}}, {"encoding": []}):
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
