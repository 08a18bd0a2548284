"""One thread while fitting.

Threads slow these thin matrix products down, and change their rounding from machine to machine.
BLAS's limit is process-wide, so it is lifted only when the last fit in the process has ended.
OpenMP's limit belongs to the calling thread.
"""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_limit = ExitStack()
_users = 0


@cache
def _libraries(kind: str, with_scikit_learn: bool) -> ThreadpoolController:
    """Finding them takes milliseconds. scikit-learn brings OpenMP, and may be imported late."""
    return ThreadpoolController().select(user_api=kind)


@contextmanager
def single_thread() -> Iterator[None]:
    global _users
    has_openmp = "sklearn" in sys.modules
    with _lock:
        if _users == 0:
            _limit.enter_context(_libraries("blas", has_openmp).limit(limits=1))
        _users += 1
    try:
        with _libraries("openmp", has_openmp).limit(limits=1):
            yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0:
                _limit.close()
