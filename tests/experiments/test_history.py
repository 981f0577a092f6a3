import json

import pytest

from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.schema import TEAMS, standings
from t2tlib.experiments.history import BASE_RATE, FULL, TIMELESS, Truthfulness, write_test_games
from t2tlib.experiments.history_league import KINDS, find_statements, history_splits


@pytest.fixture(scope="module")
def splits():
    return history_splits(3)


def test_the_references_tell_the_truth_about_the_previous_game(splits):
    games, timelines = sorted(splits.games, key=lambda game: game.date), Timelines(splits.games)
    assert max(game.date for game in splits.train) < min(game.date for game in splits.test)
    for game in splits.test[:40]:
        host = game.table(TEAMS).rows[0].entity
        last = [g for g in games if g.date < game.date and host in g.title][-1]
        assert ("winning" in game.summary) == (standings(last)[0].entity == host)
        assert [statement.true for statement in find_statements(game.summary, game, timelines)] == [
            True,
            True,
        ]
    stranger = ["The", "Moles", "won", "after", "losing", "their", "previous", "game", "."]
    assert [statement.true for statement in find_statements(stranger, game, timelines)] == [False]


def test_shares_of_true_statements_beside_the_base_rate(splits, tmp_path):
    references = [game.summary for game in splits.test]
    hopeful = [[{"losing": "winning", "quiet": "strong"}.get(w, w) for w in text] for text in references]
    found = Truthfulness.measure({FULL: [references] * 2, TIMELESS: [hopeful] * 2}, splits)
    for kind, word in zip(KINDS, ("winning", "strong"), strict=True):
        well = 100 * sum(word in text for text in references) / len(references)
        assert found.share(FULL, kind).value == 100
        assert found.share(TIMELESS, kind).value == pytest.approx(well)
        assert found.share(BASE_RATE, kind).value == pytest.approx(max(well, 100 - well))
        assert 2 < found.share(FULL, kind, TIMELESS).margin() < 10
    found.save(tmp_path)
    assert json.loads((tmp_path / "history.json").read_text())["systems"][FULL]["team"]["of"] == [528, 528]


def test_both_systems_train_and_write(splits, tmp_path):
    few = type(splits)(splits.train[:16], splits.valid[:2], splits.test[:3], splits.history)
    written = write_test_games(few, tmp_path, [4], {"epochs": 1, "max_length": 5})
    assert {system: len(runs[0]) for system, runs in written.items()} == {FULL: 3, TIMELESS: 3}
    assert not json.loads((tmp_path / "no-time-4" / "run.json").read_text())["config"]["time"]
