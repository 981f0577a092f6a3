import json
import random
import re
from collections import Counter

import pytest
from football.match_files import fixture, tournament, xml_match

from t2tlib import InputError
from t2tlib.football import Reporter, load_matches
from t2tlib.football.match import Minute
from t2tlib.football.names import spell_out, split_full_name
from t2tlib.football.reading import INVENTED

PLAIN = xml_match(("Goal", "home", 2, 10), ("OwnGoal", "home", 4, 30), ("PenaltyGoal", "away", 8, "90+2"))


def goals(match):
    return [(str(goal.minute), goal.player.name, goal.side) for goal in match.goals]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("67", (67, 0)), ("90+2", (90, 2)), ("45' + 1'", (45, 1)), ("903", (90, 3)), ("105", (105, 0))],
)
def test_minutes(text, expected):
    assert Minute.parse(text) == Minute(*expected)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Harry Kane", ("Harry", "Kane")),
        ("M. van der Laan", ("M.", "van der Laan")),
        ("Ád. Szalai", ("Ád.", "Szalai")),
        ("J. St. Juste", ("J.", "St. Juste")),
        ("De Bruyne", ("", "De Bruyne")),
        ("Son Heung-min", ("", "Son Heung-min")),
    ],
)
def test_where_the_surname_starts(name, expected):
    assert split_full_name(name) == expected


def test_a_first_name_is_taken_only_from_a_full_name_that_agrees():
    assert spell_out("V.", "van Rooij", "Victor Van Rooy") == "Victor"
    assert spell_out("J.", "Appel", "Jonathan Peer") == "J."
    assert spell_out("N.", "Appel", "Rob Appel") == "N."


def test_xml_gives_each_goal_to_the_side_that_gained_it(read):
    match = read(PLAIN)
    assert goals(match) == [
        ("10", "Kees van Steen", "home"),
        ("30", "Tom de Eik", "away"),
        ("90+2", "Sam Wilg", "away"),
    ]
    assert [(goal.own_goal, goal.penalty) for goal in match.goals] == [(0, 0), (1, 0), (0, 1)]
    assert (match.score, match.half_time, match.doubts) == ((1, 2), (1, 1), ())
    assert (match.stadium, match.attendance, match.referee.surname) == ("Havenstadion", 4321, "van Fluit")


def test_a_goal_in_only_one_of_the_two_lists_counts(read):
    first, second = ("Goal", "home", 8, 10), ("Goal", "away", 9, 70)
    expected = [("10", "Sam ter Iep", "home"), ("70", "Nol Xant", "away")]
    assert goals(read(xml_match(first, highlights=[first, second]))) == expected
    assert goals(read(xml_match(first, second, highlights=[first], score=(1, 1)))) == expected


def test_events_cannot_add_a_goal_that_highlights_credit_to_another(read):
    match = read(xml_match(("Goal", "home", 8, 10), highlights=[("Goal", "home", 9, 10)], score=(2, 0)))
    assert goals(match) == [("10", "Nol Jas", "home")]


def test_the_link_decides_between_namesakes(read):
    match = read(xml_match(("Goal", "away", 9, 10)).replace("Xant", "Jas"))
    assert (match.goals[0].player.side, match.doubts) == ("away", ())


def test_without_line_ups_namesakes_on_two_sides_are_two_players(read):
    text = xml_match(("Goal", "home", 9, 10), ("PenaltyGoal", "away", 9, 20)).replace("Xant", "Jas")
    first, second = read(re.sub("(?s)<Lineups>.*</Substitutes>", "", text)).goals
    assert (first.player.side, second.player.side, second.penalty) == ("home", "away", True)


def test_a_scorer_from_the_other_line_up_is_not_believed(read):
    match = read(
        xml_match(("OwnGoal", "away", 3, 10))
        .replace('OwnGoal="y"', 'OwnGoal="n"')
        .replace('<OwnGoal Minute="10">Wim Riet</OwnGoal>', "")
    )
    assert match.goals == ()
    assert "on the other side" in match.doubts[0]


