"""One clean table, and ways to save it."""

import io
import zipfile

import numpy as np
import pandas as pd

from agfrr import read_dataset

_random = np.random.default_rng(0)
X = (_random.normal(size=(30, 4)) * [1, 30, 0.1, 2000] + [5, 0, 1, 9000]).round(2)
FEATURES = ["length", "tilt", "density", "mass"]
NAMES = [f"P{row + 1:02}" for row in range(30)]
Y = _random.permutation(np.arange(30) % 3)
CLASSES = np.array(["ash", "elm", "oak"])[Y]
NUMBERS = pd.DataFrame(X, columns=FEATURES)
TABLE = NUMBERS.assign(plot=NAMES, tree=CLASSES)[["plot", *FEATURES, "tree"]]
CSV = TABLE.to_csv(index=False, lineterminator="\n")
HEADER, *LINES = CSV.splitlines()


def file(content, name="data.csv"):
    stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
    stream.name = name
    return stream


def read(content, name="data.csv", **options):
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False)
    return read_dataset(file(content, name), **options)


def saved(save):
    stream = io.BytesIO()
    save(stream)
    return stream.getvalue()


def zipped(members):
    def save(stream):
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)

    return saved(save)


def lines(*parts):
    return "\n".join(parts) + "\n"


def dense(matrix):
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()


def assert_clean(data, labelled=True):
    np.testing.assert_array_equal(dense(data.X), X)
    if labelled:
        np.testing.assert_array_equal(data.y, Y)
    else:
        assert data.y is None
    assert len(data.rows) == len(X)
