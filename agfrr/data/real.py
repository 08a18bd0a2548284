"""Real data that comes with scikit-learn, or that it downloads."""

from __future__ import annotations

from http.client import HTTPException

import numpy as np

from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError
from agfrr.data.sampling import numbered


def digits() -> Dataset:
    from sklearn.datasets import load_digits

    X, y = load_digits(return_X_y=True)
    return Dataset(
        np.ascontiguousarray(X),
        y,
        name="Handwritten digits",
        class_names=tuple(f"Digit {digit}" for digit in range(10)),
        image_shape=(8, 8),
    )


def wine() -> Dataset:
    from sklearn.datasets import load_wine

    wines = load_wine()
    return Dataset(
        wines.data,
        wines.target,
        name="Wines",
        feature_names=tuple(name.replace("_", " ") for name in wines.feature_names),
        class_names=numbered("Grape", 3),
    )


def olivetti_faces() -> Dataset:
    """Downloaded on first use, then kept in scikit-learn's data folder."""
    from sklearn.datasets import fetch_olivetti_faces

    try:
        X, y = fetch_olivetti_faces(return_X_y=True, n_retries=1)
    except (OSError, HTTPException) as error:
        raise DataError(
            "The faces could not be downloaded. Check that the computer running this app is "
            "online and try again, or choose “Objects under changing light”, which is similar "
            "and needs no download."
        ) from error
    return Dataset(
        X.astype(np.float64),
        y,
        name="Olivetti faces",
        class_names=numbered("Person", 40),
        image_shape=(64, 64),
    )
