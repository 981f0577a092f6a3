import dataclasses
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from samples import small_config, small_splits

from t2tlib import Config, InputError, Run, Splits, load_games, load_model, make_config, train
from t2tlib.domains.basketball.schema import BASKETBALL
from t2tlib.model.network import Network
from t2tlib.training.corpus import Corpus
from t2tlib.training.optimizer import learning_rate

SPLITS = small_splits()
NOISY = {"epochs": 3, "dropout": 0.3, "person_dropout": 0.5, "save_every": 2}


def fit(folder, resume=False, splits=SPLITS, **settings):
    return train(
        splits, folder, small_config(**NOISY | settings), resume=resume, device="cpu", progress=False
    )


def assert_same_state(first, second):
    torch.testing.assert_close(
        load_file(first.checkpoint_file), load_file(second.checkpoint_file), rtol=0, atol=0
    )


@pytest.mark.parametrize("optimizer", ["adam", "adagrad"])
def test_a_resumed_run_equals_an_unbroken_one(optimizer, tmp_path):
    unbroken = fit(tmp_path / "a", optimizer=optimizer)
    fit(tmp_path / "b", optimizer=optimizer, max_steps=4)
    resumed = fit(tmp_path / "b", resume=True, optimizer=optimizer)
    assert_same_state(resumed, unbroken)
    assert resumed.weights_file.read_bytes() == unbroken.weights_file.read_bytes()
    assert resumed.log()[-1] | {"seconds": 0} == unbroken.log()[-1] | {"seconds": 0}


KILLED_WHILE_SAVING = """
import os, pathlib, signal, sys
from samples import small_config, small_splits
import t2tlib

write, saves = pathlib.Path.write_bytes, []
def write_half_and_die(path, content):
    saves.extend([path] * ("checkpoint" in path.name))
    if len(saves) == 4:
        write(path, content[: len(content) // 2])
        os.kill(os.getpid(), signal.SIGKILL)
    return write(path, content)
pathlib.Path.write_bytes = write_half_and_die
t2tlib.train(small_splits(), sys.argv[1], small_config(**%r), device="cpu")
"""


def test_a_kill_during_a_save_leaves_the_last_checkpoint_whole(tmp_path):
    command = [sys.executable, "-c", KILLED_WHILE_SAVING % NOISY, tmp_path / "killed"]
    assert subprocess.run(command, cwd=Path(__file__).parents[1]).returncode == -signal.SIGKILL
    assert list((tmp_path / "killed").glob(".checkpoint*.partial"))
    assert load_model(tmp_path / "killed").describe(SPLITS.valid[0]).tokens
    assert_same_state(fit(tmp_path / "killed", resume=True), fit(tmp_path / "unbroken"))
    assert not list((tmp_path / "killed").glob(".*.partial"))


def test_the_seed_matters_and_the_callers_generator_is_left_alone(tmp_path):
    before = torch.get_rng_state()
    runs = [fit(tmp_path / str(seed), seed=seed, epochs=1) for seed in (1, 2)]
    assert runs[0].log()[0]["valid_loss"] != runs[1].log()[0]["valid_loss"]
    assert torch.equal(torch.get_rng_state(), before)


def test_the_best_weights_are_kept_rather_than_the_last(tmp_path):
    run = fit(tmp_path, epochs=4, schedule="exponential", learning_rate=0.9, decay=1)
    losses = [entry["valid_loss"] for entry in run.log()]
    assert min(losses) < losses[-1]
    corpus = Corpus(SPLITS, BASKETBALL, run.config())
    [games] = corpus.validation()
    loss = load_model(run, "cpu").network(*corpus.batch(games)).item() * len(games) / corpus.words(games)
    assert loss == pytest.approx(min(losses), rel=1e-5)


def test_a_loss_that_turns_nan_stops_the_run_and_keeps_the_weights(tmp_path, monkeypatch):
    run = fit(tmp_path, max_steps=3)
    kept = run.weights_file.read_bytes(), run.checkpoint_file.read_bytes()
    forward = Network.forward
    monkeypatch.setattr(Network, "forward", lambda *arguments: forward(*arguments) * torch.nan)
    with pytest.raises(InputError, match="became nan at step 4"):
        fit(tmp_path, resume=True)
    assert (run.weights_file.read_bytes(), run.checkpoint_file.read_bytes()) == kept


def test_a_run_is_never_overwritten_nor_resumed_on_other_terms(tmp_path):
    run = fit(tmp_path, max_steps=1)
    with pytest.raises(InputError, match="already holds a run"):
        fit(tmp_path)
    with pytest.raises(InputError, match="width was 8 and is now 16"):
        fit(tmp_path, resume=True, width=16)
    with pytest.raises(InputError, match="the games differ"):
        fit(tmp_path, resume=True, splits=Splits(SPLITS.train[1:], SPLITS.valid))
    with run.locked(), pytest.raises(InputError, match="another training"):
        fit(tmp_path, resume=True)


