import pytest

from t2tlib.data.text import tokenise
from t2tlib.errors import InputError
from t2tlib.story.matching import Matcher
from t2tlib.story.phrasebook import Phrasebook, Token, next_tokens, whole

BOOK = Phrasebook(
    {
        "line": ["{who} <verb> {points} points [?bench off the bench|] .", "!who Nobody scored ."],
        "verb": ["had", "~ poured in", "?top led with"],
    }
)
MATTER = {"who": (Token("Ivo", (0, 0)), Token("Elm", (0, 1))), "points": (Token("24", (0, 2)),)}


def spelled_out(rest, said=()):
    for token, after in next_tokens(rest):
        yield from spelled_out(after, (*said, token.text)) if after else [" ".join((*said, token.text))]


def said(matter, is_open=lambda wording: True):
    sentences = BOOK.sentences("line", matter, is_open)
    return sentences and set(spelled_out(whole(sentences)))


def test_only_wordings_whose_needs_are_met_remain():
    assert said(MATTER) == {"Ivo Elm had 24 points .", "Ivo Elm poured in 24 points ."}
    assert len(said(MATTER | {"bench": (), "top": ()})) == 6
    assert said({}) == {"Nobody scored ."}
    assert said({"who": MATTER["who"]}) is None


def test_a_rationed_wording_can_be_closed():
    assert said(MATTER, lambda wording: False) == {"Ivo Elm had 24 points ."}


@pytest.mark.parametrize(
    ("pattern", "cause"), [("a <lost> .", "no entry <lost>"), ("a [b|c .", "without its")]
)
def test_a_faulty_pattern_is_named(pattern, cause):
    with pytest.raises(InputError, match=cause):
        Phrasebook({"line": [pattern]})


def test_the_wording_nearest_to_a_reference_is_found():
    sentences = BOOK.sentences("line", MATTER | {"bench": (), "top": ()}, lambda wording: True)
    reference = tokenise("Ivo Elm poured in a fine 24 points off the bench.")
    tokens = Matcher(reference, [], []).take(sentences, reference)
    assert " ".join(token.text for token in tokens) == "Ivo Elm poured in 24 points off the bench ."
    assert [token.cell for token in tokens if token.cell] == [(0, 0), (0, 1), (0, 2)]
