import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import sparse

from agfrr.ui.store import Store, size_of

MEGABYTE = 2**20


def megabyte():
    return np.zeros(MEGABYTE, dtype=np.uint8)


def test_the_store_stays_within_its_bytes_and_drops_the_least_recently_used():
    store = Store(capacity=int(3.5 * MEGABYTE))
    for key in range(20):
        store.get(None, key, megabyte)
        store.peek(None, 0)
        assert store.size <= 3.5 * MEGABYTE
    assert [key for key in range(20) if store.peek(None, key) is not None] == [0, 18, 19]


def test_a_value_larger_than_the_store_is_given_but_not_kept():
    store = Store(capacity=1000)
    store.get(None, "small", lambda: 1)
    assert len(store.get(None, "large", megabyte)) == MEGABYTE
    assert (store.peek(None, "large"), store.peek(None, "small")) == (None, 1)


def test_owners_are_kept_apart_and_forgotten_alone():
    store = Store(capacity=MEGABYTE)
    assert [store.get(owner, "key", lambda owner=owner: owner) for owner in "ab"] == ["a", "b"]
    store.forget("a")
    assert (store.peek("a", "key"), store.peek("b", "key")) == (None, "b")


def test_visitors_who_ask_at_once_share_one_computation(monkeypatch):
    monkeypatch.setattr("agfrr.ui.store.PATIENCE_SECONDS", 60)
    store = Store(capacity=MEGABYTE)

    def compute():
        time.sleep(0.05)
        return object()

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: store.get(None, "key", compute), range(8)))) == 1


def test_a_cancelled_or_endless_computation_holds_nobody_up(monkeypatch):
    monkeypatch.setattr("agfrr.ui.store.PATIENCE_SECONDS", 0.01)
    store = Store(capacity=MEGABYTE)
    with pytest.raises(ZeroDivisionError):
        store.get(None, "key", lambda: 1 / 0)
    assert (
        store.get(None, "key", lambda: store.get(None, "key", lambda: "meanwhile")) == "meanwhile"
    )


def test_size_counts_what_a_view_keeps_alive_once_and_sees_into_sparse_arrays():
    whole = megabyte()
    assert MEGABYTE <= size_of([whole[:1], whole[1:], {"again": whole}]) < 1.01 * MEGABYTE
    assert size_of(sparse.eye_array(100_000, format="csr")) >= 100_000 * (8 + 4 + 4)
