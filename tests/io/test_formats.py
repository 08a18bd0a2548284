"""Workbooks, NumPy and MATLAB files, images, and the sample files."""

import datetime

import h5py
import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from agfrr import DataError, read_dataset
from agfrr.core.folders import APP_FOLDER
from agfrr.data import scenes
from tests.io.tables import (
    CLASSES,
    CSV,
    NUMBERS,
    TABLE,
    X,
    Y,
    assert_clean,
    file,
    read,
    saved,
    zipped,
)  # fmt: skip

ROWS = [list(TABLE.columns), *TABLE.to_numpy().tolist()]


def workbook(engine="openpyxl", **sheets):
    def save(stream):
        with pd.ExcelWriter(stream, engine=engine) as writer:
            for name, table in sheets.items():
                table.to_excel(writer, sheet_name=name, index=False, startrow=2, startcol=1)

    return saved(save)


def old_workbook():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Trees")
    for row, column in np.ndindex(len(ROWS), len(ROWS[0])):
        sheet.write(row, column, ROWS[row][column])
    return saved(book.save)


def mat(**variables):
    return saved(lambda stream: scipy.io.savemat(stream, variables, do_compression=True))


def mat_73(**variables):
    def write(group, name, value):
        if isinstance(value, dict):
            item = group.create_group(name)
            for field, inner in value.items():
                write(item, field, inner)
        else:
            item = group.create_dataset(name, data=np.atleast_2d(value).T.astype(float))
        item.attrs["MATLAB_class"] = np.bytes_("struct" if isinstance(value, dict) else "double")

    def save(stream):
        with h5py.File(stream, "w", userblock_size=512) as file:
            for name, value in variables.items():
                write(file, name, value)
        stream.seek(0)
        stream.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM")

    return saved(save)


def npz(**variables):
    return saved(lambda stream: np.savez(stream, **variables))


def npy(array):
    return saved(lambda stream: np.save(stream, array))


def picture(pixels, kind="PNG"):
    return saved(lambda stream: Image.fromarray(pixels).save(stream, kind))


