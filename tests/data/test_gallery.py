import numpy as np
import pytest

from agfrr.core.errors import SettingError
from agfrr.data.gallery import GALLERY, Recipe, build

# Stored links name these. If one fails, mend the generator: never the numbers.
SPOILED = {"seed": 7, "corruption": 0.1}
PINNED = [
    ("subspaces", SPOILED, 3.191104283, -4.925969693),
    ("subspaces", {"n_subspaces": 9, "ambient_dimension": 10}, 22.33658379, 2.99488916),
    ("affine", SPOILED, -10.9151906, -13.11097831),
    ("curved", SPOILED, -12.39417757, -13.11097831),
    ("lines-and-planes", SPOILED, -18.32226181, 10.65402968),
    ("lines-and-planes", {"n_lines": 3, "n_planes": 0}, 12.24497824, 17.27150587),
    ("light", SPOILED, -121.7293218, 21.51518175),
    ("light", {"n_objects": 8}, -232.5920918, 83.44696983),
    ("motion", SPOILED, -35478.63231, 12.12874214),
    ("digits", {}, 2246.800663, 118.9967666),
    ("wine", {}, -15811.52236, 11.02870843),
    ("rings", SPOILED, 23.21159889, 16.71580969),
    ("noise", {"seed": 7}, 26.87817199, 0),
    ("activities", {"seed": 7}, 52.34490782, -165.4605813),
    ("fields", {"seed": 7}, 103.7467264, -137.395522),
]


def fingerprint(data):
    """Random mixes of all of X and of y. Unlike a hash, they forgive another machine's rounding."""
    random = np.random.RandomState(0)
    rows, columns = (random.standard_normal(size) for size in data.X.shape)
    return rows @ data.X @ columns, 0 if data.y is None else rows @ data.y


@pytest.mark.parametrize(("key", "options", "X", "y"), PINNED)
def test_a_recipe_gives_the_same_data_in_every_release(key, options, X, y):
    assert fingerprint(build(Recipe(key, options))) == pytest.approx((X, y), rel=1e-8)


def test_every_entry_that_needs_no_download_is_pinned():
    assert set(GALLERY) - {key for key, *_ in PINNED} == {"faces"}


@pytest.mark.parametrize(
    ("key", "control"),
    [(key, control) for key, entry in GALLERY.items() for control in entry.controls],
    ids=lambda value: getattr(value, "name", value),
)
def test_both_ends_of_every_slider_give_usable_data_that_differs(key, control):
    ends = control.minimum, min(control.maximum, 1000)
    sizes = (each for each in GALLERY[key].controls if each.name == "n_samples")
    few = {size.name: max(size.minimum, 40) for size in sizes}
    low, high = (build(Recipe(key, few | {control.name: end})) for end in ends)
    assert np.isfinite(low.X).all()
    assert np.isfinite(high.X).all()
    assert low.digest != high.digest


def test_recipes_are_equal_however_their_options_are_given():
    recipe = Recipe("rings", {"seed": np.int64(3), "noise": 0})
    assert recipe == Recipe("rings").changed(noise=0.0, seed=3) == Recipe("rings", recipe.options)
    assert len({recipe, Recipe("rings", recipe.options), Recipe("rings")}) == 2


@pytest.mark.parametrize(
    ("key", "options", "message"),
    [
        ("cubes", {}, "not 'cubes'"),
        ("wine", {"seed": 1}, "no option 'seed'"),
        ("rings", {"n_samples": 10**9}, "from 40 to 100000"),
        ("rings", {"noise": float("nan")}, "Noise"),
        ("rings", {"seed": "1"}, "whole number"),
    ],
)
def test_a_bad_recipe_says_what_is_wrong(key, options, message):
    with pytest.raises(SettingError, match=message):
        Recipe(key, options)
