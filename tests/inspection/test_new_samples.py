import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.io import savemat

from agfrr import read_dataset
from agfrr.core.errors import DataError
from agfrr.data import generators, real, scenes
from agfrr.export.rows import rows_csv
from agfrr.export.tables import csv_bytes, xlsx_bytes
from agfrr.inspection.new_samples import read_new_samples
from agfrr.inspection.tables import count_right, example_table
from agfrr.io import ReadOptions

FEATURES = ["Mass", "Länge", "Width (mm)", "Legs"]


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(5, 1, (40, 4)).round(3), columns=FEATURES)
    table["Legs"] = random.integers(0, 90, 40)
    return table.assign(name=[f"bug {row}" for row in range(40)], species=["ant", "bee"] * 20)


@pytest.fixture(scope="module")
def known(frame):
    return read_dataset(csv(frame))


def csv(table, **options):
    return table.to_csv(index=False, **options).encode()


FORMS = {
    "the same": csv,
    "another order": lambda table: csv(table[table.columns[::-1]]),
    "capitals": lambda table: csv(table.rename(columns=lambda name: f" {name.upper()} ")),
    "features alone": lambda table: csv(table[FEATURES]),
    "one more": lambda table: csv(table.assign(age=0.5 + table["Mass"])),
    "decimal commas": lambda table: csv(table, sep=";", decimal=","),
    "a workbook": xlsx_bytes,
    "in columns": lambda table: table.set_index("name")[FEATURES].T.to_csv().encode(),
    "no header": lambda table: csv(table[FEATURES], header=False),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("count", [1, 2, 12])
def test_every_form_gives_the_same_numbers(frame, known, form, count):
    new = read_new_samples(FORMS[form](frame[:count]), known)
    assert pytest.approx(frame[FEATURES][:count].to_numpy()) == new.X


def test_a_missing_column_is_named_even_if_the_count_is_right(frame, known):
    with pytest.raises(DataError, match=r"lacks 1 column .*“Länge”.*“Height”"):
        read_new_samples(csv(frame.rename(columns={"Länge": "Height"})), known)


def test_too_few_unnamed_columns_are_counted(frame, known):
    with pytest.raises(DataError, match="with 4 features, but this file has 3"):
        read_new_samples(csv(frame[FEATURES[:3]], header=False), known)


def test_a_feature_stays_one_where_it_looks_like_row_numbers(frame, known):
    few = frame[FEATURES].assign(Legs=np.arange(1, 41))[["Legs", *FEATURES[:3]]]
    assert read_dataset(csv(few)).X.shape[1] == 3
    assert pytest.approx(few[FEATURES].to_numpy()) == read_new_samples(csv(few), known).X


def test_gaps_are_filled_from_the_first_file(frame, known):
    new = read_new_samples(csv(frame[frame.columns[::-1]][:3].assign(Länge=None)), known)
    assert new.X[:, 1] == pytest.approx([frame["Länge"].median()] * 3)


def test_the_first_files_options_are_used_where_they_apply(frame):
    options = ReadOptions(part="Bugs", roles=(("Legs", "label"), ("species", "ignored")))
    first = read_dataset(xlsx_bytes(frame, "Bugs"), options=options)
    new = read_new_samples(
        csv(frame.drop(columns="species").rename(columns=str.lower)), first, options
    )
    assert pytest.approx(first.X) == new.X
    assert new.class_names == first.class_names
    book = xlsx_bytes(frame, "Other", {"Bugs": frame[:5]})
    assert len(read_new_samples(book, first, options).X) == 5


def test_the_first_files_decimal_mark_settles_an_ambiguous_second():
    options = ReadOptions(decimal=",")
    first = read_dataset(b"a\tb\n1,5\t2,25\n3,1\t4,7\n2,2\t1,9\n", options=options)
    assert read_new_samples(b"b\ta\n1,234\t5,678\n", first, options).X.tolist() == [[5.678, 1.234]]


def test_names_that_differ_in_case_alone_are_kept_apart():
    first = read_dataset(b"t,T\n1.5,20.5\n2.5,30.5\n3.5,10.5\n")
    assert read_new_samples(b"T,t\n40.5,4.5\n", first).X.tolist() == [[4.5, 40.5]]
    with pytest.raises(DataError, match="lacks 1 column"):
        read_new_samples(b"T,u\n40.5,4.5\n", first)


def test_files_without_names_match_with_or_without_their_classes(frame):
    table = frame[["species", *FEATURES]]
    first = read_dataset(csv(table, header=False))
    for columns in (table.columns, FEATURES):
        new = read_new_samples(csv(table[columns][:4], header=False), first)
        assert pytest.approx(first.X[:4]) == new.X


def zipped(pictures):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for number, picture in enumerate(pictures):
            with archive.open(f"{number}.png", "w") as member:
                Image.fromarray(picture).save(member, "PNG")
    return file.getvalue()


@pytest.fixture(scope="module")
def pictures():
    return (scenes.lit_objects(n_samples=30).X * 255).astype(np.uint8).reshape(-1, 32, 32)


def test_a_larger_image_is_brought_to_the_first_ones_size(pictures):
    first = read_dataset(zipped(pictures))
    new = read_new_samples(zipped(pictures[4:5].repeat(2, axis=1).repeat(2, axis=2)), first)
    assert np.corrcoef(new.X[0], first.X[4])[0, 1] > 0.98


def test_matlab_pixels_are_put_in_the_first_files_order(pictures):
    def saved(**variables):
        savemat(file := io.BytesIO(), variables)
        return file.getvalue()

    by_column = pictures.transpose(0, 2, 1).reshape(30, -1).astype(float)
    first = read_dataset(saved(fea=by_column, gnd=np.arange(30)[:, None] % 3))
    assert pytest.approx(pictures.reshape(30, -1)) == first.X
    for second in (saved(fea=by_column[:3]), zipped(pictures[:3])):
        assert pytest.approx(first.X[:3]) == read_new_samples(second, first).X


@pytest.mark.parametrize(
    "make", [generators.subspaces, real.wine, real.digits, scenes.rigid_motions, generators.rings]
)
def test_the_example_file_and_saved_results_read_back(solve, make):
    data = make()
    assert pytest.approx(data.X[:10]) == read_new_samples(csv_bytes(example_table(data)), data).X
    saved = rows_csv(data, solve(data, n_clusters=2, max_iter=2))
    assert np.allclose(read_new_samples(saved, data).X, data.X)


def test_classes_are_compared_by_name(frame, known):
    new = read_new_samples(
        csv(frame[:6].assign(species=["Bee", "Bee", "ant"] + ["fly"] * 3)), known
    )
    stands_for = np.array([known.class_names.index(name) for name in ("bee", "ant")])
    assert count_right(known, stands_for, new, np.array([0, 1, 1, 0, 0, 1])) == (2, 3)
