from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest

from agfrr import clustering_accuracy
from agfrr.data.gallery import GALLERY, Recipe, build, starting_settings
from agfrr.export.link import link_part, read_query, write_query
from agfrr.export.saved import Saved
from agfrr.settings import Settings
from tests.export.runs import STORED, UNUSUAL, hard_run, labels_of
from tests.runs import arguments_of

VERSION_1 = (STORED / "link-1.txt").read_text().strip()
VERSION_2 = (STORED / "link-2.txt").read_text().split()


def opened(query):
    return read_query(dict(parse_qsl(query, keep_blank_values=True)), Recipe("rings"))


def test_a_link_reproduces_the_labels():
    done = hard_run()
    saved = opened(write_query(done.saved))
    assert (saved.settings, saved.exact, saved.ignored) == (UNUSUAL, done.result.settings, ())
    np.testing.assert_array_equal(labels_of(build(saved.recipe), saved.exact), done.result.labels)


@pytest.mark.parametrize("key", GALLERY)
def test_every_built_in_data_set_goes_in_a_link(key):
    saved = Saved(replace(UNUSUAL, beta=1e10, lam=1e-9), recipe=Recipe(key))
    assert opened(write_query(saved)) == saved


def test_a_stored_version_1_link_opens_whole():
    """If this fails, links that people have kept have changed their meaning."""
    saved = opened(VERSION_1)
    assert saved.ignored == ()
    assert arguments_of(saved.exact) == {
        "n_clusters": 3, "beta": 0.5, "lam": 1.25, "rank": 7, "n_neighbors": 8, "graph": "data",
        "affinity": "cosine", "scale": "unit", "n_components": None, "solver": "fast",
        "max_iter": 400, "tol": 0.0005, "random_state": 5,
        "whitening": 1.0, "refine": "off", "screening": "off", "context": 0.0,
    }  # fmt: skip
    assert (saved.settings.lam, saved.settings.rank) == ("auto", 7)
    data = build(saved.recipe)
    assert data.X.shape == (90, 20)
    np.testing.assert_allclose(data.X[[0, -1], [0, -1]], [0.0251436, 0.0339161], atol=1e-6)
    assert clustering_accuracy(data.y, labels_of(data, saved.exact)) > 0.95


@pytest.mark.parametrize("link", VERSION_2, ids=["agfrr", "ensc"])
def test_a_stored_version_2_link_opens_whole(link):
    saved = opened(link)
    assert saved.ignored == ()
    assert parse_qsl(write_query(saved))[1:] == parse_qsl(link)[1:]
    data = build(saved.recipe)
    assert clustering_accuracy(data.y, labels_of(data, saved.exact)) > 0.9


@pytest.mark.parametrize("link", [VERSION_1, VERSION_2[0]], ids=["1", "2"])
def test_a_link_that_is_cut_anywhere_says_so(link):
    for end in range(len("v="), len(link)):
        assert opened(link[:end]).ignored, link[:end]


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("beta=0.5", "beta=lots", "lots"),
        ("beta=0.5", "beta=nan", "beta"),
        ("beta=0.5", "beta=" + "9" * 400, "beta"),
        ("beta=0.5", "beta=auto:2", "beta"),
        ("rank=7", "rank=-7", "-7"),
        ("rank=7", "rnak=7", "rnak"),
        ("lam=auto:1.25", "lam=auto:x", "lam"),
        ("data.n_samples=90", "data.n_samples=9999999", "n_samples"),
        ("data=subspaces", "data=moon", "moon"),
        ("v=1", "v=99", "version"),
    ],
)
def test_damage_is_named_and_the_rest_is_used(old, new, named):
    saved = opened(VERSION_1.replace(old, new))
    assert named in " ".join(saved.ignored)
    assert (saved.exact.random_state, saved.exact.max_iter) == (5, 400)


def test_a_link_written_by_hand_needs_only_what_differs():
    saved = opened("data=wine&beta=2")
    assert saved == Saved(
        Settings(**starting_settings(Recipe("wine")), beta=2), recipe=Recipe("wine")
    )


def test_other_queries_are_not_links():
    assert not link_part({"lesson": "rank", "term": "beta", "utm_source": "mail"})
