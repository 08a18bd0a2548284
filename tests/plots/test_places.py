"""Maps and timelines, as figures and as files."""

import io

import numpy as np
import pandas as pd
from PIL import Image, ImageColor

from agfrr import read_dataset
from agfrr.core.dataset import Dataset
from agfrr.core.places import grid, pixel_map
from agfrr.export.places import map_npy, map_png, segments_csv
from agfrr.plots import places, style

PIXELS = pixel_map(np.array([[True, False, True], [True, True, True]]))
LABELS = np.array([0, 1, 0, 1, 1])
SCENE = Dataset(np.eye(5), np.array([1, 0, 1, -1, 0]), connectivity=grid(PIXELS), pixel_map=PIXELS)


def test_the_map_has_each_cluster_at_its_pixel_as_an_array_and_as_a_picture():
    assert np.load(io.BytesIO(map_npy(PIXELS, LABELS))).tolist() == [[1, 0, 2], [1, 2, 2]]
    picture = Image.open(io.BytesIO(map_png(PIXELS, LABELS)))
    assert picture.getpixel((2, 0)) == ImageColor.getcolor(style.colour(1), "RGBA")
    assert picture.getpixel((1, 0))[3] == 0


def test_classes_have_their_clusters_colours_and_a_click_gives_the_sample():
    found, true = (draw(SCENE, LABELS).data[0] for draw in (places.cluster_map, places.class_map))
    np.testing.assert_array_equal(found["z"], [[0, np.nan, 1], [0, 1, 1]])
    np.testing.assert_array_equal(true["z"], [[0, np.nan, 1], [0, np.nan, 1]])
    assert found["customdata"][1].tolist() == [2, 3, 4]


def test_segments_count_the_files_rows_even_past_an_empty_one():
    table = pd.DataFrame(
        {"time": np.arange(30) / 2, "a": np.sin(range(30)), "b": np.cos(range(30))}
    )
    table.loc[3, ["a", "b"]] = np.nan
    data = read_dataset(table.to_csv(index=False).encode(), ordered=True)
    labels = np.repeat([0, 1, 0], [9, 10, 10])
    assert pd.read_csv(io.BytesIO(segments_csv(data, labels))).to_dict("list") == {
        "start": [1, 11, 21], "end": [10, 20, 30], "cluster": [1, 2, 1],
        "start_time": [0, 5, 10], "end_time": [4.5, 9.5, 14.5],
    }  # fmt: skip
    named = segments_csv(data.with_cluster_names(("Rest", "=1+1")), labels)
    assert pd.read_csv(io.BytesIO(named))["cluster_name"].tolist() == ["Rest", "'=1+1", "Rest"]
    strip = places.timeline(data, labels).data[1]
    assert list(strip["x"][2:4]) == [1, 2]
    assert strip["z"][0].tolist() == labels.tolist()
