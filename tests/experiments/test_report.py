import json
from dataclasses import replace

import numpy as np
import pytest

from t2tlib.data.findings import Check, Finding
from t2tlib.experiments.claims import FAILS, HOLDS, NOT_RUN, UNTOLD, Claim, Standings
from t2tlib.experiments.differences import GROUPS, Sample, estimate, seed_variance
from t2tlib.experiments.report import Report
from t2tlib.experiments.result import Result
from t2tlib.experiments.scoring import past_ratios, summed_up
from t2tlib.experiments.sweep_file import load_sweep
from t2tlib.metrics.evaluation import QUALITY, evaluate


def result(score, scoring="test", trained=True, search="default", fall=0.0, **others):
    """A run whose games leave next to no doubt about its scores."""
    scores = dict.fromkeys([*QUALITY, "tokens"], score) | others
    wobble = np.random.default_rng(int(1000 * score)).normal(0, 1e-4, GROUPS)
    left_out = {key: (value + wobble).tolist() for key, value in scores.items()}
    part = {"games": 99, "scores": scores, "intervals": {}, "left_out": left_out}
    training = {"games": 50, "steps": 7, "seconds": 60, "valid_loss": 2.5, "last_fall": fall}
    return Result(
        "full",
        "small",
        {"seed": 1},
        "digest",
        0,
        training if trained else {},
        {search: {}},
        {search: {scoring: part}},
    )


def outcome(ours, theirs, metrics=("bleu",), scoring="test"):
    return Standings({"a": ours, "b": theirs}).judge(Claim("", metrics, ["a"], ["b"], scoring)).outcome


def test_a_lead_counts_only_beyond_the_noise_between_seeds():
    steady, noisy = [result(s) for s in (13.9, 14, 14.1)], [result(s) for s in (12, 14, 16)]
    assert outcome(steady, [result(13)]) == HOLDS
    assert outcome(steady, [result(15)]) == FAILS
    assert outcome(noisy, [result(13)]) == UNTOLD
    assert outcome(steady, []) == NOT_RUN
    assert outcome(steady, [result(13)], scoring="valid") == HOLDS


@pytest.mark.parametrize("scoring", ["test", "test-relexicalised"])
def test_seeds_that_agree_by_luck_do_not_hide_the_noise_of_the_other_split(scoring):
    steady, noisy = [result(s, scoring) for s in (13.9, 14, 14.1)], [result(s, "valid") for s in (12, 14, 16)]
    standings = Standings({"a": steady, "b": [result(13, scoring)], "c": noisy})
    assert standings.seed_variance(scoring, "bleu") == pytest.approx(((0.01 + 4) / 2, 4))
    assert standings.judge(Claim("", ["bleu"], ["a"], ["b"], scoring)).outcome == UNTOLD


def test_without_a_second_seed_only_untrained_systems_can_be_told_apart():
    assert outcome([result(30)], [result(3)]) == UNTOLD
    assert outcome([result(30, trained=False)], [result(29, trained=False)]) == HOLDS


@pytest.mark.parametrize(("seeds", "expected"), [((13.9, 14, 14.1), HOLDS), ((12, 14, 16), UNTOLD)])
def test_a_split_without_seeds_takes_their_noise_from_the_other(seeds, expected):
    runs = {"a": [result(15)], "b": [result(13)], "c": [result(score, "valid") for score in seeds]}
    assert Standings(runs).judge(Claim("", ["bleu"], ["a"], ["b"], "test")).outcome == expected


def test_a_claim_needs_every_comparison_and_one_reversal_refutes_it():
    ours, both = [result(s) for s in (13.9, 14, 14.1)], ("bleu", "co")
    assert outcome(ours, [result(10, co=14)], both) == UNTOLD
    assert outcome(ours, [result(10, co=20)], both) == FAILS
    assert outcome(ours, [result(10, co=14.6)], ["co"]) == FAILS
    assert outcome(ours, [result(10, co=14.6)], both) == UNTOLD


@pytest.mark.parametrize(("of_seeds", "of_games"), [(1, 0.1), (0.1, 3), (0.3, 2)])
def test_intervals_cover_the_true_lead(of_seeds, of_games):
    random, covered = np.random.default_rng(0), []

    def sample(seeds, difficulty):
        own = difficulty + random.normal(0, of_games, GROUPS)
        games = own + random.normal(0, of_seeds, (seeds, 1))
        return Sample(games.mean(1), (games.sum(1, keepdims=True) - games) / (GROUPS - 1))

    for _ in range(600):
        difficulty = random.normal(0, 5, GROUPS)
        first, second, third = (sample(seeds, difficulty) for seeds in (3, 1, 3))
        lead = estimate(first, second, seed_variance([first, second, third]))
        covered.append(abs(lead.value) <= lead.margin())
    assert 0.92 <= np.mean(covered) <= 0.98


def test_the_papers_own_figures_bear_out_the_claims_ascribed_to_it():
    sweep, checked = load_sweep("paper"), 0
    for claim in sweep.claims:
        figures = sweep.published[claim.scoring]
        for higher, lower in claim.pairs:
            if not lower.startswith("history"):  # it gives no figures for the windows
                assert all(figures[higher][m] > figures[lower][m] for m in claim.metrics), claim.says
                checked += 1
    assert checked >= len(sweep.claims)


