"""Measuring and printing, for every benchmark."""

import timeit
from collections.abc import Callable, Iterable, Sequence

Call = Callable[[], object]


def seconds(call: Call, repeats: int = 3) -> float:
    """The best of several runs, unless one is long enough to be sure of."""
    first = timeit.timeit(call, number=1)
    return first if first > 5 else min(first, *timeit.repeat(call, number=1, repeat=repeats - 1))


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, a row at a time."""
    _print_row(heading)
    _print_row(["---", *["---:"] * (len(heading) - 1)])
    for row in rows:
        _print_row(row)
    print()


def _print_row(cells: Sequence[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
