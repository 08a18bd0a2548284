"""Tables as instruments, survey services and people with spreadsheets leave them."""

import numpy as np
import pandas as pd
import pytest

from agfrr import DataError, read_dataset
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
MASSLESS = NUMBERS.drop(columns="mass")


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
        ("time_ms", np.tile(np.arange(10) * 2.5, 3)),
        ("t", np.arange(30) * 0.02),
        ("MRN", SCATTERED),
        ("tag", SCATTERED),
        ("animal", ORDER // 3 * 7),
        ("ObjectNumber", np.arange(30) % 10),
        ("X", ORDER + 1),
        ("stage", ORDER % 4),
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
        ("day", 5 * ORDER),
        ("cells per well", SCATTERED),
        ("duration", SCATTERED),
        ("Sr", ORDER % 9 * 11),
    ],
)
def test_measurements_with_like_names_stay(name, values):
    assert name in read(inserted(name, values)).feature_names


def test_a_table_of_ranks_keeps_its_columns():
    assert read(NUMBERS.rank(method="first")).X.shape == X.shape


def test_five_digit_ids_without_a_header():
    table = MASSLESS.set_axis(SCATTERED).to_csv(header=False)
    np.testing.assert_array_equal(read(table).X, X[:, :3])


def test_a_label_column_that_never_repeats_holds_names():
    data = read(NUMBERS.assign(Label=NAMES))
    assert (data.y, data.sample_names) == (None, tuple(NAMES))


def test_qualtrics_export():
    records = {"Status": 0, "Progress": ORDER * 3, "Duration (in seconds)": SCATTERED}
    table = pd.DataFrame(records | {"Finished": ORDER % 2}).join(NUMBERS)
    header, *rows = table.to_csv(index=False).splitlines()
    questions = ",".join(f"What is the {name}?" for name in table)
    imports = ",".join(f'"{{""ImportId"":""{name}""}}"' for name in table)
    data = read(lines(header, questions, imports, *rows))
    assert_clean(data, labelled=False)
    assert data.feature_names == tuple(FEATURES)


def test_headings_in_the_upper_of_two_rows():
    body = NUMBERS.set_axis([SCATTERED, [4001] * 30]).to_csv(header=False)
    text = lines("Respondent ID,Collector ID,Rate these,,,", ",," + ",".join(FEATURES)) + body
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
    "mean and error": CSV + "Mean ± SD,5 ± 1,0 ± 30,1 ± 0.1,9000 ± 2000,\n",
    "two footnotes": CSV + lines(row("Mean", X.mean(axis=0)), "", "* twice,,,,,", "n,30,,,,"),
    "second table": CSV + lines("", "Summary", "kind,n,mean", "oak,10,5.1", "ash,10,6.2"),
    "currency codes": written("CHF {:_}".format).to_csv(sep=";", index=False).replace("_", "'"),
    "units": written("{} kg".format).to_csv(sep=";", index=False),
    "errors": written("{} ± 0.1".format),
    "references": written(lambda value: f"{value}[2]" if value > 5 else value),
    "flags": written(lambda value: f"{value} {'ep'[value > 5]}" if value > 1 else value),
    "printed": NUMBERS.assign(species=CLASSES).to_string(),
    "capitals": TABLE.assign(tree=[c.title() if i > 15 else c for i, c in enumerate(CLASSES)]),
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


@pytest.mark.parametrize(("gap", "times"), [(999, 2), (9999, 2), (-99, 2), ("Undetermined", 17)])
def test_codes_for_missing_values(gap, times):
    data = read(NUMBERS.assign(density=[gap] * times + X[times:, 2].tolist()))
    np.testing.assert_allclose(data.X[:times, 2], np.median(X[times:, 2]))


def test_a_lone_count_among_zeros_is_no_code():
    assert read(NUMBERS.assign(count=[99, 1, 2, *[0] * 27])).X[0, -1] == 99


@pytest.mark.parametrize(
    "table",
    [
        NUMBERS.T.assign(Start=[5, 90, 200, 700], Length=[40, 70, 300, 80]),
        pd.concat([pd.DataFrame([[9606] * 30], ["!Sample_taxid"]), NUMBERS.T]),
    ],
)
def test_annotations_of_genes_are_neither_samples_nor_features(table):
    text = table.rename(columns=dict(enumerate(NAMES))).to_csv(index_label="gene")
    assert_clean(read(text, transpose=True), labelled=False)


@pytest.mark.parametrize(
    ("content", "cause"), [(CSV[:-2], "cut off"), (TABLE.melt(["plot", "tree"]), "Pivot")]
)
def test_refusals(content, cause):
    with pytest.raises(DataError, match=cause):
        read(content)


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


def test_a_99_is_a_code_on_a_rating_scale_and_an_outlier_among_decimals():
    rows = [f"{1 + row % 5},{row % 7 + 0.25},{row * 0.37:.2f}" for row in range(20)]
    X = read_dataset("\n".join(["rating,dose,size", *rows, "99,99,1.5", ""]).encode()).X
    assert X[-1].tolist() == [3, 99, 1.5]
