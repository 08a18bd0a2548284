"""A text file as people save it reads as the clean one does."""

import csv
import gzip

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from agfrr import DataError
from tests.io.tables import (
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
    lines,
    read,
    saved,
    zipped,
)  # fmt: skip


def written(style, **options):
    table = TABLE.assign(**{name: TABLE[name].map(style) for name in FEATURES})
    return table.to_csv(index=False, **options)


def german(value):
    return f"{value:,.2f}".translate(str.maketrans(",.", ".,"))


TOTALS = ",".join(map(str, X.sum(axis=0).round(2)))
MEANS = ",".join(map(str, X.mean(axis=0).round(2)))
FORMS = {
    "clean": CSV,
    "tabs": CSV.replace(",", "\t"),
    "bars": CSV.replace(",", "|"),
    "spaces": CSV.replace(",", " "),
    "lined up": TABLE.to_string(index=False),
    "lined up with an index": TABLE.to_string(),
    "Markdown": lines(
        *(f"| {x.replace(',', ' | ')} |" for x in [HEADER, "---," * 5 + "---", *LINES])
    ),
    "space after comma": CSV.replace(",", ", "),
    "semicolons": CSV.replace(",", ";"),
    "decimal commas": TABLE.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": TABLE.to_csv(index=False, decimal=","),
    "pasted decimal commas": TABLE.to_csv(index=False, sep="\t", decimal=",").rstrip(),
    "spaces and decimal commas": TABLE.to_csv(index=False, sep=" ", decimal=","),
    "thousands commas": written("{:,.2f}".format),
    "thousands points": written(german, sep=";"),
    "thousands spaces": written(lambda x: german(x).replace(".", "\u202f"), sep=";"),
    "thousands apostrophes": written(lambda x: f"{x:,.2f}".replace(",", "’"), sep=";"),
    "exponents": written("{:.6E}".format),
    "exponents with commas": written(lambda x: f"{x:.6E}".replace(".", ","), sep=";"),
    "plus signs": written("{:+.2f}".format),
    "zero padding": written("{:09.2f}".format),
    "true minus signs": CSV.replace("-", "−"),
    "accounting": written(lambda x: f"(${-x:,.2f})" if x < 0 else f"${x:,.2f}"),
    "units": written("{} cm".format),
    "all quoted": TABLE.to_csv(index=False, quoting=csv.QUOTE_ALL),
    "each line quoted": lines(*(f'"{line}"' for line in [HEADER, *LINES])),
    "Excel's hint": "sep=;\n" + CSV.replace(",", ";"),
    "Windows line ends": CSV.replace("\n", "\r\n"),
    "doubled line ends": CSV.replace("\n", "\r\r\n"),
    "old Mac line ends": CSV.replace("\n", "\r"),
    "end-of-file mark": CSV + "\x1a",
    "BOM": CSV.encode("utf-8-sig"),
    "UTF-16": CSV.replace(",", "\t").encode("utf-16"),
    "UTF-16 without BOM": CSV.encode("utf-16-le"),
    "UTF-16, big end first": ("\ufeff" + CSV).encode("utf-16-be"),
    "title": "Survey of trees, 2024\n\n" + CSV,
    "padded title": "Survey,,,,,\nPlots:,30,,,,\n,,,,,\n" + CSV,
    "long preamble": lines(*(f"Setting {i},{i * 3}" for i in range(45))) + CSV,
    "comments": "# made on 2024-03-01, version 2\n# by the lab\n" + CSV,
    "group names above": ",size,,other,,\n" + CSV,
    "units below": lines(HEADER, ",m,°,g/cm3,kg,", *LINES),
    "blank rows": CSV.replace("\n", "\n\n"),
    "blank columns": lines(*("," + line.replace(",", ",,", 2) + ",," for line in [HEADER, *LINES])),
    "trailing commas": lines(HEADER, *(line + "," for line in LINES)),
    "no header": lines(*LINES),
    "repeated headers": lines(HEADER, *LINES[:10], HEADER, *LINES[10:20], "", HEADER, *LINES[20:]),
    "joined files with BOMs": lines("\ufeff" + HEADER, *LINES[:10], "\ufeff" + HEADER, *LINES[10:]),
    "repeated names": lines("plot,m,m,m,m,tree", *LINES),
    "years as names": lines("plot,2019,2020,2021,2022,tree", *LINES),
    "line break in a name": CSV.replace("length", '"length\n(m)"'),
    "saved index": TABLE.to_csv(),
    "index saved twice": TABLE.reset_index(names="Unnamed: 0").to_csv(),
    "shuffled index": TABLE.set_axis(np.random.default_rng(1).permutation(900)[:30]).to_csv(),
    "R's row names": TABLE.set_index("plot").to_csv(index_label=False, sep="\t"),
    "totals": CSV + f"Total,{TOTALS},\nMean,{MEANS},\n",
    "bare totals": CSV + f",{TOTALS},\n",
    "footnote": CSV + "\nSource: field survey, 2024\n",
    "row count": CSV + "(30 rows)\n",
    "an earlier export": TABLE.assign(cluster=Y % 2 + 1, outlier_score=X[:, 0]).to_csv(index=False),
    "a remark over two lines": TABLE.assign(notes="wet,\nthen dry, mostly").to_csv(index=False),
    "fractional index": TABLE.set_axis(X[:, 0] + 1900).to_csv(),
    "a summary below": CSV + "\nSummary\ntree,mean,sd\nash,1.2,3.4\nelm,2.2,3.1\n",
    "gzip": gzip.compress(CSV.encode()),
    "zip": zipped({"trees.csv": CSV, "__MACOSX/._trees.csv": "x"}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_result(form):
    assert_clean(read(FORMS[form]))


BARE_FORMS = {
    "no header": NUMBERS.to_csv(index=False, header=False),
    "numbered columns": pd.DataFrame(X).to_csv(index=False),
    "numbered columns and index": pd.DataFrame(X).to_csv(),
    "index without header": NUMBERS.to_csv(header=False),
    "NumPy": saved(lambda stream: np.savetxt(stream, X)),
    "NumPy with header": saved(lambda stream: np.savetxt(stream, X, header="a b c d")),
    "decimal commas": NUMBERS.to_csv(index=False, header=False, sep=";", decimal=","),
}


@pytest.mark.parametrize("form", BARE_FORMS)
def test_bare_numbers_lose_no_row_or_column(form):
    assert_clean(read(BARE_FORMS[form]), labelled=False)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Ahorn", "Föhre", "Weißbuche"]),
        ("cp1252", ["chêne", "frêne", "érable"]),
        ("cp1252", ["°C", "µg/l", "€"]),
        ("utf-8", ["¡", "€", "−"]),
        ("utf-16", ["a", "β", "木"]),
    ],
)
def test_letters_survive_a_code_page(encoding, names):
    data = read(TABLE.assign(tree=np.array(names)[Y]).to_csv(index=False).encode(encoding))
    assert_clean(data)
    assert list(data.class_names) == names


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1250", "świerk"), ("cp1251", "дуб"), ("cp932", "さくら")]
)
def test_other_code_pages_give_the_same_samples_and_their_alphabet_can_be_chosen(encoding, name):
    content = CSV.replace("oak", name).encode(encoding)
    assert_clean(guessed := read(content))
    assert "alphabet" in guessed.notes[0]
    assert name in read(content, encoding=encoding).class_names


