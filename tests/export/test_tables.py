import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agfrr.core.errors import DataError
from agfrr.export.tables import MOST_COLUMNS, csv_bytes, xlsx_bytes

FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1+1", "\t=1", "-2+3", "＝1+1", "-1 kg"]
HARMLESS = ["007", "-", "-5", "-1,5", "-12%", "+44", "a=b", "Müller", 'a "b", c\nd', "NA"]


def csv_rows(frame):
    return list(csv.reader(io.StringIO(csv_bytes(frame).decode("utf-8-sig"), newline="")))


def sheet_rows(frame):
    return list(openpyxl.load_workbook(io.BytesIO(xlsx_bytes(frame))).active.iter_rows())


@pytest.mark.parametrize("dtype", ["str", object, "category"])
def test_csv_defuses_formulas_and_nothing_else(dtype):
    rows = csv_rows(pd.DataFrame({"=head": pd.Series(FORMULAS + HARMLESS, dtype=dtype)}))
    assert [cell for (cell,) in rows] == ["'" + text for text in ["=head", *FORMULAS]] + HARMLESS


def test_workbook_keeps_all_text_as_it_is():
    texts = [*FORMULAS, *HARMLESS, "{=1+1}", "<r>a & b</r>", "https://example.org", "1e5"]
    cells = [cell for (cell,) in sheet_rows(pd.DataFrame({"=head": texts}))]
    assert [cell.value for cell in cells] == ["=head", *texts]
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}


def test_numbers_stay_numbers_and_gaps_stay_empty():
    frame = pd.DataFrame(
        {
            "real": [-1.5, np.nan, np.inf],
            "whole": pd.array([-3, None, 12345678901234567], "Int64"),
            "mixed": [np.int64(-2), None, "<0.01"],
        }
    )
    assert csv_rows(frame)[1:] == [
        ["-1.5", "-3", "-2"],
        ["", "", ""],
        ["inf", "12345678901234567", "<0.01"],
    ]
    assert [[cell.value for cell in row] for row in sheet_rows(frame)[1:]] == [
        [-1.5, -3, -2],
        [None, None, None],
        ["inf", "12345678901234567", "<0.01"],  # Excel would round so long a number.
    ]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.floats(allow_nan=False), min_size=1))
def test_csv_keeps_every_digit(numbers):
    assert [float(cell) for (cell,) in csv_rows(pd.DataFrame({"x": numbers}))[1:]] == numbers


def test_csv_is_marked_as_unicode_only_where_excel_needs_it():
    assert csv_bytes(pd.DataFrame({"é": [1]})).startswith(b"\xef\xbb\xbf")
    assert csv_bytes(pd.DataFrame({"e": [1]})).isascii()


def test_repeated_names_and_no_rows():
    frame = pd.DataFrame(columns=["a", "a", 3])
    assert csv_rows(frame) == [["a", "a", "3"]]
    assert [cell.value for cell in sheet_rows(frame)[0]] == ["a", "a", "3"]


def test_long_tables_keep_their_order():
    rows = sheet_rows(pd.DataFrame({"n": range(4100)}, index=range(4100, 0, -1)))
    assert [cell.value for (cell,) in rows[1:]] == list(range(4100))


def test_a_table_too_wide_for_excel_is_refused():
    with pytest.raises(DataError, match="CSV instead"):
        xlsx_bytes(pd.DataFrame(np.zeros((1, MOST_COLUMNS + 1))))
