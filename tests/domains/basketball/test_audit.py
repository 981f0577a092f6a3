import json
from dataclasses import replace

from t2tlib.domains.basketball.audit import audit
from t2tlib.domains.basketball.league import simulated_splits


def edited(game, entity, column, value):
    def edit(row):
        cells = dict(zip(row.columns, row.values, strict=True)) | {column: value}
        return replace(row, values=tuple(cells.values())) if row.entity == entity else row

    return replace(game, tables=tuple(replace(one, rows=tuple(map(edit, one.rows))) for one in game.tables))


def details(game):
    return " ".join(f"{problem.kind}: {problem.detail}" for problem in audit({"test": [game]}))


def test_sound_data_has_no_problems(game):
    assert audit({"invented": [game], "simulated": simulated_splits().test[:20]}) == []


def test_shared_and_duplicate_games(game, invent):
    problems = audit({"train": [invent(-2), game], "test": [game, invent(), invent(5)]})
    assert [(*problem[:3], problem.detail) for problem in problems] == [
        ("shared", "test", 0, "also train[1] with the same summary"),
        ("shared", "test", 1, "also train[1]"),
        ("duplicate", "test", 1, "also test[0]"),
    ]


def test_tables_that_do_not_add_up(game):
    assert details(edited(game, "Karl Weir", "PTS", "9")) == (
        "table: the players of the Cavaliers have 103 points, the team 101; "
        "Karl Weir has PTS 9, but FGM, FG3M, FTM give 7"
    )
    assert "FGM 3 but FGA 2" in details(edited(game, "Karl Weir", "FGA", "2"))
    assert "76ers add up to 109, not 110" in details(edited(game, "76ers", "TEAM-PTS_QTR4", "24"))


def test_overtime_is_no_fault(game):
    level = edited(edited(game, "76ers", "TEAM-PTS_QTR4", "10"), "Cavaliers", "TEAM-PTS_QTR4", "20")
    assert details(level) == ""


def test_summaries_that_are_not_about_their_game(game):
    assert "names no player or team" in details(replace(game, summary=("Lorem", "ipsum", ".")))
    assert "confirms 0 of its" in details(replace(game, summary=simulated_splits().test[0].summary))


def test_command_reads_a_folder_training_first(t2t, saved, game, tmp_path):
    saved("test.json", [game])
    saved("train.json", [game])
    report = json.loads(t2t("audit", tmp_path, "--json")[1])
    assert (report["distinct_games"], [problem["split"] for problem in report["problems"]]) == (
        1,
        ["test.json"],
    )
    assert "test.json[0] Cavaliers at 76ers, 2016-11-11: also train.json[0]" in t2t("audit", tmp_path)[1]


def test_command_refuses_a_folder_without_games(t2t, tmp_path):
    status, _, err = t2t("audit", tmp_path)
    assert status == 2
    assert "holds no .json" in err
