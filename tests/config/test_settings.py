import dataclasses
import json
import warnings
from pathlib import Path

import pytest
import torch
from samples import small_config, small_splits

from t2tlib import Config, Run, load_model, make_config
from t2tlib.config.presets import PRESETS
from t2tlib.config.registry import names
from t2tlib.config.settings import declarations
from t2tlib.experiments.sweep_file import load_sweep
from t2tlib.model.network import make_network
from t2tlib.training.corpus import Corpus


def test_the_docs_hold_the_table_of_the_declarations(t2t):
    page = (Path(__file__).parents[2] / "docs/settings.md").read_text("utf-8")
    assert page.endswith(t2t("settings")[1]), "paste the output of t2t settings under the page's introduction"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: make_config("tiny", "full", {"tracking": True}), "tracking does nothing for this full"),
        (lambda: make_config("tiny", "plus", {"encoder": "lstm"}), "encoder does nothing for this plus"),
        (lambda: make_config("tiny", "cc").replace(history=5), "history does nothing"),
        (lambda: Config(tracking=True), "tracking does nothing"),
        (lambda: load_model("template").describe(small_splits().valid[0], beam=2), "beam does nothing"),
    ],
)
def test_a_setting_without_effect_is_named(make, message):
    with pytest.warns(UserWarning, match=message):
        make()


def test_a_system_is_that_system_however_it_is_named():
    for cc in (Config(system="cc"), Config().replace(system="cc"), Config.from_dict({"system": "CC"})):
        assert (cc.dimensions, cc.row_encoder, cc) == (
            (),
            False,
            make_config("paper", "cc").updated(precision="float32"),
        )
    assert Config("cc").replace(system="full") == Config("plus").replace(system="full") == Config()
    assert Config("cc", row=True).dimensions == ("row",)


def test_a_stored_run_keeps_the_settings_that_it_stored(tmp_path):
    stored = Config().to_dict() | {"system": "cc"}  # as `Config(system="cc")` once trained
    del stored["column"]
    (tmp_path / "run.json").write_text(json.dumps({"format": 1, "config": stored, "data": {}}))
    assert Run(tmp_path).config().dimensions == ("row", "column", "time")


def test_the_command_refuses_a_system_that_cannot_be_trained(t2t, tmp_path):
    status, out, error = t2t("train", "--system", "template", "--out", tmp_path / "run")
    assert (status, out, list(tmp_path.iterdir())) == (2, "", [])
    assert "the template system has no network to train" in error


def test_the_command_and_a_sweep_warn_too(t2t, tmp_path):
    words = "train", "--system", "cc", "--set", "history=2", "--data", tmp_path, "--out", tmp_path / "run"
    assert t2t(*words)[2].startswith("t2t: warning: setting history does nothing for this cc system")
    (tmp_path / "a.toml").write_text(
        "[settings]\nhistory = 2\nheads = 2\n[runs]\na = {}\nb = { system = 'cc', blind = true }"
    )
    with pytest.warns(UserWarning) as caught:
        load_sweep(tmp_path / "a.toml")
    assert [str(warning.message).split()[1] for warning in caught] == ["blind", "heads"]


def test_presets_systems_and_stored_settings_are_silent():
    with warnings.catch_warnings(action="error"):
        for config in (make_config(preset, system) for preset in PRESETS for system in names("system")):
            assert (
                Config.from_dict(config.to_dict()) == Config().updated(**dataclasses.asdict(config)) == config
            )
        load_sweep("paper")
        load_model()


@pytest.mark.parametrize("system", ["full", "cc", "lstm", "ncp", "plus"])
def test_what_is_said_to_do_nothing_leaves_the_loss_alone(system):
    def loss(config):
        corpus = Corpus(splits, splits.schema, config)
        network = make_network(config, corpus.vocabulary)
        torch.manual_seed(0)
        for weight in network.parameters():
            torch.nn.init.normal_(weight, std=0.3)
        return network(*corpus.batch([20, 23])).item()

    def other(value, setting):
        if callable(setting.allowed):
            return next((each for each in setting.allowed() if each != value), value)
        return not value if isinstance(value, bool) else value + 1 if isinstance(value, int) else 0.5

    splits, config = small_splits(), small_config(system)
    idle = {
        name: other(getattr(config, name), setting)
        for name, setting in declarations().items()
        if not config.affected_by(name)
    }
    assert len(idle) > 5
    assert loss(config.updated(**idle)) == loss(config)
