"""Present-day prose. Each line of wordings.txt is true of `game`, and {right|wrong} plants an error."""

import json
import re
from pathlib import Path

import pytest

from t2tlib import load_games
from t2tlib.domains.basketball.checking import Checker

HERE = Path(__file__).parent
LINES = [
    line.replace("\\n", "\n")
    for line in (HERE / "wordings.txt").read_text("utf-8").splitlines()
    if not line.startswith("# ")
]
OPENING = "The Sixers beat the Cavs 110-101 on Friday. It was a good game.\n\n"
CHOICE = re.compile(r"\{([^|}]*)\|([^}]*)}")


def errors(checker, text):
    check = checker.check(text)
    return [(" ".join(check.tokens[error.start : error.end]), error.expected) for error in check.errors]


def true(words):
    return CHOICE.sub(r"\1", words)


def test_no_true_wording_is_an_error(game):
    checker = Checker(game)
    assert {line: found for line in LINES if (found := errors(checker, OPENING + true(line)))} == {}


def test_each_planted_error_is_found_at_its_words(game):
    checker, missed = Checker(game), []
    for line in LINES:
        for choice in CHOICE.finditer(line):
            before = OPENING + true(line[: choice.start()])
            start, end = len(f"{before}x".split()) - 1, len((before + choice[2]).split())
            text = before + choice[2] + true(line[choice.end() :])
            if not any(error.start < end and start < error.end for error in checker.check(text).errors):
                missed.append(text.removeprefix(OPENING))
    assert missed == []


@pytest.mark.parametrize(
    ("text", "table", "expected"),
    [
        ("started", "game", [("started", "did not start")]),
        ("won-a-statistic", "game", []),
        ("women", "women", []),
        ("nonlatin-missed", "nonlatin", [("20", "24")]),
        ("nonlatin-false", "nonlatin", []),
        ("surname", "surname", []),
        ("samename", "samename", []),
    ],
)
def test_other_peoples_tables(t2t, text, table, expected):
    cases = HERE / "cases"
    _, out, _ = t2t("check", cases / f"{text}.txt", "--games", cases / f"{table}.csv", "--all", "--json")
    record = json.loads(out)
    assert [(error["text"], error["expected"]) for error in record["errors"]] == expected
    assert record["claims"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Anna Oak starred. She added five assists.", [("five", "6")]),
        ("Anna Oak starred. Her 20 points led the team.", [("20", "24")]),
        ("Anna Oak fouled out.", [("fouled out.", "2 fouls")]),
        ("Anna Oak did not foul out.", []),
    ],
)
def test_a_womens_game(text, expected):
    (game,) = load_games(HERE / "cases/women.csv")
    assert errors(Checker(game), text) == expected


def test_a_tie_has_leaders_but_no_high_point_man(invent):
    line = ("G", 30, 10, 20, 0, 0, 0, 0, 5, 5, 0, 0, 0)
    checker = Checker(invent(hosts=[("Anton Marsh", *line), ("Pavel Lund", *line)]))
    assert errors(checker, "Marsh led the team with 20 points.") == []
    assert errors(checker, "Marsh was the high-point man.") == [("high-point man.", "Pavel Lund had 20")]


def test_a_shared_first_name_garbles_nobody(invent):
    line = (30, 5, 9, 0, 0, 0, 0, 5, 5, 0, 0, 0)
    hosts = [(name, "G", *line) for name in ("Joe Marsh", "Joe Lund", "Ivo Lund")]
    assert errors(Checker(invent(hosts=hosts)), "Joe Marsh had 10 points. Joe Lund had 10 points.") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Sixers beat the Cavs 110-Saturday.", [("110-Saturday.", "two numbers")]),
        ("The Sixers won on Friday, Friday evening.", [("Friday, Friday", "the day once")]),
        ("On November 12, the Sixers beat the Cavs 110-101.", [("November 12,", "November 11")]),
        ("On November 11, the Sixers beat the Cavs 110-100.", [("110-100.", "101")]),
    ],
)
def test_a_first_sentence(game, text, expected):
    assert errors(Checker(game), text) == expected


@pytest.mark.parametrize(
    ("text", "true_figure"),
    [
        ("Marsh had scored {} points on November 9 .", 24),
        ("It was a bounce - back game for Marsh , who scored just {} points on November 4 .", 10),
        ("The Sixers also won the last meeting between the two teams , {} - 101 .", 110),
    ],
)
def test_one_earlier_game_is_judged_by_its_own_table(game, history, invent, text, true_figure):
    checker = Checker(game, [history[0], invent(-5, (1, 1)), *history[2:]])
    assert errors(checker, OPENING + text.format(true_figure)) == []
    assert errors(checker, OPENING + text.format(17)) == [("17", str(true_figure))]
    assert errors(Checker(game), OPENING + text.format(17)) == []


def test_all_quarters_but_one(invent):
    checker = Checker(invent(won=False))  # the Cavs won the second and the fourth
    assert errors(checker, "The Cavs did not win any quarter but the second.")[0][1] == "won 26-5"
    assert errors(checker, "The Sixers won every quarter except the fourth.")[0][1] == "lost 22-31"
    assert errors(checker, "The Cavs won both quarters after halftime.")[0][1] == "1"


def test_a_dateline_is_no_subject(game):
    text = "CLEVELAND — Marsh and Okoro starred, leading the 76ers to a 110-101 win over the Cavs."
    assert errors(Checker(game), text) == []
