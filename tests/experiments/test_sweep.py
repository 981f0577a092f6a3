import lzma
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from distributed import Client, LocalCluster
from in_process import execute
from samples import SMALL, small_splits

import t2tlib
from t2tlib.experiments import pool, run_experiment
from t2tlib.experiments.experiment import Experiment
from t2tlib.experiments.result import Result
from t2tlib.experiments.sweep import run_sweep
from t2tlib.experiments.sweep_file import load_sweep
from t2tlib.inspection.likelihood import likelihood
from t2tlib.metrics.evaluation import evaluate
from t2tlib.runs.locking import sole_writer
from t2tlib.training import train as loop

pytestmark = pytest.mark.filterwarnings("ignore:setting .* does nothing")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder, splits = tmp_path_factory.mktemp("data"), small_splits()
    for name, games in (("train", splits.train), ("valid", splits.valid[:2]), ("test", splits.valid[2:])):
        t2tlib.save_games(games, folder / f"{name}.json")
    return folder


@pytest.fixture
def sweep_file(data, tmp_path):
    def write(runs):
        settings = "\n".join(f"{key} = {value}" for key, value in SMALL.items() if key != "score_width")
        file.write_text(f"data = '{data}'\npreset = 'tiny'\n[settings]\n{settings}\n[runs]\n{runs}")
        return file

    file = tmp_path / "grid.toml"
    return write


def conduct(experiment):
    splits = run_experiment.load_data(experiment)
    return run_experiment.score_run(experiment, splits, run_experiment.train_run(experiment, splits))


def test_a_trained_run_is_only_scored_and_no_split_is_written_twice(data, tmp_path, monkeypatch):
    first = Experiment(str(tmp_path), str(data), settings=SMALL | {"epochs": 1})
    t2tlib.train(t2tlib.load_splits(data), tmp_path, first.config, progress=False)
    monkeypatch.setattr(loop, "Corpus", None)
    result = conduct(first)
    texts, games = (tmp_path / "test.txt").read_text().splitlines(), t2tlib.load_games(data / "test.json")
    part = result.scores["default"]["test"]
    expected = evaluate(texts, games).scores
    expected["likelihood_all"] = likelihood(
        t2tlib.load_model(tmp_path), games, t2tlib.load_splits(data).games
    ).scores["all"]
    assert {key: part["scores"][key] for key in expected} == pytest.approx(expected, abs=1e-4)
    assert part["left_out"]["bleu"][0] in [
        round(evaluate(texts[:i] + texts[i + 1 :], games[:i] + games[i + 1 :]).scores["bleu"], 4)
        for i in range(len(games))
    ]
    assert Result.read(first.result_file) == result

    monkeypatch.setattr(run_experiment, "load_model", None)
    more = conduct(Experiment(str(tmp_path), str(data), settings=first.settings, relexicalised=True))
    assert list(more.scores["default"]) == ["test", "test-relexicalised"]
    wider = Experiment(str(tmp_path), str(data), settings={**first.settings, "beam": 2})
    assert more.completes(first, more.data)
    assert not more.completes(wider, more.data)
    assert not more.completes(first, "other games")


def test_runs_trained_together_are_then_scored_and_a_failure_is_named(t2t, sweep_file, tmp_path):
    file = sweep_file("a = { epochs = 1 }\nb = { epochs = 1, learn_from_valid = true }")
    status, _, error = t2t("sweep", file, "--out", tmp_path / "out", "--together", "2", "--workers", "1")
    assert status == 1
    assert error.index("b will be tried alone") < error.index("a is trained") < error.index("a finished")
    assert "## Likelihood of the references" in (tmp_path / "out/report/report.md").read_text()


def test_a_missing_split_is_refused_before_training(data, tmp_path):
    shutil.copytree(data, tmp_path / "data", ignore=shutil.ignore_patterns("test.json"))
    with pytest.raises(t2tlib.InputError, match="has no test games"):
        run_experiment.load_data(Experiment(str(tmp_path / "run"), str(tmp_path / "data")))


