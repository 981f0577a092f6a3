import pytest
from samples import small_config, small_splits

import t2tlib
from t2tlib.lab import training
from t2tlib.lab.training import train_beside_others


def test_other_settings_start_a_new_run_and_a_resume_says_so(tmp_path, capsys):
    def folder(**settings):
        return train_beside_others(small_splits(), tmp_path, small_config(**settings), "cpu").folder.name

    assert folder(max_steps=1) == "run"
    weights = (tmp_path / "run/model.safetensors").read_bytes()
    assert folder(max_steps=1, seed=2) == "run-2"
    assert "seed was 1 and is now 2. That run is kept." in capsys.readouterr().err
    assert (tmp_path / "run/model.safetensors").read_bytes() == weights
    assert folder(max_steps=2, seed=2) == "run-2"
    assert "resumed at step 1" in capsys.readouterr().err
    with t2tlib.Run(tmp_path / "run").locked():
        assert folder(max_steps=1) == "run-3"


def test_an_interrupt_and_bad_input_are_one_line_in_a_notebook(tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(training, "train", interrupt)
    with pytest.raises(KeyboardInterrupt) as caught:
        train_beside_others(small_splits(), tmp_path, small_config())
    assert caught.value._render_traceback_() == [
        f"Interrupted. Run this cell again to resume {tmp_path}/run."
    ]
    assert t2tlib.InputError("no")._render_traceback_() == ["InputError: no"]
