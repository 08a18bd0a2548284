from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from agfrr.cluster.scores import clustering_accuracy, matched_classes, percent, score_labels

pairs = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=30)


@given(pairs)
def test_scores_match_brute_force_and_scikit_learn(pairs):
    classes, clusters = np.transpose(pairs)
    scores = score_labels(classes, clusters)
    best = max(np.mean(np.take(names, clusters) == classes) for names in permutations(range(4)))
    assert scores.accuracy == pytest.approx(best)
    assert np.mean(matched_classes(classes, clusters)[clusters] == classes) == pytest.approx(best)
    assert scores.nmi == pytest.approx(metrics.normalized_mutual_info_score(classes, clusters))
    assert scores.ari == pytest.approx(metrics.adjusted_rand_score(classes, clusters))


def test_classes_may_be_text_but_not_of_another_length():
    assert clustering_accuracy(["b", "a", "a", "b"], [7, 2, 2, 2]) == 0.75
    with pytest.raises(ValueError, match="3 labels with 2"):
        clustering_accuracy([0, 1, 1], [0, 1])


def test_only_no_mistake_is_a_hundred_percent():
    assert [percent(share) for share in (0.9999, 1, 0.29)] == ["99.9%", "100.0%", "29.0%"]