def test_a_failed_run_spoils_no_other_and_finished_ones_are_skipped(t2t, sweep_file, tmp_path):
    file, out = (
        sweep_file("bad = { system = 'mhsa', heads = 3 }\ngold = { system = 'gold' }"),
        tmp_path / "out",
    )
    status, page, error = t2t("sweep", file, "--out", out, "--workers", 1)
    assert (status, page) == (1, f"{out / 'report' / 'report.md'}\n")
    assert "bad failed" in error
    assert "must divide width" in error
    assert "| **gold** |" in (text := (out / "report" / "report.md").read_text())
    assert "**Not run yet:** bad." in text
    assert Result.read(out / "report/results/gold.json").scores["default"]["test"]["scores"]["bleu"] == 100
    assert not (out / "report/texts/gold").exists()  # the references are not ours to pass on

    status, _, error = t2t("sweep", file, "--out", out, "--only", "gold")
    assert (status, error) == (0, "0 to run, 1 already finished\n")
    shutil.rmtree(out / "gold")
    assert t2t("sweep", file, "--out", out, "--report-only")[0] == 0
    assert (out / "report" / "report.md").read_text() == text


def test_the_reproduce_notebook_shows_the_shipped_results_and_trains_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notebook, _, (_, table, figure, verdicts, _) = execute("reproduce")
    assert table.data.loc[("test", "Gold"), "BLEU"].to_dict() == {"ours": 100, "paper": 100}
    assert 16.85 in figure.to_frame().paper.tolist()
    assert "| The full model beats CC |" in verdicts.data
    assert notebook.cells[-1].outputs[0].text.startswith("Nothing was trained")
    assert not list(tmp_path.iterdir())


def test_the_reproduce_notebook_shows_the_report(t2t, sweep_file, tmp_path):
    file, out = sweep_file("template = { system = 'template' }"), tmp_path / "out"
    conduct(load_sweep(file, out).entries[0].experiment)
    assert t2t("run", "reproduce", "-p", "sweep", file, "--out", out)[0] == 0
    page = (out / "reproduce.html").read_text()
    assert "<strong>template</strong>" in page
    assert "data:image/png" in page


def test_a_report_keeps_the_results_of_runs_that_were_made_elsewhere(t2t, sweep_file, tmp_path):
    file, kept = (
        sweep_file("gold = { system = 'gold' }\ntemplate = { system = 'template' }"),
        tmp_path / "kept",
    )
    for place, name in enumerate(("gold", "template")):
        conduct(load_sweep(file, tmp_path / name).entries[place].experiment)
        assert t2t("sweep", file, "--out", tmp_path / name, "--report", kept, "--only", name)[0] == 0
    text = (kept / "report.md").read_text()
    assert "| **gold** |" in text
    assert "| **template** |" in text


def test_a_report_outlives_its_runs_and_is_scored_again_from_its_texts(t2t, data, tmp_path, monkeypatch):
    splits, folder, kept = t2tlib.load_splits(data), tmp_path / "data", tmp_path / "kept"
    shutil.copytree(data, folder)
    t2tlib.save_games([*splits.train, splits.test[0]], folder / "train.json")
    file = tmp_path / "grid.toml"
    searches = "[searches]\nshort = { min_length = 0, max_length = 9 }\nown = {}"
    file.write_text(
        f"data = 'data'\npreset = 'tiny'\n{searches}\n[runs]\ngold = {{ system = 'gold' }}\na = {{}}"
    )
    settings = SMALL | {"epochs": 1}
    changes = [word for key, value in settings.items() for word in ("--set", f"{key}={value}")]
    loads = []
    monkeypatch.setattr(
        run_experiment, "load_model", lambda *run: loads.append(run) or t2tlib.load_model(*run)
    )
    _, made = (conduct(e.experiment) for e in load_sweep(file, tmp_path / "here", settings=settings).entries)
    assert len(loads) == 1
    assert (
        made.scores["short"]["test"]["scores"]["tokens"] <= 9 < made.scores["own"]["test"]["scores"]["tokens"]
    )
    texts = (tmp_path / "here/a/test-own.txt").read_text()
    unseen = made.scores["own"]["test-unseen"]
    expected = evaluate(texts.splitlines()[1:], splits.test[1:]).scores["tokens"]
    assert (unseen["games"], unseen["scores"]["tokens"]) == (len(splits.test) - 1, round(expected, 4))

    def sweep(machine, *words):
        return t2t("sweep", file, "--out", tmp_path / machine, "--report", kept, *changes, *words)

    assert sweep("here")[0] == 0
    page, archived = (kept / "report.md").read_text(), kept / "texts/a/test-own.txt.xz"
    assert "| unseen games |" in page
    assert lzma.decompress(archived.read_bytes()).decode() == texts
    assert sweep("elsewhere")[::2] == (0, "0 to run, 2 already finished\n")
    assert (
        "a.json: is a result with other settings (epochs was 1 and is now 2)"
        in sweep("elsewhere", "--set", "epochs=2")[2]
    )
    assert not (tmp_path / "elsewhere").exists()

    # Someone else's training games differ, but the scored games are the same.
    assert sweep("elsewhere", "--rescore", "--data", data)[0] == 0
    assert (Result.read(kept / "results/a.json"), (kept / "report.md").read_text()) == (made, page)
    assert "was scored on other test games" in sweep("elsewhere", "--rescore", "--data", "")[2]
    archived.write_bytes(lzma.compress((tmp_path / "here/gold/test-own.txt").read_bytes()))
    assert sweep("elsewhere", "--rescore")[0] == sweep("here")[0] == 0
    assert Result.read(kept / "results/a.json").scores["own"]["test"]["scores"]["bleu"] == 100
    archived.write_bytes(b"cut off")
    assert "test-own.txt.xz: is damaged" in sweep("elsewhere", "--rescore")[2]


