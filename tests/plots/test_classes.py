from dataclasses import replace

import numpy as np

from agfrr import Dataset
from agfrr.plots.confusion import confusion_figure
from agfrr.plots.labelling import Labelling
from tests.plots.plotted import plotted

DATA = Dataset(np.eye(7), np.array([0, 0, 1, 1, 1, -1, -1]), y_name="sex")
LABELS = np.array([1, 1, 0, 0, 1, 2, 0])


def test_an_unlabelled_sample_is_never_a_mistake():
    labelling = Labelling(DATA, LABELS)
    assert labelling.matches.tolist() == [1, 0, -1]
    assert np.flatnonzero(labelling.wrong).tolist() == [4]
    assert plotted(confusion_figure(DATA, LABELS)).layout.yaxis.ticktext[-1] == "(no class)"


def test_a_guessed_column_is_named_and_makes_no_mistakes():
    guessed = replace(DATA, y_is_guess=True)
    assert not Labelling(guessed, LABELS).wrong.any()
    assert plotted(confusion_figure(guessed, LABELS)).layout.yaxis.title.text == "sex"
