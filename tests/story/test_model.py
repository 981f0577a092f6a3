"""The default model, as its users meet it."""

import dataclasses
import random
import re
from pathlib import Path

import pandas as pd
import pytest
from seasons import any_table, assert_sound, by_quarters, season

import t2tlib
from t2tlib import Intervention
from t2tlib.data.text import tokenise
from t2tlib.domains.basketball.renaming import renamed
from t2tlib.domains.basketball.schema import BASKETBALL

CASES = Path(__file__).parent / "cases"
SURGE = season("WWLWWW", [10, 12, 8, 10, 11, 33])


@pytest.fixture(scope="module")
def model():
    return t2tlib.load_model()


@pytest.fixture(scope="module")
def summaries(model, league):
    return model.describe_all(league.test[:8], league.games, guard=True)


def of_the_past(summary):
    return [finding.verdict for finding in summary.check.findings if finding.earlier]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("tie", ["108-108", "(tied|finished level)"]),
        ("docs-example", ["101-99", "Remy Oak", "Ivo Elm"]),
        ("zero", ["108-0"]),
        ("threedigit", ["106 points"]),
        ("local-pts-reb-ast", ["Oakfield", "Riverside Ladies"]),
        ("women-low", ["Owls", "Gulls"]),
    ],
)
def test_odd_tables(t2t, name, expected):
    status, text, warnings = t2t("generate", CASES / f"{name}.csv", "--guard")
    assert (status, "template" in warnings) == (0, False)
    assert [pattern for pattern in expected if not re.search(pattern, text)] == []
    assert "the Oakfield" not in text.replace("The", "the")
    games = t2tlib.load_games(CASES / f"{name}.csv")
    for line, game in zip(text.splitlines(), games, strict=True):
        assert_sound(tokenise(line), game, games)


@pytest.mark.filterwarnings("error")
def test_any_table_gets_a_sound_report(model):
    chance = random.Random(17)
    for game in (any_table(chance) for _ in range(25)):
        summary = model.describe(game, guard=True)
        assert summary.refusals == ()
        assert_sound(summary.tokens, game, [])


def test_it_speaks_truly_of_the_past_and_only_with_a_history(model, summaries):
    for summary in summaries:
        assert summary.refusals == ()
        assert "supported" in of_the_past(summary)
        assert of_the_past(model.describe(summary.game)) == []


def test_a_batch_is_written_like_single_games(model, league, summaries):
    assert model.describe(league.test[3], league.games).text == summaries[3].text


def test_only_a_schedule_brings_the_next_games(model, league, summaries):
    assert not any("will" in summary.tokens for summary in summaries)
    earlier = [game for game in league.games if game.date < league.test[0].date]
    assert model.describe(league.test[0], earlier).text == summaries[0].text
    assert "will" in model.describe(league.test[0], earlier, schedule=league.games).tokens[-25:]


def test_renaming_everyone_changes_only_the_names(model, league, summaries):
    strangers = renamed(league.test[:3] + league.games)

    def outline(summary):
        words = (word for word in summary.tokens if word.islower() or word.isdecimal())
        return [word for word in words if word not in ("the", "s", "'s")]

    for theirs, ours in zip(model.describe_all(strangers[:3], strangers), summaries, strict=False):
        assert theirs.text != ours.text
        assert outline(theirs) == outline(ours)


def test_renaming_keeps_a_shared_city_and_a_one_word_name():
    rows = [("Owls", "Nene", 12), ("Gulls", "Ada Reed", 9)]
    frame = pd.DataFrame(rows, columns=["team", "player", "PTS"]).assign(date="2024-01-05")
    [game] = renamed(t2tlib.load_games(frame.assign(**{"team city": "Leeds", "team pts": frame.PTS})))
    first, second = (team["TEAM-CITY"] for team in game.rows[-2:])
    assert first == second not in ("Leeds", None)
    assert sorted(len(player.entity.split()) for player in game.rows[:2]) == [1, 2]


def test_an_edit_to_earlier_games_changes_what_is_said(model):
    summary = model.describe(SURGE[-1], SURGE)
    changed = summary.what_if(Intervention(earlier={("Remy Oak", ago, "PTS"): 45 for ago in (1, 2, 3, 4)}))
    assert re.search("15 points|11 points on", summary.text)
    assert re.search("step down.* 43 points", changed.text)
    assert set(of_the_past(changed)) == {"supported"}


def test_the_papers_example_depends_on_al_jeffersons_past(model, shared):
    games = t2tlib.load_splits(shared / "rotowire-paper")
    summary = model.describe(games.test[297], games.games)
    low, high = (
        summary.what_if(
            Intervention(earlier={("Al Jefferson", ago, "PTS"): points for ago in (1, 2, 3)})
        ).text
        for points in (2, 30)
    )
    assert low != high


def test_a_record_of_the_past_is_copied_traced_and_edited(model):
    summary = model.describe(SURGE[-1], SURGE)
    changed = summary.what_if(
        Intervention(cells={("Remy Oak", "FORM_PTS"): 17, ("Remy Oak", "LAST_PTS"): 17})
    )
    frame = changed.trace.to_frame()
    assert frame[frame.word == "17"].column.isin(["FORM_PTS", "LAST_PTS"]).tolist() == [True]


def test_the_beam_holds_the_text(summaries):
    frame = summaries[0].beam.to_frame()
    assert " ".join(frame[frame.fate == "chosen"].word).split()[:12] == summaries[0].tokens[:12]


def test_a_table_without_a_host_names_none(model, league):
    game = dataclasses.replace(league.test[0], hosted=False)
    assert {"home", "host", "visiting", "road"}.isdisjoint(model.describe(game).tokens)


def test_an_editors_options(t2t, games_file):
    def written(*flags):
        status, text, _ = t2t("generate", games_file, "--limit", 1, *flags)
        assert status == 0
        return text.strip()

    plain, short, long = written(), written("--length", "short"), written("--length", "long")
    assert len(short) < 0.6 * len(plain) < 0.6 * len(long)
    headline, *paragraphs = written("--headline", "--paragraphs").split("\n\n")
    assert re.search(r"\d+-\d+", headline)
    assert len(paragraphs) > 2
    assert " ".join(paragraphs) == plain


def test_a_run_that_knows_fewer_columns_still_writes(model, league):
    newer = ("SIDE_PTS", "NEWCOMER", "TEAM-FG3M", "TEAM-FTM", "OVERTIME_PTS", "SERIES_WINS")
    columns = tuple(f"no {column}" if column in newer else column for column in model.vocabulary.columns)
    older = type(model)(model.network, dataclasses.replace(model.vocabulary, columns=columns), BASKETBALL)
    game = by_quarters((20, 20, 20, 30), (20, 20, 30, 20), (9, 5))
    summary = older.describe(game)
    assert_sound(summary.tokens, game, [])
    assert "OVERTIME_PTS" in set(summary.trace.to_frame().column)
