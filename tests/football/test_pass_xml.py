import re

import pytest
from football.match_files import xml_match

from t2tlib.football import load_matches

PLAIN = xml_match(("Goal", "home", 2, 10), ("OwnGoal", "home", 4, 30), ("PenaltyGoal", "away", 8, "90+2"))


def goals(match):
    return [(str(goal.minute), goal.player.name, goal.side) for goal in match.goals]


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
