import json
import re
from itertools import product
from pathlib import Path

import pytest
from football.match_files import fixture, tournament

from t2tlib.football import Reporter, load_matches

CASES = Path(__file__).parent / "cases"
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def tellings(match, language="en"):
    return [
        Reporter(language, seed).write(match, side)
        for seed, side in product(range(12), ("home", "away", "neutral"))
    ]


def tie(first, second, rounds=("Final", "Final"), **more):
    """The Netherlands host the first leg, and Spain the second."""
    back = {"team1": "Spain", "team2": "Netherlands", "date": "2030-06-08", **more}
    return fixture(first, round=rounds[0]), fixture(second, round=rounds[1], **back)


def test_only_a_decided_tie_sends_its_winner_through(save):
    semi = fixture({"ft": [1, 0]}, [("Aker", 3)], round="Semi-finals")
    final = fixture({"ft": [0, 0], "et": [0, 0], "p": [2, 3]}, round="Final", team2="Peru")
    second_leg = {**semi, "team1": "Spain", "team2": "Netherlands", "date": "2030-06-08"}
    first, last = load_matches(save(tournament(semi, final)))
    assert (first.next_round, last.for_title, last.winner) == ("Final", True, "away")
    assert [match.next_round for match in load_matches(save(tournament(semi, second_leg, final)))] == [""] * 3


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("extra_time", [False, True])
def test_one_side_wins_the_leg_and_the_other_the_shoot_out(save, alone, extra_time):
    cup = json.loads((CASES / "second-leg-shootout.json").read_text())
    if not extra_time:
        del cup["matches"][1]["score"]["et"]
    match = load_matches(save(json.dumps(cup | {"matches": cup["matches"][alone:]})))[-1]
    assert (match.winner, match.through, match.aggregate) == ("home", "away", None if alone else (3, 3))
    for report in tellings(match):
        told = {sentence.topic: sentence.text for sentence in report.sentences}
        assert re.match(r"Westvale (beat|won).* 2-1", told["result_leg"])
        assert re.search(r"(Eastmoor|our \w+) (won it on penalties|took the tie in a shoot-out)", told["tie"])
        assert "4-2" in told["shootout"]
        assert [topic for topic, text in told.items() if "extra time" in text] == ["extra_time"] * extra_time


@pytest.mark.parametrize(
    "rounds",
    [("Final", "Final"), ("Final - 1st Leg", "Final - 2nd Leg"), ("Finals, Final", "Finals, Final")],
)
@pytest.mark.parametrize("step", [1, -1])
def test_the_title_goes_to_the_winner_on_aggregate(save, rounds, step):
    late = [("Olm", 89)]
    legs = tie({"ft": [3, 0]}, {"ft": [1, 0]}, rounds, goals1=late)
    first, second = load_matches(save(tournament(*legs[::step])))[::step]
    assert (first.leg, first.for_title, second.aggregate, second.for_title) == (1, False, (1, 3), True)
    for report in tellings(second):
        assert re.search(r"Netherlands|our ", report.sentences[2].text) and "3-1" in report.sentences[2].text
        assert not re.search(r"winner|decisive|Spain (are the )?champ|goes to Spain", str(report))


def test_a_level_aggregate_names_no_winner(save):
    second = load_matches(save(tournament(*tie({"ft": [1, 0]}, {"ft": [2, 1]}))))[1]
    assert (second.aggregate, second.through, second.for_title) == ((2, 2), None, False)
    assert all("match record does not say" in report.text for report in tellings(second))


@pytest.mark.parametrize(
    ("first", "second", "rounds", "legs", "points"),
    [
        ({"ft": [1, 0]}, {"ft": [1, 1]}, ("Playoffs, Matchday 1", "Playoffs, Matchday 2"), [1, 2], False),
        ({"ft": [1, 0]}, {"ft": [1, 1]}, ("Qual. Round 2",) * 2, [1, 2], False),
        ({"ft": [1, 0]}, {"ft": [1, 1]}, ("Clausura, Matchday 1", "Clausura, Matchday 18"), [0, 0], True),
        ({"ft": [1, 0]}, {"ft": [1, 1]}, ("Group H",) * 2, [0, 0], True),
        ({"ft": [1, 1]}, {"ft": [1, 0]}, ("Final", "Final, Replay"), [0, 0], False),
        ({"ft": [1, 1], "et": [1, 1]}, {"ft": [1, 0]}, ("Final",) * 2, [0, 0], False),
        ({"ft": [2, 0]}, {"ft": [1, 1], "p": [4, 5]}, ("Playoffs, Round 1",) * 2, [0, 0], False),
    ],
)
def test_which_two_meetings_are_legs(save, first, second, rounds, legs, points):
    matches = load_matches(save(tournament(*tie(first, second, rounds))))
    assert [(match.leg, match.for_points) for match in matches] == [(leg, points) for leg in legs]


def test_a_series_has_no_aggregate_and_only_its_last_game_decides(save):
    def series(name, one, two, *scores):
        sides = [{"team1": one, "team2": two}, {"team1": two, "team2": one}] * 2
        return [
            fixture({"ft": score}, round=name, date=f"2030-06-1{day}", **sides[day])
            for day, score in enumerate(scores)
        ]

    long = ([1, 0], [2, 0], [3, 1])
    semis = series("Semi-finals", "Peru", "Chile", *long) + series(
        "Semi-finals", "Mali", "Togo", [1, 0], [0, 2]
    )
    matches = load_matches(save(tournament(*semis, *series("Final", "Peru", "Mali", *long))))
    assert {(match.leg, match.aggregate) for match in matches} == {(0, None)}
    assert [number for number, match in enumerate(matches) if match.next_round] == [2, 4]
    assert [number for number, match in enumerate(matches) if match.for_title] == [7]


def test_a_first_leg_is_one_while_the_second_is_to_come(save):
    first, second = tie({"ft": [1, 0]}, {}, status="postponed")
    for fixtures in ((first, second), (first, second, second | {"date": "2030-06-15", "status": ""})):
        (match,) = load_matches(save(tournament(*fixtures)), on_error=str)
        assert (match.leg, match.for_title) == (1, False)


@pytest.mark.parametrize(
    "fields", [{"round": "Playoffs, Final"}, {"round": "Final", "stage": "Playoffs"}, {"round": "Final"}]
)
def test_a_play_off_after_a_league_is_not_for_its_title(save, fields):
    final = load_matches(
        save(tournament(fixture({"ft": [0, 0]}, team1="Peru"), fixture({"ft": [1, 0]}, **fields)))
    )[1]
    assert not any(re.search("title|hampion|the final of", str(report)) for report in tellings(final))
