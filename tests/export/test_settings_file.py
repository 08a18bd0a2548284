import json
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest

from agfrr import clustering_accuracy, read_dataset
from agfrr.analysis.naming import own_names
from agfrr.core.errors import SettingError
from agfrr.data.gallery import Recipe, build
from agfrr.export.link import read_query
from agfrr.export.rereading import reread
from agfrr.export.settings_file import read_settings, write_settings
from agfrr.io import Document, ReadOptions
from tests.export.runs import STORED, UNUSUAL, hard_run, labels_of, run, write_table

UPLOAD = (STORED / "settings-1-upload.json").read_bytes()
BUILT_IN = (STORED / "settings-1-built-in.json").read_bytes()
LINKED = read_query(dict(parse_qsl((STORED / "link-1.txt").read_text().strip())), Recipe("rings"))


def test_a_file_reproduces_the_labels_of_an_upload(tmp_path):
    path = write_table(tmp_path / "own.csv", größe=[1.5, 20, 3])
    options = ReadOptions(header=True, roles=(("größe", "ignored"),))
    done = run(read_dataset(path, options=options), UNUSUAL, options)
    reading, saved = reread(Document(path), read_settings(write_settings(done.saved)))
    assert saved == done.saved
    np.testing.assert_array_equal(labels_of(reading.data, saved.exact), done.result.labels)


def test_a_file_reproduces_the_labels_of_built_in_data():
    done = hard_run()
    saved = read_settings(write_settings(done.saved))
    assert saved == done.saved
    np.testing.assert_array_equal(labels_of(build(saved.recipe), saved.exact), done.result.labels)


def test_stored_version_1_files_open_whole():
    """If this fails, files that people have kept have changed their meaning."""
    reading, saved = reread(Document(STORED / "trees.csv"), read_settings(UPLOAD))
    assert (saved.settings, saved.exact, saved.ignored) == (LINKED.settings, LINKED.exact, ())
    roles = ("weight", "ignored"), ("kind", "label")
    assert saved.reading == ReadOptions(None, False, True, ",", "utf_8", roles)
    assert clustering_accuracy(reading.data.y, labels_of(reading.data, saved.exact)) > 0.9
    assert replace(read_settings(BUILT_IN), data_name=None, digest=None) == LINKED


def test_a_stored_version_2_file_opens_whole():
    content = (STORED / "settings-2-upload.json").read_bytes()
    reading, saved = reread(Document(STORED / "trees.csv"), read_settings(content))
    assert saved.ignored == ()
    assert json.loads(write_settings(saved)) | {"version": 2} == json.loads(content)
    labels = labels_of(reading.data, saved.exact)
    assert clustering_accuracy(reading.data.y, labels) > 0.95
    assert own_names(saved.names, labels) == {labels[0]: "Ash trees"}


def test_roles_that_were_once_guessed_differently_are_restored():
    stored = json.loads(UPLOAD)
    del stored["data"]["reading"]["roles"]  # As if "weight" had been left out by a guess.
    assert "weight" in read_dataset(STORED / "trees.csv").feature_names
    reading, saved = reread(Document(STORED / "trees.csv"), read_settings(json.dumps(stored)))
    assert "weight" not in reading.data.feature_names
    assert (saved.exact, saved.ignored) == (LINKED.exact, ())


def test_other_data_gets_its_own_automatic_values_and_is_told(tmp_path):
    saved = read_settings(UPLOAD)
    saved = replace(saved, reading=replace(saved.reading, part="Autumn", decimal=None))
    reading, saved = reread(Document(write_table(tmp_path / "other.csv")), saved)
    assert reading.data.X.shape == (120, 12)
    assert saved.exact == LINKED.settings
    for word in ("Autumn", "weight", "afresh"):
        assert word in " ".join(saved.ignored)


def test_an_edited_value_outranks_the_automatic_one():
    assert read_settings(UPLOAD.replace(b'"lam": "auto"', b'"lam": 3')).exact.lam == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_in_notepad(encoding):
    assert read_settings(UPLOAD.decode().encode(encoding)) == read_settings(UPLOAD)


def places(value, path=()):
    yield path
    for key in value if isinstance(value, dict) else ():
        yield from places(value[key], (*path, key))


@pytest.mark.parametrize("content", [UPLOAD, BUILT_IN], ids=["upload", "built-in"])
@pytest.mark.parametrize("junk", [-1.5, {"x": [1]}])
def test_damage_to_any_value_is_reported(content, junk):
    for *path, key in list(places(json.loads(content)))[1:]:
        section = stored = json.loads(content)
        for step in path:
            section = section[step]
        section[key] = junk
        try:
            assert read_settings(json.dumps(stored)).ignored or key == "format", key
        except SettingError:
            assert key == "settings"


@pytest.mark.parametrize(
    "content", [b"", UPLOAD[:200], b"[1]", b"{}", b"\xff\x00\x81", b"[" * 9999]
)
def test_an_unusable_file_is_refused_with_a_remedy(content):
    with pytest.raises(SettingError, match="Save it again"):
        read_settings(content)
