import re
import sys
from dataclasses import replace
from pathlib import Path
from types import ModuleType

import joblib
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

from agfrr import LSR, clustering_accuracy, methods
from agfrr.analysis.study import compare_methods
from agfrr.core.errors import SettingError
from agfrr.data.generators import subspaces
from agfrr.export.comparison import comparison_csv, comparison_latex

HARD = replace(subspaces(n_subspaces=8, n_samples=80, noise=0.9), name="hard")
EASY = replace(subspaces(n_subspaces=3, n_samples=90), name="easy")


@pytest.fixture(autouse=True)
def registry():
    before = dict(methods.METHODS)
    yield
    methods.METHODS.clear()
    methods.METHODS.update(before)


def test_a_row_is_the_mean_and_deviation_of_separate_fits():
    row = compare_methods([HARD], ["lsr"], seeds=4, lam=2).iloc[0]
    fits = [LSR(8, lam=2, random_state=seed).fit_predict(HARD.X) for seed in range(4)]
    accuracies = [clustering_accuracy(HARD.y, labels) for labels in fits]
    assert np.ptp(accuracies) > 0
    assert row.accuracy == pytest.approx(np.mean(accuracies))
    assert row.accuracy_deviation == pytest.approx(np.std(accuracies, ddof=1))


def test_unlabelled_samples_are_no_class_and_a_guessed_column_is_no_truth():
    partly = replace(EASY, y=np.where(np.arange(90) % 2, EASY.y, -1))
    guessed = replace(EASY, y=np.arange(90) % 7, y_is_guess=True)
    table = compare_methods([partly, guessed], ["lsr", "agfrr"], seeds=1)
    assert list(table.clusters) == [3] * 4
    assert table.accuracy[:2].min() > 0.95
    assert table.accuracy[2:].isna().all()
    assert table.agreement[2:].min() > 0.9


def test_a_failing_cell_is_reported_and_the_rest_go_on():
    def solve(basis, settings, on_progress):
        return methods.METHODS["lsr"].solve(basis, settings, 1 / (basis.n_samples - 80))

    methods.register(replace(methods.METHODS["lsr"], key="frail", name="Frail", solve=solve))
    shares = []
    table = compare_methods([HARD, EASY], ["frail", "kmeans"], seeds=1, on_progress=shares.append)
    assert list(table.note) == ["Failed: ZeroDivisionError: division by zero", "", "", ""]
    assert list(table.accuracy.isna()) == [True, False, False, False]
    assert shares == [0.25, 0.5, 0.75, 1]


def test_a_slow_method_is_skipped_unless_it_is_named():
    methods.register(replace(methods.METHODS["ssc"], most_samples=lambda _: 50))
    assert compare_methods([EASY], seeds=1).set_index("method").note["SSC"].startswith("Skipped")
    assert compare_methods([EASY], ["ssc"], seeds=1).accuracy[0] > 0.9


def test_a_setting_that_no_method_takes_is_refused():
    with pytest.raises(SettingError, match="takes the setting “beta”"):
        compare_methods([EASY], ["ssc"], beta=2)


def test_the_manuals_own_method_runs_and_a_dask_cluster_gives_the_same_table(monkeypatch):
    # A new worker runs the main module, and Streamlit's tests leave their script in its place.
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))
    manual = (Path(__file__).parents[2] / "docs" / "baselines.md").read_text(encoding="utf-8")
    example = re.search(r"## Your own method.*?```python\n(.*?)```", manual, re.S)[1]
    exec(example, names := {"__name__": "__main__"})
    assert names["table"].set_index("method").accuracy["SIM"] > 0.95
    study = [HARD, EASY], ["sim", "frr", "mixture"]
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 2}
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}  # its status routes
    with (
        LocalCluster(n_workers=1, worker_dashboard_address=None, **options) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        spread = compare_methods(*study, seeds=2, n_jobs=-1)
        assert client.run(lambda dask_worker: dask_worker.state.executed_count).popitem()[1] > 0
    alone = compare_methods(*study, seeds=2)
    assert alone.accuracy.notna().all()
    pd.testing.assert_frame_equal(spread.drop(columns="seconds"), alone.drop(columns="seconds"))


def test_a_name_stays_text_in_csv_and_latex():
    table = compare_methods([replace(EASY, name="=a_1 & \\input{x}\n5%")], ["lsr"], seeds=2)
    assert b"\"'=a_1" in comparison_csv(table)
    row = comparison_latex(table).decode().splitlines()[-3]
    assert row.startswith(r"=a\_1 \& \textbackslash{}input\{x\} 5\% & \textbf{LSR} & ")
    assert row.count(r"$\pm$") == 3
