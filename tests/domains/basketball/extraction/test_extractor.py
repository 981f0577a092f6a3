from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from t2tlib.data.text import tokenise
from t2tlib.domains.basketball.extraction import extract_facts

# Each fact is the last word of its entity, its type and its value. Few of these values are the table's.
CASES = {
    "Marsh had twenty-one points, a steal and a pair of blocks.": "Marsh PTS 21, Marsh STL 1, Marsh BLK 2",
    "Okoro went 9-of-19 from the field and 2-for-3 from three-point range.": (
        "Okoro FGM 9, Okoro FGA 19, Okoro FG3M 2, Okoro FG3A 3"
    ),
    "Marsh scored 35 points (14-25 FG, 4-9 3Pt, 3-3 FT) in 40 minutes.": (
        "Marsh PTS 35, Marsh FGM 14, Marsh FGA 25, Marsh FG3M 4, Marsh FG3A 9, Marsh FTM 3, Marsh FTA 3, "
        "Marsh MIN 40"
    ),
    "Quinn hit 7 of 8 free throws and five three-pointers.": "Quinn FTM 7, Quinn FTA 8, Quinn FG3M 5",
    "Quinn made 9 of his 20 shots.": "Quinn FGM 9, Quinn FGA 20",
    "Tamm posted a 14-point, 13-rebound double-double.": "Tamm PTS 14, Tamm REB 13",
    "Tamm had no assists but blocked three shots.": "Tamm AST 0, Tamm BLK 3",
    "Weir was held scoreless.": "Weir PTS 0",
    "Weir had 7 points to go along with 2 blocks.": "Weir PTS 7, Weir BLK 2",
    # Teams
    "The Philadelphia 76ers (5-2) defeated the Cleveland Cavaliers (1-6) 99–90.": (
        "76ers TEAM-WINS 5, 76ers TEAM-LOSSES 2, Cavaliers TEAM-WINS 1, Cavaliers TEAM-LOSSES 6, "
        "76ers TEAM-PTS 99, Cavaliers TEAM-PTS 90"
    ),
    "The Cavs fell to the Sixers, 99-90.": "76ers TEAM-PTS 99, Cavaliers TEAM-PTS 90",
    "The Cavs lost 90-99 to the Sixers.": "Cavaliers TEAM-PTS 90, 76ers TEAM-PTS 99",
    "The Cavs were beaten 99-90 by the Sixers.": "76ers TEAM-PTS 99, Cavaliers TEAM-PTS 90",
    "Philadelphia won 99-90 in overtime.": "76ers TEAM-PTS 99, Cavaliers TEAM-PTS 90",
    "Marsh had 9 points as the Sixers beat the Cavs 99-90.": (
        "Marsh PTS 9, 76ers TEAM-PTS 99, Cavaliers TEAM-PTS 90"
    ),
    "Marsh led the Sixers to a 99-90 win over the Cavs.": "76ers TEAM-PTS 99, Cavaliers TEAM-PTS 90",
    "Philly outscored Cleveland 31-18 in the third quarter.": (
        "76ers TEAM-PTS_QTR3 31, Cavaliers TEAM-PTS_QTR3 18"
    ),
    "Cleveland was outscored 31-18 in the fourth.": "76ers TEAM-PTS_QTR4 31, Cavaliers TEAM-PTS_QTR4 18",
    "The Cavs scored 40 points in the second quarter.": "Cavaliers TEAM-PTS_QTR2 40",
    "The Sixers won the rebounding battle, 50-41.": "76ers TEAM-REB 50, Cavaliers TEAM-REB 41",
    "The Sixers shot 46.7% from the field, while holding the Cavs to 30 percent from deep.": (
        "76ers TEAM-FG_PCT 47, Cavaliers TEAM-FG3_PCT 30"
    ),
    "The Sixers forced the Cavs into 19 turnovers, while committing just 8 of their own.": (
        "Cavaliers TEAM-TOV 19, 76ers TEAM-TOV 8"
    ),
    "The visitors had 25 assists.": "Cavaliers TEAM-AST 25",
    "The Cavs struggled. They shot 30 percent from the floor.": "Cavaliers TEAM-FG_PCT 30",
    # Whose figure
    "Marsh was great. He added 7 assists.": "Marsh AST 7",
    "Marsh led the Sixers with 7 assists.": "Marsh AST 7",
    "Okoro was second behind Marsh with 20 points.": "Okoro PTS 20",
    "Lund started in Marsh's place and had 9 points.": "Lund PTS 9",
    "The Cavs got 9 points and 4 assists from Szabo.": "Szabo PTS 9, Szabo AST 4",
    "With 9 points, Szabo was quiet.": "Szabo PTS 9",
    "Marsh scored 20, while Okoro added 12.": "Marsh PTS 20, Okoro PTS 12",
    "Marsh and Okoro had 11 and 10 points, respectively.": "Marsh PTS 11, Okoro PTS 10",
    "Marsh, Okoro and Lund scored 9, 8 and 7 points respectively.": "Marsh PTS 9, Okoro PTS 8, Lund PTS 7",
    "Marsh and Okoro each had 11 points.": "Marsh PTS 11, Okoro PTS 11",
    "Marsh and Okoro combined for 41 points.": "",
    "Marsh and Okoro shone, with the former adding 4 steals and the latter posting 6 assists.": (
        "Marsh STL 4, Okoro AST 6"
    ),
    # Names
    "TJ Okoro had 1 point. T. J. Okoro had 2 points. T.J. Okoro had 3 points.": (
        "Okoro PTS 1, Okoro PTS 2, Okoro PTS 3"
    ),
    "De Vries had 3 points, Kade-Ross had 4 points and Nico Stone, Jr. had 5 points.": (
        "Vries PTS 3, Kade-Ross PTS 4, Jr. PTS 5"
    ),
    "Dario had 3 points. Milo Szabó had 4 points. Jonas Reyas had 5 points.": (
        "Quinn PTS 3, Szabo PTS 4, Reyes PTS 5"
    ),
    "anton marsh scored 20 points . marsh added 3 steals .": "Marsh PTS 20, Marsh STL 3",
    "Zed Nobody had 12 points. Nobody added 3 steals.": "Nobody PTS 12, Nobody STL 3",
    "The Latvian finished with 12 points.": "",
    # Not tonight's
    "Marsh is averaging 25 points and 8 rebounds this season.": "",
    "Marsh had 9 points, and he's combined for 54 points over his last two games.": "Marsh PTS 9",
    "Marsh, who averages 25 points per game, had 9 points.": "Marsh PTS 9",
    "Marsh came in averaging 25 points, but finished with 9 points.": "Marsh PTS 9",
    "After scoring 40 points on Monday, Marsh had 9 points.": "Marsh PTS 9",
    "Marsh had 40 points in his previous game.": "",
    "Marsh scored 40 points against the Bulls last week.": "",
    "Marsh scored 17 of his 22 points in the fourth quarter.": "Marsh PTS 22",
    "Marsh had his third double-double in his last four games, with 9 assists.": "Marsh AST 9",
    "Marsh had his fifth double-double of the season with 10 points.": "Marsh PTS 10",
    "Marsh had 27 points (14 points in the first half), 11 rebounds.": "Marsh PTS 27, Marsh REB 11",
    "Marsh, who has been struggling, tallied 15 points.": "Marsh PTS 15",
    "It was Marsh's third straight game with 20 points.": "",
    "The Sixers led by 12 points after a 15-2 run and had 50 points in the paint.": "",
    "The Sixers will host the Bulls (4-4) on Monday.": "",
    "Marsh scored at least 20 points.": "",
}


