"""The Learn page, used as a student would."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from agfrr.lessons import rank
from agfrr.lessons.course import LESSONS, number_of

LOOK = "canvas => canvas.toDataURL()"


def heading(app):
    return app.main.locator("h1")


def finding(app):
    return app.page.locator(".st-key-lesson-finding").inner_text()


def test_next_leads_through_every_lesson_on_a_phone(new_visitor):
    app = new_visitor(width=375, height=700).open("learn")
    for lesson in LESSONS.values():
        expect(heading(app)).to_have_text(f"{number_of(lesson)} · {lesson.title}")
        app.idle()
        expect(heading(app)).to_be_in_viewport()
        assert app.page.url.endswith(f"learn?lesson={lesson.slug}")
        assert app.main.evaluate("main => main.scrollWidth <= main.clientWidth")
        assert not app.main.locator(".katex-error").count()
        pictures = app.main.locator(".chart, .player [role=img]").all()
        assert pictures
        assert all(len(picture.get_attribute("aria-label")) > 20 for picture in pictures)
        app.page.locator(".st-key-learn-next button").click()
    expect(heading(app)).to_have_text("Hand in")


def test_a_question_can_be_answered_by_keyboard_and_asked_again(app):
    app.open("learn?lesson=rank")
    before = finding(app)
    assert "Accuracy falls" not in app.main.inner_text()
    app.page.get_by_role("radio", name="Spoil them").press("Space")
    app.idle()
    app.page.keyboard.press("Tab")
    app.page.keyboard.press("Enter")
    expect(app.main).to_contain_text("You predicted it: Spoil them. Accuracy falls")
    app.idle()
    assert app.main.get_by_test_id("stSliderThumbValue").inner_text() == "80"
    assert finding(app) != before
    app.click("Start again")
    assert finding(app) == before
    app.page.get_by_role("radio", name="Make them sharper").press("Space")
    app.idle().click("Try it")
    expect(app.main).to_contain_text("The answer: Spoil them.")


def test_an_answer_names_its_settings_once_the_figure_has_others(app):
    answer = app.open("learn?lesson=graph").click("Try it").main.get_by_test_id("stAlert")
    expect(answer).not_to_contain_text("These numbers were for")
    app.main.get_by_role("slider", name="Seed").press("ArrowRight")
    expect(answer).to_contain_text("These numbers were for Smoothing β: 1, Data seed: 1.")


def test_the_page_to_hand_in_has_first_predictions_and_own_words_even_after_a_reload(app):
    app.open("learn?lesson=rank")
    for guess, then in (("Make them sharper", "Start again"), ("Spoil them", None)):
        app.page.get_by_role("radio", name=guess).press("Space")
        app.idle().click("Try it")
        if then:
            app.click(then)
    app.page.get_by_role("textbox", name="own words").fill("<b>Noise</b> gets copied")
    app.page.keyboard.press("Enter")
    app.idle().open("learn?lesson=hand-in")
    app.page.get_by_role("textbox", name="Your name").fill("Zoë <i>")
    app.page.keyboard.press("Enter")
    with app.page.expect_download() as download:
        app.page.get_by_role("button", name="Download my answers").click()
    app.page.set_content(download.value.path().read_text("utf-8"))
    page = app.page.locator("body")
    for words in ("Zoë <i>", "Make them sharper (not right)", "Accuracy falls", "<b>Noise</b>"):
        expect(page).to_contain_text(words)
    expect(page.locator("section")).to_have_count(1)


def test_the_sentence_on_data_without_noise_claims_none(app):
    app.open("?data=subspaces&data.noise=0&data.corruption=0")
    expect(app.main).to_contain_text("as much noise and corruption as you choose")


def test_a_click_on_a_sample_shows_its_recipe(app):
    app.open("learn?lesson=mixing")
    line = app.traces("learn-mixing-0")[0]
    end = line["y"].index(min(line["y"]))  # Clear of the other samples.
    number = line["customdata"][end]
    point = app.chart("learn-mixing-0").locator(".scatterlayer .point").nth(end).bounding_box()
    app.page.mouse.click(point["x"] + point["width"] / 2, point["y"] + point["height"] / 2)
    expect(app.main).to_contain_text(f"The recipe for sample {number}:")


def test_the_solver_plays_pauses_and_scrubs_without_the_server(app):
    sent = []
    app.page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    app.open("learn?lesson=solver")
    bar = app.page.get_by_role("slider", name="Iteration", exact=True)
    canvas, status = app.page.locator(".player canvas").first, app.page.locator(".player .status")
    first, messages = canvas.evaluate(LOOK), len(sent)
    app.page.get_by_role("button", name="Play").press("Enter")
    expect(bar).not_to_have_value("2")
    app.page.get_by_role("button", name="Pause").press("Enter")
    paused = int(bar.input_value())
    app.page.wait_for_timeout(500)
    app.page.get_by_role("button", name="One step back").click()
    assert int(bar.input_value()) == paused - 1
    bar.press("End")
    expect(status).to_contain_text(["converged", "converged"])
    assert canvas.evaluate(LOOK) != first
    assert 0 < messages == len(sent)
    app.page.get_by_role("button", name="Try it").click()
    expect(app.page.get_by_role("button", name="Pause")).to_be_visible(timeout=30_000)


def test_explore_opens_the_lessons_state_and_learn_resumes(app):
    app.open("learn?lesson=rank")
    app.main.get_by_role("slider").press("Home")
    accuracy = float(finding(app.idle()).split()[1].strip("%,"))
    app.click("Open in Explore")
    assert app.slider_value("Rank m") == "2"
    assert float(app.metric("Accuracy").strip("%")) == pytest.approx(accuracy, abs=0.6)
    app.go_to("Learn")
    expect(heading(app)).to_contain_text(LESSONS["rank"].title)
    assert app.main.get_by_test_id("stSliderThumbValue").inner_text() == "2"


def test_a_term_opens_on_top_and_leads_to_its_lesson(app):
    app.open("learn?term=lambda")
    expect(app.main.locator("h3").first).to_have_text("Error cost λ")
    app.click("See it in lesson")
    expect(heading(app)).to_contain_text(LESSONS["errors"].title)
    app.page.go_back()
    expect(heading(app)).to_have_text("Glossary")


def test_back_returns_to_the_lesson_before(app):
    app.open("learn?lesson=rank").page.locator(".st-key-learn-menu").get_by_text("Pitfalls").click()
    expect(heading(app.idle())).to_contain_text(LESSONS["too-much-beta"].title)
    app.page.go_back()
    expect(heading(app.idle())).to_contain_text(LESSONS["rank"].title)


def test_try_it_brings_the_figure_into_view_on_a_phone(new_visitor):
    app = new_visitor(width=390, height=844).open("learn?lesson=errors").click("Try it")
    for part in (app.page.locator(".st-key-lesson-finding"), *app.main.locator(".chart").all()):
        expect(part).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("slug", ["graph", "solver", "clusters"])
def test_a_projector_shows_the_whole_figure_and_then_the_answer_too(new_visitor, slug):
    app = new_visitor(width=1280, height=720).open(f"learn?lesson={slug}")
    figure = app.page.locator(".st-key-lesson-figure")
    expect(figure).to_be_in_viewport(ratio=0.98)
    app.click("Try it")
    for part in (app.main.get_by_test_id("stAlert"), figure):
        expect(part).to_be_in_viewport(ratio=0.98)


def test_the_downloads_are_the_lessons_and_elsewhere_the_visits_own(app):
    def rows():
        app.click("Download and share")
        with app.page.expect_download() as download:
            app.page.get_by_role("button", name="CSV").click()
        app.page.keyboard.press("Escape")
        app.idle()
        return len(pd.read_csv(download.value.path()))

    app.open("learn?lesson=rank")
    assert rows() == rank.COUNT
    app.go_to("Explore")
    assert rows() == 400


def test_a_lessons_link_is_copied_with_one_click(app):
    app.page.context.grant_permissions(["clipboard-read"])
    app.open("learn?lesson=rank").click("Link").click("Copy")
    assert app.page.evaluate("navigator.clipboard.readText()") == f"{app.url}/learn?lesson=rank"
