"""A scene's map and a recording's timeline."""

import numpy as np
import pandas as pd


def download(app, name):
    with app.page.expect_download() as started:
        app.page.get_by_role("button", name=name).click()
    return started.value.path()


def click_chart(app, key):
    app.chart(key).locator(".nsewdrag").first.click(position={"x": 60, "y": 60})
    app.page.wait_for_url("**/inspect*")
    app.idle()


def test_a_scene_downloads_its_map_and_a_pixel_can_be_inspected(app):
    app.open("?data=fields&data.side=24&data.n_crops=3&n_clusters=3")
    assert np.load(download(app, "Array")).shape == (24, 24)
    click_chart(app, "explore-scene")
    ring = app.traces("inspect-map")[-1]
    assert f"Row {ring['y'][0]}, column {ring['x'][0]}" in app.main.inner_text()
    assert not app.crashed()


def test_a_recording_downloads_its_segments_and_a_moment_can_be_inspected(app):
    app.open("?data=activities&n_clusters=4")
    segments = pd.read_csv(download(app, "Segments"))
    assert (len(segments), segments["end"].max()) == (8, 800)
    click_chart(app, "explore-timeline")
    assert not app.crashed()
