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
