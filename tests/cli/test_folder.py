import shutil

import pytest

from agfrr.cli.folder import add_folder
from agfrr.core.folders import APP_FOLDER
from agfrr.data import gallery
from agfrr.data.gallery import GALLERY, Recipe
from agfrr.export.link import read_query
from agfrr.export.snippet import write_snippet

STORED = APP_FOLDER / "tests/export/stored"


@pytest.fixture
def folder(tmp_path):
    built_in, folder = set(GALLERY), tmp_path / "class"
    folder.mkdir()
    shutil.copy(STORED / "trees.csv", folder)
    yield folder
    for key in set(GALLERY) - built_in:
        del GALLERY[key]


def test_links_can_name_the_folders_files_and_nothing_else(folder, capsys):
    outside = shutil.copy(STORED / "trees.csv", folder.parent / "private.csv")
    (folder / "shortcut.csv").symlink_to(outside)
    (folder / "empty.csv").touch()
    add_folder(folder)
    assert "“empty.csv” is left out" in capsys.readouterr().err
    fallback = Recipe("wine")
    assert read_query({"data": "trees.csv"}, fallback).recipe == Recipe("trees.csv")
    for name in ("../private.csv", str(outside), "shortcut.csv", "empty.csv"):
        saved = read_query({"data": name}, fallback)
        assert saved.recipe == fallback and saved.ignored


def test_a_settings_file_says_how_its_data_is_read_also_in_the_snippet(folder, monkeypatch):
    shutil.copy(STORED / "settings-1-upload.json", folder)
    add_folder(folder)
    saved = read_query({"data": "trees.csv"}, Recipe("wine"))
    data = gallery.build(saved.recipe)
    assert "weight" not in data.feature_names
    monkeypatch.chdir(folder)
    code = write_snippet(saved)
    del GALLERY["trees.csv"]
    exec(code, names := {})
    assert names["data"].digest == data.digest
