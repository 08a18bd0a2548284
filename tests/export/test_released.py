"""What release 0.1.0 stored, with the clusters that it gave. Never record these again."""

import json
from urllib.parse import parse_qsl

import pytest

from agfrr import clustering_accuracy
from agfrr.core.folders import APP_FOLDER
from agfrr.data.gallery import Recipe, build
from agfrr.export.link import read_query
from agfrr.export.rereading import reread
from agfrr.export.settings_file import read_settings
from agfrr.io import Document
from tests.export.runs import STORED, labels_of

RECORDED = json.loads((STORED / "labels-1.json").read_text())
ALL_BUT_BORDERLINE = 0.97


def check(data, saved, labels):
    assert saved.ignored == ()
    assert clustering_accuracy(list(labels), labels_of(data, saved.exact)) >= ALL_BUT_BORDERLINE


@pytest.mark.parametrize("name", RECORDED["links"])
def test_a_version_1_link_gives_the_clusters_that_it_gave(name):
    record = RECORDED["links"][name]
    saved = read_query(dict(parse_qsl(record["link"])), Recipe("noise"))
    check(build(saved.recipe), saved, record["labels"])


@pytest.mark.parametrize("name", RECORDED["files"])
def test_a_version_1_settings_file_gives_the_clusters_that_it_gave(name):
    record = RECORDED["files"][name]
    saved = read_settings(json.dumps(record["settings"]).encode())
    reading, saved = reread(Document(APP_FOLDER / "sample_data" / name), saved)
    check(reading.data, saved, record["labels"])
