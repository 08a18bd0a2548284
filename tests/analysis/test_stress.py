import pytest

from agfrr import LSR, clustering_accuracy
from agfrr.analysis.stress import StressTest, difficulty_controls
from agfrr.data.gallery import Recipe, build
from agfrr.settings import Settings

RECIPE = Recipe("subspaces", {"n_subspaces": 3, "n_samples": 90})


@pytest.mark.parametrize(
    ("key", "names"),
    [
        ("curved", ["noise", "corruption", "curvature"]),
        ("motion", ["noise", "corruption"]),
        ("noise", []),
        ("wine", []),
    ],
)
def test_only_generated_data_with_classes_can_be_made_harder(key, names):
    assert list(difficulty_controls(Recipe(key))) == names


def test_each_cell_is_that_methods_accuracy_on_that_level_and_seed():
    test = StressTest(
        "noise",
        Settings(n_clusters=3),
        ("AGFRR", "LSR"),
        (("lsr", Settings(method="lsr", lam=0.5)),),
    )
    shares = []
    table = test.accuracies(RECIPE, 3, shares.append)
    for level, accuracy in zip(test.levels(RECIPE), table[:, 1], strict=True):
        data = build(RECIPE.changed(noise=level, seed=3))
        assert accuracy == clustering_accuracy(data.y, LSR(3, lam=0.5).fit_predict(data.X))
    assert table[0].min() > 0.9
    assert table[-1].max() < 0.8
    assert shares == sorted(shares)
    assert 0.8 < shares[-1] <= 1
