import pickle

import numpy as np
import pytest
from systems import GAME, GAMES, SYSTEMS, model_of

import t2tlib
from t2tlib import InputError
from t2tlib.generation.intervention import Intervention, InterventionError

PLAYER, TEAM = GAME.rows[1].entity, GAME.rows[-1].entity


def what_if(system="full", **changes):
    return model_of(system).describe(GAME, GAMES, Intervention(**changes))


def test_an_edit_changes_a_copy_and_derived_records_follow():
    plain = what_if()
    edited = plain.what_if(
        Intervention(cells={(PLAYER, "PTS"): 77, (TEAM, "TEAM-PTS"): " 300 ", (1, "MIN"): ""})
    )
    assert (edited.game.rows[1]["PTS"], edited.game.rows[1]["MIN"]) == ("77", None)
    assert edited.trace.game.rows[-1]["RESULT"] == "W"
    assert edited.what_if(Intervention(cells={(TEAM, "TEAM-PTS"): 1})).trace.game.rows[-1]["RESULT"] == "L"
    assert edited.original is GAME
    assert edited.what_if().tokens == plain.tokens


def test_edits_that_are_possible_together_are_taken_in_any_order():
    assert what_if(cells={(PLAYER, "FGM"): 50, (PLAYER, "FGA"): 60}).game.rows[1]["FGM"] == "50"


def test_an_earlier_game_can_be_edited():
    plain, edited = what_if().trace, what_if(earlier={(TEAM, 2, "TEAM-REB"): 99}).trace
    rebounds = [[row["TEAM-REB"] for _, row in trace.earlier[-1]] for trace in (plain, edited)]
    assert rebounds[1] == [rebounds[0][0], "99", *rebounds[0][2:]]
    assert not np.allclose(plain.time_attention[-1], edited.time_attention[-1])
    assert np.allclose(plain.time_attention[:-1], edited.time_attention[:-1])


def test_a_renamed_team_keeps_its_history():
    renamed = what_if(cells={(TEAM, "TEAM-NAME"): "</script><b>"})
    assert renamed.game.rows[-1].entity == "</script><b>"
    assert len(renamed.trace.earlier[-1]) == len(what_if().trace.earlier[-1]) > 0


def test_a_dropped_player_is_gone_and_a_pin_finds_its_row_all_the_same():
    summary = what_if(drop=GAME.rows[0].entity, pin=(PLAYER, 0))
    assert [row.entity for row in summary.game.rows] == [row.entity for row in GAME.rows[1:]]
    assert summary.trace.beta[0, 0] == pytest.approx(1)


def test_silenced_dimensions_get_no_weight():
    silenced, forced = what_if(silence=["time"]).trace, what_if(force="column").trace
    assert silenced.fusion[0, 0, 2] == 0
    assert silenced.fusion[0, 0].sum() == pytest.approx(1)
    assert forced.fusion[0, 0].tolist() == [0, 1, 0]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_prefix_opens_the_text_even_with_words_that_the_model_lacks(system):
    summary = what_if(system, prefix=f"Zounds, {PLAYER}'s </s>")
    assert summary.text.startswith(f"Zounds, {PLAYER}'s")
    assert len(summary.trace.alpha) == len(summary.tokens) > 8
    assert summary.trace.sources[2] == (1, 0) or system == "ncp"


