import pytest

from t2tlib.football.match import Minute


@pytest.mark.parametrize(
    ("text", "expected"),
    [("67", (67, 0)), ("90+2", (90, 2)), ("45' + 1'", (45, 1)), ("903", (90, 3)), ("105", (105, 0))],
)
def test_minutes(text, expected):
    assert Minute.parse(text) == Minute(*expected)
