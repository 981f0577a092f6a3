import warnings

import pytest
from football.measure import read_twice

from t2tlib.football import copy_templates, load_matches


@pytest.fixture
def save(tmp_path):
    """Writes a match file and returns its path."""

    def write(content, name=None):
        path = tmp_path / (name or ("match.xml" if content.startswith("<") else "match.json"))
        path.write_text(content, encoding="utf-8")
        return path

    return write


@pytest.fixture
def read(save):
    """The one match in a file's content. Its doubts stay in `match.doubts`."""

    def read_one(content):
        with warnings.catch_warnings(action="ignore"):
            [match] = load_matches(save(content))
        return match

    return read_one


@pytest.fixture
def own_templates(tmp_path):
    copy_templates(tmp_path / "mine")
    return tmp_path / "mine"


@pytest.fixture(scope="session")
def real_matches(shared):
    return read_twice(shared / "football")