def test_line_ups_filed_under_one_side_say_nothing_about_sides(read):
    text = xml_match(("Goal", "away", 9, 10), ("YellowCard", "away", 3, 20))
    match = read(
        text.replace("</Attackers></Home><Away>", "</Attackers>").replace(
            "</Away></Lineups>", "</Home></Lineups>"
        )
    )
    assert goals(match) == [("10", "Nol Xant", "away")]
    assert match.incidents[0].player.side is None


def test_an_assist_needs_one_goal_of_its_side_in_its_minute(read):
    events = [
        ("Goal", "home", 8, 10),
        ("Goal", "away", 8, 10),
        ("Assist", "away", 7, 10),
        ("Assist", "home", 7, 50),
    ]
    assert [goal.assister and goal.assister.name for goal in read(xml_match(*events)).goals] == [
        None,
        "Luc Ven",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<!DOCTYPE Goal [<!ENTITY a "b">]>' + PLAIN, "entity definitions"),
        ('<!DOCTYPE Goal [<!ENTITY a SYSTEM "absent.txt">]><Goal>&a;</Goal>', "entity definitions"),
        (PLAIN[:900], r"line \d+, column \d+: the file is cut off"),
        (PLAIN.removesuffix("</Goal>\n"), "the file is cut off"),
        ("<html><body/></html>", "root element is <html>.*<Goal>"),
        (PLAIN.replace("Noordhaven", "Noord & Haven"), "line 3.*not valid XML"),
        ("<Goal/>", "Highlights/Home/Team: the team's name is missing"),
        (PLAIN.replace(">1-2<", ">2-2<"), "is 2-2, but FinalGoals make it 1-2"),
        (PLAIN.replace('"10"', '"early"'), r"Goal\[1\]: 'early' is not a minute"),
        (PLAIN.replace(">FT<", ">HT<"), "the status is 'HT'"),
        ("", "the file is empty"),
        ("home,away\n", "neither PASS's XML nor openfootball's JSON"),
        ('{"matches": [{"team1": "A', "cut off"),
        ('{"name": "x"}', "no matches found"),
        ('{"matches": 3}', "matches: expected a list"),
        ('{"matches": [7]}', "/matches/0: expected a match"),
        (
            tournament(fixture({"ft": [1, -1]})),
            r"\(Netherlands v Spain\): score/ft: expected two whole numbers",
        ),
        (tournament(fixture({"ft": [1, 1], "et": [1, 0]})), "after extra time .* is lower"),
        (tournament(fixture({"ft": [1, 0]}, [("A", "soon")])), "goals1/0: 'soon' is not a minute"),
        (tournament(fixture({"ft": [1, 0]}, [("A", 3, {"owngoal": "?"})])), "owngoal must be true or false"),
        (tournament(fixture({"ft": [0, 0]}, team2="Netherlands")), "both teams are called"),
    ],
    ids=lambda value: value if len(value) < 40 else "file",
)
def test_bad_files_are_refused_with_file_and_cause(save, content, cause):
    path = save(content, "bad.file")
    with pytest.raises(InputError, match=f"^{re.escape(str(path))}: .*{cause}"):
        load_matches(path)


@pytest.mark.parametrize(
    ("declared", "saved"),
    [
        ("", "utf-8-sig"),
        ("", "cp1252"),
        ("utf-8", "utf-16"),
        ("iso-8859-2", "iso-8859-2"),
        ("latin-1", "utf-8"),
    ],
)
def test_xml_reads_the_same_however_it_is_saved(tmp_path, declared, saved):
    declaration = f'\n<?xml version="1.0" encoding="{declared}"?>\n' if declared else ""
    text = declaration + PLAIN.replace("Wilg", "Šilg").replace("•", "").replace(
        "<Goal>", '<Goal xmlns="urn:example">'
    )
    (tmp_path / "m.xml").write_bytes(text.replace("\n", "\r\n").encode(saved))
    assert goals(load_matches(tmp_path / "m.xml")[0])[-1] == ("90+2", "Sam Šilg", "away")


