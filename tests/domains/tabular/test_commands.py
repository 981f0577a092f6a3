"""The commands and notebooks on the simulated weather stations, and on a run that every release must open."""

import json
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

import t2tlib
from t2tlib.inspection.survey import survey
from t2tlib.lab.batch import run_notebook
from t2tlib.widgets import corpus_figures

STORED = Path(__file__).parent / "format-1"
RUN, DATA = STORED / "run", STORED / "data"
SMALL = [f"--set={setting}" for setting in ("width=8", "score_width=4", "max_steps=2")]


@pytest.fixture
def alone(tmp_path):
    """A file of tables with no schema beside it."""
    return Path(shutil.copy(DATA / "valid.csv", tmp_path / "mine.csv"))


def test_the_example_is_labelled_simulated_and_never_overwritten(t2t, tmp_path):
    assert t2t("data", "simulate", "--domain", "weather", "--out", tmp_path)[0] == 0
    splits = t2tlib.load_splits(tmp_path)
    assert repr(splits) == "<Splits: 720 train, 60 valid, 60 test, 0 history, 0 extra>"
    assert str(splits.test[0]).endswith("(simulated)")
    assert "already exists" in t2t("data", "simulate", "--domain", "weather", "--out", tmp_path)[2]


@pytest.mark.parametrize("system", ["full", "plus"])
def test_a_run_reads_files_by_the_schema_it_was_trained_with(t2t, tmp_path, alone, system):
    run = t2tlib.Run(tmp_path / "run")
    assert t2t("train", "--data", DATA, "--out", run.folder, "--system", system, *SMALL)[0] == 0
    assert run.config().min_length == min(len(game.summary) for game in t2tlib.load_splits(DATA).train)
    copy = run.export(tmp_path / "copy").folder
    brief = ("--set=max_length=20", "--beam=1")
    status, texts, _ = t2t("generate", alone, "--model", copy, *brief)
    assert (status, len(texts.splitlines())) == (0, 3)


def test_the_stored_run_writes_the_same_and_shows_in_the_inspector(t2t, tmp_path, alone):
    texts = t2t("generate", alone, "--model", RUN, "--history", DATA)[1]
    assert texts.splitlines()[0] == (STORED / "summary.txt").read_text("utf-8").strip()
    assert t2t("inspect", alone, "--model", RUN, "--out", tmp_path / "page.html")[0] == 0
    assert "Skarra Head" in (tmp_path / "page.html").read_text("utf-8")


def test_the_stored_run_resumes_but_not_under_another_schema(t2t, tmp_path):
    run, data = t2tlib.Run(shutil.copytree(RUN, tmp_path / "run")), shutil.copytree(DATA, tmp_path / "data")
    resume = ("train", "--out", run.folder, "--resume", "--set=max_steps=0")
    assert "started on weather tables (stations, regions), and these are basketball" in t2t(*resume)[2]
    schema = (data / "schema.toml").read_text("utf-8")
    (data / "schema.toml").write_text(schema.replace('["sky"]', "[]"), "utf-8")
    assert "tables.stations.words was ['sky'] and is now []" in t2t(*resume, "--data", data)[2]
    assert t2t(*resume, "--data", DATA)[0] == 0
    assert run.log()[-1]["epoch"] == run.config().epochs == 62


def test_bleu_is_scored_and_the_rest_is_said_not_to_apply(t2t, tmp_path, alone):
    references = tmp_path / "references.txt"
    references.write_text("\n".join(pd.read_csv(alone)["report"].dropna()), "utf-8")
    for where in ([DATA / "valid.csv"], [alone, "--schema", RUN], [alone, "--schema", DATA / "schema.toml"]):
        _, report, note = t2t("evaluate", references, "--json", "--resamples=9", "--games", *where)
        scores = json.loads(report)
        assert scores["bleu"] == pytest.approx(100)
        assert [scores[key] for key in ("rg_precision", "rg_count", "cs_f1", "co")] == [None] * 4
        assert "do not apply to weather tables" in note


def test_what_knows_only_basketball_says_so(t2t, games_file):
    refusals = {
        ("generate", DATA / "valid.csv", "--model", RUN, "--guard"): "the guard needs a checker",
        ("generate", DATA / "valid.csv"): "weather tables .* trained on basketball",
        ("generate", games_file, "--model", RUN): "expected a spreadsheet of weather tables",
    }
    for command, message in refusals.items():
        status, printed, said = t2t(*command)
        assert (status, printed) == (2, "")
        assert re.search(message, said)


def test_the_evaluate_notebook_scores_another_domain(tmp_path, alone):
    page = run_notebook("evaluate", {"model": str(RUN), "games": str(alone)}, tmp_path)
    scores = pd.read_csv(tmp_path / "scores.csv", index_col=0)
    assert scores.loc["model", "bleu"] > scores.loc["template", "bleu"]
    assert scores.drop(columns="bleu").isna().all(axis=None)
    assert "do not apply to weather tables" in page.read_text("utf-8")


def test_a_survey_of_another_domain_ranks_by_its_first_numbers(alone):
    model = t2tlib.load_model(RUN)
    surveyed = survey(model, t2tlib.load_games(alone, model.domain)[:2])
    ranks = corpus_figures.attention_by_rank(surveyed)
    assert ranks.axes[0].get_title("left") == f"One row, by rank in {surveyed.ranking_column()}"
    assert "1" in set(ranks.to_frame()["rank"])
    shares = corpus_figures.attention_by_type(surveyed).to_frame().groupby("kind")["weight"].sum()
    assert list(shares) == pytest.approx([1] * len(shares), abs=1e-5)
