import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from t2tlib.data.findings import tally
from t2tlib.data.text import tokenise
from t2tlib.domains.basketball.checking import Checker, Context
from t2tlib.domains.basketball.league import simulated_splits
from t2tlib.metrics.checks import check_all

# [wrong words|kind|what is expected instead]
TONIGHT = [
    "Marsh had [25|number|30] points, 12 rebounds and [a|number|2] steal.",
    "Okoro shot 9 - of - [16|number|15] from the field.",
    "Marsh and Okoro combined for [50|number|52] points.",
    "Marsh and Okoro scored [20|number|30 and 22] points.",
    "Lund had [ten|number|at most 6] points in the first half.",
    "Foss had [4|number|did not play] points.",
    "The Sixers beat the Cavs 110 - [100|number|101] on [Monday|name|Friday].",
    "The Cavs [defeated|word|lost 101-110] the Sixers 110 - 101.",
    "The Cavs [defeated|word|lost 101-110] the Sixers 101 - 110.",
    "The Sixers [lost to|word|won 110-101] the Cavs.",
    "The Cavs [won|word|lost 101-110] the game.",
    "The Sixers beat the [Sixers|name|Cavaliers] 110 - 101.",
    "The Sixers beat the [Bulls|name|Cavaliers] 110 - 101.",
    "The Sixers beat the [host|word|on the road] Cavs.",
    "The Sixers beat the Cavs [on the road|word|at home].",
    "The Cavs [hosted|word|on the road] the Sixers.",
    "The Sixers got a huge [road|word|at home] win.",
    "The Sixers beat the Cavs at the [United Center|name|Wells Fargo Center] in [Chicago|name|Philadelphia].",
    "The [Cavs|name|76ers] were led by Anton Marsh.",
    "Quinn had 34 points for the [Sixers|name|Cavaliers].",
    "Marsh had 30 points. [Hugo Tamm|name|plays for the Cavaliers] followed with 17 points.",
    "The Sixers outscored the Cavs [60|number|58] - 46 in the second half.",
    "The Sixers [outscored|word|lost 52-55] the Cavs in the first half.",
    "The Cavs led 55 - [50|number|52] at halftime.",
    "The Sixers [led|word|lost 52-55] at halftime.",
    "The Sixers won by [12|number|9] points.",
    "It was a [12|number|9] - point win for the Sixers.",
    "The Sixers beat the Cavs [in overtime|word|no overtime].",
    "The Cavs [out-rebounded|word|lost 38-44] the Sixers.",
    "The Sixers went 10 - of - [30|number|25] from deep.",
    "The Sixers' bench scored [30|number|21] points.",
    "The Sixers had [six|number|5] players in double figures.",
    "Okoro [led|word|Anton Marsh had 30] the team with 22 points.",
    "Lund [led|word|Nico Stone Jr. had 15] the bench.",
    "Marsh had a [game-high|word|Dario Quinn had 34] 30 points.",
    "De Vries was [second|number|third] on the team.",
    "Marsh had 30 points [off the bench|word|started].",
    "Lund [started|word|did not start] and had 6 points.",
    "De Vries had a [double-double|word|no double-double].",
    "Marsh had a [triple-double|word|no triple-double].",
    "Quinn had 34 points. Tamm was the [only other|word|also Eli Bell] starter in double figures.",
    "[Weir|name|Hugo Tamm] had 17 points, 13 rebounds and two blocks.",
    "[Zed Nobody|name|not in this game] had 99 points.",
    "The [Cavs|name|76ers] (3-1) shot 57 percent from the field.",
    "The Sixers have won [four|number|at most 3] of their last five games.",
    "The Sixers have [lost|word|won 110-101] two straight.",
    "It was close, with neither team leading by more than [6|number|at least 10] points.",
    "The Sixers [never trailed|word|trailed after quarter 2].",
    "The Sixers will look to [bounce back|word|won 110-101].",
    "The Sixers will host the [Sixers|name|another team].",
]
WITH_HISTORY = [
    "The Sixers have won [two|number|3] straight.",
    "The Sixers have won [two|number|3] of their last four games.",
    "The Sixers came in riding a [three|number|2] - game winning streak.",
    "The Sixers have [two|number|1] road wins in two tries.",
    "Marsh is averaging [30|number|22] points over his last three games.",
    "Over his last two games, Marsh has combined for 54 points and [30|number|22] rebounds.",
    "Marsh is averaging [25|number|19] points on the season.",
    "Marsh had [20|number|24] points in his previous game.",
    "Marsh has scored at least [20|number|30, 24, 12] points in three straight games.",
    "The Sixers are 3 - [0|number|1] in their last four games.",
    "Marsh had a [season-high|word|has had 6] five assists.",
    "It was his second game in a row, a stretch where Marsh is averaging [20|number|27] points.",
    "It was Marsh's [third double-double|number|2] in a row.",
    "The Sixers will [host|word|on the road] the [Bulls|name|Heat] on [Sunday|name|Monday].",
    "The Sixers will travel to [Chicago|name|Miami].",
]
TRUE = (
    "The Philadelphia 76ers (3-1) defeated the visiting Cleveland Cavaliers (2-2) 110-101 on Friday at the "
    "Wells Fargo Center in Philadelphia. Cleveland led 55-52 at halftime, but Philadelphia outscored them "
    "33-20 in the third quarter. Anton Marsh led the Sixers with 30 points (11-19 FG) and 12 rebounds. It "
    "was his second double-double in a row, and he is averaging 27 points over that span. Okoro led the team "
    "in assists with 11. Stone added 15 points off the bench. Dario Quinn scored a game-high 34 points in "
    "the loss. Philadelphia has won three straight and will travel to Miami to face the Heat on Monday."
)
MARK = re.compile(r"\[([^|]+)\|(\w+)\|([^]]+)]")