@pytest.mark.parametrize("system", ["full", "cc", "plus"])
def test_a_pin_holds_from_its_position_to_the_end_of_the_sentence(system):
    plain = what_if(system)
    pinned = plain.what_if(Intervention(pin=(PLAYER, 3)))
    assert pinned.tokens == what_if(system, pin=(PLAYER, 3)).tokens
    assert pinned.tokens[:3] == plain.tokens[:3]
    held = pinned.trace.alpha[:, 1].sum(-1) > 1 - 1e-6
    end = [*pinned.tokens, "."].index(".", 3)
    assert held.tolist() == [3 <= position <= end for position in range(len(held))]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"cells": {(PLAYER, "PTS"): "lots"}}, "expected a whole number from 0 to 999, found 'lots'"),
        ({"cells": {(PLAYER, "PTS"): -1}}, "whole number"),
        ({"cells": {(PLAYER, "FG_PCT"): 101}}, "from 0 to 100"),
        ({"cells": {(PLAYER, "SURNAME"): ""}}, "expected a name"),
        ({"cells": {(PLAYER, "START_POSITION"): "X"}}, "G, F, C"),
        ({"cells": {(PLAYER, "PTZ"): 1}}, "did you mean 'PTS'"),
        ({"cells": {(TEAM, "WEEKDAY"): "Monday"}}, "derived from other cells"),
        ({"cells": {(TEAM, "TEAM-NAME"): GAME.rows[-2].entity}}, "already called"),
        ({"cells": {("Nobody", "PTS"): 1}}, "unknown row 'Nobody'"),
        ({"cells": {(99, "PTS"): 1}}, "rows are numbered"),
        ({"cells": {"PTS": 1}}, r"expected \(row, column\)"),
        ({"earlier": {(TEAM, 9, "TEAM-PTS"): 1}}, "games ago must be from 1 to 3"),
        ({"system": "cc", "earlier": {(TEAM, 1, "TEAM-PTS"): 1}}, "no time dimension"),
        ({"cells": {(PLAYER, "FGM"): 20, (PLAYER, "FGA"): 14}}, "FGM 20 cannot be more than FGA 14"),
        ({"earlier": {(0, 1, "FTM"): 99}}, "FTM 99 cannot be more than FTA"),
        ({"drop": [TEAM]}, "both its teams"),
        ({"drop": [0, 1, 2]}, "at least one row"),
        ({"drop": [PLAYER], "pin": (PLAYER, 0)}, "both pinned and dropped"),
        ({"silence": ["row", "column", "time"]}, "at least one dimension"),
        ({"force": "tiem"}, "did you mean 'time'"),
        ({"system": "cc", "silence": ["row"]}, "no dimensions"),
        ({"pin": (PLAYER, 500)}, "the text has only"),
        ({"prefix": "a " * 21}, "max_length"),
    ],
    ids=str,
)
def test_an_invalid_intervention_is_refused_with_its_cause(changes, cause):
    with pytest.raises(InterventionError, match=cause) as refusal:
        what_if(**changes)
    assert refusal.value.field in changes
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_interventions_combine_and_describe_themselves():
    both = Intervention(cells={("Oak", "PTS"): 1}, force="row") | Intervention(
        {("Oak", "PTS"): 2}, drop="Elm"
    )
    assert both.describe() == ["Oak: PTS is 2", "without Elm", "only the row dimension counts"]
    assert both
    assert not Intervention()


def test_the_template_follows_edits_and_says_what_it_cannot_do():
    plain = t2tlib.load_model("template").describe(GAME)
    edited = plain.what_if(Intervention(cells={(TEAM, "TEAM-WINS"): 99}))
    [change] = [change for change in plain.difference(edited) if change.kind != "same"]
    assert (change.kind, [edited.tokens[place] for place in change.new]) == ("changed", ["99"])
    assert plain.beam is None
    with pytest.raises(InputError, match="no network"):
        plain.what_if(Intervention(prefix="The"))
    with pytest.raises(InputError, match="no network"):
        plain.attribution(0)


def test_a_game_without_its_score_goes_to_the_template_with_a_warning():
    with pytest.warns(UserWarning, match="points are missing, so the template wrote"):
        alone = what_if(cells={(TEAM, "TEAM-PTS"): None})
    assert alone.tokens == t2tlib.load_model("template").describe(alone.game).tokens
    with pytest.warns(UserWarning, match="points are missing"):
        summaries = model_of("full").describe_all([GAMES[0], alone.game, GAMES[1]])
    assert [summary.game for summary in summaries] == [GAMES[0], alone.game, GAMES[1]]
    assert [summary.trace is None for summary in summaries] == [False, True, False]


def test_an_altered_game_says_so_wherever_it_is_named():
    summary = model_of("plus").describe(GAME, GAMES)
    for altering in (Intervention(cells={(0, "PTS"): 77}), Intervention(earlier={(0, 1, "PTS"): 77})):
        altered = summary.what_if(altering)
        assert str(altered.game) == str(altered.trace.game) == f"{GAME}, altered by a what-if"
    assert altered.game == GAME  # only its past was changed
    assert str(summary.what_if(Intervention(prefix="So")).game) == str(GAME)
