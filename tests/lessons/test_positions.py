"""The words that stay beside a figure are true of it at every position of its controls."""

import re
from types import SimpleNamespace

import pytest

from agfrr.lessons.course import LESSONS

# Lesson → some of its words → what they claim of `at`, which holds the controls and the facts.
CLAIMS = {
    "subspaces": {"at any angle": lambda at: at.kmeans < 0.75 and at.agfrr > 0.95},
    "mixing": {
        "takes its helpers from its own line": lambda at: at.own > 0.9 and at.blocks > 0.95,
        "The amounts add up to 1": lambda at: at.total == pytest.approx(1),
    },
    "rank": {
        "Far too few patterns merge subspaces": lambda at: at.rank > 6 or at.accuracy < 0.75,
        "hold it all": lambda at: at.rank != 13 or at.accuracy > 0.97,
        "too many copy noise": lambda at: at.rank < 40 or at.diagonal > 0.2,
    },
    "errors": {
        "At a high price": lambda at: at.lam < 10 or max(at.corrupted, at.sound) < 0.05,
        "points out the damaged": lambda at: not 0.02 <= at.lam <= 2 or at.caught == at.count,
    },
    "graph": {
        "V gives the better graph": lambda at: at.inside_V > at.inside_X,
        "it is not luck": lambda at: at.beta != 1 or at.V > at.X,
    },
    "solver": {"lead to one answer": lambda at: at.converged and at.difference < 0.1},
    "clusters": {
        "with little noise": lambda at: at.noise > 0.2 or at.last < 0.07,
        "the eigenvalues counts them": lambda at: at.noise > 0.5 or at.count == at.n_subspaces,
        "watch the gap close": lambda at: at.noise < 0.9 or at.count != at.n_subspaces,
    },
    "too-much-beta": {
        "Cleaner is not always truer": lambda at: at.separation < 0.97 or at.accuracy < 0.8
    },
    "noise": {"no groups of any kind": lambda at: not at.structure},
    "wrong-count": {
        "as many clusters as you ask for": lambda at: at.found == at.n_clusters,
        "with no link cut": lambda at: at.n_clusters > 4 or at.separation > 0.99,
        "against the eigengap": lambda at: (at.gap > 0.05) == (at.n_clusters == 4),
    },
    "rings": {
        "This is the reverse": lambda at: at.mixing < 1 / at.n_rings + 0.15 and at.chains > 0.98
    },
    "tuning-on-labels": {"tries flatters": lambda at: at.tries == 1 or at.claimed > at.fresh},
    "places": {
        "One alone is too noisy": lambda at: at.alone < 0.6,
        "far enough to quiet the noise": lambda at: at.context != 2 or at.accuracy > 0.8,
        "not as far as the next field": lambda at: at.context < 10 or at.accuracy < 0.75,
    },
    "whitening": {
        "That helps with": lambda at: at.data != "light" or at.accuracy > at.plain - 0.02,
        "not when the weak ones are noise": lambda at: (
            at.data != "noise" or at.accuracy < at.plain + 0.02
        ),
    },
}


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lessons_words_hold_at_every_position(lesson, everywhere):
    question, claims = lesson.question, CLAIMS[lesson.slug]
    text = " ".join([lesson.title, lesson.idea, question.prompt, question.why, lesson.takeaway])
    assert [words for words in claims if words not in text] == []
    untrue = []
    for values, drawn in everywhere(lesson.slug):
        at = SimpleNamespace(**{**drawn.facts, **values})
        untrue += [(words, at) for words, holds in claims.items() if not holds(at)]
        captions = [drawn.finding, *(panel.alt for panel in drawn.panels)]
        assert all(len(words) > 20 and not re.search(r"\bnan\b", words) for words in captions)
    assert untrue == []
