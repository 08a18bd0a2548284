import io
import json
from dataclasses import replace

import pandas as pd
import pytest

from agfrr import methods
from agfrr.analysis.naming import renamed
from agfrr.data.gallery import Recipe, build
from agfrr.export.formats import file_bytes
from agfrr.export.settings_file import read_settings, write_settings
from agfrr.settings import Settings
from tests.analysis.test_profiles import shoppers
from tests.export.runs import run

NAME = "=<b>Savers</b>"


def named_run(method="agfrr"):
    done = run(shoppers()[0], methods.switched(Settings(n_clusters=3), method))
    return (
        done.data,
        done.result,
        replace(done.saved, names=renamed((), done.result.labels, 0, NAME)),
    )


@pytest.mark.parametrize("method", methods.METHODS)
def test_the_report_opens_with_findings_in_the_users_words(method):
    data, result, saved = named_run(method)
    first, _, rest = file_bytes(".html", data, result, saved).decode().partition("</header>")
    assert "Income (k$)" in first
    assert "1 · =&lt;b&gt;Savers" in first
    assert NAME not in first + rest
    assert "Accuracy" not in first + rest.partition("</main>")[0]
    assert f"into 3 clusters with {result.method.name}" in rest
    assert "on 3 variables (Income (k$), Spending, Shoe size)" in rest
    assert "Neighbourhood" not in rest.partition("</main>")[0]
    assert ("10.1007/s10044-019-00786-3" in rest) == (method == "agfrr")


def test_the_workbook_has_the_profiles_and_the_names_as_text():
    data, result, saved = named_run()
    sheets = pd.read_excel(
        io.BytesIO(file_bytes(".xlsx", data, result, saved)), None, engine="openpyxl"
    )
    members = sheets["Samples"].query("cluster == 1")
    assert set(members["cluster_name"]) == {NAME} == {sheets["Clusters"]["Name"][0]}
    spending = sheets["Profiles"].query("Cluster == 1 and Feature == 'Spending'")
    assert spending["Median"].item() == pytest.approx(members["Spending"].median())


def test_names_are_saved_with_the_settings_and_only_for_their_own_data():
    data, _, saved = named_run()
    back = read_settings(write_settings(saved))
    assert back.for_data(data).names == saved.names
    assert not back.for_data(replace(data, X=data.X + 1)).names
    damaged = json.loads(write_settings(saved)) | {"names": [{"text": 3}]}
    assert "names" in read_settings(json.dumps(damaged).encode()).ignored[0]


@pytest.mark.parametrize(
    ("key", "title"), [("fields", "map of clusters"), ("activities", "timeline")]
)
def test_the_first_page_shows_where_the_clusters_of_a_scene_or_a_recording_lie(key, title):
    done = run(build(Recipe(key)), Settings(n_clusters=4))
    report = file_bytes(".html", done.data, done.result, done.saved).decode()
    assert f"<h2>The {title}</h2>" in report.partition("</header>")[0]
