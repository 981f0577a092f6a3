"""Present-day prose. Each line of wordings*.txt is true of `game`, and {right|wrong} plants an error."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from samples import invented_game

from t2tlib import load_games
from t2tlib.domains.basketball.checking import Checker

HERE = Path(__file__).parent
CASES = HERE.parents[2] / "fixtures/cases"
OPENING = "The Sixers beat the Cavs 110-101 on Friday. It was a good game.\n\n"
CHOICE = re.compile(r"\{([^|}]*)\|([^}]*)}")


def errors(checker, text):
    check = checker.check(text)
    return [(" ".join(check.tokens[error.start : error.end]), error.expected) for error in check.errors]


def true(words):
    return CHOICE.sub(r"\1", words)


def wordings(name):
    lines = (HERE / name).read_text("utf-8").splitlines()
    return [(name, line.replace("\\n", "\n")) for line in lines if not line.startswith("# ")]


WORDINGS = wordings("wordings.txt") + wordings("wordings-with-history.txt")
PLANTED = [
    (name, true(line[: choice.start()]), choice[2], true(line[choice.end() :]))
    for name, line in WORDINGS
    for choice in CHOICE.finditer(line)
]


@pytest.fixture(scope="module")
def checkers(game, history):
    return {"wordings.txt": Checker(game), "wordings-with-history.txt": Checker(game, history)}


@pytest.mark.parametrize(("name", "line"), WORDINGS, ids=[true(line) for _, line in WORDINGS])
def test_a_true_wording_is_no_error(checkers, name, line):
    assert errors(checkers[name], OPENING + true(line)) == []


@pytest.mark.parametrize(
    ("name", "before", "wrong", "after"), PLANTED, ids=["{1}<{2}>{3}".format(*one) for one in PLANTED]
)
def test_a_planted_error_is_found_at_its_words(checkers, name, before, wrong, after):
    start, end = len(f"{OPENING}{before}x".split()) - 1, len((OPENING + before + wrong).split())
    found = checkers[name].check(OPENING + before + wrong + after).errors
    assert any(error.start < end and start < error.end for error in found)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("entered", [("12-4", "11"), ("6-10.", "9")]),
        ("only-two", [("only", "also Pat Moss")]),
        ("total-rebounds", []),
        ("margin", []),
        ("versus", []),
    ],
)
def test_a_language_models_sentences(name, expected):
    (game,) = load_games(CASES / "checking/check.csv")
    checker, text = Checker(game), (CASES / f"checking/{name}.txt").read_text("utf-8")
    assert errors(checker, text) == expected
    assert checker.check(text).count("not checkable") == 0


@pytest.mark.parametrize(
    "text",
    [
        "Only {} scored in double figures.",
        "Only {} reached double digits for the Gulls.",
        "Only {} were in double figures.",
        "Only {} managed to score in double figures.",
        "Only {} could reach 10 points.",
        "Only {} scored at least 10 points.",
        "For the Gulls, only {} hit double figures.",
        "The Gulls struggled, with only {} in double figures.",
        "The Gulls struggled, with just {} reaching double figures.",
        "The Gulls had only {} score in double figures.",
        "The Gulls lost because only {} finished in double figures.",
        "{} were the only Gulls in double figures.",
        "{} were the Gulls' only double-figure scorers.",
    ],
)
@pytest.mark.parametrize(
    ("named", "expected"),
    [
        ("Elm and Reed", ["also Pat Moss"]),
        ("Ivo Elm (22) and Sam Reed (17)", ["also Pat Moss"]),
        ("Elm, Reed and Moss", []),
        ("Elm (22), Reed (17), and Moss (10)", []),
    ],
)
def test_only_those_named(text, named, expected):
    (game,) = load_games(CASES / "checking/check.csv")
    assert [truth for _, truth in errors(Checker(game), text.format(named))] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Besides Elm, only Reed and Moss scored in double figures.",
        "Elm had 22 points. Only Reed and Moss also reached double figures.",
        "Of Moss, Fern and Sedge, only Moss scored in double figures.",
        "Moss, Fern and Sedge struggled. Only Moss scored in double figures.",
        "Only three Gulls, Elm, Reed and Moss, scored in double figures.",
        "Not only Elm reached double figures.",
        "Only Oak and Elm reached 20 points.",
    ],
)
def test_only_some_of_those_in_view(text):
    (game,) = load_games(CASES / "checking/check.csv")
    assert errors(Checker(game), text) == []


def test_a_day_without_a_game_needs_an_unbroken_history(game, history):
    text = f"{OPENING}Marsh had scored 24 points on Tuesday."
    assert errors(Checker(game, history), text) == [("24", "did not play on Tuesday")]
    assert errors(Checker(game, history[2:]), text) == []


def test_the_last_game_is_unknown_across_a_gap(game, history):
    checker = Checker(game, history[:2])
    assert errors(checker, f"{OPENING}The Sixers were coming off a loss.") == []
    assert errors(checker, f"{OPENING}The Sixers were coming off a loss on Sunday.") == [
        ("loss", "won 110-101")
    ]


def refused(game, text):
    tokens = text.split()
    return [" ".join(tokens[one.start : one.end]) for one in Checker(game).refutations(tokens, None)[0]]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The Sixers defeated the visiting Cavs 110 - 101 .", "visiting"),
        ("The host Sixers defeated the Cavs .", "host"),
        ("The Sixers hosted the Cavs on Friday .", "hosted"),
        ("The Cavs visited the Sixers .", "visited"),
        ("The Sixers beat the Cavs at home .", "home"),
        ("The Cavs lost on the road .", "road"),
        ("The visitors struggled .", "visitors"),
        ("The Sixers pleased the home crowd .", "home"),
        ("The Sixers beat the Cavs in Philadelphia .", "Philadelphia"),
        ("The Sixers beat the Cavs at the Wells Fargo Center .", "Wells Fargo Center"),
        ("The Cavs will return home to face the Bulls .", "return home"),
    ],
)
def test_the_guard_refuses_a_venue_where_the_table_has_no_host(game, text, word):
    neutral = replace(game, hosted=False)
    assert refused(game, text) == []
    assert refused(neutral, text) == [word]
    assert errors(Checker(neutral), text) == []


def test_a_guarded_model_names_no_host_where_the_table_has_none(t2t):
    words = "generate", CASES / "games/no-home.csv", "--model", "plus", "--guard"
    status, out, _ = t2t(*words)
    assert (status, len(out.splitlines())) == (0, 3)
    assert not re.search(r"\b(?:visit\w+|host\w*|home|road)\b", out)


def test_the_next_game_may_have_a_host_though_tonights_has_none(game):
    assert refused(replace(game, hosted=False), "The Sixers will host the Bulls on Monday .") == []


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


def test_a_low_score_is_a_final_score_too():
    game = invented_game({"Remy Oak": {"PTS": 42}}, {"Ivo Elm": {"PTS": 35}})
    teams = [
        replace(row, values=tuple({"101": "42", "99": "35"}.get(v, v) for v in row.values))
        for row in game.rows[-2:]
    ]
    checker = Checker(replace(game, tables=(*game.tables[:2], replace(game.tables[2], rows=tuple(teams)))))
    assert errors(checker, "The Night Owls beat the Gulls 42-35.") == []
    assert errors(checker, "The Night Owls beat the Gulls 42-33.") == [("42-33.", "35")]
    assert errors(checker, "The Night Owls beat the Gulls to take a 2-1 lead.") == []


def test_a_dateline_is_no_subject(game):
    text = "CLEVELAND — Marsh and Okoro starred, leading the 76ers to a 110-101 win over the Cavs."
    assert errors(Checker(game), text) == []
