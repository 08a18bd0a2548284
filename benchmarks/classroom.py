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
from tests.browser.driver import running_server, subspaces_link
from tests.browser.socket_visitor import Rerun, socket_visitor

LARGE_JOBS = 3
PAUSE = 10
MOVES = 9
SAMPLES = 500
LARGE = 30_000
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


def lesson(url: str, visitors: int, moves: int) -> list[Rerun]:
    with ThreadPoolExecutor(visitors) as pool:
        visits = [pool.submit(visit, url, moves, PAUSE) for _ in range(visitors)]
    return [rerun for each in visits for rerun in each.result()]


def come_and_go(url: str, server: psutil.Process, visits: int) -> tuple[list[Rerun], list[int]]:
    """Short visits, one after another, and the server's megabytes after each tenth of them."""
    reruns, memory = [], []
    for _ in range(10):
        reruns += [rerun for _ in range(visits // 10) for rerun in visit(url, 1, pause=0)]
        memory.append(server.memory_info().rss // 2**20)
    return reruns, memory


def beside_large_jobs(url: str, visitors: int) -> list[Rerun]:
    with ExitStack() as stack:
        for _ in range(LARGE_JOBS):
            start_large_job(url, stack)
        time.sleep(PAUSE)
        return lesson(url, visitors, moves=3)


def start_large_job(url: str, stack: ExitStack) -> None:
    """One more visitor, whose solve goes on until they leave."""
    visitor = stack.enter_context(socket_visitor(url))
    visitor.open(f"{subspaces_link(LARGE)}&data.seed={next(_seeds)}&tol=0&max_iter=1000000")
    visitor.press("Run")


def row(name: str, reruns: list[Rerun], alone: list[Rerun]) -> list[object]:
    median, slow = np.percentile([rerun.seconds for rerun in reruns], [50, 95])
    units = np.percentile([rerun.seconds for rerun in alone], [50, 95])
    errors = sum(rerun.failed for rerun in reruns)
    ratios = (f"{slow / unit:.1f}" for unit in units)
    return [name, len(reruns), errors, f"{median:.3f} s", f"{slow:.3f} s", *ratios]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, choices=range(1, 101), default=100, metavar="N")
    parser.add_argument("--visits", type=int, choices=range(10, 1001), default=1000, metavar="N")
    size = parser.parse_args()
    few, jobs = min(size.visitors, 30), f"{LARGE_JOBS} solves of {LARGE:,} samples"
    with running_server() as server:
        process = psutil.Process(server.pid)
        visit(server.url, 1, pause=0)  # The first visit pays for the imports.
        began = sum(process.cpu_times()[:2])
        alone = [rerun for _ in range(few) for rerun in visit(server.url, MOVES, pause=0.1)]
        work = (sum(process.cpu_times()[:2]) - began) / (len(alone) + few)
        cases = {"one visitor": alone}
        cases[f"{size.visitors} visitors"] = lesson(server.url, size.visitors, MOVES)
        cases[f"{size.visits:,} short visits"], memory = come_and_go(
            server.url, process, size.visits
        )
        cases[f"{few} visitors beside {jobs}"] = beside_large_jobs(server.url, few)
    with running_server(SECONDS_PER_TURN="inf") as server:
        visit(server.url, 1, pause=0)
        cases["the same, if long jobs take no turns"] = beside_large_jobs(server.url, few)
    print_table(
        ("", "reruns", "errors", "median", "95th percentile", "÷ median alone", "÷ 95th alone"),
        (row(name, reruns, alone) for name, reruns in cases.items()),
    )
    print(f"A rerun alone takes {work:.3f} s of the server's processor time.")
    print(f"Its memory after each tenth of the short visits, in MB: {', '.join(map(str, memory))}.")


if __name__ == "__main__":
    main()
