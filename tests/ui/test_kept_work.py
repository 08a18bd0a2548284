import time

import numpy as np
import pytest

from agfrr.core.dataset import Dataset
from agfrr.settings import Settings
from agfrr.ui.jobs import machine_memory
from agfrr.ui.kept_work import HOURS, Work, WorkByBrowser
from agfrr.ui.state import Bookmark, Upload


def work(tab, upload=None, size=1):
    upload = upload or Upload(Dataset(np.eye(3)), None, Settings())
    return Work(tab, "", Bookmark(upload, Settings(), {}), {}, upload, [], {}, size)


def test_the_longest_unused_goes_first_and_what_can_never_fit_pushes_out_nothing():
    works = WorkByBrowser(capacity=10, seconds=HOURS * 3600)
    for browser, size in [("a", 4), ("b", 4), ("a", 4), ("c", 4), ("d", 11)]:
        works.put(browser, work("tab", size=size))
    assert [browser for browser in "abcd" if works.works(browser)] == ["a", "c"]


def test_work_goes_when_its_time_is_up():
    works = WorkByBrowser(capacity=10, seconds=0.01)
    works.put("a", work("tab"))
    time.sleep(0.02)
    assert not works.works("a")


def test_reloading_one_tab_does_not_push_out_anothers_upload():
    works, first, second = WorkByBrowser(capacity=100, seconds=60), work("first"), work("second")
    works.put("a", first)
    for reload in range(20):
        works.put("a", work(f"reload {reload}", second.upload))
    assert first in works.works("a") and works.works("a")[0].tab == "reload 19"


@pytest.mark.parametrize("name", ["memory.max", "memory/memory.limit_in_bytes"])
def test_a_containers_memory_limit_counts(tmp_path, name):
    unlimited = machine_memory(tmp_path)
    (tmp_path / "memory").mkdir()
    for text, expected in [("max", unlimited), (str(2**63 - 4096), unlimited), ("4096", 4096)]:
        (tmp_path / name).write_text(f"{text}\n")
        assert machine_memory(tmp_path) == expected
