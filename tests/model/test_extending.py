"""Runs the example of docs/extending.md as it is printed, on fewer games."""

import re
from pathlib import Path

import pytest
import torch
from samples import invented_game

import t2tlib
from t2tlib.config import ENCODER_NAMES
from t2tlib.data.batches import collate_records
from t2tlib.inspection.history import History
from t2tlib.model import catalogue

PAGE = Path(__file__).parents[2] / "docs" / "extending.md"


def test_the_documented_encoder_trains_writes_and_is_inspected(
    league, tmp_path, monkeypatch, request, capsys
):
    few = t2tlib.Splits(league.train[:8], league.valid[:2], league.test[:1])
    monkeypatch.setattr(t2tlib, "simulated_splits", lambda: few)
    monkeypatch.setattr(catalogue, "_ENCODERS", dict(catalogue._ENCODERS))
    monkeypatch.chdir(tmp_path)
    request.addfinalizer(lambda: ENCODER_NAMES.remove("column_mean"))
    example = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)), example)

    log, [summary] = example["run"].log(), example["summaries"]
    assert log[-1]["valid_loss"] < log[0]["valid_loss"]
    assert "<Evaluation on 1 games" in capsys.readouterr().out
    assert summary.trace.column_attention[0, 4] == pytest.approx([1 / 9] * 9 + [0] * 11)
    assert summary.game.title in summary.inspector().to_html()

    games = [invented_game({"Al Ash": {"PTS": 9}}, {"Bo Birch": {}}), league.test[0]]
    examples = summary.model.examples(games, History(games))
    encoder = summary.model.network.cpu().encoder
    alone, padded = (encoder(collate_records(examples[:n])).rows[0] for n in (1, 2))
    assert torch.allclose(alone, padded[: len(alone)], atol=1e-5)
