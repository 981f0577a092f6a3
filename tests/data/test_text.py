import pytest
from hypothesis import given
from hypothesis import strategies as st

from t2tlib.data.text import detokenise, tokenise


@pytest.mark.parametrize(
    ("prose", "tokens"),
    [
        ("He had 20 points (9-19 FG, 2-5 3Pt).", "He had 20 points ( 9 - 19 FG , 2 - 5 3Pt ) ."),
        (
            "The Gulls' bench didn't match Oak's 7-of-9.",
            "The Gulls ' bench did n't match Oak 's 7 - of - 9 .",
        ),
        (
            "T.J. Elm-Dane Jr. and D'Arcy are at .500, on 20.5 a game.",
            "T.J. Elm-Dane Jr. and D'Arcy are at .500 , on 20.5 a game .",
        ),
    ],
)
def test_prose_and_tokens_convert_both_ways(prose, tokens):
    assert tokenise(prose) == tokenise(tokens) == tokens.split()
    assert detokenise(tokens.split()) == prose


@given(st.text())
def test_tokenising_loses_nothing_but_spaces(text):
    assert "".join(tokenise(text)) == "".join(text.replace("’", "'").split())


def test_initials_get_one_stop():
    assert (
        detokenise(["D.J.", ".", "Augustin", "and", "C.J.", "Miles", "."]) == "D.J. Augustin and C.J. Miles."
    )
