"""Cubes, rows in order, and counts with genes in rows."""

import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy import sparse
from scipy.io import savemat

from agfrr import DataError, read_dataset
from agfrr.cli import main
from agfrr.core.errors import Remedy
from agfrr.data.places import activities, fields

SCENE = fields(side=24, noise=0.1)
CUBE = SCENE.X.reshape(24, 24, -1)[:20].astype(np.float32)
CLASSES = (SCENE.y.reshape(24, 24)[:20] + 1) * (np.arange(24) > 2)


def saved(kind, array, **others):
    file = io.BytesIO()
    if kind == "tiff":
        first, *rest = map(Image.fromarray, np.moveaxis(np.atleast_3d(array), 2, 0).astype("f4"))
        first.save(file, "TIFF", save_all=True, append_images=rest)
    elif kind == "mat":
        savemat(file, {"cube": array, **others})
    elif kind in ("csv", "txt"):
        np.savetxt(file, array, *(("%d", ",") if kind == "csv" else ()))
    elif kind == "sparse":
        sparse.save_npz(file, sparse.csr_array(array))
    else:
        np.save(file, array)
    return file.getvalue()


def remedies(data):
    return [getattr(note, "remedy", None) for note in data.notes]


@pytest.mark.parametrize("kind", ["npy", "mat", "tiff"])
def test_a_cube_is_one_sample_a_pixel_and_the_user_is_asked(kind):
    data = read_dataset(saved(kind, CUBE))
    np.testing.assert_array_equal(data.X, CUBE.reshape(480, -1))
    assert data.pixel_map[1, 2] == 26
    assert data.connectivity[[26]].indices.tolist() == [2, 25, 27, 50]
    assert Remedy("cube", False) in remedies(data)
    assert read_dataset(saved(kind, CUBE), cube=False).connectivity is None


def test_a_stack_of_pictures_stays_one_and_the_user_is_asked():
    content = saved("npy", np.random.default_rng(0).random((30, 10, 12)))
    data = read_dataset(content)
    assert data.image_shape == (10, 12)
    assert Remedy("cube", True) in remedies(data)
    assert read_dataset(content, cube=True).X.shape == (300, 12)


@pytest.mark.parametrize("kind", ["npy", "mat", "tiff", "csv", "txt", "same file", "bands first"])
def test_a_map_gives_the_classes_and_settles_the_question(kind):
    if kind == "same file":
        data = read_dataset(saved("mat", CUBE, gt=CLASSES))
    else:
        cube = np.moveaxis(CUBE, 2, 0) if kind == "bands first" else CUBE
        data = read_dataset(saved("npy", cube), labels_file=saved(kind, CLASSES))
    np.testing.assert_array_equal(data.X, CUBE.reshape(480, -1))
    np.testing.assert_array_equal(data.truth, CLASSES.ravel() - 1)
    assert Remedy("cube", False) not in remedies(data)


def test_a_map_of_another_size_is_refused():
    with pytest.raises(DataError, match="20 by 24"):
        read_dataset(saved("npy", CUBE), labels_file=saved("npy", CLASSES[:10]))


def test_the_command_gives_a_row_a_pixel_and_no_cluster_to_those_left_out(tmp_path):
    (tmp_path / "scene.mat").write_bytes(saved("mat", CUBE, gt=CLASSES))
    arguments = [str(tmp_path / "scene.mat"), "--labelled-only", "-o", str(tmp_path / "out.csv")]
    assert main(["cluster", *arguments, "--clusters", "5"]) == 0
    clusters = pd.read_csv(tmp_path / "out.csv")["cluster"]
    np.testing.assert_array_equal(clusters.isna(), CLASSES.ravel() == 0)


@pytest.mark.parametrize(
    "times",
    [
        {"time": np.arange(200) / 10},
        {"Time (ms)": np.arange(200) * 12.5},
        {"when": pd.date_range("2020-01-01", periods=200, freq="min").astype(str)},
    ],
)
def test_rising_times_suggest_order_and_are_then_no_feature(times):
    sensors = pd.DataFrame(activities(n_samples=200).X).add_prefix("s")
    content = sensors.assign(**times).to_csv(index=False).encode()
    plain, ordered = read_dataset(content), read_dataset(content, ordered=True)
    assert plain.connectivity is None
    assert Remedy("ordered", True) in remedies(plain)
    assert (ordered.X.shape, ordered.time_name) == ((200, 6), *times)
    assert ordered.connectivity[[5]].indices.tolist() == [4, 6]


def test_genes_in_rows_are_pointed_out_and_cells_in_rows_are_not():
    random = np.random.default_rng(0)
    counts = random.poisson(random.lognormal(-2, 2, 600), (700, 600))
    turn = Remedy("transpose", True)
    assert turn not in remedies(read_dataset(saved("sparse", counts)))
    assert turn in remedies(read_dataset(saved("sparse", counts.T)))
    labels = b"type\n" + b"a\nb\n" * 350
    data = read_dataset(saved("sparse", counts.T), transpose=True, labels_file=labels)
    assert (sparse.csr_array(counts) != data.X).nnz == 0
    assert data.truth.tolist() == [0, 1] * 350