@pytest.mark.parametrize(
    "names",
    [
        ["NA", "None", "null"],
        ["Average", "Max", "Total"],
        ["#1", "#2", "#3"],
        ["-", "+", "++"],
        ["<5", "5-10", ">10"],
        ["1", "2", "other"],
        ["=1+1", "@home", 'a "b", c'],
        ["1.1", "1.10", "1.2"],
        ["AA", "Aa", "aa"],
        ["TRUE", "FALSE", "maybe"],
        ["inf", "sup", "nan"],
        ["10%", "20%", "30%"],
        ["class", "two\nlines", "x;y"],
        ["2020-01-01", "2021-01-01", "2022-01-01"],
    ],
)
@pytest.mark.parametrize("place", [0, 5])
def test_any_text_is_a_class_name(names, place):
    table = TABLE.drop(columns="tree")
    table.insert(place, "class", np.array(names)[Y])
    data = read(table)
    np.testing.assert_array_equal(data.X, X)
    assert [data.class_names[number] for number in data.y] == table["class"].tolist()


def test_samples_in_columns():
    turned = TABLE.set_index("plot").T.to_csv()
    data = read("A title\n" + turned, transpose=True)
    assert_clean(data)
    assert (list(data.sample_names), list(data.feature_names)) == (NAMES, FEATURES)
    assert_clean(read(turned))
    assert_clean(
        read(
            TABLE[["plot", "tree", *FEATURES]]
            .rename(columns={"tree": "class"})
            .T.to_csv(header=False)
        )
    )


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "?", "-", "#DIV/0!", "broken"])
@pytest.mark.parametrize("row", [0, 7, 29])
def test_a_gap_is_filled_with_the_median_and_counted(gap, row):
    table = TABLE.astype(object)
    table.loc[row, "length"] = gap
    data, expected = read(table), X.copy()
    expected[row, 0] = np.median(np.delete(X[:, 0], row))
    np.testing.assert_array_equal(data.X, expected)
    assert any("Filled 1 missing cell" in note for note in data.notes)
    assert data.rows["length"][row] != expected[row, 0]


