import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from t2tlib.config.presets import PRESETS
from t2tlib.experiments.experiment import Experiment
from t2tlib.experiments.result import Result, stored_settings
from t2tlib.experiments.sweep import shipped_report
from t2tlib.experiments.sweep_file import load_sweep

FORMAT_1, FORMAT_2 = (Path(__file__).parent / f"format-{number}" / "result.json" for number in (1, 2))


def result_of(experiment):
    configs = experiment.search_configs
    return Result(
        *(
            experiment.system,
            experiment.preset,
            stored_settings(experiment.config, "training"),
            "data",
            0,
            {},
        ),
        searches={name: stored_settings(config, "decoding") for name, config in configs.items()},
        scores={name: {"test": {}} for name in configs},
    )


def test_a_result_of_format_1_counts_only_its_right_facts():
    old = json.loads(FORMAT_1.read_text())["scores"]["test"]
    new = Result.read(FORMAT_1).scores["default"]["test"]
    for key in ("scores", "left_out"):
        right = np.array(old[key]["rg_count"]) * old[key]["rg_precision"] / 100
        assert new[key]["rg_count"] == pytest.approx(right, abs=1e-4)
    for key in ("scores", "left_out", "intervals"):
        assert new[key] | {"rg_count": new[key]["facts"]} == old[key] | {"facts": old[key]["rg_count"]}


def test_a_result_of_format_2_opens_whole():
    old, new = json.loads(FORMAT_2.read_text()), Result.read(FORMAT_2)
    assert (new.scores, new.training, new.converged) == ({"default": old["scores"]}, old["training"], False)
    assert (new.settings["epochs"], new.searches["default"]["closing_from"]) == (14, 290)


@pytest.mark.parametrize("file", [FORMAT_1, FORMAT_2])
def test_an_old_result_still_completes_its_experiment_and_is_saved_as_it_was_read(
    file, tmp_path, monkeypatch
):
    old, new = json.loads(file.read_text()), Result.read(file)
    monkeypatch.setitem(PRESETS, old["preset"], new.settings | new.searches["default"])
    assert new.completes(Experiment("", "", old["preset"], old["system"]), old["data"])
    new.write(tmp_path / "again.json")
    assert Result.read(tmp_path / "again.json") == new


def test_a_report_of_old_results_is_rebuilt_under_their_old_names(t2t, tmp_path):
    (tmp_path / "results").mkdir()
    shutil.copy(FORMAT_1, tmp_path / "results/cc-1.json")
    assert t2t("sweep", "paper", "--report", tmp_path, "--report-only")[0] == 0
    assert "| **CC** | 67.43 ±" in (tmp_path / "report.md").read_text()


def test_a_result_outlives_new_settings_and_those_of_the_machine():
    experiment = Experiment("", searches={"a": {"beam": 2}, "b": {}})
    result = result_of(experiment)
    del result.settings["average"], result.searches["a"]["closing_from"]  # as if added since

    def holds(**settings):
        return result.completes(replace(experiment, settings=settings), "data")

    assert not {"save_every", "precision"} & {*result.settings, *result.searches["a"]}
    assert holds() and holds(save_every=7, precision="bfloat16") and holds(heads=2)
    assert not (holds(average=0.9) or holds(closing_from=9) or holds(max_steps=3) or holds(seed=2))
    assert list(result.valid_for(replace(experiment, settings={"beam": 3}), "data").scores) == ["a"]


def test_the_shipped_results_are_those_of_the_packaged_sweep(tmp_path):
    sweep = load_sweep("paper", data=str(tmp_path))
    report, experiments = shipped_report(), {entry.name: entry.experiment for entry in sweep.entries}
    assert set(report.results) == {
        file.stem for file in Path(__file__).parents[2].glob("reports/reproduction/results/*.json")
    }
    for name, result in report.results.items():
        assert (name, result.preset, result.changes(experiments[name])) == (name, "faithful", [])
    assert report.table().loc[("test", "Full model"), ("BLEU", "paper")] == 16.85


def test_the_shipped_report_is_whole():
    page = shipped_report().markdown(brief=True)
    assert "21 runs trained" in page and "Every trained run has converged." in page
    assert "not run yet" not in page.lower()
