"""Writing on within the phrasebook, and who chose each word. Nothing here depends on a wording."""

import math
from pathlib import Path

import numpy as np
import pytest
from seasons import assert_sound

import t2tlib
from t2tlib import Intervention
from t2tlib.domains.basketball.schema import points
from t2tlib.generation.intervention import InterventionError

CASES = Path(__file__).parent / "cases"


@pytest.fixture(scope="module")
def summary(league):
    return t2tlib.load_model().describe(league.test[0], league.games, length=160)


def assert_whole(summary):
    assert_sound(summary.tokens, summary.game, summary.history)
    assert summary.tokens[-1] == "."
    assert summary.trace.rules[-1].stop == len(summary.tokens)


def test_a_words_chance_is_its_share_of_the_allowed_words_as_in_the_search(summary):
    trace, frame = summary.trace, summary.trace.to_frame()
    assert 0 < trace.ruled.mean() < 1
    assert (frame.choices == 1).tolist() == trace.ruled.tolist()
    assert (frame.chance[trace.ruled] == 1).all() and frame.runner_up[trace.ruled].isna().all()
    assert list(map(len, trace.alternatives)) == [min(open, 5) for open in trace.choices]
    for node in (node for node in summary.beam.nodes if node.fate == "chosen" and node.word != "</s>"):
        assert trace.chance[node.position] == pytest.approx(node.chance, abs=1e-3)


def test_the_attention_is_no_reason_where_the_network_preferred_a_forbidden_word(summary):
    trace, free = summary.trace, summary.read(summary.tokens).trace
    overruled = [at for at, preferred in enumerate(trace.overruled) if preferred]
    assert overruled and trace.guided.sum() == trace.ruled.sum() + len(overruled)
    assert np.isnan(trace.reasons().beta[:]).all(1).tolist() == trace.guided.tolist()
    assert np.mean([free.chance[at] for at in overruled]) < 0.5 < free.chance[~trace.guided].mean()
    assert not summary.attribution(overruled[0], steps=1, occlusions=1).attention[:].any()


def test_attribution_explains_the_choice_among_the_allowed_words(summary):
    trace = summary.trace
    chosen, forced = int(trace.chance[:20].argmin()), int(trace.ruled.argmax())
    found, ruled = summary.attribution(chosen, occlusions=1), summary.attribution(forced)
    whole = summary._replay.log_chance(chosen, summary._replay.records.real_cells.float())
    assert (found.ruled, ruled.ruled) == (False, True)
    assert math.exp(whole.item()) == pytest.approx(trace.chance[chosen], rel=1e-3)
    assert not ruled.to_frame()[["attention", "integrated_gradients", "occlusion"]].any(axis=None)
    assert np.isnan([pair[2:] for pair in ruled.agreement]).all()


def test_it_writes_on_from_an_allowed_word_and_from_a_dropped_branch(summary):
    trace, nodes = summary.trace, summary.beam.nodes
    word = next(at for at in range(40, 200) if not trace.ruled[at])
    rival = next(other for other, _ in trace.alternatives[word] if other != summary.tokens[word])
    branch, node = [], next(node for node in nodes if node.fate == "dropped" and node.step > 80)
    while node:
        branch, node = node.word.split() + branch, None if node.parent is None else nodes[node.parent]
    for prefix in (summary.tokens[:word] + rival.split(), branch):
        written = summary.what_if(Intervention(prefix=prefix))
        assert written.tokens[: len(prefix)] == prefix
        assert_whole(written)


@pytest.mark.parametrize("name", ["docs-example", "local-pts-reb-ast", "women-low"])
def test_any_report_can_be_typed_as_the_prefix_and_any_first_word_taken(summary, name):
    """These clubs have no article, and their possessives vary."""
    written = summary.model.describe(t2tlib.load_games(CASES / f"{name}.csv")[0])
    assert written.what_if(Intervention(prefix=written.text)).text.startswith(written.text)
    for first, _ in written.trace.alternatives[0][1:]:
        assert written.what_if(Intervention(prefix=first)).text != written.text


def test_a_false_prefix_is_refused_with_the_true_word_unless_the_phrasebook_is_off(summary):
    at = next(at for at, token in enumerate(summary.tokens) if token.isdecimal())
    false = Intervention(prefix=[*summary.tokens[:at], "999"])
    with pytest.raises(InterventionError, match=f'with .*"{summary.tokens[at]}".*, not "999"'):
        summary.what_if(false)
    free = summary.what_if(false, phrasebook=False, max_length=30)
    assert (free.tokens[at], free.trace.rules, free.trace.ruled.any()) == ("999", (), False)


def test_a_pin_turns_the_report_to_its_row_sooner(summary):
    long = summary.what_if(length=380)
    lines = list({rule.row: None for rule in long.trace.rules if rule.row < len(long.game.rows) - 2})
    row, starts = lines[-1], {rule.row: rule.start for rule in reversed(long.trace.rules)}
    pinned = long.what_if(Intervention(pin=(row, 30)))
    assert pinned.tokens[:30] == long.tokens[:30]
    assert next(rule.start for rule in pinned.trace.rules if rule.row == row) < starts[row]
    assert_whole(pinned)


def test_a_pin_says_if_its_row_gets_no_sentence_and_keeps_no_words_that_an_edit_made_false(summary):
    rows = summary.game.rows
    idle, team = min(rows, key=points), rows[-1]
    edit = {(team.entity, "TEAM-PTS"): points(team) + 1}
    with pytest.warns(UserWarning, match=f"no sentence on {idle.entity}"):
        pinned = summary.what_if(Intervention(edit, pin=(idle.entity, 60)))
    assert_whole(pinned)