def test_a_mark_that_nothing_settles_is_asked_for():
    text = "a\tb\n1,234\t5,678\n2,345\t7\n3,456\t8\n"
    with pytest.raises(DataError, match=r"1,234.*decimals or thousands"):
        read(text)
    assert read(text, decimal=",").X[0].tolist() == [1.234, 5.678]
    assert read(text, decimal=".").X[0].tolist() == [1234, 5678]


def test_own_rows_keep_what_the_user_wrote():
    table = TABLE.assign(
        plot=[f"{row:03}" for row in range(30)], note="=A1", visits=np.arange(30) ** 2
    )
    rows = read(table).rows
    assert list(rows.columns) == list(table.columns)
    assert rows.to_csv(index=False) == table.to_csv(index=False)


def test_a_large_file_reads_as_pandas_does():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(9000, 30)) * 1000).add_prefix("m")
    numbers = table.to_numpy()
    table.insert(3, "day", "2024-03-01")
    for options in ({}, {"sep": ";", "decimal": ","}, {"sep": ";"}):
        text = table.to_csv(index=False, **options)
        np.testing.assert_array_equal(read("A title\n" + text + "The end\n").X, numbers)
    assert any("row 9,002 (“The end”)" in note for note in read(text + "The end\n").notes)


@settings(max_examples=80)
@given(
    numbers=arrays(
        float,
        st.tuples(st.integers(3, 12), st.integers(2, 6)),
        elements=st.floats(-1e12, 1e12).map(lambda x: x if x % 1 else x + 0.25),
        unique=True,
    ),
    marks=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", "|.", ",,"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    ending=st.sampled_from(["\n", "\r\n"]),
    title=st.sampled_from(["", "Results of 2024", "# a, b; c"]),
    index=st.booleans(),
)
def test_any_numbers_make_the_round_trip(numbers, marks, encoding, ending, title, index):
    table = pd.DataFrame(numbers).add_prefix("m")
    text = table.to_csv(sep=marks[0], decimal=marks[1], lineterminator=ending, index=index)
    np.testing.assert_array_equal(read((title + ending + text).encode(encoding)).X, numbers)


@settings(max_examples=80)
@given(
    st.lists(
        st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1),
        min_size=30,
        max_size=30,
    )
)
def test_any_names_make_the_round_trip(names):
    data = read(TABLE.assign(plot=names), roles={"plot": "name", "tree": "label"})
    assert_clean(data)
    assert list(data.sample_names) == names
