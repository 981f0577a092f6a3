"""Tables without dates or with several references, and the scores and checks that every domain has."""

import json

import pytest

import t2tlib
from t2tlib.data.game import UNDATED
from t2tlib.metrics.checks import check_all
from t2tlib.metrics.evaluation import evaluate
from t2tlib.metrics.parent import parent

SCHEMA = """name = "restaurants"
title = "id"
text = "ref"
[tables.restaurant]
entity = "restaurant"
words = ["food", "area"]
"""
ROWS = """id,restaurant,food,area,ref
1,The Wren,French,riverside,The Wren serves French food by the riverside.
1,The Wren,French,riverside,"For French food, try The Wren on the riverside."
2,Corvo,Italian,city centre,Corvo is an Italian place in the city centre.
"""
SMALL = ("--preset=tiny", "--set=width=8", "--set=score_width=4", "--set=max_steps=2")


@pytest.fixture
def folder(tmp_path):
    for name, text in (("schema.toml", SCHEMA), ("train.csv", ROWS), ("valid.csv", ROWS)):
        (tmp_path / name).write_text(text)
    return tmp_path


def test_it_trains_on_each_reference_and_without_time(folder, t2t):
    run = t2tlib.Run(folder / "run")
    command = "train", "--data", folder, "--out", run.folder, *SMALL
    status, _, said = t2t(*command)
    assert (status, "each is also a validation or test game" in said) == (2, True)
    assert t2t(*command, "--set", "drop_shared=false")[0] == 0
    assert (run.config().time, run.manifest()["data"]["training_games"]) == (False, 3)
    assert t2t(*command, "--set", "drop_shared=false", "--resume")[0] == 0
    texts = t2t("generate", folder / "valid.csv", "--model", run.folder, "--beam=1")[1]
    assert len(texts.splitlines()) == 2
    assert "0001" not in t2t("prompt", folder / "valid.csv")[1]


def test_undated_games_are_shared_by_their_tables_and_not_their_numbers(folder):
    (folder / "valid.csv").write_text(ROWS.replace("French", "Thai").replace("2,Corvo", "7,Corvo"))
    assert [str(game) for game in t2tlib.load_splits(folder).without_shared().train] == ["1"]


def test_without_a_title_equal_rows_are_one_game(folder):
    (folder / "schema.toml").write_text(SCHEMA.replace('title = "id"\n', ""))
    games = t2tlib.load_games(folder / "train.csv")
    assert [(game.date, len(game.references)) for game in games] == [(UNDATED, 2), (UNDATED, 1)]


def test_dates_under_another_heading_are_not_passed_over_in_silence(folder):
    (folder / "train.csv").write_text("day,id,restaurant,food,area\n2024-03-01,1,Corvo,Italian,quay")
    with pytest.warns(UserWarning, match='set date = "day"'):
        t2tlib.load_games(folder / "train.csv")


def test_bleu_and_parent_use_every_reference(folder):
    games = t2tlib.load_games(folder / "valid.csv")
    texts = [" ".join(game.references[-1]) for game in games]
    scores = evaluate(texts, games).scores
    assert [scores["bleu"], scores["parent_precision"]] == pytest.approx([100] * 2)
    before = t2tlib.load_splits(folder).fingerprint()
    (folder / "train.csv").write_text(ROWS.replace("try", "visit"))
    assert t2tlib.load_splits(folder).fingerprint() != before


def test_parent_by_the_papers_equations(folder):
    corvo = t2tlib.load_games(folder / "valid.csv")[1]
    reference = ["Corvo", "serves", "Italian", "dishes"]
    precision = (3 / 4 * 2.5 / 3 * 2 / 3 * 1 / 2) ** (1 / 4)
    recall = ((1 * 2 / 3 * 2 / 3 * 1e-5) ** (1 / 4) * 2 / 3) ** (1 / 2)
    assert parent(["corvo", "serves", "Italian", "food"], [reference], corvo) == pytest.approx(
        (precision, recall, 2 * precision * recall / (precision + recall))
    )
    true, false = (parent([*reference, "in", place], [reference], corvo) for place in ("centre", "Paris"))
    assert (true.precision > false.precision, true.recall > false.recall) == (True, True)
    assert parent([], [reference], corvo).f1 == 0


def test_numbers_are_checked_against_the_cells(tmp_path):
    (tmp_path / "schema.toml").write_text(
        'name = "w"\n[units]\nmm = ["rain"]\n[tables.t]\nentity = "place"\nnumbers = ["low", "rain", "seen"]'
    )
    (tmp_path / "days.csv").write_text("date,place,low,rain,seen\n2024-03-05,Pier 9,-3.5,12.6,1200")
    text = "On 5 March 1,200 saw Pier 9 at minus 3.5, or -3.50°C, with 13mm, not 9 mm or 77, on two days."
    [check] = check_all([text], t2tlib.load_games(tmp_path / "days.csv"))
    assert [(check.tokens[f.start], f.verdict, f.expected) for f in check.findings] == [
        *((word, "supported", None) for word in ("5", "1,200", "9", "3.5,", "-3.50°C,", "13mm,")),
        ("9", "contradicted", "12.6"),
        ("77,", "contradicted", "12.6"),
        ("two", "not checkable", None),
    ]


def test_weathergov_becomes_a_data_folder(tmp_path, t2t):
    record = "type | temperature [SEP] min | 33 [SEP] mean | 40 [SEP] max | 45 [SEP] time | 6-21"
    for name in ("valid", "test"):
        (tmp_path / f"{name}.src").write_text(
            f"'{record} [X_SEP] {record} [SEP] type | windDir [SEP] mode |'\n" * 4
        )
        (tmp_path / f"{name}.tgt").write_text("'Sunny , with a high near 46 .'\n" * 4)
    data = tmp_path / "data"
    assert "has no train.src" in t2t("data", "weathergov", tmp_path, "--out", data)[2]
    splits = t2tlib.load_splits(data)
    assert [len(part) for part in (splits.train, splits.valid, splits.test)] == [2, 2, 4]
    assert [(row.feature, row["max"]) for row in splits.test[0].rows] == [
        ("temperature", "45"),
        ("windDir", None),
    ]
    (tmp_path / "texts.txt").write_text("A high near 46.\n" * 4)
    report = t2t("check", tmp_path / "texts.txt", "--games", data / "test.csv", "--json")[1]
    assert json.loads(report.splitlines()[0])["errors"][0]["expected"] == "45"
    (tmp_path / "test.src").write_text("min | 3\n" * 4)
    assert (
        "test.src: line 1: expected 'type" in t2t("data", "weathergov", tmp_path, "--out", tmp_path / "b")[2]
    )
