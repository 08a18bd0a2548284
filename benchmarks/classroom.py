"""A class, each moving a slider every ten seconds, against a server of its own on loopback.

Run from the repository's root: python -m benchmarks.classroom [--visitors 100] [--visits 1000]
"""

from __future__ import annotations

import argparse
import itertools
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import psutil

from benchmarks.timing import print_table
from tests.browser.driver import running_command, subspaces_link
from tests.browser.socket_visitor import Rerun, SocketVisitor, socket_visitor

PAUSE, MOVES, SAMPLES = 10, 3, 500
SLIDERS = ("Smoothing β", "Error cost λ", "Rank m")
_seeds, _chance = itertools.count(1), random.Random(0)


def link(is_shared: bool) -> str:
    return f"{subspaces_link(SAMPLES)}&data.seed={0 if is_shared else next(_seeds)}"


def move(visitor: SocketVisitor) -> Rerun:
    label = _chance.choice(SLIDERS)
    return visitor.move(label, _chance.choice(visitor.stops(label)))


def alone(url: str) -> list[Rerun]:
    reruns = []
    for _ in range(15):
        with socket_visitor(url) as visitor:
            visitor.open(link(is_shared=False))
            reruns += [move(visitor) for _ in range(MOVES)]
    return reruns


def lesson(url: str, size: int, is_shared: bool) -> list[Rerun]:
    """All arrive first. With data of their own, nobody gains from another's results."""

    def play(visitor: SocketVisitor, delay: float) -> list[Rerun]:
        reruns = []
        for number in range(MOVES):
            time.sleep(max(began + delay + number * PAUSE - time.monotonic(), 0))
            reruns.append(move(visitor))
        return reruns

    with ExitStack() as stack, ThreadPoolExecutor(size) as pool:
        visitors = [stack.enter_context(socket_visitor(url)) for _ in range(size)]
        for visitor in visitors:
            visitor.open(link(is_shared))
        began, delays = time.monotonic(), [_chance.uniform(0, PAUSE) for _ in visitors]
        return list(itertools.chain(*pool.map(play, visitors, delays)))


def come_and_go(url: str, server: psutil.Process, visits: int) -> tuple[list[Rerun], list[int]]:
    """Short visits, one after another, and the server's megabytes after each tenth of them.

    All open the class's link, and every third moves a slider.
    """
    reruns, memory = [], []
    for number in range(1, visits + 1):
        with socket_visitor(url) as visitor:
            reruns.append(visitor.open(link(is_shared=True)))
            if number % 3 == 0:
                reruns.append(move(visitor))
        if number % (visits // 10) == 0:
            memory.append(server.memory_info().rss // 2**20)
    return reruns, memory


def row(name: str, reruns: list[Rerun], unit: float) -> list[object]:
    median, slow = np.percentile([rerun.seconds for rerun in reruns], [50, 95])
    errors = sum(rerun.failed for rerun in reruns)
    return [name, len(reruns), errors, f"{median:.3f} s", f"{slow:.3f} s", f"{slow / unit:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, choices=range(1, 101), default=100, metavar="N")
    parser.add_argument("--visits", type=int, choices=range(10, 1001), default=1000, metavar="N")
    size = parser.parse_args()
    with running_command() as server:
        cases = {"one visitor": alone(server.url)}
        for count in sorted({min(30, size.visitors), size.visitors}):
            for is_shared, data in ((True, "the same data"), (False, "data of their own")):
                cases[f"{count} visitors, {data}"] = lesson(server.url, count, is_shared)
        short, memory = come_and_go(server.url, psutil.Process(server.pid), size.visits)
        cases[f"{size.visits:,} short visits"] = short
    unit = np.median([rerun.seconds for rerun in cases["one visitor"]])
    print_table(
        ("", "reruns", "errors", "median", "95th percentile", "÷ one visitor's median"),
        (row(name, reruns, unit) for name, reruns in cases.items()),
    )
    print(f"The server's memory after each tenth of the short visits, in MB: {memory}.")


if __name__ == "__main__":
    main()
