"""A report tells only how its match was really decided. The files in cases/ are invented."""

import json
import re
from itertools import product
from pathlib import Path

import pytest
from football.match_files import fixture, tournament, xml_match

from t2tlib import InputError
from t2tlib.football import Reporter, load_matches
from t2tlib.football.match import NotPlayedError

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


def test_minute_93_is_stoppage_time():
    stoppage, extra = load_matches(CASES / "minute-93.json")
    assert (str(stoppage.goals[-1].minute), stoppage.decided, extra.decided) == (
        "90+3",
        "normal time",
        "extra time",
    )
    assert not any("extra" in str(report).lower() for report in tellings(stoppage))


@pytest.mark.parametrize(
    ("score", "home", "away", "minutes", "extra_time"),
    [
        ({"ft": [1, 0]}, [119], [], ["119"], True),
        ({"ft": [2, 1]}, ["90+5", 91], [25], ["25", "90+5", "91"], True),
        ({"ft": [2, 0]}, [10, 102], [], ["10", "90+12"], False),
        ({"ft": [1, 1], "et": [2, 1]}, [93, 121], [5], ["5", "90+3", "120+1"], True),
        ({"ft": [2, 0], "ht": [1, 0]}, [47, 49], [], ["45+2", "49"], False),
    ],
)
def test_minutes_that_are_counted_on(read, score, home, away, minutes, extra_time):
    goals = [[(name, minute) for minute in side] for name, side in (("Aker", home), ("Olm", away))]
    match = read(tournament(fixture(score, *goals, round="Round of 16")))
    assert ([str(goal.minute) for goal in match.goals], match.extra_time, match.doubts) == (
        minutes,
        extra_time,
        (),
    )


def test_xml_counts_on_in_the_same_way(read):
    match = read(xml_match(("Goal", "home", 8, 93), ("RedCard", "away", 3, 94)))
    assert [str(event.minute) for event in (*match.goals, *match.incidents)] == ["90+3", "90+4"]


def test_extra_time_that_decided_nothing_is_left_out(read):
    match = read(tournament(fixture({"ft": [2, 1], "et": [2, 1]}, round="Round 2")))
    assert (match.extra_time, "extra time cannot have followed" in match.doubts[0]) == (False, True)


def test_names_are_plain_and_no_scorers_is_no_fault(read):
    (match,) = load_matches(CASES / "no-scorers-and-codes.json")
    assert (str(match), match.competition, match.for_title) == (
        "Eastmoor 3-1 Westvale",
        "Top League 2031/32",
        True,
    )
    twins = fixture({"ft": [0, 0]}, team1="Nacional (URU)", team2="Nacional (PAR)")
    assert str(read(tournament(twins))) == "Nacional (URU) 0-0 Nacional (PAR)"


def test_templates_from_an_earlier_release_borrow_what_they_lack(own_templates):
    (own_templates / "en" / "ties.yaml").unlink()
    (match,) = load_matches(CASES / "awarded.json")
    assert "awarded" in Reporter("en", templates=own_templates).write(match).text
    (own_templates / "en").rename(own_templates / "scots")
    with pytest.raises(InputError, match="no template for headline_awarded"):
        Reporter("scots", templates=own_templates).write(match)
