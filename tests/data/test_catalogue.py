from dataclasses import replace

import numpy as np
import pytest

from agfrr import AGFRR, clustering_accuracy, pipeline
from agfrr.data.gallery import GALLERY, Recipe, build, starting_settings
from agfrr.plots.heatmap import colour_limit, pooled_matrix
from agfrr.settings import Settings

LEAST_ACCURACY = {
    "subspaces": 0.97,
    "affine": 0.97,
    "curved": 0.97,
    "lines-and-planes": 0.95,
    "light": 0.97,
    "motion": 0.97,
    "digits": 0.85,
    "wine": 0.93,
    "rings": 0.97,
    "fields": 0.9,
    "activities": 0.9,
}


def starting_accuracy(key, seed):
    recipe = Recipe(key, {"seed": seed} if GALLERY[key].controls else {})
    data = build(recipe)
    model = AGFRR(**starting_settings(recipe), connectivity=data.connectivity, random_state=seed)
    labels = model.fit_predict(data.X)
    return clustering_accuracy(data.y, labels)


@pytest.mark.parametrize(("key", "least"), LEAST_ACCURACY.items())
def test_each_entry_starts_well_whatever_the_seed(key, least):
    assert min(starting_accuracy(key, seed) for seed in range(5)) >= least


@pytest.mark.parametrize("key", [key for key in GALLERY if key not in ("faces", "noise")])
def test_the_number_of_clusters_follows_the_data(key):
    counts = [control for control in GALLERY[key].controls if control.name.startswith("n_")]
    recipe = Recipe(key, {control.name: control.default + 1 for control in counts})
    assert starting_settings(recipe)["n_clusters"] == len(np.unique(build(recipe).y))


class TestTheOpeningExample:
    recipe = Recipe(next(iter(GALLERY)))
    data = build(recipe)

    def picture(self, name="beta", factor=1):
        """Z as it is drawn, from 0 (dark) to 1 (bright), with one slider moved by `factor`."""
        prepared = pipeline.prepare(self.data.X)
        start = pipeline.resolve(prepared, Settings(**starting_settings(self.recipe)))
        value = getattr(start, name)
        result = pipeline.run(prepared, replace(start, **{name: type(value)(value * factor)}))
        values = pooled_matrix(result, "Z", np.argsort(self.data.y), cells=200)
        return np.minimum(values / colour_limit(values), 1)

    def test_the_blocks_are_plain_to_see(self):
        picture, count = self.picture(), len(np.unique(self.data.y))
        side = len(picture) // count
        blocks = picture.reshape(count, side, count, side).mean(axis=(1, 3))
        assert blocks.diagonal().min() > 0.5
        assert blocks[~np.eye(count, dtype=bool)].max() < 0.25

    @pytest.mark.parametrize(
        ("name", "factor"),
        [("beta", 0), ("beta", 10), ("lam", 0.1), ("lam", 10), ("rank", 0.25), ("rank", 2)],
    )
    def test_each_slider_visibly_changes_z_in_both_directions(self, name, factor):
        change = np.abs(self.picture(name, factor) - self.picture())
        assert np.mean(change > 0.05) > 0.15
