"""Z, W, V and E for NumPy and MATLAB, with samples in columns as in the paper."""

from __future__ import annotations

import io
from typing import Any

import numpy as np
from scipy import sparse

from agfrr.core.errors import Remedy, SettingError
from agfrr.pipeline.result import Result

LARGEST_SQUARE = 2000
"""Past this many samples, Z is given only as its factors."""

_README = (
    "Samples are in columns, in the order of the data. X is the data after scaling or, for counts, "
    "sparse data and neighbourhoods, the features derived from it. "
    "X = X*Z + E, where * is the matrix product. Column j of Z rebuilds sample j. "
    "Z = Z_left*Z_right; for AGFRR it is close to W*V. cluster is numbered from 1, as in the app."
)


def size_note(n_samples: int) -> str | None:
    """What stands in for Z, if it is too large."""
    if n_samples <= LARGEST_SQUARE:
        return None
    return (
        f"Z itself would have {n_samples:,} by {n_samples:,} entries, so it is given as two "
        "factors, Z_left and Z_right, whose product it is."
    )


def result_matrices(result: Result) -> dict[str, Any]:
    solution, note = result.solution, size_note(len(result.labels))
    if "Z" not in result.method.shows:
        raise SettingError(
            f"{result.method.name} has no matrix Z to save. Save its clusters as CSV or Excel, or "
            "choose another method.",
            Remedy("method", "agfrr"),
        )
    return {
        "readme": f"{_README} {note}" if note else _README,
        **({} if note else {"Z": solution.block()}),
        "Z_left": solution.left,
        "Z_right": solution.right.T,
        **({} if solution.W is None else {"W": solution.W, "V": solution.codes.T}),
        "E": result.error_matrix().T,
        "X": result.basis.samples.T,
        "cluster": result.labels + 1,
        "outlier_score": result.outlier_scores,
    }


def npz_bytes(result: Result) -> bytes:
    arrays: dict[str, Any] = {}
    for name, matrix in result_matrices(result).items():
        if sparse.issparse(matrix):  # which the format lacks
            entries = matrix.tocoo()
            parts = {"rows": entries.row, "columns": entries.col, "values": entries.data}
            arrays |= {f"{name}_{part}": values for part, values in parts.items()}
        else:
            arrays[name] = matrix
    file = io.BytesIO()
    np.savez(file, **arrays)  # Such numbers hardly compress.
    return file.getvalue()


def mat_bytes(result: Result) -> bytes:
    from scipy.io import savemat

    # MATLAB's integers do not mix with its other numbers.
    matrices = result_matrices(result) | {"cluster": result.labels + 1.0}
    file = io.BytesIO()
    savemat(file, matrices)
    return file.getvalue()
