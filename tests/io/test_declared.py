"""Formats that say what their columns are, the sparse ones, and DataFrames."""

import h5py
import numpy as np
import pandas as pd
import pyreadstat
import pytest
import scipy.io
from scipy import sparse
from sklearn.datasets import dump_svmlight_file

from agfrr import DataError, read_dataset
from tests.io.tables import (
    CLASSES,
    FEATURES,
    NAMES,
    NUMBERS,
    TABLE,
    X,
    Y,
    assert_clean,
    dense,
    lines,
    read,
    saved,
)
from tests.io.test_formats import mat_73

CODED = NUMBERS.assign(tree=Y + 1)
BODY = CODED.to_csv(index=False, header=False).splitlines()
TABBED = [line.replace(",", "\t") for line in BODY]


def h5ad(stream):
    matrix = sparse.csr_array(X)
    with h5py.File(stream, "w") as file:
        for part in ("data", "indices", "indptr"):
            file[f"X/{part}"] = getattr(matrix, part)
        file["X"].attrs.update({"encoding-type": "csr_matrix", "shape": X.shape})
        file["obs/_index"], file["var/_index"] = NAMES, FEATURES
        file["obs/tree/codes"], file["obs/tree/categories"] = Y, ["ash", "elm", "oak"]
        file["obs"].attrs.update({"_index": "_index", "column-order": ["tree"]})
        file["var"].attrs.update({"_index": "_index", "column-order": []})


def gct():
    genes = NUMBERS.T.set_axis(NAMES, axis=1)
    table = pd.concat([pd.DataFrame([CLASSES], ["tree"], NAMES), genes])
    table.insert(0, "entrez", [None, 7, 19, 230, 41])
    return "#1.3\n4\t30\t1\t1\n" + table.to_csv(sep="\t", index_label="id")


FILES = {
    "arff": lambda: lines(
        "% Trees\n@relation trees",
        *(f"@attribute {name} real [0, 9]" for name in FEATURES),
        "@attribute tree {1,2,3}\n@data",
        *BODY,
    ),
    "tab": lambda: lines("\t".join(CODED), "c\tc\tc\tc\td", "\t\t\t\tclass", *TABBED),
    "gct": gct,
    "parquet": lambda: saved(CODED.astype({"tree": "category"}).assign(tree=CLASSES).to_parquet),
    "dta": lambda: saved(NUMBERS.assign(tree=pd.Categorical(CLASSES)).to_stata),
    "libsvm": lambda: saved(lambda stream: dump_svmlight_file(X, Y, stream, zero_based=False)),
    "h5ad": lambda: saved(h5ad),
}


@pytest.mark.parametrize("suffix", FILES)
def test_every_format_gives_the_clean_result(suffix):
    data = read(FILES[suffix](), "data")
    assert_clean(data)
    assert sparse.issparse(data.X) == (suffix in ("libsvm", "h5ad"))


@pytest.mark.parametrize("suffix", ["gct", "h5ad"])
def test_the_genes_of_an_annotated_matrix_can_be_the_samples(suffix):
    data = read(FILES[suffix](), "data", transpose=suffix == "h5ad")
    np.testing.assert_array_equal(dense(data.X), X.T)
    assert (list(data.sample_names), list(data.feature_names)) == (FEATURES, NAMES)


def test_spss_declares_labels_and_missing_values(tmp_path):
    table = CODED.assign(length=[999, *X[1:, 0]])
    about = {"variable_value_labels": {"tree": {1: "ash", 2: "elm", 3: "oak"}}}
    pyreadstat.write_sav(table, tmp_path / "a.sav", missing_ranges={"length": [999]}, **about)
    data = read_dataset(tmp_path / "a.sav")
    assert data.X[0].tolist() == [np.median(X[1:, 0]), *X[0, 1:]]
    assert [data.class_name(number) for number in data.y] == CLASSES.tolist()


@pytest.mark.parametrize("kind", [sparse.coo_array, sparse.csc_array, sparse.csr_matrix])
@pytest.mark.parametrize("save", [sparse.save_npz, scipy.io.mmwrite])
def test_a_sparse_matrix_stays_sparse(kind, save):
    data = read(saved(lambda stream: save(stream, kind(X))), "data")
    assert isinstance(data.X, sparse.csr_array)
    assert_clean(data, labelled=False)


def test_a_sparse_matrix_takes_classes_from_a_second_file():
    content = saved(lambda stream: sparse.save_npz(stream, sparse.csr_array(X)))
    assert_clean(read(content, "data", labels_file=lines(*CLASSES).encode()))


def test_a_dataframe_reads_as_its_file_does_and_is_not_changed():
    table = TABLE.set_index("plot")
    assert_clean(data := read_dataset(table))
    assert data.sample_names == tuple(NAMES)
    data.X[:] = 0
    pd.testing.assert_frame_equal(table, TABLE.set_index("plot"))
    assert_clean(read_dataset(CODED.astype({"tree": "category"})))


def test_a_matlab_object_is_named_and_the_other_variables_are_read():
    def with_object(content):
        def save(stream):
            stream.write(content)
            with h5py.File(stream, "r+") as file:
                file["T"] = np.array([[3707764736, 2, 1, 1, 1, 1]] * 2, np.uint32)
                file["T"].attrs.update(MATLAB_class=np.bytes_("table"), MATLAB_object_decode=3)

        return saved(save)

    assert_clean(data := read(with_object(mat_73(X=X, y=Y)), "a.mat"))
    assert any("Skipped “T”" in note for note in data.notes)
    with pytest.raises(DataError, match=r"“T”.*table2array"):
        read(with_object(mat_73()), "a.mat")


def test_octaves_text_is_refused_by_name():
    with pytest.raises(DataError, match="Octave"):
        read(lines("# Created by Octave 8.2.0", "# name: X", "# type: matrix", " 1 2", " 3 4"))
