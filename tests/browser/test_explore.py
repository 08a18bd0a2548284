import pytest

from tests.browser.driver import running_server


def test_a_first_visit_straight_to_a_page_script_gets_the_whole_app(new_visitor):
    with running_server() as fresh:
        app = new_visitor(fresh.url).open("data")
        assert app.slider("Smoothing β").is_visible()
        assert float(app.go_to("Explore").metric("Accuracy").rstrip("%")) > 90


def test_an_automatic_setting_shows_its_value_until_moved_and_reset_brings_it_back(app):
    slider = app.open().slider("Error cost λ")
    automatic = app.slider_value("Error cost λ")
    assert "automatic" in slider.inner_text()
    app.slide("Error cost λ", 1)
    assert "automatic" not in slider.inner_text()
    assert float(app.slider_value("Error cost λ")) > float(automatic)
    app.click("Reset")
    assert "automatic" in slider.inner_text()
    assert app.slider_value("Error cost λ") == automatic


@pytest.mark.parametrize("name", ["Wines", "Lines and planes in 3-D"])
def test_choosing_data_brings_its_settings(app, name):
    app.open().choose("Data set", name)
    assert app.page.get_by_role("heading", name=name).is_visible()
    assert app.slider_value("Number of clusters") == "3"
