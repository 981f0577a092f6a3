import pytest

from t2tlib.studies.answers import judge


@pytest.mark.parametrize(
    ("answer", "value"),
    [
        *[(tie, 0) for tie in ("Tie", "Equally good", "about the same", "No preference", "tie (bothbad)")],
        *[(tie, 0) for tie in ("Both are equally bad", "neither", "=", "both_bad")],
        *[("Text A", 1), ("model_b", -1), ("B is better", -1)],
    ],
)
def test_the_words_for_a_side_or_a_tie(answer, value):
    assert judge("preference", answer, "", "", "", "")[:2] == ("ok", value)


@pytest.mark.parametrize(
    ("kind", "answer", "status"),
    [
        *[("scale", answer, "ok") for answer in ("7", "3,5", "1.0", "7 (Agree)")],
        *[("scale", answer, "missing") for answer in ("", "NA", "-")],
        *[("scale", answer, "double") for answer in ("3;4", "3 or 4", "3, 4", "3 | 4")],
        *[("scale", answer, "invalid") for answer in ("8", "0", "good", "inf", "3-4")],
        *[("count", "2.5", "invalid"), ("count", "-1", "invalid")],
        *[("preference", "a/b", "double"), ("preference", "1", "invalid")],
        *[("choice", "HOME", "ok"), ("choice", "home | away", "double"), ("choice", "both", "invalid")],
    ],
)
def test_marks(kind, answer, status):
    assert judge(kind, answer, "1", "7", "home | away", "home").status == status
