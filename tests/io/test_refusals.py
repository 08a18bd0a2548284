"""What cannot be used is refused with its cause, never with a traceback or in silence."""

import gzip
import io
import pickle
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agfrr import DataError, read_dataset
from agfrr.export.tables import xlsx_bytes
from agfrr.io import limits
from tests.io.tables import CSV, HEADER, LINES, TABLE, X, lines, read, saved, zipped
from tests.io.test_formats import mat, mat_73, npy, npz, picture, workbook

BAD = {
    "empty": (b"", "empty"),
    "blank": (" \n\n", "empty"),
    "only commas": (",,,\n,,,\n", "no data"),
    "only a header": (HEADER, "no row of values|only one sample|No column"),
    "only IDs and classes": ("id,class\n1,0\n2,0\n3,1\n4,1\n", "No column holds measurements"),
    "one row": (lines(HEADER, LINES[0]), "only one sample"),
    "all the same": ("a,b\n" + "1.5,2.5\n" * 5, "All samples are the same"),
    "infinite": (CSV.replace(str(X[3, 1]), "-inf"), "row 5 of “tilt” is infinite"),
    "infinite count": ("a,b\n1,1\n4,2\n9,3\n2,inf\n", "row 5 of “b” is infinite"),
    "overflow": (CSV.replace(str(X[3, 1]), "1e999"), "row 5 of “tilt” is infinite"),
    "cut in a row": (CSV[:-16], "cut off"),
    "a comma too many": (CSV.replace("P07", "P,07"), "Row 8 .* 7 cells"),
    "a cell too few": (CSV.replace(f"{X[6, 1]},", ""), "Row 8 .* 5 cells"),
    "commas with two jobs": ("a,b\n1,5,2,25\n3,7,4,1\n2,2,8,75\n", "comma inside"),
    "open quote": (CSV.replace("P07", '"P07'), "quotation mark"),
    "open quote in the last column": (
        lines(HEADER, *LINES[:9], LINES[9][:-3] + '"oak', *LINES[10:]),
        "quotation mark",
    ),
    "open quote in a large file": (lines(HEADER, '"' + LINES[0], *LINES * 9000), "quotation mark"),
    "noise": (np.random.default_rng(0).bytes(5000), "not text"),
    "PDF": (b"%PDF-1.7 ...", "PDF"),
    "web page": ("<!DOCTYPE html><html>404</html>", "web page"),
    "one image": (picture(np.zeros((4, 4), np.uint8)), "ZIP"),
    "pickle": (pickle.dumps(X), "pickle"),
    "pickle in npy": (npy(X.astype(object)), "pickle"),
    "pickle in npz": (npz(X=X.astype(object)), "pickle"),
    "complex": (npy(X * 1j), "complex"),
    "one vector": (npy(X[:, 0]), "no matrix"),
    "cut workbook": (workbook(Trees=TABLE)[:2000], "cut off"),
    "cut npy": (npy(X)[:300], "cut off"),
    "cut mat": (mat(X=X)[:400], "cut off"),
    "empty ZIP": (zipped({}), "no table"),
    "two tables in a ZIP": (zipped({"a.csv": CSV, "b.csv": CSV}), "choose one"),
    "too many samples": (npy(np.eye(100_001, 2)), "100,001 samples.*100,000"),
    "too many rows": ("a,b\n" + "1.5,2\n" * 120_000, "samples, and the limit is 100,000"),
    "too many features": (npy(np.eye(2, 100_001)), "100,001 features.*100,000"),
}


@pytest.mark.parametrize("kind", BAD)
def test_the_cause_is_named(kind):
    content, cause = BAD[kind]
    with pytest.raises(DataError, match=cause):
        read(content)


def test_a_missing_file(tmp_path):
    with pytest.raises(DataError, match="cannot be opened"):
        read_dataset(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    "pack",
    [
        lambda X: gzip.compress(npy(X)),
        lambda X: zipped({"X.npy": npy(X)}),
    ],
)
def test_the_size_limit_holds_after_unpacking(pack, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 2**20)
    content = pack(np.eye(500))
    assert len(content) < limits.MAX_BYTES
    with pytest.raises(DataError, match=r"Once unpacked.*1 MB"):
        read(content, "data")


@pytest.mark.parametrize("save", [npy, lambda X: mat_73(X=X), lambda X: CSV])
def test_the_cell_limit(save, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 100)
    with pytest.raises(DataError, match="cells, and the limit is 100"):
        read(save(X), "data")


CELLS = [
    "",
    "1",
    "2",
    "0",
    "2.5",
    "3,5",
    "007",
    "a",
    "id",
    "class",
    "Total",
    "NA",
    "yes",
    "#",
    '"',
    " ",
    "5%",
]


@settings(max_examples=300)
@given(
    st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=7),
    st.sampled_from(",;\t "),
    st.sampled_from([None, True]),
    st.sampled_from([None, True, False]),
)
@pytest.mark.filterwarnings("error")
def test_any_jumble_is_read_or_explained(rows, delimiter, transpose, header):
    try:
        data = read("\n".join(map(delimiter.join, rows)), transpose=transpose, header=header)
    except DataError as error:
        assert error.__cause__ is None, "a fault of the reader's was blamed on the file"
    else:
        assert np.isfinite(data.X).all()
        assert len(data.rows) == len(data.X)


def test_a_far_cell_is_read_past_in_xlsx_and_refused_in_ods():
    book = openpyxl.Workbook()
    for row in [list("abcd"), *X.tolist()]:
        book.active.append(row)
    book.active["XFD1000000"] = "x"
    np.testing.assert_array_equal(read(saved(book.save), "a.xlsx").X, X)

    far = (
        '<table:table-row table:number-rows-repeated="90000"><table:table-cell/></table:table-row>'
        '<table:table-row><table:table-cell table:number-columns-repeated="1000"/>'
        '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
    )
    archive = zipfile.ZipFile(io.BytesIO(workbook("odf", Trees=TABLE)))
    members = {name: archive.read(name) for name in archive.namelist()}
    end = b"</table:table>"
    members["content.xml"] = members["content.xml"].replace(end, far.encode() + end)
    with pytest.raises(DataError, match="stray cell"):
        read(zipped(members), "a.ods")


def test_a_loader_is_ended_when_it_takes_too_much_memory_or_time(monkeypatch):
    with pytest.raises(limits.TooCostlyError):
        limits.load("matlab", mat(X=X), memory=2**20)
    monkeypatch.setattr(limits, "MAX_SECONDS", 0)
    with pytest.raises(limits.TooCostlyError):
        read(mat(X=X), "a.mat")


def test_a_few_kilobytes_do_not_unpack_to_millions_of_cells():
    with pytest.raises(limits.TooCostlyError):
        read(gzip.compress((b"1," * 999 + b"1\n") * 30_000))


def test_the_limit_on_columns_of_text(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT_COLUMNS", 2)
    assert read(TABLE).X.shape == X.shape
    with pytest.raises(DataError, match="Over 2 columns hold text"):
        read(TABLE.assign(soil=["wet", "dry"] * 15))


def test_a_zip_file_with_a_password():
    content = bytearray(zipped({"a.csv": CSV}))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    with pytest.raises(DataError, match="locked with a password"):
        read(bytes(content))


def test_neither_reading_nor_a_workbook_puts_a_users_cells_on_disk(monkeypatch):
    content = mat(X=X)
    monkeypatch.setattr("tempfile.tempdir", "/no/such/folder")
    found = limits.load("matlab", content)["X"]
    np.testing.assert_array_equal(found, X)
    assert xlsx_bytes(pd.DataFrame(found)).startswith(b"PK")
