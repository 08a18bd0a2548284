from http.client import IncompleteRead
from urllib.error import URLError

import numpy as np
import pytest

from agfrr.core.errors import DataError
from agfrr.data import real


def mock_faces(monkeypatch, fetch):
    monkeypatch.setattr("sklearn.datasets.fetch_olivetti_faces", fetch)


@pytest.mark.parametrize(
    "failure", [URLError("no route"), TimeoutError(), IncompleteRead(b""), OSError("bad checksum")]
)
def test_a_failed_download_names_the_cause_and_another_choice(monkeypatch, failure):
    def fetch(**options):
        raise failure

    mock_faces(monkeypatch, fetch)
    with pytest.raises(DataError, match=r"could not be downloaded.*online.*changing light"):
        real.olivetti_faces()


def test_downloaded_faces_are_pictures_of_40_people(monkeypatch):
    X, y = np.ones((400, 4096), dtype=np.float32), np.repeat(np.arange(40), 10)
    mock_faces(monkeypatch, lambda **options: (X, y))
    faces = real.olivetti_faces()
    assert faces.X.dtype == np.float64
    assert np.prod(faces.image_shape) == faces.X.shape[1]
    assert faces.class_name(faces.y[-1]) == "Person 40"


def test_the_bundled_data_names_all_its_classes_and_features():
    digits, wine = real.digits(), real.wine()
    assert digits.class_name(digits.y[7]) == "Digit 7"
    assert np.prod(digits.image_shape) == digits.X.shape[1]
    assert (len(wine.feature_names), len(wine.class_names)) == (wine.X.shape[1], wine.y.max() + 1)
