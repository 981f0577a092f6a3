import json
from itertools import product
from pathlib import Path

import pytest
from football.match_files import fixture, tournament

from t2tlib import InputError
from t2tlib.football import Reporter, load_matches
from t2tlib.football.match import NotPlayedError

CASES = Path(__file__).parent / "cases"

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def goals(match):
    return [(str(goal.minute), goal.player.name, goal.side) for goal in match.goals]


def tellings(match, language="en"):
    return [
        Reporter(language, seed).write(match, side)
        for seed, side in product(range(12), ("home", "away", "neutral"))
    ]


def test_every_shape_of_openfootball_gives_the_same_match(read):
    flat = fixture({"ft": [1, 1]}, [("Aker", 90, {"offset": 2})], [("Boom", 5, {"owngoal": True})])
    nested = {**flat, "team1": {"name": "Netherlands"}, "goals1": [{"name": "Aker", "minute": "90+2"}]}
    old = {**flat, "score": None, "score1": 1, "score2": 1}
    for document in ({"matches": [flat]}, {"rounds": [{"name": "R", "matches": [nested]}]}, [old], flat):
        match = read(json.dumps(document))
        assert goals(match) == [("5", "Boom", "away"), ("90+2", "Aker", "home")]
        assert (str(match), match.goals[0].player.side) == ("Netherlands 1-1 Spain", "home")


@pytest.mark.parametrize(("round_name", "extra_time"), [("Round of 16", True), ("Matchday 1", False)])
def test_unstated_extra_time_shows_only_in_a_knockout_match(read, round_name, extra_time):
    match = read(tournament(fixture({"ft": [1, 0]}, [("Aker", 103)], round=round_name)))
    assert match.extra_time is extra_time


@pytest.mark.parametrize(("language", "word"), [("en", "awarded"), ("nl", "eglementair")])
def test_an_awarded_result_is_not_told_as_play(read, language, word):
    played = fixture({"ht": [1, 0], "ft": [0, 3]}, [("Aker", 3)], status="Awarded", ground="Kade Arena, Kade")
    for match in (*load_matches(CASES / "awarded.json"), read(tournament(played))):
        for report in tellings(match, language):
            assert [word in sentence.text for sentence in report.sentences] == [True, True]
            assert (report.to_json()["decided"], report.to_json()["goals"]) == ("awarded", [])


@pytest.mark.parametrize(
    ("status", "score", "cause"),
    [
        ("abandoned", {"ft": [1, 0]}, "was abandoned, so its score of 1-0 is no result"),
        ("POSTPONED", {"ft": [0, 0]}, "was postponed"),
        ("canceled", {}, "was cancelled"),
        ("annulled", {"ft": [4, 0]}, "was annulled"),
        ("IN_PLAY", {"ft": [1, 0]}, "is not finished"),
        ("walkover", {}, "was awarded, but has no final score"),
    ],
)
def test_a_match_without_a_result_gets_no_report(save, status, score, cause):
    with pytest.raises(NotPlayedError, match=cause):
        load_matches(save(tournament(fixture(score, status=status))))


def test_an_unknown_status_gives_no_report(read):
    for status in ("FINISHED", "Match Finished", "after penalties", "Ended"):
        assert read(tournament(fixture({"ft": [0, 0]}, status=status))).doubts == ()
    with pytest.raises(InputError, match="'under appeal' is not known, so 0-0 may be no result"):
        read(tournament(fixture({"ft": [0, 0]}, status="under appeal")))


def test_names_are_plain_and_no_scorers_is_no_fault(read):
    (match,) = load_matches(CASES / "no-scorers-and-codes.json")
    assert (str(match), match.competition, match.for_title) == (
        "Eastmoor 3-1 Westvale",
        "Top League 2031/32",
        True,
    )
    twins = fixture({"ft": [0, 0]}, team1="Nacional (URU)", team2="Nacional (PAR)")
    assert str(read(tournament(twins))) == "Nacional (URU) 0-0 Nacional (PAR)"
