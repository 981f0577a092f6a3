"""The shipped models of the paper, and the notebook that shows them."""

from contextlib import nullcontext

import nbformat
import pytest
from samples import small_config, small_splits

import t2tlib
from t2tlib.domains.basketball.renaming import renamed
from t2tlib.experiments.sweep_file import load_sweep
from t2tlib.generation.loading import run_folder
from t2tlib.lab.figure_3 import passages, the_example, with_past_points
from t2tlib.metrics.evaluation import evaluate


@pytest.mark.parametrize("name", ["full", "cc", "no-time"])
def test_each_is_small_is_its_sweeps_run_and_writes_about_strangers(name, league, tmp_path):
    [entry] = [each for each in load_sweep("faithful", data=str(tmp_path)).chosen if each.variant == name]
    model = t2tlib.load_model(name)
    assert model.config.updated(extra_epochs=0) == entry.experiment.config.updated(extra_epochs=0)
    assert sum(file.stat().st_size for file in run_folder(name).iterdir()) < 10e6
    summaries = model.describe_all(league.test[:4], league.games)
    assert summaries[0].trace.game == league.test[0]  # no record is added to the paper's
    assert not any("<" in summary.text for summary in summaries)
    assert evaluate([summary.text for summary in summaries], league.test[:4]).scores["rg_precision"] > 60


def test_a_folder_of_that_name_wins(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    t2tlib.train(small_splits(), "cc", small_config("cc", max_steps=1), progress=False)
    assert t2tlib.load_model("cc").config.width == 8


def test_the_full_model_writes_about_real_games_under_any_names(shared):
    games, model = t2tlib.load_games(shared / "rotowire/valid.json"), t2tlib.load_model("full")
    for known, least in ((games, 93), (renamed(games), 88)):
        texts = [summary.text for summary in model.describe_all(known[:8], known)]
        with pytest.warns(UserWarning, match="no reference") if known is not games else nullcontext():
            scores = evaluate(texts, known[:8]).scores
        assert scores["rg_precision"] > least
        assert 290 < scores["tokens"] < 380


def test_the_papers_example_is_found(shared):
    games = t2tlib.load_games(shared / "rotowire/test.json")
    game, player = the_example(games)
    assert (games.index(game), player.entity) == (297, "Al Jefferson")


def test_the_notebook_runs_on_a_simulated_stand_in(t2t, tmp_path):
    assert t2t("run", "figure-3", "-p", "limit", 6, "--out", tmp_path)[0] == 0
    outputs = str([cell.get("outputs") for cell in nbformat.read(tmp_path / "figure-3.ipynb", 4).cells])
    assert all(part in outputs for part in ("(simulated)", "no-time", "30 points a game before", "by_value"))


def test_plus_tells_the_papers_example_and_follows_an_edit(shared):
    splits = t2tlib.load_splits(shared / "rotowire")
    game, player = the_example(splits.test)
    summary = t2tlib.load_model("plus").describe(game, splits.games)
    texts = {"real": summary, "cold": with_past_points(summary, player, 2, 2)}
    real, cold = passages(texts, player).iloc[:, 0]
    assert "double-double" in real and "last three games" in real
    assert "last three games" not in cold
