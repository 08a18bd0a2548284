"""One BLAS thread while fitting.

Threads slow these thin matrix products down, and change their rounding from machine to machine.
The limit is process-wide, so it is lifted only when the last fit in the process has ended.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_limit = ExitStack()
_users = 0
_controller = cache(ThreadpoolController)  # finding the loaded libraries takes milliseconds


@contextmanager
def single_thread() -> Iterator[None]:
    global _users
    with _lock:
        if _users == 0:
            _limit.enter_context(_controller().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0:
                _limit.close()
