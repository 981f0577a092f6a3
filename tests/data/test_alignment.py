import pytest
from samples import invented_game

from t2tlib.data.alignment import align
from t2tlib.data.vocabulary import Vocabulary
from t2tlib.domains.basketball.schema import BASKETBALL, with_derived_records

GAME = with_derived_records(
    invented_game(
        {
            "TJ Marrick": {"PTS": 20, "MIN": 20, "REB": 7, "STL": 2, "BLK": 1},
            "Elio Van Oak": {"PTS": 7, "AST": 3},
        },
        {"Hugo Marrick": {"PTS": 20, "FGM": 2}},
    )
)


def copies(text):
    rows = GAME.rows
    words = align(GAME, text.split(), BASKETBALL)
    assert " ".join(word.text for word in words) == text
    return [
        (w.text, *(f"{rows[i].entity}/{rows[i].columns[j]}" for i, j in w.sources))
        for w in words
        if w.sources
    ]


@pytest.mark.parametrize(
    ("text", "last_copy"),
    [
        ("Hugo Marrick had 20 .", ("20", "Hugo Marrick/PTS")),
        ("T.J. Marrick had 20 .", ("20", "TJ Marrick/MIN", "TJ Marrick/PTS")),
        ("T.J. Marrick played 20 minutes .", ("20", "TJ Marrick/MIN")),
        ("Hugo Marrick sat . Marrick scored 20 points .", ("20", "Hugo Marrick/PTS")),
        ("TJ Marrick won . He had seven .", ("seven", "TJ Marrick/REB")),
        ("Hugo Marrick sat . Someone had 20 .", ("Marrick", "Hugo Marrick/SURNAME")),
        ("In the last two games , one of TJ Marrick 's two games .", ("Marrick", "TJ Marrick/SURNAME")),
        ("Van Oak hit a three - pointer .", ("Van Oak", "Elio Van Oak/SURNAME")),
        ("The Night Owls won .", ("Night Owls", "Night Owls/TEAM-NAME")),
        ("It was Monday , not Tuesday .", ("Monday", "Night Owls/WEEKDAY", "Gulls/WEEKDAY")),
    ],
)
def test_what_counts_as_copied(text, last_copy):
    assert copies(text)[-1] == last_copy


def test_a_player_who_is_not_in_the_table_cannot_be_generated():
    other = invented_game({"Remy Elmdane": {}}, {"Ivo Ashwick": {}})
    text = align(other, ["Marrick", "was", "out", "against", "Gulls"], BASKETBALL)
    vocabulary = Vocabulary.build([GAME, other], [text], BASKETBALL, min_count=1)
    assert set(vocabulary.words[vocabulary.specials : vocabulary.generated]) == {"was", "out", "against"}
