"""What each lesson says about its figure, checked on that lesson's own data."""

import base64
import io

import numpy as np
import pytest
from PIL import Image
from sklearn.cluster import KMeans

from agfrr import AGFRR, clustering_accuracy
from agfrr.cluster.graph import neighbor_graph
from agfrr.data.gallery import build
from agfrr.lessons import rank
from agfrr.lessons.figures import links_of
from agfrr.plots.graph import weight_inside


@pytest.mark.parametrize("shapes", ["lines", "plane"])
@pytest.mark.parametrize("angle", range(20, 91, 10))
def test_nearness_fails_at_any_angle_and_subspaces_do_not(scene, shapes, angle):
    drawn = scene("subspaces", shapes=shapes, angle=angle)
    assert drawn.facts["kmeans"] < 0.75
    assert drawn.facts["agfrr"] > 0.95
    data = drawn.fit.data
    other = KMeans(data.y.max() + 1, n_init=3, random_state=0).fit_predict(data.X)
    assert clustering_accuracy(data.y, other) < 0.75


def test_every_recipe_rebuilds_its_sample_from_its_own_line(scene):
    fit = scene("mixing").fit
    Z, X = fit.result.solution.block(), fit.data.X
    assert np.linalg.norm(Z.T @ X - X, axis=1).max() < 0.05 * np.linalg.norm(X, axis=1).min()
    assert Z.sum(axis=0) == pytest.approx(1)
    assert min(scene("mixing", sample=number).facts["own"] for number in range(1, 46)) > 0.9
    assert Z[:, 14].min() < -0.02  # The opening sample has a dotted thread.


def test_blocks_appear_only_when_sorted_and_no_number_changes(scene):
    shuffled, ordered = (
        np.array(scene("mixing", order=order).panels[1].figure.data[0]["z"])
        for order in ("original", "true")
    )
    thirds = np.repeat(range(3), 15)
    assert weight_inside(ordered, thirds) > 0.95
    assert weight_inside(shuffled, thirds) < 0.6
    assert np.sort(shuffled, axis=None) == pytest.approx(np.sort(ordered, axis=None), abs=1e-6)


def test_the_spectrum_has_its_cliff_after_the_real_directions(scene):
    values = scene("rank").fit.result.basis.singular_values
    assert values[rank.SIGNAL - 1] > 2 * values[rank.SIGNAL]
    assert np.argmax(values[:-1] / values[1:]) == rank.SIGNAL - 1


@pytest.mark.parametrize("patterns", [4, 13, 80])
def test_z_is_close_to_wv(scene, patterns):
    solution = scene("rank", rank=patterns).fit.result.solution
    Z = solution.block()
    assert solution.W.shape == (rank.COUNT, patterns)
    assert np.linalg.norm(Z - solution.W @ solution.codes.T) < 0.35 * np.linalg.norm(Z)


def test_too_few_patterns_and_too_many_both_spoil_the_clusters(scene, trial):
    right, high = trial("rank")
    assert right["accuracy"] > 0.97
    assert max(high["accuracy"], scene("rank", rank=4).facts["accuracy"]) < 0.75
    assert high["diagonal"] > 3 * right["diagonal"]


def test_cheap_errors_take_the_corrupted_pictures_speckles(trial):
    dear, cheap = trial("errors")
    assert max(dear["corrupted"], dear["sound"]) < 0.05
    assert cheap["caught"] == cheap["count"] == 12
    assert cheap["corrupted"] > 4 * cheap["sound"]
    assert cheap["sound"] < cheap["longest_sound"] < 0.6 * cheap["corrupted"]


def test_the_object_comes_out_from_under_the_speckles(scene):
    fit = scene("errors", lam=0.3).fit
    spoiled = fit.data.corrupted
    truth = build(fit.recipe.changed(corruption=0)).X[spoiled]
    seen = fit.result.basis.samples[spoiled]

    def likeness(pictures):
        return np.mean([np.corrcoef(pair)[0, 1] for pair in zip(pictures, truth, strict=True)])

    assert likeness(seen) < 0.6
    assert likeness(seen - fit.result.error_matrix()[spoiled]) > 0.9


def test_the_corrupted_pictures_stand_out_up_to_the_price_in_the_teachers_plan(scene):
    assert [scene("errors", lam=lam).facts["caught"] for lam in (2.0, 10.0)] == [12, 0]


