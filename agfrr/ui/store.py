"""One cache for the whole server, bounded in bytes."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache

T = TypeVar("T")
PATIENCE_SECONDS = 2.0
"""How long to wait for someone else's result. A wait shows no progress, so it must be short."""
_MISSING: Any = object()


def size_of(value: object, seen: set[int] | None = None) -> int:
    """The bytes that `value` keeps alive, counting each array once."""
    seen = set() if seen is None else seen
    if id(value) in seen:
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return size_of(value.base, seen) if isinstance(value.base, np.ndarray) else value.nbytes
    if isinstance(value, dict):
        parts: Any = value.values()
    elif isinstance(value, list | tuple):
        parts = value
    elif hasattr(value, "memory_usage") or callable(value):
        parts = ()  # A table reports its own size.
    else:
        parts = getattr(value, "__dict__", {}).values()
    return sys.getsizeof(value) + sum(size_of(part, seen) for part in parts)


class Store:
    """Values by owner and key. The least recently used go first. Owner None is everyone."""

    def __init__(self, capacity: int) -> None:
        self._entries: LRUCache[tuple[Hashable, Hashable], Any] = LRUCache(capacity, size_of)
        self._claims: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
        # Re-entrant, as the garbage collector may call `forget` in the middle of `get`.
        self._lock = threading.RLock()

    @property
    def size(self) -> int:
        return int(self._entries.currsize)

    def peek(self, owner: Hashable, key: Hashable, default: Any = None) -> Any:
        with self._lock:
            return self._entries.get((owner, key), default)

    def get(self, owner: Hashable, key: Hashable, compute: Callable[[], T]) -> T:
        # A class that opens one link at once should need one solve, not thirty.
        with self._lock:
            claim = self._claims.setdefault((owner, key), threading.Lock())
        claimed = claim.acquire(timeout=PATIENCE_SECONDS)
        try:
            value = self.peek(owner, key, _MISSING)
            if value is _MISSING:
                value = compute()
                with self._lock, suppress(ValueError):  # Larger than the whole store: not kept.
                    self._entries[owner, key] = value
            return value
        finally:
            if claimed:
                claim.release()

    def forget(self, owner: Hashable) -> None:
        with self._lock:
            for entry in [entry for entry in self._entries if entry[0] == owner]:
                del self._entries[entry]