def test_results_of_other_data_are_neither_replaced_nor_mixed_in(t2t, sweep_file, tmp_path):
    file, kept = sweep_file("a = {}\nb = {}"), tmp_path / "kept"
    for name in "ab":
        Result("full", "tiny", {"seed": 1}, name, 0, {}).write(kept / "results" / f"{name}.json")
    words = "sweep", file, "--out", tmp_path / "out", "--report", kept
    assert "a.json: is a result on other data" in t2t(*words)[2]
    assert "b.json: cannot be compared with a.json: data differs" in t2t(*words, "--report-only")[2]


def test_a_scheduler_that_does_not_answer_is_named(t2t, sweep_file, tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        status, _, error = t2t("sweep", sweep_file("a = {}"), "--out", tmp_path, "--scheduler", address)
    assert status == 2
    assert f"{address}: no Dask scheduler answers" in error


def test_a_cluster_finishes_a_run_whose_worker_is_killed(sweep_file, data, tmp_path):
    sweep = load_sweep(sweep_file("cc = { system = 'cc', epochs = 40 }"), tmp_path / "out", "cpu")
    run, loopback = (
        t2tlib.Run(tmp_path / "out" / "cc"),
        {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"},
    )
    with ExitStack() as stack:
        thread = stack.enter_context(ThreadPoolExecutor(1))
        cluster = stack.enter_context(
            LocalCluster(n_workers=0, scheduler_kwargs={"dashboard": False}, **loopback)
        )
        address, workers = cluster.scheduler_address, {}
        for name in ("first", "second"):
            options = f"--name {name} --nthreads 1 --no-nanny --no-dashboard --host 127.0.0.1".split()
            command = [sys.executable, "-m", "distributed.cli.dask_worker", address, *options]
            workers[name] = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(workers[name].kill)
        stack.enter_context(Client(address, set_as_default=False)).wait_for_workers(2, timeout=300)

        outcome = thread.submit(run_sweep, sweep, scheduler=address)
        while not run.log_file.exists() and not outcome.done():
            time.sleep(0.02)
        [busy] = [worker.name for worker in cluster.scheduler.workers.values() if worker.processing]
        workers[busy].kill()
        assert not (run.folder / "result.json").exists()
        assert outcome.result(timeout=600).failures == {}
    assert [entry["epoch"] for entry in run.log()] == list(range(1, 41))
    assert outcome.result().report.results["cc"].training["steps"] == 120


def test_a_notebook_is_not_run_twice_at_once_into_one_folder(t2t, tmp_path):
    with sole_writer(tmp_path / ".experiment.lock", "test"):
        status, _, error = t2t("run", "experiment", "--out", tmp_path)
    assert status == 2
    assert "another run of experiment.ipynb is writing to this folder" in error
    assert not (tmp_path / "experiment.ipynb").exists()