def test_far_cheaper_errors_take_from_sound_pictures_too(scene):
    assert scene("errors", lam=0.01).facts["sound"] > 2 * scene("errors", lam=0.3).facts["sound"]


def over_seeds(scene, beta):
    facts = [scene("graph", beta=beta, seed=seed).facts for seed in range(10)]
    return {name: np.array([each[name] for each in facts]) for name in facts[0]}


def test_the_graph_from_v_is_better_on_every_seed(scene):
    facts = over_seeds(scene, 1.0)
    assert np.all(facts["inside_V"] > facts["inside_X"] + 0.1)
    assert np.all(facts["V"] > facts["X"])
    assert facts["V"].mean() > facts["X"].mean() + 0.08
    assert facts["V"].mean() > facts["none"].mean() + 0.04
    assert facts["X"].mean() < facts["none"].mean() - 0.02


def test_the_graph_from_v_leads_in_the_opening_figure_and_the_trial_widens_its_lead(trial):
    opening, tried = trial("graph")
    assert opening["V"] > opening["none"] > opening["X"] > tried["X"]
    assert tried["V"] >= opening["V"]


def test_the_wrong_links_in_x_join_objects_lit_from_one_side(scene):
    data = scene("graph").fit.data
    across = np.linspace(-1, 1, data.image_shape[0])
    bright_side = np.angle(data.X @ (across + 1j * across[:, None]).ravel())
    links = links_of(neighbor_graph(data.X, 5))
    wrong = links[np.not_equal(*data.y[links].T)]
    assert np.cos(np.diff(bright_side[wrong])).mean() > 0.6


def test_the_graph_from_v_is_no_cure_all(scene):
    facts = over_seeds(scene, 0.3)
    firm = over_seeds(scene, 1.0)
    assert abs(np.mean(facts["V"] - facts["X"])) < np.mean(firm["V"] - firm["X"]) / 2
    assert np.any(facts["V"] < facts["X"]) and np.any(facts["V"] > facts["X"])
    assert facts["none_by_neighbors"].mean() > 0.9


def test_the_picture_that_x_serves_worst_is_better_served_by_v(scene):
    crossed_rows = [
        round(mark["y"]) for mark in scene("graph").panels[2].figure.layout["annotations"]
    ]
    assert crossed_rows.count(0) >= crossed_rows.count(1) + 2


@pytest.mark.parametrize("beta", [0.1, 1.0, 2.0])
def test_both_solvers_reach_one_answer_and_the_fast_one_sooner(scene, beta):
    facts = scene("solver", beta=beta).facts
    assert facts["fast_objective"] == pytest.approx(facts["slow_objective"], rel=0.03)
    assert facts["slow_steps"] > 3 * facts["fast_steps"]


def test_the_film_is_the_solvers_own_run(scene):
    drawn = scene("solver")
    slow, fast = drawn.film["reels"]
    solution, order = drawn.fit.result.solution, np.argsort(drawn.fit.classes, kind="stable")
    assert fast["objective"] == pytest.approx([step.objective for step in solution.history])
    sheet = np.array(Image.open(io.BytesIO(base64.b64decode(fast["Z"].partition(",")[2]))))
    assert sheet.shape == (len(order) * len(solution.history), len(order))
    last, Z = sheet[-len(order) :], np.abs(solution.block(order, order))
    assert np.corrcoef(last[last < 255], Z[last < 255])[0, 1] > 0.999
    links = np.frombuffer(base64.b64decode(fast["links"][-1]), np.uint8).reshape(-1, 2)
    assert 2 * len(links) == solution.graph.count_nonzero()
    assert solution.graph[order[links[:, 0]], order[links[:, 1]]].min() > 0
    errors = [np.frombuffer(base64.b64decode(r["errors"][-1]), np.uint8) for r in (slow, fast)]
    for lengths in errors:
        assert lengths / 255 == pytest.approx(drawn.fit.result.error_lengths[order], abs=0.15)
    for reel in (slow, fast):
        assert reel["constraint"][0] > 1
        assert reel["objective"][0] < reel["objective"][-1] / 2
    assert slow["penalty"][0] < 1e-5
    assert np.all(np.diff(slow["penalty"]) >= 0)
    assert 0.1 <= fast["penalty"][0] / fast["penalty"][-1] <= 10


