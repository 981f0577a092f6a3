import pytest

import t2tlib


@pytest.fixture(scope="session")
def games(small_games):
    return small_games


@pytest.fixture(scope="session", params=["llama", "gpt2", "t5"])
def model(request, tiny):
    return t2tlib.load_model(tiny(request.param), "cpu")
