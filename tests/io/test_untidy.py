"""Tables as instruments, survey services and people with spreadsheets leave them."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agfrr import DataError
from agfrr.core.errors import Remedy
from tests.io.tables import (
    CLASSES,
    CSV,
    FEATURES,
    HEADER,
    LINES,
    NAMES,
    NUMBERS,
    TABLE,
    X,
    Y,
    assert_clean,
    file,
    lines,
    read,
)

random = np.random.default_rng(5)
ORDER = random.permutation(30)
SCATTERED = random.choice(80_000, 30, replace=False) + 10_000


def inserted(name, values):
    table = TABLE.copy()
    table.insert(3, name, values)
    return table


def row(name, values):
    return ",".join([name, *map(str, values.round(3)), ""])


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Year", 1990 + ORDER),
        ("month", ORDER % 12 + 1),
        ("Time (s)", np.arange(30) / 2),
        ("X", ORDER + 1),
        ("", [1.5, 2.5, 3.5, *[None] * 27]),
    ],
)
def test_numbers_that_measure_nothing_are_left_out(name, values):
    assert read(inserted(name, values)).feature_names == tuple(FEATURES)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("time", random.random(30)),
        ("T (K)", 273.5 + np.arange(30)),
        ("year built", 1900 + 3 * ORDER),
        ("cells per well", SCATTERED),
        ("duration", SCATTERED),
        ("Sr", ORDER % 9 * 11),
    ],
)
def test_measurements_with_like_names_stay(name, values):
    assert name in read(inserted(name, values)).feature_names


def test_a_table_of_ranks_keeps_its_columns():
    assert read(NUMBERS.rank(method="first")).X.shape == X.shape


def test_a_label_column_that_never_repeats_holds_names():
    data = read(NUMBERS.assign(Label=NAMES))
    assert (data.y, data.sample_names) == (None, tuple(NAMES))


def test_headings_in_the_upper_of_two_rows():
    body = NUMBERS.set_axis([SCATTERED, NAMES]).to_csv(header=False)
    text = lines("Respondent ID,Plot,Rate these,,,", ",," + ",".join(FEATURES)) + body
    assert_clean(read(text), labelled=False)


def with_group_statistics():
    rows = []
    for group in np.split(np.arange(30), 3):
        rows += [LINES[sample] for sample in group]
        rows += [row("Mean", X[group].mean(axis=0)), row("SD", X[group].std(axis=0)), ""]
    return lines(HEADER, *rows)


def written(form):
    return TABLE.assign(**NUMBERS.map(form))


UNTIDY = {
    "means of groups": with_group_statistics(),
    "total on top": lines(HEADER, row("All plots", X.sum(axis=0)), *LINES),
    "unnamed mean": CSV + "\n" + row("", X.mean(axis=0)),
    "two footnotes": CSV + lines(row("Mean", X.mean(axis=0)), "", "* twice,,,,,", "n,30,,,,"),
    "second table": CSV + lines("", "Summary", "kind,n,mean", "oak,10,5.1", "ash,10,6.2"),
    "currency codes": written("CHF {:_}".format).to_csv(sep=";", index=False).replace("_", "'"),
    "units": written("{} kg".format).to_csv(sep=";", index=False),
    "errors": written("{} ± 0.1".format),
    "references": written(lambda value: f"{value}[2]" if value > 5 else value),
    "flags": written(lambda value: f"{value} {'ep'[value > 5]}" if value > 1 else value),
    "printed": NUMBERS.assign(species=CLASSES).to_string(),
}


@pytest.mark.parametrize("form", UNTIDY)
def test_untidy_tables_read_as_the_clean_one(form):
    assert_clean(read(UNTIDY[form]))


@pytest.mark.parametrize(
    "scale", [["1 - no", "2 - a little", "3 - very much"], ["1 (never)", "2", "3 (always)"]]
)
def test_ratings_with_words(scale):
    answers = random.integers(3, size=(30, 5))
    data = read(pd.DataFrame(np.array(scale)[answers]).add_prefix("Q"))
    np.testing.assert_array_equal(data.X, answers + 1)


def test_numbered_classes_are_no_ratings():
    assert_clean(read(NUMBERS.assign(tree=np.array(["1 - ash", "2 - elm", "3 - oak"])[Y])))


def test_genotypes_that_differ_in_case_stay_apart():
    assert len(read(NUMBERS.assign(genotype=["Aabb", "aabb"] * 15)).class_names) == 2


def test_a_lone_count_among_zeros_is_no_code():
    assert read(NUMBERS.assign(count=[99, 1, 2, *[0] * 27])).X[0, -1] == 99


def labels_by(keys):
    return file(pd.DataFrame({"id": keys, "group": CLASSES}).iloc[ORDER].to_csv(index=False))


def test_labels_are_matched_by_any_identifier():
    assert_clean(read(NUMBERS.assign(name=NAMES, id=SCATTERED), labels_file=labels_by(SCATTERED)))


def test_labels_are_matched_to_names_that_repeat():
    names = [*NAMES[:29], NAMES[int(np.argmax(Y[29] == Y))]]
    assert_clean(read(NUMBERS.assign(name=names), labels_file=labels_by(NAMES)))


def test_labels_beside_other_names_are_not_taken_in_order():
    with pytest.raises(DataError, match="Spell them alike"):
        read(NUMBERS.assign(name=NAMES), labels_file=labels_by([f"X{name}" for name in NAMES]))


def test_a_sample_with_the_numbers_of_the_header_is_no_repeat_of_it():
    assert len(read(lines("name,0,1,2", "a,5,1,4", "b,0,1,2", "c,3,3,0"), header=True).X) == 3


def test_of_several_full_header_rows_the_first_names_the_columns():
    questions = ",".join(f"What is the {name}?" for name in TABLE)
    imports = ",".join(f'"{{""ImportId"":""{name}""}}"' for name in TABLE)
    assert_clean(data := read(lines(HEADER, questions, imports, *LINES)))
    assert data.feature_names == tuple(FEATURES)


def test_two_header_rows_are_joined_where_names_repeat():
    data = read(lines("plot,Leaf,,Root,,tree", ",length,width,length,width,", *LINES))
    assert data.feature_names == ("Leaf length", "Leaf width", "Root length", "Root width")
    assert not any("Left out" in note for note in data.notes)


def test_columns_that_describe_the_genes_are_no_samples():
    genes = pd.DataFrame(random.normal(size=(40, 30)), columns=NAMES).rename("G{}".format)
    genes.insert(0, "entrez_id", random.choice(90_000, 40, replace=False))
    genes["GC"] = random.random(40)
    data = read(genes.to_csv(index_label="gene"), transpose=True, roles={"GC": "ignored"})
    assert data.sample_names == tuple(NAMES)
    np.testing.assert_array_equal(data.X, genes[NAMES].T)


@pytest.mark.parametrize("name", ["SD", "Total Recall", "Mean", "Average", "#10", "Total", "n"])
@pytest.mark.parametrize("place", [0, 12, 29])
def test_no_row_is_dropped_for_its_name(name, place):
    assert_clean(read(CSV.replace(NAMES[place], name)))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from([2, 3, 5, 10, 100]), st.integers(2, 7))
def test_no_row_of_small_whole_numbers_passes_for_a_total_or_a_header(seed, levels, width):
    numbers = np.random.default_rng(seed).integers(levels, size=(40, width))
    table = pd.DataFrame(numbers).add_prefix("Q")
    np.testing.assert_array_equal(read(table).X, numbers)


@pytest.mark.parametrize("code", [999, 9999, -99])
def test_a_likely_code_is_named_and_replaced_only_on_request(code):
    table = NUMBERS.assign(density=[code] * 2 + X[2:, 2].tolist())
    data = read(table)
    np.testing.assert_array_equal(data.X, table)
    assert data.notes[0].remedy == Remedy("missing", (("density", code),))
    for missing in ([code], {"density": code}, data.notes[0].remedy.value):
        assert (read(table, missing=missing).X[:2, 2] == np.median(X[2:, 2])).all()
    assert read(table, missing={"mass": code}).X[0, 2] == code


def test_a_value_below_the_limit_of_detection_is_not_above_any_that_was_measured():
    data = read(NUMBERS.assign(density=["<LOD"] * 4 + X[4:, 2].tolist()))
    assert (data.X[:4, 2] == X[4:, 2].min()).all()
