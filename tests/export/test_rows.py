import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from agfrr import Dataset, read_dataset
from agfrr.export import rows
from agfrr.settings import Settings
from tests.export.runs import UNUSUAL, hard_run, run, write_table

IDS = [f"{number:03}" for number in range(120, 0, -1)]


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    path = tmp_path_factory.mktemp("rows") / "own.csv"
    write_table(path, id=IDS, Cluster=["=A1", "b"], agfrr_cluster=["x"], depth=[-1.5, np.nan, 2])
    return run(read_dataset(path), UNUSUAL), pd.read_csv(path, dtype={"id": str})


def test_csv_has_the_users_rows_and_then_the_results(own):
    done, given = own
    table = pd.read_csv(io.BytesIO(rows.rows_csv(done.data, done.result)), dtype={"id": str})
    assert list(table) == [*given, "agfrr_cluster_2", "outlier_score", "confidence"]
    pd.testing.assert_frame_equal(table[list(given)], given.replace("=A1", "'=A1"))
    assert table["agfrr_cluster_2"].tolist() == (done.result.labels + 1).tolist()
    np.testing.assert_allclose(table["outlier_score"], done.result.outlier_scores)


def test_workbook_has_the_same_and_says_what_was_filled(own):
    done, given = own
    book = openpyxl.load_workbook(io.BytesIO(rows.rows_xlsx(done.data, done.result)))
    head, *body = book["Samples"].values
    pd.testing.assert_frame_equal(pd.DataFrame(body, columns=head)[list(given)], given)
    assert [row[-3] for row in body] == (done.result.labels + 1).tolist()
    sizes = [row[1] for row in book["Clusters"].values][1:]
    assert sizes == np.bincount(done.result.labels).tolist()
    assert any("40 missing cells" in str(value) for _, value in book["About"].values)


def test_built_in_data_is_read_back_exactly():
    done = hard_run()
    again = read_dataset(rows.rows_csv(done.data, done.result))
    assert again.digest == done.data.digest
    assert [again.class_name(number) for number in again.y] == [
        done.data.class_name(number) for number in done.data.y
    ]


def test_features_too_many_for_excel_are_left_out_and_said_to_be():
    X = np.random.default_rng(0).normal(size=(8, rows.MOST_COLUMNS))
    done = run(Dataset(X), Settings(n_clusters=2))
    book = openpyxl.load_workbook(io.BytesIO(rows.rows_xlsx(done.data, done.result)))
    assert next(book["Samples"].values) == ("name", "cluster", "outlier_score", "confidence")
    assert "16,384 features" in dict(book["About"].values)["Left out"]


def test_a_huge_workbook_keeps_all_but_the_features(own, monkeypatch):
    done, _ = own
    monkeypatch.setattr(rows, "MOST_CELLS", 100)
    book = openpyxl.load_workbook(io.BytesIO(rows.rows_xlsx(done.data, done.result)))
    assert [row[0] for row in book["Samples"].values] == ["id", *IDS]
    assert book["Samples"].max_column == 6
    assert "13 features" in dict(book["About"].values)["Left out"]
