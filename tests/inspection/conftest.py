import pytest

from agfrr import pipeline
from agfrr.settings import Settings


@pytest.fixture(scope="session")
def solve():
    def solved(data, **settings):
        settings = Settings(**settings)
        return pipeline.run(pipeline.prepare(data.X, settings.scale), settings)

    return solved
