"""The real data that the benchmarks run on. docs/figures.md describes the folder."""

from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy import ndimage
from sklearn.datasets import load_digits, load_wine

Labelled = tuple[np.ndarray, np.ndarray]


def load_panel(folder: Path) -> dict[str, Labelled]:
    """Name → (X, y) for the files in `folder`/panel, and scikit-learn's digits and wine."""
    bundled = {"digits": load_digits(return_X_y=True), "wine": load_wine(return_X_y=True)}
    return _load(folder / "panel") | bundled


def load_corpus(folder: Path) -> dict[str, tuple[str, Labelled]]:
    """Each family-name → "shaping" or "held-out", and (X, y): `folder`'s corpus with its panel."""
    families = {"khan_srbct": "genes", "mice_protein": "tables"}
    panel = _load(folder / "panel").items()
    sets = _load(folder / "corpus") | {f"{families.get(n, 'images')}-{n}": d for n, d in panel}
    return {
        name: ("held-out" if place % 3 == 2 else "shaping", sets[name])
        for _, names in groupby(sorted(sets), key=lambda name: name.partition("-")[0])
        for place, name in enumerate(names)
    }


def shifted_digits(folder: Path, n_samples: int) -> Labelled:
    """Large data that is like real data: the panel's MNIST digits, each moved a little."""
    X, y = _load(folder / "panel")["mnist1000"]
    random, rows = np.random.default_rng(0), np.arange(n_samples) % len(X)
    moves = random.uniform(-1.5, 1.5, (n_samples, 2))
    moved = map(partial(ndimage.shift, order=1), X[rows].reshape(-1, 28, 28), moves)
    return np.reshape(list(moved), (n_samples, -1)), y[rows]


def load_hopkins(folder: Path) -> dict[str, Labelled]:
    return _load(folder / "hopkins155")


def _load(folder: Path) -> dict[str, Labelled]:
    files = {path.stem: np.load(path) for path in sorted(folder.glob("*.npz"))}
    if not files:
        raise SystemExit(f"There are no .npz files in {folder}.")
    return {name: (file["X"].astype(float), file["y"]) for name, file in files.items()}


def random_subspaces(
    n_samples: int,
    n_features: int = 30,
    *,
    count: int = 5,
    dimension: int = 5,
    noise: float = 0.1,
    seed: int = 0,
) -> Labelled:
    """Gaussian samples of typical length 1 on random subspaces: not the gallery's generator."""
    random = np.random.default_rng(seed)
    y = random.permutation(n_samples) % count
    X = random.normal(scale=noise / np.sqrt(n_features), size=(n_samples, n_features))
    for number in range(count):
        basis = np.linalg.qr(random.normal(size=(n_features, dimension)))[0]
        places = random.normal(size=(np.count_nonzero(y == number), dimension))
        X[y == number] += places @ basis.T / np.sqrt(dimension)
    return X, y
