import io
import json
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from agfrr import cli, launch, read_dataset
from agfrr.data.readers import ReadOptions
from agfrr.export.formats import CONTENTS
from agfrr.export.settings_file import write_settings
from tests.export.runs import STORED, UNUSUAL, run, write_table

TREES = STORED / "trees.csv"
COMMAND = [sys.executable, "-m", "agfrr"]


@pytest.fixture
def agfrr(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        try:
            code = cli.main(list(map(str, arguments)))
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return call


def clusters(text):
    return pd.read_csv(io.StringIO(text))["cluster"].tolist()


def test_alone_it_serves_the_app(agfrr, monkeypatch):
    calls = []
    monkeypatch.setattr(launch, "serve", lambda *arguments: calls.append(arguments))
    agfrr()
    agfrr("--port", 9000, "--host", "localhost", "--no-browser")
    assert calls == [(None, None, True), (9000, "localhost", False)]


def test_rows_go_to_standard_output_and_notes_to_standard_error(agfrr, tmp_path):
    path = write_table(tmp_path / "own.csv", kind=["é", "b"], depth=[-1.5, np.nan, 2])
    code, out, err = agfrr("cluster", path, "--clusters", 3, "--labels", "kind")
    assert code == 0
    assert out.startswith('"kind","depth"')
    assert set(clusters(out)) == {1, 2, 3}
    assert "Filled 40 missing cells" in err
    assert "accuracy" in err
    assert "\r" not in err


def test_labels_do_not_change_the_clusters(agfrr, tmp_path):
    bare = agfrr("cluster", write_table(tmp_path / "bare.csv"))[1]
    labelled = write_table(tmp_path / "labelled.csv", batch=range(7))
    assert clusters(agfrr("cluster", labelled, "--labels", "batch")[1]) == clusters(bare)


def test_a_settings_file_reproduces_the_labels(agfrr, tmp_path):
    path, options = write_table(tmp_path / "own.csv"), ReadOptions(roles=(("m3", "ignored"),))
    done = run(read_dataset(path, options=options), UNUSUAL, options)
    (tmp_path / "s.json").write_bytes(write_settings(done.saved))
    _, out, err = agfrr("cluster", path, "--settings", "s.json")
    assert clusters(out) == (done.result.labels + 1).tolist()
    assert "Settings file" not in err


def test_stored_automatic_values_outrank_todays_rules_until_the_clusters_change(agfrr, tmp_path):
    stored = STORED / "settings-1-upload.json"
    agfrr("cluster", TREES, "--settings", stored, "-o", "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(stored.read_text())
    _, out, err = agfrr("cluster", TREES, "--settings", stored, "--clusters", 2)
    assert set(clusters(out)) == {1, 2}
    assert "Chosen automatically: lam=" in err


def test_the_settings_that_auto_finds_can_be_saved_and_reused(agfrr):
    search = "cluster", TREES, "--auto", "--clusters", 3
    code, out, _ = agfrr(*search)
    agfrr(*search, "-o", "found.json")
    assert code == 0
    assert agfrr("cluster", TREES, "--settings", "found.json")[1] == out


@pytest.mark.parametrize("suffix", CONTENTS)
def test_each_kind_of_output(agfrr, tmp_path, suffix):
    assert agfrr("cluster", TREES, "-o", f"out{suffix}")[:2] == (0, "")
    starts = {".csv": b'"tube"', ".html": b"<!doctype", ".mat": b"MATLAB", ".json": b"{"}
    assert (tmp_path / f"out{suffix}").read_bytes().lstrip().startswith(starts.get(suffix, b"PK"))


def test_noise_gets_a_warning(agfrr, tmp_path):
    np.save(tmp_path / "noise.npy", np.random.default_rng(0).normal(size=(200, 20)))
    assert "no structure" in agfrr("cluster", "noise.npy", "--clusters", 3)[2]
    assert "no structure" not in agfrr("cluster", STORED.parents[2] / "sample_data/wines.csv")[2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent\n.csv"], "cannot be opened"),
        (["empty.csv"], "empty"),
        (["own.csv", "--clusters", "999"], "more clusters"),
        (["own.csv", "--clusters", "0"], "whole number"),
        (["own.csv", "--labels", "colour"], "no column called"),
        (["own.csv", "--settings", "absent.json"], "absent.json"),
        (["own.csv", "--settings", "own.csv"], "settings file is damaged"),
        (["own.csv", "-o", "own.csv"], "overwrite"),
        (["own.csv", "-o", "alias.csv"], "overwrite"),
        (["own.csv", "-o", "nowhere/out.csv"], "no folder"),
        (["own.csv", "-o", "."], "is a folder"),
        (["own.csv", "-o", "out.pdf"], ".xlsx"),
        (["empty.csv", "-o", "own.csv"], "empty"),
        (["own.csv", "--speed"], "--speed"),
        ([], "FILE"),
    ],
)
def test_bad_input_gives_one_line_and_loses_nothing(agfrr, tmp_path, arguments, cause):
    own = write_table(tmp_path / "own.csv", depth=[1, np.nan, 2.5])
    before = own.read_bytes()
    (tmp_path / "empty.csv").touch()
    (tmp_path / "alias.csv").hardlink_to(own)
    code, out, err = agfrr("cluster", *arguments)
    assert (bool(code), out, len(err.splitlines())) == (True, "", 1)
    assert cause in err
    assert own.read_bytes() == before


def test_a_pipe_works_and_nothing_slow_is_imported():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "cluster", "-"]
    done = subprocess.run(command, input=TREES.read_bytes(), capture_output=True, check=True)
    assert len(clusters(done.stdout.decode())) == 45
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "numpy" in imported
    assert not imported & {"sklearn", "streamlit", "plotly"}


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_sees_progress():
    screen, terminal = os.openpty()
    with subprocess.Popen([*COMMAND, "cluster", TREES], stdout=subprocess.DEVNULL, stderr=terminal):
        os.close(terminal)
        seen = b""
        while b"Cluster sizes" not in seen:
            seen += os.read(screen, 4096)
    os.close(screen)
    assert b"\rSolving: iteration 1," in seen
