"""Thirty visitors, each moving a slider every ten seconds, against a server of its own on loopback.

Run from the repository's root: python -m benchmarks.classroom
"""

from __future__ import annotations

import itertools
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import psutil

from benchmarks.timing import print_table
from tests.browser.driver import running_server, subspaces_link
from tests.browser.socket_visitor import Rerun, socket_visitor

VISITORS = 30
PAUSE = 10
MOVES = 9
SAMPLES = 500
LARGE = 100_000
SLIDERS = ("Smoothing β", "Error cost λ", "Rank m")
_seeds = itertools.count(1)


def visit(url: str, moves: int, pause: float) -> list[Rerun]:
    """Each visitor has data of their own, so that nobody gains from another's results."""
    seed = next(_seeds)
    chance, reruns = random.Random(seed), []
    with socket_visitor(url) as visitor:
        time.sleep(chance.uniform(0, pause))
        visitor.open(f"{subspaces_link(SAMPLES)}&data.seed={seed}")
        began = time.monotonic()
        for move in range(1, moves + 1):
            time.sleep(max(began + move * pause - time.monotonic(), 0))
            label = chance.choice(SLIDERS)
            reruns.append(visitor.move(label, chance.choice(visitor.stops(label))))
    return reruns


def lesson(url: str, server: psutil.Process, moves: int) -> tuple[list[Rerun], list[int]]:
    """Everyone's reruns, and the server's memory in megabytes every few seconds."""
    memory = []
    with ThreadPoolExecutor(VISITORS) as pool:
        visits = [pool.submit(visit, url, moves, PAUSE) for _ in range(VISITORS)]
        while not all(each.done() for each in visits):
            time.sleep(PAUSE / 2)
            memory.append(server.memory_info().rss // 2**20)
    return [rerun for each in visits for rerun in each.result()], memory


def start_large_job(url: str, stack: ExitStack) -> None:
    """One more visitor, whose solve goes on until they leave."""
    visitor = stack.enter_context(socket_visitor(url))
    visitor.open(f"{subspaces_link(LARGE)}&tol=0&max_iter=1000000")
    visitor.press("Run")


def row(name: str, reruns: list[Rerun], alone: list[Rerun]) -> list[object]:
    median, slow = np.percentile([rerun.seconds for rerun in reruns], [50, 95])
    units = np.percentile([rerun.seconds for rerun in alone], [50, 95])
    errors = sum(rerun.failed for rerun in reruns)
    ratios = (f"{slow / unit:.1f}" for unit in units)
    return [name, len(reruns), errors, f"{median:.3f} s", f"{slow:.3f} s", *ratios]


def main() -> None:
    with running_server() as server, ExitStack() as stack:
        process = psutil.Process(server.pid)
        # These also fill the cache, after which any growth in memory would be a leak.
        alone = [rerun for _ in range(VISITORS) for rerun in visit(server.url, MOVES, pause=0.1)]
        together, memory = lesson(server.url, process, MOVES)
        start_large_job(server.url, stack)
        beside = lesson(server.url, process, moves=3)[0]
    cases = {
        "one visitor": alone,
        f"{VISITORS} visitors": together,
        f"the same, beside a solve of {LARGE:,} samples": beside,
    }
    print_table(
        ("", "reruns", "errors", "median", "95th percentile", "÷ median alone", "÷ 95th alone"),
        (row(name, reruns, alone) for name, reruns in cases.items()),
    )
    print(f"The server's memory every {PAUSE} s, in MB: {', '.join(map(str, memory[1::2]))}.")


if __name__ == "__main__":
    main()
