import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ttest_ind
from sklearn.metrics import adjusted_rand_score

from agfrr.analysis.comparison import Trial
from agfrr.analysis.standings import TIE, agreement, is_tie, verdict


@given(st.integers(0, 999), st.integers(2, 12), st.integers(2, 12))
def test_a_tie_is_what_welchs_test_cannot_tell_apart(seed, one, other):
    random = np.random.default_rng(seed)
    first, second = random.normal(0.8, 0.01, one), random.normal(0.82, 0.02, other)
    is_close = abs(first.mean() - second.mean()) < TIE
    is_unclear = ttest_ind(first, second, equal_var=False).pvalue > 0.05
    assert is_tie(first, second) == (is_close or is_unclear)


def test_agreement_is_the_adjusted_rand_index_seed_by_seed():
    labels = np.random.default_rng(0).integers(0, 3, (3, 2, 30))
    trials = {n: [Trial(None, one, None, 0, True) for one in row] for n, row in enumerate(labels)}
    expected = [[adjusted_rand_score(one, other) for one in labels[:, 1]] for other in labels[:, 1]]
    np.testing.assert_allclose(agreement(trials)[1], expected, atol=1e-12)


@pytest.mark.parametrize(
    ("scores", "phrases"),
    [
        (([0.8], [0.85], [0.9]), ["SSC wins, 5.0 points", "is 10.0 points behind", "costs 5.0"]),
        (([0.9], [0.7], [0.8]), ["AGFRR wins, 10.0 points ahead of SSC", "gains 20.0 points"]),
        (([0.9], [0.5], [0.902]), ["tie for first place: SSC · AGFRR."]),
        (([0.80, 0.84], [0.5, 0.5], [0.82, 0.86]), ["tie for first place: SSC · AGFRR."]),
        (([1, 1], [1, 1], [1, 1]), ["no method is clearly ahead", "no clear difference"]),
    ],
)
def test_the_verdict_is_as_plain_about_losing_as_about_winning(scores, phrases):
    text = verdict(dict(zip(["AGFRR", "FRR", "SSC"], scores, strict=True)), "AGFRR")
    assert [phrase for phrase in phrases if phrase not in text] == []
