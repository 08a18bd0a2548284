"""The download has every row of the input, in order, and every cell as it was."""

import csv
import datetime
import io
import shutil
import subprocess

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agfrr import read_dataset
from agfrr.export.rows import rows_with
from agfrr.export.tables import csv_bytes, xlsx_bytes
from tests.io.tables import X, saved

AS_SHOWN = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true"
DAY = datetime.datetime(2026, 3, 1)
WORDS = st.text("abcäß木 ,;\"'\n#<>&", min_size=1, max_size=8).map("w{}z".format)
TEXTS = [
    WORDS,
    st.sampled_from(["1.10", "1.2", "2.0", "007", "n/a", "<LOD", "68%", "TRUE", "", "3 kg"]),
    st.integers(10**15, 10**19).map(str),
    st.dates().map(str),
    st.floats(-1e6, 1e6).map("{:.2f}".format),
]
CELLS = [
    st.tuples(
        WORDS | st.sampled_from(["n/a", "<LOD", "007", "9007199254740993"]), st.just("General")
    ),
    st.tuples(st.booleans() | st.none(), st.just("General")),
    st.tuples(st.integers(0, 99).map(lambda n: n / 100), st.sampled_from(["0%", "0.000"])),
    st.tuples(
        st.integers(0, 999).map(lambda n: DAY + datetime.timedelta(n)), st.just("dd/mm/yyyy")
    ),
]


def tables(kinds):
    columns = st.sampled_from(kinds).flatmap(lambda cell: st.lists(cell, min_size=12, max_size=12))
    return st.lists(columns, min_size=1, max_size=3)


def rows_of(columns):
    """The columns beside four of measurements, which the sixth row lacks."""
    numbers = [[None] * 4 if at == 5 else row for at, row in enumerate(X[:12].tolist())]
    rows = [[f"P{at}", *row, *(column[at] for column in columns)] for at, row in enumerate(numbers)]
    return [[f"c{at}" for at in range(len(rows[0]))], *rows]


def as_csv(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode()


def as_workbook(rows):
    book = openpyxl.Workbook()
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells, 1):
            value, pattern = cell if isinstance(cell, tuple) else (cell, "General")
            book.active.cell(row, column, value).number_format = pattern
    return saved(book.save)


def download(content, typed):
    data = read_dataset(content, roles={"c0": "name"})
    numbers = [int(name[1:]) for name in data.sample_names]
    return (xlsx_bytes if typed else csv_bytes)(rows_with(data, {"cluster": numbers}, typed))


def parsed(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def cells_of(content):
    rows = openpyxl.load_workbook(io.BytesIO(content)).active
    return [[(cell.value, type(cell.value), cell.number_format) for cell in row] for row in rows]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(tables(TEXTS))
def test_a_csv_file_comes_back_as_it_was(columns):
    content = as_csv(rows_of(columns))
    back = parsed(download(content, typed=False))
    assert [row[:-1] for row in back] == parsed(content)
    assert all(row[-1] == row[0][1:] or (row[0], row[-1]) == ("P5", "") for row in back[1:])


@settings(max_examples=15, derandomize=True, deadline=None)
@given(tables(CELLS))
def test_a_workbook_comes_back_as_it_was(columns):
    content = as_workbook(rows_of(columns))
    assert [row[:-1] for row in cells_of(download(content, typed=True))] == cells_of(content)


def test_rows_that_are_no_samples_come_back_without_a_cluster():
    head, *rows = rows_of([])
    total = ["Sum", *(X[:12].sum(axis=0) - X[5]).round(2)]
    back = parsed(download(as_csv([head, *rows[:3], [""] * 5, *rows[3:], total]), typed=False))
    assert [(row[0], row[-1]) for row in back if not row[-1]] == [("", ""), ("P5", ""), ("Sum", "")]
    assert len(back) == 15


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_shows_every_cell_as_it_was_written(tmp_path):
    columns = [["1.10", "1.2"] * 6, [str(2**53 + n) for n in range(12)], ["=1+1", "007"] * 6]
    content = as_csv(rows_of([*columns, np.char.mod("%.2f", X[:12, 0] // 1)]))
    (tmp_path / "a.xlsx").write_bytes(download(content, typed=True))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", AS_SHOWN, "a.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=180)
    assert [row[:-1] for row in parsed((tmp_path / "a.csv").read_bytes())] == parsed(content)
