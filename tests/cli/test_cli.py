import io
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from agfrr import cli, read_dataset
from agfrr.cli import launch
from agfrr.export.formats import CONTENTS
from agfrr.export.settings_file import read_settings, write_settings
from agfrr.io import ReadOptions
from tests.export.runs import STORED, UNUSUAL, run, write_table

TREES = STORED / "trees.csv"
SAMPLES = STORED.parents[2] / "sample_data"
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
    assert calls == [(None, None, True, []), (9000, "localhost", False, [])]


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
    assert read_settings((tmp_path / "again.json").read_bytes()) == read_settings(
        stored.read_bytes()
    )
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


def test_samples_in_columns_with_classes_from_a_second_file(agfrr):
    genes, labels = SAMPLES / "genes.tsv", ["--labels-file", SAMPLES / "genes_labels.csv"]
    assert "--transpose" in agfrr("cluster", genes)[2]
    assert "--transpose" in agfrr("cluster", genes, *labels)[2]
    code, out, err = agfrr("cluster", genes, "--transpose", "--clusters", 3, *labels)
    assert (code, len(clusters(out))) == (0, 60)
    assert "Against the true classes" in err


def test_typed_options_are_stored_and_outrank_a_settings_file(agfrr, tmp_path):
    table = pd.read_csv(SAMPLES / "wines.csv")
    with pd.ExcelWriter(tmp_path / "two.xlsx") as book:
        table.to_excel(book, sheet_name="All", index=False)
        table[:90].to_excel(book, sheet_name="Half", index=False)
    typed = "--sheet", "Half", "--ignore", "ash", "--set", "beta=.5", "--set", "scale=unit"
    agfrr("cluster", "two.xlsx", *typed, "-o", "saved.json")
    saved = read_settings((tmp_path / "saved.json").read_bytes())
    assert (saved.settings.beta, saved.settings.scale) == (0.5, "unit")
    stored = "cluster", "two.xlsx", "--settings", "saved.json"
    assert "90 samples by 12 features" in agfrr(*stored)[2]
    assert "178 samples by 13 features" in agfrr(*stored, "--sheet", "All", "--feature", "ash")[2]


@pytest.mark.parametrize(
    ("content", "remedy"),
    [
        ("a\tb\n" + "".join(f"1,{i}25\t2,{i * i % 7}50\n" for i in range(9)), ["--decimal", ","]),
        ("size,1,5,2,7,9\n", ["--transpose"]),
        ("id,year\n1,5\n2,7\n3,4\n1,9\n", ["--feature", "id", "--feature", "year"]),
    ],
)
def test_a_refusal_names_the_option_that_mends_it(agfrr, tmp_path, content, remedy):
    (tmp_path / "own.txt").write_text(content)
    code, _, err = agfrr("cluster", "own.txt")
    assert code == 1
    assert remedy[0] in err
    assert agfrr("cluster", "own.txt", *remedy)[0] == 0


def test_names_header_and_alphabet_can_be_given(agfrr, tmp_path):
    rows = "".join(f"дуб {i},{i % 4}.5,{i * i % 7}.5\n" for i in range(12))
    (tmp_path / "own.csv").write_bytes(f"имя,0.5,1.5\n{rows}".encode("cp1251"))
    _, out, _ = agfrr("cluster", "own.csv", "--encoding", "cp1251", "--header", "--names", "имя")
    assert pd.read_csv(io.StringIO(out))["имя"].tolist() == [f"дуб {i}" for i in range(12)]
    assert len(clusters(agfrr("cluster", "own.csv", "--no-header")[1])) == 13


def test_a_file_that_is_no_text_gives_one_line(tmp_path):
    (tmp_path / "junk.csv").write_bytes(np.random.default_rng(0).bytes(3000))
    done = subprocess.run([*COMMAND, "cluster", tmp_path / "junk.csv"], capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)


def test_noise_gets_a_warning(agfrr, tmp_path):
    np.save(tmp_path / "noise.npy", np.random.default_rng(0).normal(size=(200, 20)))
    assert "no structure" in agfrr("cluster", "noise.npy", "--clusters", 3)[2]
    assert "no structure" not in agfrr("cluster", SAMPLES / "wines.csv")[2]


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
        (["own.csv", "--sheet", "Results"], "no sheet"),
        (["own.csv", "--ignore", "colour"], "no column called"),
        (["own.csv", "--encoding", "klingon"], "cp1251"),
        (["own.csv", "--set", "gamma=1"], "beta"),
        (["own.csv", "--set", "rank=2.5"], "whole number"),
        (["empty.csv", "--labels-file", "own.csv", "-o", "own.csv"], "overwrite"),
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
    assert not imported & {"streamlit", "plotly"}


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_sees_progress():
    screen, terminal = os.openpty()
    with subprocess.Popen([*COMMAND, "cluster", TREES], stdout=subprocess.DEVNULL, stderr=terminal):
        os.close(terminal)
        seen = b""
        while b"Cluster sizes" not in seen:
            seen += os.read(screen, 4096)
    os.close(screen)
    assert b"\rFinding the clusters: " in seen


def test_a_guessed_column_is_related_and_scored_only_when_named(agfrr):
    wines = "cluster", SAMPLES / "wines.csv", "--clusters", 3
    said = agfrr(*wines)[2]
    assert "By “grape”, cluster 1 is" in said
    assert "accuracy" not in said
    assert "accuracy" in agfrr(*wines, "--labels", "grape")[2]


def test_a_likely_code_is_named_with_its_option(agfrr, tmp_path):
    wines = pd.read_csv(SAMPLES / "wines.csv")
    wines.assign(ash=[999, *wines.ash[1:]]).to_csv(tmp_path / "coded.csv", index=False)
    assert "--missing ash=999" in agfrr("cluster", "coded.csv")[2]
    assert "Filled 1 missing cell" in agfrr("cluster", "coded.csv", "--missing", "ash=999")[2]


def test_a_write_that_fails_leaves_the_old_file(agfrr, tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "out.csv").write_text("old")
    before = set(tmp_path.iterdir())
    monkeypatch.setattr("os.fsync", fail)
    assert "“out.csv”: No space" in agfrr("cluster", SAMPLES / "wines.csv", "-o", "out.csv")[2]
    assert ((tmp_path / "out.csv").read_text(), set(tmp_path.iterdir())) == ("old", before)


def test_standard_input_is_not_overwritten(agfrr, tmp_path, monkeypatch):
    (path := tmp_path / "in.csv").write_bytes(content := (SAMPLES / "wines.csv").read_bytes())
    with path.open() as source:
        monkeypatch.setattr("sys.stdin", source)
        assert "overwrite" in agfrr("cluster", "-", "-o", "in.csv")[2]
    assert path.read_bytes() == content