def test_the_report_sets_results_beside_the_papers(tmp_path):
    results = {f"full-{seed}": replace(result(14 + seed / 10), settings={"seed": seed}) for seed in (1, 2, 3)}
    results |= {"cc": result(11), "no-time-1": result(14.2, fall=0.001)}
    page = Report(load_sweep("paper", data=str(tmp_path)), results).save(tmp_path).read_text()
    assert "| The full model beats CC | **holds** | 4 | 0 | 0 |" in page
    assert "| The time dimension helps | **cannot be told at this scale** |" in page
    assert "| **Full model** (3 seeds) | 14.20 ±0.00 |" in page
    assert "| *paper, development* | *90.94* |" in page
    assert "| NCP+CC: *paper* | *87.47* |" in page
    assert "| Full model | test | 14.1, 14.2, 14.3 |" in page
    assert "5 runs trained at the `small` preset, on 50 games." in page
    assert "**Not run yet:** gold, template, no-time-2, no-time-3, no-row-encoder," in page
    assert "**Not known to have converged:** no-time-1." in page
    # Student's t with two degrees of freedom, at 97.5% and at 80%
    assert f"CO {(4.303 + 1.061) * 0.1 * (4 / 3) ** 0.5:.2f}, BLEU 0.62 |" in page
    first = json.loads((tmp_path / "verdicts.json").read_text())[0]["comparisons"][0]
    assert (first["lead"], first["margin"]) == pytest.approx((3.2, 4.303 * 0.1 * (4 / 3) ** 0.5), abs=0.01)
    assert (tmp_path / "scores.png").read_bytes().startswith(b"\x89PNG")


def test_a_label_stays_text(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("[runs.a]\nlabel = '<b>|$x$ [y](z)'")
    page = Report(load_sweep(file), {"a": result(1)}).markdown()
    [row] = [line for line in page.splitlines() if line.startswith("| **")]
    assert row.count("|") == 2 + len(QUALITY)
    assert not set("<$[") & set(row)


def test_claims_are_judged_on_the_first_search_and_the_others_are_shown(tmp_path):
    def run(paper, ours):
        first, second = result(paper, search="paper"), result(ours, search="ours")
        return replace(first, searches=second.searches | first.searches, scores=second.scores | first.scores)

    results = {f"full-{seed}": run(14 + seed / 10, 17) for seed in (1, 2, 3)} | {"cc": run(11, 20)}
    report = Report(replace(load_sweep("paper"), conclusion="So it is."), results)
    assert report.verdicts[0].outcome == HOLDS
    before, after = report.markdown().split("## Our search")
    assert ("| **CC** | 11.00" in before, "| **CC** | 20.00" in after) == (True, True)
    assert "## Conclusion\n\nSo it is." in before
    assert report.table().loc[("test", "CC"), "BLEU"].tolist() == [11, 14.02]
    assert report.table("ours").loc[("test", "CC"), ("BLEU", "ours")] == 20
    assert report.table().loc[("test", "OpAtt"), "BLEU"].dropna().to_dict() == {"paper": 14.74}


def test_a_detectable_lead_is_told_four_times_in_five():
    random = np.random.default_rng(0)
    leads = [estimate(Sample([0], [random.normal(0, 0.1, GROUPS)])) for _ in range(2000)]
    true, error = np.mean([lead.detectable for lead in leads]), 0.1 * (GROUPS - 1) / GROUPS**0.5
    told = [true + random.normal(0, error) > lead.margin() for lead in leads]
    assert np.mean(told) == pytest.approx(0.8, abs=0.03)


def test_single_seeds_are_judged_as_the_runs_that_they_are(tmp_path):
    results = {"full-1": result(14, likelihood_past=-2.0), "cc": result(11, likelihood_past=-2.25)}
    page = Report(load_sweep("paper", data=str(tmp_path)), results).markdown()
    assert "| The full model beats CC | **cannot be told at this scale** | **holds** | 4 | 0 | 0 |" in page
    assert "| Full model − CC | test |  |  |  |  | +0.250 ±0.00" in page


def test_the_share_of_true_claims_leaves_out_what_cannot_be_checked(league):
    def check(*verdicts):
        findings = [Finding(0, 1, verdict, "number", "", earlier=True) for verdict in verdicts]
        return Check(league.test[0], (), (*findings, Finding(0, 1, "contradicted", "number", "")), 1)

    checks = [
        check("supported", "not checkable"),
        check("supported", "contradicted", "contradicted"),
        check(),
    ]
    part = summed_up(evaluate(["a"] * 3, league.test[:3]), past_ratios(checks))
    expected = {"past_claims": 5 / 3, "past_checked": 80, "past_true": 50}
    assert {key: part["scores"][key] for key in expected} == pytest.approx(expected)
    assert sorted(part["left_out"]["past_true"]) == pytest.approx([100 / 3, 50, 100])