def errors_of(checker, tokens):
    check = checker.check(tokens)
    return [(check.tokens[error.start : error.end], error.kind, error.expected) for error in check.errors]


@pytest.mark.parametrize("marked", TONIGHT + WITH_HISTORY)
def test_errors_are_found_with_their_words_and_the_truth(game, history, marked):
    checker = Checker(game, history if marked in WITH_HISTORY else ())
    expected = [(tuple(tokenise(words)), kind, truth) for words, kind, truth in MARK.findall(marked)]
    text = MARK.sub(r"\1", marked)
    assert errors_of(checker, tokenise(text)) == expected
    assert [error[1:] for error in errors_of(checker, text)] == [error[1:] for error in expected]


@pytest.mark.parametrize("marked", WITH_HISTORY)
def test_claims_about_other_games_are_not_checkable_without_them(game, marked):
    check = Checker(game).check(MARK.sub(r"\1", marked))
    assert not check.errors
    assert check.count("not checkable")


@pytest.mark.parametrize("marked", [WITH_HISTORY[0], WITH_HISTORY[4]])
def test_a_gap_in_the_history_settles_nothing(game, history, marked):
    del (gapped := list(history))[2]
    assert not Checker(game, gapped).check(MARK.sub(r"\1", marked)).errors


def test_a_true_summary_is_supported_throughout(game, history):
    check = Checker(game, history).check(TRUE)
    assert [check.record(one) for one in check.findings if one.verdict != "supported"] == []
    assert check.count("supported") >= 38


def test_an_error_points_to_its_cell(game):
    (error,) = Checker(game).check("Tamm had 10 rebounds.").errors
    ((row, column),) = error.cells
    assert (
        (game.rows[row].entity, game.rows[row][column])
        == ("Hugo Tamm", error.expected)
        == ("Hugo Tamm", "13")
    )


def test_sentence_by_sentence_equals_the_whole(game, history):
    checker, context, offset, found = Checker(game, history), Context(), 0, []
    for sentence in re.split(r"(?<=\.) ", TRUE):
        checker.step("Weir had 3 points on Sunday.", context)  # a continuation that is tried and dropped
        findings, context = checker.step(sentence, context)
        found += [replace(one, start=one.start + offset, end=one.end + offset) for one in findings]
        offset += len(sentence.split())
    assert tuple(found) == checker.check(TRUE).findings


def test_what_the_table_lacks_is_not_checkable(game):
    check = Checker(game).check("Marsh had 3 fouls and 12 points in the first half.")
    assert (check.count("not checkable"), check.errors) == (2, ())


def test_the_simulated_league_writes_only_what_is_true():
    splits = simulated_splits()
    texts = [" ".join(game.summary) for game in splits.test]
    counts = tally(check_all(texts, splits.test, splits.train + splits.valid + splits.history))
    assert counts["contradicted"] == counts["not_checkable"] == 0
    assert counts["sup"] == counts["supported"] / counts["sentences"] > 3


WORDS = sorted({*tokenise(MARK.sub(r"\1", " ".join([*TONIGHT, *WITH_HISTORY, TRUE]))), "0", "1.5", "²", "٣"})
PHRASES = [MARK.sub(r"\1", marked).split() for marked in TONIGHT + WITH_HISTORY]


@given(st.lists(st.sampled_from(PHRASES), max_size=6), st.randoms())
def test_garbled_text_gets_findings_within_its_bounds(game, history, phrases, random):
    tokens = [random.choice(WORDS) if random.random() < 0.2 else word for words in phrases for word in words]
    for finding in Checker(game, history).check(tokens).findings:
        assert 0 <= finding.start < finding.end <= len(tokens)
        assert (finding.expected is None) == (finding.verdict != "contradicted")


@pytest.mark.parametrize(
    ("text", "column", "tonight", "earlier"),
    [
        ("Marsh is averaging 22 points over his last three games.", "PTS", ["30"], [["24"], ["12"]]),
        ("Marsh had a season-high five assists.", "AST", ["5"], [["6"], ["6"], ["6"]]),
        (
            "The Sixers have won three straight.",
            "TEAM-PTS",
            ["110", "101"],
            [["110", "101"], ["110", "101"], ["90", "101"]],
        ),
    ],
)
def test_a_claim_about_earlier_games_names_them_and_their_cells(
    game, history, text, column, tonight, earlier
):
    (finding,) = (one for one in Checker(game, history).check(text).findings if one.past)
    assert [game.rows[row][name] for row, name in finding.cells if name == column] == tonight
    assert [[past.rows[row][name] for row, name in cells] for past, cells in finding.past] == earlier
    assert [past for past, _ in finding.past] == history[2::-1][: len(earlier)]