def test_every_shape_of_openfootball_gives_the_same_match(read):
    flat = fixture({"ft": [1, 1]}, [("Aker", 90, {"offset": 2})], [("Boom", 5, {"owngoal": True})])
    nested = {**flat, "team1": {"name": "Netherlands"}, "goals1": [{"name": "Aker", "minute": "90+2"}]}
    old = {**flat, "score": None, "score1": 1, "score2": 1}
    for document in ({"matches": [flat]}, {"rounds": [{"name": "R", "matches": [nested]}]}, [old], flat):
        match = read(json.dumps(document))
        assert goals(match) == [("5", "Boom", "away"), ("90+2", "Aker", "home")]
        assert (str(match), match.goals[0].player.side) == ("Netherlands 1-1 Spain", "home")


def test_goals_under_the_wrong_team_go_to_nobody(save):
    swapped = fixture({"ft": [1, 2]}, [("Olm", 4), ("Pier", 50)], [("Aker", 60)])
    with pytest.warns(UserWarning, match="make 2-1, which does not add up to 1-2; no scorer is named"):
        [match] = load_matches(save(tournament(swapped)))
    assert match.goals == ()


def test_a_half_time_score_that_the_goals_contradict_is_dropped(read):
    match = read(tournament(fixture({"ft": [1, 0], "ht": [1, 0]}, [("Aker", 59)])))
    assert match.half_time is None
    assert "half-time score 1-0" in match.doubts[0]


@pytest.mark.parametrize(("round_name", "extra_time"), [("Round of 16", True), ("Matchday 1", False)])
def test_unstated_extra_time_shows_only_in_a_knockout_match(read, round_name, extra_time):
    match = read(tournament(fixture({"ft": [1, 0]}, [("Aker", 103)], round=round_name)))
    assert match.extra_time is extra_time


def test_only_a_decided_tie_sends_its_winner_through(save):
    semi = fixture({"ft": [1, 0]}, [("Aker", 3)], round="Semi-finals")
    final = fixture({"ft": [0, 0], "et": [0, 0], "p": [2, 3]}, round="Final", team2="Peru")
    second_leg = {**semi, "team1": "Spain", "team2": "Netherlands", "date": "2030-06-08"}
    first, last = load_matches(save(tournament(semi, final)))
    assert (first.next_round, last.for_title, last.winner) == ("Final", True, "away")
    assert [match.next_round for match in load_matches(save(tournament(semi, second_leg, final)))] == [""] * 3


def test_on_error_lets_reading_go_on(save, tmp_path):
    save("<Goal>", "a.xml"), save(PLAIN, "b.xml"), save("notes", "c.txt")
    errors = []
    assert len(load_matches(tmp_path, on_error=errors.append)) == 1
    assert ["cut off" in str(error) for error in errors] == [True]


@pytest.mark.parametrize(
    "written", ["2030-06-14T18:00", "2030/06/14", "14.06.2030", "6/14/2030", "14 Jun 2030"]
)
def test_dates(read, written):
    assert str(read(tournament(fixture({"ft": [0, 0]}, date=written))).date) == "2030-06-14"


def test_an_ambiguous_date_is_not_guessed(read):
    match = read(tournament(fixture({"ft": [0, 0]}, date="01/06/2030")))
    assert match.date is None
    assert "the day or the month first" in match.doubts[0]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["1-duinwijk-veenhaven.xml", "4-cup.json"])
def test_a_damaged_file_gives_reports_or_messages_but_no_crash(save, name):
    text, rng, reporter = (INVENTED / name).read_text(encoding="utf-8"), random.Random(0), Reporter()
    if name.endswith("xml"):
        pattern, junk = (
            r'(?<=>)[^<\n]+|(?<==")[^"]*',
            ["", "0", "-", "999", "90+", "J.", ". .", "²", "120", "́"],
        )
    else:
        pattern = r'(?<=: )(?:"[^"]*"|\d+|true|\[\d, \d\])'
        junk = ["null", "[]", "{}", "true", "0", "1.5", '""', '"J."', "[9, 0]", "[[1]]", '"\\ud800"', "120"]
    outcomes = Counter()
    for _ in range(100):
        damaged = re.sub(pattern, lambda found: rng.choice(junk) if rng.random() < 0.06 else found[0], text)
        for match in load_matches(save(damaged), on_error=lambda _: outcomes.update(["message"])):
            assert str(reporter.write(match, rng.choice(("home", "away", "neutral")))).encode()
            outcomes.update(["report"])
    assert min(outcomes["report"], outcomes["message"]) > 10