def brief(facts):
    return ", ".join(f"{fact.entity.split()[-1]} {fact.type} {fact.value}" for fact in facts)


@pytest.mark.parametrize(("text", "expected"), CASES.items())
def test_facts_of_prose_and_of_its_tokens(game, text, expected):
    assert brief(extract_facts(tokenise(text), game)) == expected
    assert brief(extract_facts(text, game)) == expected


@pytest.mark.parametrize(
    ("text", "entity"),
    [
        ("Eli Bell started. Bell had 11 points.", "Eli Bell"),
        ("Omar Bell started. Bell had 20 points.", "Omar Bell"),
        ("The Cavaliers were flat. Bell had 11 points.", "Eli Bell"),
    ],
)
def test_a_shared_surname_follows_the_words_though_the_other_has_that_value(game, text, entity):
    assert [fact.entity for fact in extract_facts(text, game)] == [entity]


def test_spans_count_whitespace_separated_tokens(game):
    facts = extract_facts("Marsh  had a pair of steals (9-19 FG).", game)
    assert [fact.span for fact in facts] == [(2, 5), (6, 7), (6, 7)]


def test_no_figure_of_the_table_changes_what_is_extracted(game):
    def blank(row):
        return replace(row, values=tuple(None if str(v).isdecimal() else v for v in row.values))

    tables = tuple(replace(table, rows=tuple(map(blank, table.rows))) for table in game.tables)
    text = " ".join(CASES)
    assert extract_facts(text, replace(game, tables=tables)) == extract_facts(text, game) != []


@given(st.text(max_size=80))
def test_any_text_is_read(game, text):
    assert all(0 <= fact.span[0] < fact.span[1] for fact in extract_facts(f"Marsh had {text} points", game))
