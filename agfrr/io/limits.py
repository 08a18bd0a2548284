"""How much data is accepted, and what the user is told past that."""

import pickle
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any

import psutil

from agfrr.core.errors import DataError

MAX_BYTES = 200 * 2**20
MAX_SAMPLES = 100_000
MAX_FEATURES = 100_000
MAX_TEXT_COLUMNS = 10_000
MAX_CELLS = 50_000_000
# Room for titles, headers, names and labels, which are only told from the data later.
MARGIN = 1.05
MAX_SECONDS = 300
LARGEST_VALUE = 1e150  # Its square must still be a number.
UNPACKED = "Once unpacked, the file"
LOADERS = str(Path(__file__).with_name("loaders.py"))


class TooCostlyError(DataError):
    def __init__(self) -> None:
        super().__init__(
            "Reading the file would take far more memory or time than its size suggests. Delete "
            "any stray cell far from the table, or keep fewer samples, and save it again."
        )


def load(loader: str, content: bytes, *arguments: str, memory: int | None = None) -> Any:
    """Run a function of `loaders`, and end it if it takes more than `memory` bytes."""
    memory = memory or 3 * MAX_BYTES + 2**27 + 10 * len(content)
    command = [sys.executable, "-P", LOADERS, loader, *arguments]
    deadline = time.monotonic() + MAX_SECONDS
    # Pipes, as an upload must not touch the disk.
    with (
        subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as process,
        ThreadPoolExecutor(1) as pool,
    ):
        answer = pool.submit(process.communicate, content)
        with suppress(psutil.NoSuchProcess):
            # On Windows, the process that a virtual environment starts hands on to a child.
            watched = psutil.Process(process.pid)
            while not wait([answer], 0.003).done:
                family = [*watched.children(), watched] if sys.platform == "win32" else [watched]
                if sum(p.memory_info().rss for p in family) > memory or time.monotonic() > deadline:
                    for member in family:
                        member.kill()
    if process.returncode:
        raise TooCostlyError
    failure, outcome = pickle.loads(answer.result()[0])  # written by `loaders`, never by the user
    if failure == "MemoryError" or (failure and "limit exceeded" in outcome):
        raise TooCostlyError
    if failure:
        raise DataError(outcome) if failure == "LookupError" else ValueError(failure, outcome)
    return outcome


def check_bytes(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise DataError(
            f"{what} is larger than the limit of {MAX_BYTES >> 20} MB. "
            "Keep fewer samples or features, and save it again."
        )


def check_unpacked(size: int, packed: int) -> None:
    """Real tables shrink to a tenth or a hundredth, and only contrived ones much further."""
    check_bytes(size, UNPACKED)
    if size > 2**24 + 400 * packed:
        raise TooCostlyError


def check_cells(count: int, margin: float = MARGIN) -> None:
    if count > MAX_CELLS * margin:
        raise DataError(
            f"The data has {count:,} cells, and the limit is {MAX_CELLS:,}. Keep fewer samples "
            "or features, and delete any stray cell far from the table."
        )


def check_shape(
    n_samples: int, n_features: int, margin: float = 1, stored: int | None = None
) -> None:
    """Of a sparse matrix, only the `stored` cells count."""
    sizes = {"samples": (n_samples, MAX_SAMPLES), "features": (n_features, MAX_FEATURES)}
    for what, (count, limit) in sizes.items():
        if count > limit * margin:
            raise DataError(
                f"The data has {count:,} {what}, and the limit is {limit:,}. "
                f"Keep fewer {what}, and save it again."
            )
    check_cells(n_samples * n_features if stored is None else stored, margin)