def test_the_papers_e_stays_empty_while_its_fine_is_tiny(scene):
    errors = scene("solver").film["reels"][0]["errors"]
    assert not any(b"".join(map(base64.b64decode, errors[: len(errors) // 2])))
    assert any(base64.b64decode(errors[-1]))


@pytest.mark.parametrize("count", range(2, 7))
def test_each_subspace_has_one_cheap_and_level_eigenvector(scene, count):
    facts = scene("clusters", n_subspaces=count).facts
    assert facts["count"] == facts["level"] == count
    assert facts["last"] < 0.07 < 0.15 < facts["next"]
    assert facts["accuracy"] > 0.97


def test_noise_closes_the_gap(scene):
    """And sooner than it spoils the clusters, as the teacher's plan says."""
    facts = scene("clusters", n_subspaces=5, noise=0.7).facts
    assert facts["count"] != 5
    assert facts["accuracy"] > 0.85


def test_too_much_beta_looks_cleaner_and_is_worse(trial):
    gentle, strong = trial("too-much-beta")
    assert strong["separation"] > gentle["separation"] + 0.03
    assert strong["accuracy"] < gentle["accuracy"] - 0.15


def test_smoothing_makes_blocks_of_noise_but_does_not_fool_the_check(trial):
    plain, smoothed = trial("noise")
    assert plain["contrast"] < 1.6 < 2.2 < smoothed["contrast"]
    assert plain["separation"] + 0.1 < smoothed["separation"] > 0.95
    assert not plain["structure"] and not smoothed["structure"]


def test_too_many_clusters_split_real_groups_and_leave_no_gap(scene, trial):
    right, many = trial("wrong-count")
    assert (right["found"], many["found"]) == (4, 7)
    assert many["smallest"] >= 5 and many["separation"] > 0.8
    assert right["gap"] > 2 * many["gap"]
    fit = scene("wrong-count", n_clusters=7).fit
    for cluster in range(7):
        classes = fit.classes[fit.result.labels == cluster]
        assert np.bincount(classes).max() > 0.9 * len(classes)


def test_too_few_clusters_cost_no_separation_and_the_count_never_reaches_the_solver(scene):
    few, right = scene("wrong-count", n_clusters=2), scene("wrong-count")
    assert few.facts["separation"] > 0.99
    assert np.array_equal(few.fit.result.solution.block(), right.fit.result.solution.block())
    assert right.fit.result.prepared.evidence.n_clusters == 4


@pytest.mark.parametrize("n_rings", [2, 3])
def test_the_automatic_affinity_finds_the_rings(scene, n_rings):
    data = scene("rings", n_rings=n_rings).fit.data
    assert clustering_accuracy(data.y, AGFRR(n_rings).fit_predict(data.X)) > 0.98


def test_the_rings_graph_is_right_and_z_still_has_no_blocks(scene):
    fit = scene("rings", beta=3.0).fit
    assert weight_inside(fit.result.solution.graph, fit.classes) > 0.95
    assert weight_inside(np.abs(fit.result.solution.block()), fit.classes) < 0.6


def test_the_best_of_many_tries_flatters(scene, trial):
    single = scene("tuning-on-labels", tries=1).facts
    few, many = trial("tuning-on-labels")
    assert single["claimed"] == pytest.approx(single["fresh"])
    assert many["claimed"] > few["claimed"] + 0.04
    assert many["claimed"] - many["fresh"] > few["claimed"] - few["fresh"] + 0.04


def test_whitening_helps_the_pictures_and_hurts_the_noisy_subspaces(trial):
    pictures, noisy = trial("whitening")
    assert pictures["accuracy"] > pictures["plain"] + 0.15
    assert noisy["accuracy"] < noisy["plain"] - 0.3


def test_the_widest_directions_of_the_pictures_are_mostly_the_lamps(scene):
    fit = scene("whitening").fit
    widest = fit.result.basis.Q[:, :2]
    by_object = np.array([widest[fit.classes == number].mean(axis=0) for number in range(6)])
    assert np.sum(by_object[fit.classes] ** 2) < 0.25 * np.sum(widest**2)


def test_a_wide_neighbourhood_gives_a_calm_map_that_is_wrong(scene, trial):
    def changes(context):
        fit = scene("places", context=context).fit
        return np.count_nonzero(np.diff(fit.result.labels[fit.data.pixel_map]))

    small, wide = trial("places")
    assert small["accuracy"] > 0.9 > 0.7 > wide["accuracy"]
    assert changes(10.0) < changes(0.0) / 4
