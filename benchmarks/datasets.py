"""The real data that the benchmarks run on. docs/figures.md describes the folder."""

from pathlib import Path

import numpy as np
from sklearn.datasets import load_digits, load_wine

Labelled = tuple[np.ndarray, np.ndarray]


def load_panel(folder: Path) -> dict[str, Labelled]:
    """Name → (X, y) for the files in `folder`/panel, and scikit-learn's digits and wine."""
    bundled = {"digits": load_digits(return_X_y=True), "wine": load_wine(return_X_y=True)}
    return _load(folder / "panel") | bundled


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
