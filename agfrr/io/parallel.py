"""Work on a large grid in pieces, on several processors. NumPy and Arrow release the GIL."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

THREADS = min(4, os.cpu_count() or 1)
BATCH = 2**16  # cells, few enough to stay in the processor's cache
Outcome = TypeVar("Outcome")


def in_batches(work: Callable[[slice], Outcome], lines: int, cells: int = 1) -> list[Outcome]:
    """Call `work` on runs of `lines` rows or columns, which have `cells` cells each."""
    step = BATCH // cells + 1
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, (slice(start, start + step) for start in range(0, lines, step))))
