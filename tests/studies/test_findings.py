import json
from pathlib import Path

import pytest

from t2tlib import studies
from t2tlib.studies import compare, cv_star

EXPORTS = Path(__file__).parent / "exports"


@pytest.mark.parametrize(
    "table",
    [
        (EXPORTS / "published.csv").read_text().splitlines(),
        ["Model;Best-worst score", "Ours;80,0", "Base;−80,0", "Total;0"],
        ["system,wins,best_worst_score,best_worst_scale", "ours,,,80", "base,,,-80"],
        [",chosen,coherence", "ours,80,1", "base,-80,-"],
        ["criterion,system,score", "chosen,ours,80", "chosen,base,-80", "coherence,ours,1"],
        ["criterion,ours,base", "chosen,80,-80", "coherence,1,2"],
    ],
)
def test_against_a_papers_table_of_systems(t2t, sheet, table):
    out = t2t(
        "study", "analyse", EXPORTS / "answers.csv", "--against", sheet(*table, name="paper.csv"), "--json"
    )[1]
    figures = json.loads(out)["chosen"]["reproduction"]
    assert {name.casefold(): figure["variation"]["cv_star"] for name, figure in figures.items()} == {
        "chosen: ours": pytest.approx(1.239, abs=0.001),
        "chosen: base": pytest.approx(10.495, abs=0.001),
    }


def test_training_runs_as_folders_scores_or_a_table(t2t, tmp_path, sheet):
    for seed, (loss, bleu) in enumerate([(2.0, 14), (2.5, 15), (3.0, 16.5)]):
        run = tmp_path / f"run{seed}"
        run.mkdir()
        (run / "run.json").write_text(
            json.dumps({"format": 1, "config": {"seed": seed, "width": 8}, "data": {}})
        )
        (run / "log.jsonl").write_text("".join(f'{{"valid_loss": {each}}}\n' for each in (9, loss, 8)))
        (run / "scores.json").write_text(json.dumps({"bleu": bleu}))
    runs = sorted(tmp_path.glob("run*"))
    table = sheet("Three runs", "bleu;seed;remark", "14;1;ok", "15;2;", "16,5;3;", "15,17;Mean;")

    def compared(*sources):
        return json.loads(t2t("study", "compare", *sources, "--json")[1])

    assert compared(*runs)["figures"]["valid_loss"]["variation"] == vars(cv_star([2, 2.5, 3]))
    assert compared(*runs)["properties"]["procedure"] == "same"
    for sources in ([run / "scores.json" for run in runs], [table]):
        assert compared(*sources)["figures"]["bleu"]["variation"] == vars(cv_star([14, 15, 16.5]))
    assert "passed over the column 'remark', the row 'Mean'" in t2t("study", "compare", table)[2]


def test_an_rg_count_that_held_wrong_facts_too_is_converted(tmp_path):
    shared = {"rg_precision": 50, "repeated_facts": 0}
    files = {
        "old": {**shared, "rg_count": 20},
        "new": {**shared, "rg_count": 10, "facts": 20},
        "paper": {"rg_precision": 50, "rg_count": 10},
    }
    for name, scores in files.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(scores))
    figures = compare(studies.read_findings(*(tmp_path / f"{name}.json" for name in files))).figures
    assert (figures["rg_count"].changes, figures["facts"].changes) == ({"new": 0, "paper": 0}, {"new": 0})
