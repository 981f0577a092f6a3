import pytest

from t2tlib import Config, make_config
from t2tlib.experiments.result import stored_settings
from t2tlib.experiments.sweep_file import grid_settings, load_sweep


def names(entries):
    return [entry.name for entry in entries]


def test_lists_span_a_grid_and_a_run_overrides_the_common_settings(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(
        'data = "games"\n[settings]\nseed = [1, 2]\nwidth = 16\n'
        '[runs]\nt = { system = "template" }\nm = { system = ["cc", "sa"], width = 32, splits = ["valid"] }'
    )
    sweep = load_sweep(file, tmp_path / "out", only=["m-sa", "t"], settings=grid_settings(["epochs=3"]))
    assert names(sweep.entries) == ["t", "m-cc-1", "m-cc-2", "m-sa-1", "m-sa-2"]
    assert names(sweep.chosen) == ["m-sa-1", "m-sa-2", "t"]
    last = sweep.entries[-1].experiment
    assert last.config == make_config("small", "sa", {"seed": 2, "width": 32, "epochs": 3})
    assert (last.data, last.out) == (str(tmp_path / "games"), str(tmp_path / "out" / "m-sa-2"))
    assert last.splits == ("valid",)
    assert load_sweep(file, splits=["test"]).entries[-1].experiment.splits == ("test",)


def test_the_papers_grid_is_whole_with_data_and_quick_without(tmp_path):
    whole, quick = load_sweep("paper", data=str(tmp_path)), load_sweep("paper")
    configs = {entry.name: entry.experiment.config for entry in whole.chosen}
    assert list(configs)[2:9] == [*(f"{name}-{n}" for name in ("full", "no-time") for n in "123"), "cc"]
    assert configs["history-7"] == make_config("faithful", settings={"history": 7})
    assert len({config for config in configs.values() if config.is_trained}) == 21
    assert names(quick.chosen) == ["gold", "template", "cc", "full-1"]
    assert quick.chosen[-1].experiment.preset == "tiny"
    assert list(quick.chosen[-1].experiment.searches) == ["ours"]


def test_each_run_of_the_paper_has_the_splits_of_its_rows_and_claims_and_no_other():
    sweep = load_sweep("paper")
    for entry in sweep.entries:
        needed = {scoring for scoring, rows in sweep.published.items() if entry.variant in rows}
        needed |= {claim.scoring for claim in sweep.claims if entry.variant in [*claim.higher, *claim.lower]}
        assert needed <= set(entry.experiment.scorings), entry.name
        assert set(entry.experiment.splits) == {scoring.partition("-")[0] for scoring in needed}, entry.name


def test_the_papers_search_has_none_of_our_rules(tmp_path):
    experiment = load_sweep("paper", data=str(tmp_path), only=["cc"]).chosen[0].experiment
    paper, ours = experiment.search_configs.values()
    assert stored_settings(paper, "decoding") == stored_settings(Config(beam_score="sum"), "decoding")
    assert (paper.beam, paper.min_length, paper.max_length) == (5, 150, 850)
    assert ours == make_config("faithful", "cc")


def test_faithful_is_a_part_of_the_papers_grid(tmp_path):
    part, whole = (load_sweep(name, tmp_path, data=str(tmp_path)) for name in ("faithful", "paper"))
    assert names(part.chosen) == ["gold", "full-1", "no-time-1", "cc"]
    assert all(entry in whole.chosen for entry in part.chosen)


@pytest.mark.parametrize(
    ("content", "words", "message"),
    [
        ("[runs", [], "not valid TOML"),
        ("", [], "has no runs"),
        ("presett = 'tiny'", [], "unknown key 'presett'; did you mean 'preset'?"),
        ("games = 'all'", [], "games: expected a whole number"),
        ("runs = { a = 1 }", [], "runs.a: expected a table"),
        ("[runs.a]\nwidht = 8", [], "runs.a: unknown setting 'widht'"),
        ("[runs.a]\nseed = []", [], "the list is empty"),
        ("[runs.a]\nseed = [1, 1]", [], "two runs are named 'a-1'"),
        ("[runs.a]\nsplits = ['dev']", [], "unknown split 'dev'"),
        ("[runs.'../a']", [], "cannot name a run's folder"),
        ("[runs.report]", [], "cannot name a run's folder"),
        ("[runs.a]\n[[claims]]\nsays = 'x'", [], "claims[0].metrics: is missing"),
        ("[runs.a]\n[published.test]\na = { blue = 1 }", [], "published.test: unknown metric 'blue'"),
        ("[runs.a]\n[searches.b]\nwidth = 3", [], "searches: unknown decoding setting 'width'"),
        ("[runs.a]\n[searches.b]\nbeam = 0", [], "searches: setting beam: expected a whole number"),
        ("[runs.a]\n[searches.b]\npreset = 'x'", [], "searches.b: unknown preset 'x'"),
        ("[runs.a]\n[searches.'../b']", [], "cannot name a search"),
        ("[runs.a]\n[searches.b]", ["--searches", "c"], "unknown search 'c'"),
        ("[runs.a]\n[[claims]]\nsays = 'x'\nmetrics = []", [], "claims[0].metrics: "),
        ("[runs.a]", ["--only", "b"], "unknown run 'b'"),
        ("[runs.a]", ["--data", "nowhere"], "nowhere: no such folder"),
        ("[runs.a]", ["--report-only"], "holds no result of this sweep"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(t2t, tmp_path, content, words, message):
    (tmp_path / "bad.toml").write_text(content)
    status, _, error = t2t("sweep", tmp_path / "bad.toml", "--out", tmp_path / "out", *words)
    assert status == 2
    assert message in error
    assert not (tmp_path / "out").exists()
