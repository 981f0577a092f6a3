from itertools import product
from pathlib import Path

import pytest
from football.match_files import fixture, tournament, xml_match

from t2tlib.football import Reporter, load_matches

CASES = Path(__file__).parent / "cases"

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def goals(match):
    return [(str(goal.minute), goal.player.name, goal.side) for goal in match.goals]


def tellings(match, language="en"):
    return [
        Reporter(language, seed).write(match, side)
        for seed, side in product(range(12), ("home", "away", "neutral"))
    ]


def test_goals_under_the_wrong_team_go_to_nobody(save):
    swapped = fixture({"ft": [1, 2]}, [("Olm", 4), ("Pier", 50)], [("Aker", 60)])
    with pytest.warns(UserWarning, match="make 2-1, which does not add up to 1-2; no scorer is named"):
        [match] = load_matches(save(tournament(swapped)))
    assert match.goals == ()


def test_a_half_time_score_that_the_goals_contradict_is_dropped(read):
    match = read(tournament(fixture({"ft": [1, 0], "ht": [1, 0]}, [("Aker", 59)])))
    assert match.half_time is None
    assert "half-time score 1-0" in match.doubts[0]


@pytest.mark.parametrize(
    "written", ["2030-06-14T18:00", "2030/06/14", "14.06.2030", "6/14/2030", "14 Jun 2030"]
)
def test_dates(read, written):
    assert str(read(tournament(fixture({"ft": [0, 0]}, date=written))).date) == "2030-06-14"


def test_an_ambiguous_date_is_not_guessed(read):
    match = read(tournament(fixture({"ft": [0, 0]}, date="01/06/2030")))
    assert match.date is None
    assert "the day or the month first" in match.doubts[0]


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
