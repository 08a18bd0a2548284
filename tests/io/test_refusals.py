"""What cannot be used is refused with its cause, never with a traceback or in silence."""

import gzip
import pickle

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agfrr import DataError, read_dataset
from agfrr.io import limits
from tests.io.tables import CSV, HEADER, LINES, TABLE, X, lines, read, saved, zipped
from tests.io.test_formats import mat, mat_73, npy, npz, picture, workbook

BAD = {
    "empty": (b"", "empty"),
    "blank": (" \n\n", "empty"),
    "only commas": (",,,\n,,,\n", "no data"),
    "only a header": (HEADER, "only text"),
    "all text": (TABLE[["plot", "tree"]].to_csv(index=False), "only text"),
    "only IDs and classes": ("id,class\n1,0\n2,0\n3,1\n4,1\n", "No column holds measurements"),
    "one row": (lines(HEADER, LINES[0]), "only one sample"),
    "all the same": ("a,b\n" + "1.5,2.5\n" * 5, "All samples are the same"),
    "infinite": (CSV.replace(str(X[3, 1]), "-inf"), "row 5 of “tilt” is infinite"),
    "overflow": (CSV.replace(str(X[3, 1]), "1e999"), "row 5 of “tilt” is infinite"),
    "cut in a row": (CSV[:-16], "cut off"),
    "a comma too many": (CSV.replace("P07", "P,07"), "Row 8 .* 7 cells"),
    "a cell too few": (CSV.replace(f"{X[6, 1]},", ""), "Row 8 .* 5 cells"),
    "commas with two jobs": ("a,b\n1,5,2,25\n3,7,4,1\n2,2,8,75\n", "comma inside"),
    "LIBSVM": ("1 1:0.5 2:1.5\n2 1:0.7 2:1.1\n", "LIBSVM"),
    "open quote": (CSV.replace("P07", '"P07'), "quotation mark"),
    "open quote in the last column": (
        lines(HEADER, *LINES[:9], LINES[9][:-3] + '"oak', *LINES[10:]),
        "quotation mark",
    ),
    "open quote in a large file": (lines(HEADER, '"' + LINES[0], *LINES * 9000), "quotation mark"),
    "noise": (np.random.default_rng(0).bytes(5000), "not text|only text"),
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
        lambda X: mat(X=X),
    ],
)
def test_the_size_limit_holds_after_unpacking(pack, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 2**20)
    content = pack(np.eye(500))
    assert len(content) < limits.MAX_BYTES
    with pytest.raises(DataError, match=r"Once unpacked.*1 MB"):
        read(content, "data")


def test_one_far_cell_does_not_fill_the_memory():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = 1
    with pytest.raises(DataError, match="stray cell"):
        read(saved(book.save), "a.xlsx")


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
