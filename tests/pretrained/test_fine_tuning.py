import numpy as np
import pytest
import torch

import t2tlib
from t2tlib.experiments.experiment import Experiment
from t2tlib.experiments.run_experiment import load_data, score_run, train_run
from t2tlib.runs.tensor_files import load_tensors

pytest.importorskip("peft")
pytestmark = pytest.mark.filterwarnings("ignore:.*(the prompt leaves out|the text was stopped)")
QUICK = {
    "batch_size": 2,
    "learning_rate": 0.02,
    "prompt_tokens": 260,
    "precision": "float32",
    "max_length": 30,
}


@pytest.mark.parametrize("kind", ["llama", "gpt2", "t5"])
def test_it_learns_resumes_exactly_and_keeps_only_adapters(kind, tiny, games, tmp_path):
    splits, system = t2tlib.Splits(games[:4], games[4:6]), tiny(kind)
    config = t2tlib.make_config("tiny", system, QUICK | {"dropout": 0.1})
    whole = t2tlib.train(splits, tmp_path / "whole", config, progress=False)
    t2tlib.train(splits, tmp_path / "paused", config.updated(max_steps=2), progress=False)
    with pytest.raises(t2tlib.InputError, match="cannot resume: instruction was"):
        t2tlib.train(splits, tmp_path / "paused", config.updated(instruction="Sing."), resume=True)
    resumed = t2tlib.train(splits, tmp_path / "paused", config, resume=True, progress=False)
    first, second = (load_tensors(run.weights_file)[0] for run in (whole, resumed))
    assert all("lora_" in name and torch.equal(first[name], second[name]) for name in first)

    def loss(model):
        return -sum(np.log(model.read(game, game.summary).trace.chance).sum() for game in splits.train)

    tuned, plain = t2tlib.load_model(whole.export(tmp_path / "copy")), t2tlib.load_model(system)
    plain.config = plain.config.updated(prompt_tokens=260)
    assert tuned.name == system and loss(tuned) < loss(plain) - 1


@pytest.mark.parametrize("rank", [0, 2])
def test_an_experiment_scores_it_tuned_or_as_it_is(rank, tiny, games, tmp_path):
    for place, name in enumerate(("train", "valid", "test")):
        t2tlib.save_games(games[2 * place : 2 * place + 2], tmp_path / "data" / f"{name}.json")
    settings = QUICK | {"adapter_rank": rank, "epochs": 1, "max_length": 4}
    experiment = Experiment(
        str(tmp_path / "run"), str(tmp_path / "data"), system=tiny("llama"), settings=settings
    )
    run = train_run(experiment, splits := load_data(experiment))
    assert run.weights_file.exists() == bool(rank)
    assert score_run(experiment, splits, run).scores["default"]["test"]["games"] == 2
