"""The time that profiles take, as a share of the fit's: `python -m benchmarks.profiles`."""

import time

import numpy as np

from agfrr import AGFRR, Dataset, describe_clusters
from agfrr.analysis.wording import summarise

SHAPES = [(500, 10), (100_000, 30), (200, 20_000), (2000, 20_000)]


def main() -> None:
    AGFRR().fit(np.random.default_rng(0).normal(size=(50, 3)))  # Imports are not timed.
    for count, features in SHAPES:
        random = np.random.default_rng(0)
        X = random.normal(size=(count, features))
        X += random.normal(size=(5, features))[np.arange(count) % 5]
        data = Dataset(X, feature_names=tuple(f"x{number}" for number in range(features)))
        start = time.process_time()
        labels = AGFRR(n_clusters=5).fit(X).labels_
        fitted = time.process_time()
        summarise(data, describe_clusters(data, labels))
        fit, profiles = fitted - start, time.process_time() - fitted
        print(f"{count:>7,} × {features:<6,} fit {fit:.2f} s, profiles {profiles / fit:.0%} of it")


if __name__ == "__main__":
    main()