FILES = {
    "trees.xlsx": lambda: workbook(Trees=TABLE),
    "trees.ods": lambda: workbook("odf", Trees=TABLE),
    "trees.xls": old_workbook,
    "cover sheet.xlsx": lambda: workbook(About=pd.DataFrame({"Year": [2024]}), Trees=TABLE),
    "numbers as text.xlsx": lambda: workbook(Trees=TABLE.map(lambda x: str(x).replace(".", ","))),
    "dates.xlsx": lambda: workbook(Trees=TABLE.assign(seen=datetime.date(2024, 3, 1))),
    "one column of CSV.xlsx": lambda: workbook(
        Trees=pd.DataFrame({CSV.split()[0]: CSV.split()[1:]})
    ),
    "really a workbook.csv": lambda: workbook(Trees=TABLE),
    "really text.xls": lambda: CSV,
    "named.npz": lambda: npz(X=X, y=Y),
    "unnamed.npz": lambda: saved(lambda stream: np.savez(stream, X, Y)),
    "text classes.npz": lambda: npz(data=X, labels=CLASSES),
    "classes as bytes.npz": lambda: npz(X=X, y=np.strings.encode(CLASSES + "é", "utf-8")),
    "in columns.npz": lambda: npz(X=X.T, y=Y[:, None]),
    "one-hot.npz": lambda: npz(X=X, y=np.eye(3)[Y]),
    "pickled extras.npz": lambda: npz(X=X, y=Y, about=np.array({"a": 1})),
    "records.npy": lambda: npy(np.rec.fromarrays([*X.T, Y], names="a,b,c,d,label")),
    "fea and gnd.mat": lambda: mat(fea=X, gnd=Y[:, None] + 1),
    "struct.mat": lambda: mat(set={"X": X.T, "cids": Y, "title": "Trees"}),
    "cell of classes.mat": lambda: mat(meas=X, species=CLASSES.astype(object)),
    "sparse.mat": lambda: mat(X=scipy.sparse.csc_array(X), Y=Y),
    "version 4.mat": lambda: saved(
        lambda s: scipy.io.savemat(s, {"X": X, "y": Y * 1.0}, format="4")
    ),
    "version 7.3.mat": lambda: mat_73(X=X, y=Y),
    "version 7.3 struct.mat": lambda: mat_73(set={"X": X.T, "labels": Y}),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_clean_result(name):
    assert_clean(read(FILES[name](), name))


def test_a_sheet_or_variable_can_be_chosen():
    book = workbook(First=NUMBERS * 2, Second=TABLE)
    assert_clean(read(book, "a.xlsx", sheet="Second"))
    assert "“First”, and not “Second”" in read(book, "a.xlsx").notes[0]
    with pytest.raises(DataError, match="“First”, “Second”"):
        read(book, "a.xlsx", sheet="Third")
    assert_clean(read(npz(X=X * 2, raw=X, y=Y), "a.npz", variable="raw"))


def test_a_merged_class_belongs_to_each_of_its_rows():
    book = openpyxl.Workbook()
    for row in [ROWS[0], *sorted(ROWS[1:], key=lambda row: row[-1])]:
        book.active.append(row)
    for top in (2, 12, 22):
        book.active.merge_cells(f"F{top}:F{top + 9}")
    np.testing.assert_array_equal(read(saved(book.save), "a.xlsx").y, np.sort(Y))


@settings(max_examples=12, deadline=None)
@given(
    arrays(
        float,
        (6, 3),
        elements=st.floats(-1e9, 1e9, width=32).map(lambda x: x if x % 1 else x + 0.25),
        unique=True,
    ),
    st.sampled_from([npy, lambda X: npz(X=X), lambda X: mat(X=X), lambda X: mat_73(X=X)]),
)
def test_any_matrix_makes_the_round_trip(numbers, save):
    np.testing.assert_array_equal(read(save(numbers), "data").X, numbers)


def test_the_hopkins_layout_gives_tracks():
    tracks = scenes.rigid_motions(n_frames=5, n_samples=40)
    x = np.concatenate([tracks.X.reshape(40, 5, 2).transpose(2, 0, 1), np.ones((1, 40, 5))])
    data = read(mat(x=x, y=x * [[[2]], [[2]], [[1]]], s=tracks.y + 1, width=640), "a.mat")
    assert data.is_tracks
    np.testing.assert_array_equal(data.X, tracks.X)
    np.testing.assert_array_equal(data.y, tracks.y)


def test_images_come_out_upright_from_numpy_and_matlab():
    lit = scenes.lit_objects(n_samples=40)
    images = lit.X.reshape(40, *lit.image_shape)
    by_column = images.transpose(0, 2, 1).reshape(40, -1)
    for content in (npy(images), npy(lit.X), mat(fea=by_column), mat(I=images.transpose(1, 2, 0))):
        data = read(content, "data")
        np.testing.assert_array_equal(data.X.reshape(-1, *data.image_shape), images)


def test_a_zip_of_images_takes_classes_from_its_folders():
    images = np.random.default_rng(0).integers(256, size=(12, 6, 5), dtype=np.uint8)
    members = {f"pets/{'cat' if i < 6 else 'dog'}/{i}.png": picture(images[i]) for i in range(12)}
    clutter = {"pets/notes.txt": "x", "pets/cat/.DS_Store": "x", "pets/dog/bad.png": "x"}
    data = read(zipped(dict(reversed(members.items())) | clutter), "pets.zip")
    np.testing.assert_array_equal(data.X.reshape(-1, *data.image_shape), images)
    assert [data.class_names[number] for number in data.y] == ["cat"] * 6 + ["dog"] * 6
    assert list(data.sample_names) == list(members)
    assert any("bad.png" in note for note in data.notes)


def test_images_of_mixed_sizes_and_colours_are_made_alike():
    members = {
        "a.png": picture(np.full((8, 6), 10, np.uint8)),
        "b.bmp": picture(np.full((8, 6, 3), 20, np.uint8), "BMP"),
        "c.tif": picture(np.full((16, 12), 30 * 257, np.uint16), "TIFF"),
    }
    data = read(zipped(members), "a.zip")
    np.testing.assert_allclose(data.X, np.repeat([[10], [20], [30]], 48, axis=1))
    assert data.y is None


@pytest.mark.parametrize(
    ("name", "shape", "n_classes"),
    [
        ("wines.csv", (178, 13), 3),
        ("wines.xlsx", (178, 13), 3),
        ("sensors.csv", (120, 12), 3),
        ("genes.tsv", (60, 100), 3),
        ("subspaces.npz", (160, 20), 4),
        ("motions.mat", (100, 30), 2),
        ("digits.zip", (120, 64), 4),
    ],
)
def test_the_sample_files(name, shape, n_classes):
    folder = APP_FOLDER / "sample_data"
    options = {"transpose": True, "labels_file": folder / "genes_labels.csv"}
    data = read_dataset(folder / name, **(options if name == "genes.tsv" else {}))
    assert (data.X.shape, len(data.class_names)) == (shape, n_classes)


def test_the_classes_of_a_training_set_are_its_own():
    assert_clean(read(npz(x_train=X, y_train=Y, x_test=X + 1, y_test=Y[::-1]), "a.npz"))


def test_a_hidden_sheet_is_not_read_unasked():
    book = openpyxl.load_workbook(file(workbook(Lookup=pd.concat([NUMBERS] * 9), Trees=TABLE)))
    book["Lookup"].sheet_state, book.active = "hidden", 1
    assert_clean(read(saved(book.save), "a.xlsx"))


def test_pages_turned_photographs_deep_greys_and_text_files_among_images():
    ramp = np.arange(48, dtype=np.uint8).reshape(8, 6) * 5
    upright, on_side = Image.fromarray(ramp), Image.fromarray(np.rot90(ramp))
    (turn := Image.Exif())[0x0112] = 6
    pages = {"save_all": True, "append_images": [on_side]}
    members = {
        "a.tif": saved(lambda s: upright.save(s, "TIFF", save_all=True, append_images=[upright])),
        "b.jpg": saved(lambda s: on_side.save(s, "MPO", exif=turn, quality=100, **pages)),
        "c.png": saved(
            lambda s: Image.fromarray(ramp * np.uint16(257)).save(s, "PNG", transparency=1)
        ),
    }
    members["d.png"] = picture(255 - ramp)
    data = read(zipped(members | {f"{name}.txt": "x" for name in "abcd"}), "a.zip")
    np.testing.assert_allclose(data.X[:4], [ramp.ravel()] * 4, atol=2)
    assert data.sample_names[:2] == ("a.tif, page 1", "a.tif, page 2")


def test_names_in_unmarked_utf_8():
    content = zipped({f"B??r/{n}.png": picture(np.full((4, 4), n, np.uint8)) for n in (1, 2)})
    assert read(content.replace(b"B??r", "Bär".encode()), "a.zip").sample_names[0] == "Bär/1.png"
