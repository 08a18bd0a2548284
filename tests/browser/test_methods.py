import re

from agfrr import methods


def test_each_method_has_its_own_sliders_and_only_its_own_views(app):
    app.open("?data=wine")
    for entry in methods.METHODS.values():
        app.choose("Method", re.compile(f"^{entry.name}$"))
        assert app.slider("Smoothing β").count() == (entry.key == "agfrr")
        assert app.chart("explore-matrix").count() == ("Z" in entry.shows)
        assert app.chart("explore-convergence").count() == ("history" in entry.shows)
        assert float(app.metric("Accuracy").rstrip("%")) > 60
        app.go_to("Inspect")
        assert app.main.get_by_text("Who rebuilds it").count() == ("Z" in entry.shows)
        assert not app.crashed()
        app.go_to("Explore")
