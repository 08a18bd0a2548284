"""How much data is accepted, and what the user is told past that."""

from agfrr.core.errors import DataError

MAX_BYTES = 200 * 2**20
MAX_SAMPLES = 100_000
MAX_FEATURES = 100_000
MAX_CELLS = 50_000_000
# Room for titles, headers, names and labels, which are only told from the data later.
MARGIN = 1.05


def check_bytes(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise DataError(
            f"{what} is larger than the limit of {MAX_BYTES >> 20} MB. "
            "Keep fewer samples or features, and save it again."
        )


def check_cells(count: int, margin: float = MARGIN) -> None:
    if count > MAX_CELLS * margin:
        raise DataError(
            f"The data has {count:,} cells, and the limit is {MAX_CELLS:,}. Keep fewer samples "
            "or features, and delete any stray cell far from the table."
        )


def check_shape(n_samples: int, n_features: int, margin: float = 1) -> None:
    for count, limit, what in (
        (n_samples, MAX_SAMPLES, "samples"),
        (n_features, MAX_FEATURES, "features"),
    ):
        if count > limit * margin:
            raise DataError(
                f"The data has {count:,} {what}, and the limit is {limit:,}. "
                f"Keep fewer {what}, and save it again."
            )
    check_cells(n_samples * n_features, margin)