@pytest.mark.parametrize(
    ("file", "spoil", "message"),
    [
        ("model.safetensors", lambda raw: raw[:-100], "model.safetensors: is damaged"),
        ("vocabulary.json", lambda raw: b"[]", "vocabulary.json: is damaged"),
        ("run.json", lambda raw: raw[:50], "run.json: line"),
        ("run.json", lambda raw: json.dumps(json.loads(raw) | {"format": 99}).encode(), "format 99 is newer"),
    ],
)
def test_a_damaged_or_newer_run_is_refused_by_name(file, spoil, message, tmp_path):
    fit(tmp_path, max_steps=1)
    (tmp_path / file).write_bytes(spoil((tmp_path / file).read_bytes()))
    with pytest.raises(InputError, match=message):
        load_model(tmp_path)


def test_an_exported_run_is_smaller_and_writes_the_same(tmp_path):
    run = fit(tmp_path / "run")
    copy = run.export(tmp_path / "copy")
    assert copy.weights_file.stat().st_size < 0.7 * run.weights_file.stat().st_size
    assert (
        load_model(copy).describe(SPLITS.valid[0]).tokens == load_model(run).describe(SPLITS.valid[0]).tokens
    )
    assert copy.log() == run.log()
    with pytest.raises(InputError, match="weights but no checkpoint"):
        fit(copy.folder, resume=True)


def test_finishing_epochs_leave_out_the_extra_games_and_shared_games_are_dropped():
    rewritten = dataclasses.replace(SPLITS.valid[0], summary=("Again", "."))
    splits = Splits([*SPLITS.train[:10], rewritten], SPLITS.valid, extra=SPLITS.train[10:])
    corpus = Corpus(splits, BASKETBALL, small_config(epochs=3, finishing_epochs=1))
    seen = [sorted(game for batch in corpus.epoch(number) for game in batch) for number in (2, 3)]
    assert seen == [list(range(24)), list(range(10))]
    assert "Again" not in corpus.vocabulary.words


def test_the_papers_rate_decays_from_epoch_four():
    rates = [learning_rate(Config(), done) for done in (0, 2.9, 3, 4.5)]
    assert rates == pytest.approx([0.15, 0.15, 0.15 * 0.97, 0.15 * 0.97**2])


def test_the_paper_preset_takes_steps_at_full_size(league, tmp_path):
    config = make_config("paper", settings={"max_steps": 2})
    assert (config.width, config.layers, config.batch_size, config.optimizer) == (600, 2, 5, "adagrad")
    run = train(Splits(league.train[:15], league.valid[:2]), tmp_path, config, progress=False)
    assert run.log()[-1]["step"] == 2
    assert load_file(run.weights_file)["decoder.lstm.1.weight_hh"].shape == (2400, 600)


@pytest.mark.parametrize("name", ["format-1", "format-1-plus"])
def test_a_run_stored_in_format_1_still_opens_and_writes_the_same(name):
    stored = Path(__file__).parent / name
    games = load_games(stored.with_name("format-1") / "games.json")
    assert load_model(stored).describe(games[-1], games).text == (stored / "summary.txt").read_text().strip()
    assert Run(stored).log()[-1]["epoch"] == Run(stored).config().epochs


def test_extra_epochs_go_on_until_the_validation_loss_is_level(tmp_path, monkeypatch):
    losses = iter([3.0, 2.0, 1.9, 1.8995, 1.0])
    monkeypatch.setattr("t2tlib.training.learner.Learner.validation_loss", lambda self: next(losses))
    train(SPLITS, tmp_path, small_config(epochs=2), progress=False)
    for _ in range(2):  # a finished run may be given extra epochs, and takes no more when asked again
        run = train(SPLITS, tmp_path, small_config(epochs=2, extra_epochs=9), resume=True, progress=False)
    assert [entry["epoch"] for entry in run.log()] == [1, 2, 3, 4]
    assert len({entry["learning_rate"] for entry in run.log()[1:]}) == 1


def test_numbers_start_in_the_same_order_in_every_table_of_words():
    corpus = Corpus(SPLITS, BASKETBALL, small_config(separate_embeddings=True, width=64))
    network = Network(corpus.config, corpus.vocabulary)
    numbers = [corpus.vocabulary.word_ids[str(number)] for number in range(60)]
    tonight = network.encoder.records.words.weight[numbers]
    for table in (network.encoder.records.words, network.encoder.history.words, network.words):
        assert torch.cosine_similarity(table.weight[numbers][1:], tonight[:-1]).mean() > 0.6


@pytest.mark.parametrize("device", ["mps", "meta"])
def test_only_the_cpu_and_cuda_are_accepted(tmp_path, device):
    with pytest.raises(InputError, match="runs on the CPU and on CUDA only"):
        train(SPLITS, tmp_path, small_config(), device=device)
