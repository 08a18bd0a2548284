"""What holds for every lesson, and for the glossary."""

import json
import re
from itertools import product
from pathlib import Path

import pytest

from agfrr import AGFRR
from agfrr.data.gallery import GALLERY, build
from agfrr.lessons.course import CHAPTERS, LESSONS, number_of
from agfrr.lessons.glossary import TERMS, term_for
from agfrr.methods import METHODS, parameters_of
from agfrr.ui.controls import stops
from tests.plots.plotted import plotted
from tests.runs import arguments_of

every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def positions(control):
    return list(control.choices) or stops(control)


def test_stored_links_keep_their_lessons():
    assert len(CHAPTERS) == 9
    assert {slug: number_of(lesson) for slug, lesson in LESSONS.items()} == {
        "subspaces": "1", "mixing": "2", "rank": "3", "errors": "4", "graph": "5", "solver": "6",
        "clusters": "7", "too-much-beta": "8a", "noise": "8b", "wrong-count": "8c", "rings": "8d",
        "tuning-on-labels": "8e", "whitening": "8f", "places": "9",
    }  # fmt: skip


@every_lesson
def test_the_start_and_the_trial_are_on_the_controls(lesson):
    assert 1 <= len(lesson.controls) <= 2
    assert lesson.tried.keys() == lesson.start.keys()
    for control in lesson.controls:
        assert {lesson.start[control.name], lesson.tried[control.name]} <= set(positions(control))


@every_lesson
def test_the_answer_quotes_computed_numbers(lesson, trial):
    answer = lesson.answer(*trial(lesson.slug))
    assert answer != lesson.question.why
    assert not re.search(r"[{}]|\bnan\b", answer)


@every_lesson
def test_every_end_of_every_control_gives_a_small_figure(lesson, scene):
    ends = [[(c.name, positions(c)[end]) for end in (0, -1)] for c in lesson.controls]
    for values in product(*ends):
        drawn = scene(lesson.slug, **dict(values))
        assert drawn.film or [plotted(panel.figure) for panel in drawn.panels]
        sent = [json.dumps(drawn.film), *(panel.figure.to_json() for panel in drawn.panels)]
        assert sum(map(len, sent)) < 1_200_000


@every_lesson
def test_the_recipe_and_settings_reproduce_the_figures_clusters(lesson, scene):
    fit = scene(lesson.slug).fit
    data = build(fit.recipe)
    model = AGFRR(**arguments_of(fit.result.settings), connectivity=data.connectivity).fit(data.X)
    assert model.labels_.tolist() == fit.result.labels.tolist()


def test_every_setting_has_a_term_and_every_term_leads_somewhere_real():
    settings = {name for method in METHODS for name in parameters_of(method)}
    assert [name for name in settings if term_for(name) not in TERMS] == []
    assert term_for("no such setting") is None
    options = {control.name for entry in GALLERY.values() for control in entry.controls}
    for term in TERMS.values():
        assert term.lesson is None or term.lesson in LESSONS
        assert set(term.controls) <= options | settings


def test_the_teachers_plan_links_to_every_lesson():
    plan = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    assert set(re.findall(r"lesson=([a-z-]+)", plan)) - {"glossary", "hand-in"} == set(LESSONS)
