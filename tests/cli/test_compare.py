import numpy as np
import pandas as pd
import pytest

from agfrr.cli import main
from agfrr.data.generators import subspaces


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, count in (("two", 2), ("three", 3)):
        data = subspaces(n_subspaces=count, n_samples=60)
        np.savez(name, X=data.X, y=data.y)


def test_files_by_methods_by_seeds_in_two_processes():
    command = "compare two.npz three.npz --methods lsr,frr kmeans --seeds 2 --jobs 2 -o out.csv"
    assert main(command.split()) == 0
    table = pd.read_csv("out.csv")
    assert list(table.method) == ["LSR", "FRR", "k-means"] * 2
    assert list(table.clusters) == [2, 2, 2, 3, 3, 3]
    assert set(table.seeds) == {2}
    assert table.accuracy[table.method == "LSR"].min() > 0.95


def test_an_unreadable_file_is_reported_and_the_rest_are_written(tmp_path, capsys):
    assert main(["compare", "gone.csv", "two.npz", "--methods", "lsr", "-o", "out.tex"]) == 1
    assert "“gone.csv” is left out" in capsys.readouterr().err
    assert r"two.npz & \textbf{LSR} & " in (tmp_path / "out.tex").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--methods scc", "There is no method “scc”"),
        ("-o two.npz", "would overwrite the input"),
        ("-o out.pdf", "End the name in .csv, .tex"),
        ("--methods lsr --clusters 99", "LSR: Failed: There are more clusters (99) than samples"),
    ],
)
def test_what_cannot_be_done_is_named(options, message, capsys):
    assert main(["compare", "two.npz", *options.split()]) == 1
    assert message in capsys.readouterr().err
