"""The manual's headline figures are those in reports/."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = " ".join((ROOT / "README.md").read_text("utf-8").split())


def report(name):
    return json.loads((ROOT / "reports" / f"{name}.json").read_text("utf-8"))


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def scores_of(model, way):
    if model == "full":
        return report("reproduction/results/full-1")["scores"][way]["test"]["scores"]
    return report({"story": "rotowire"}.get(model, model))[way]


@pytest.mark.parametrize(
    ("model", "ways"),
    [("story", ("guarded", "scheduled")), ("plus", ("plain", "guarded")), ("full", ("ours", "paper"))],
)
def test_the_shipped_models(model, ways):
    for scores in (scores_of(model, way) for way in ways):
        others = " | ".join(f"{scores[key]:.1f}" for key in ("rg_precision", "rg_count", "cs_f1", "co"))
        assert f"| {scores['bleu']:.2f} | {others} |" in page("models")
    assert "| {bleu:.1f} | {rg_precision:.0f}% |".format(**scores_of(model, ways[0])) in README


def test_the_claims_about_the_past():
    past = scores_of("plus", "plain")["past"]
    assert f"| {past['supported'] / (past['supported'] + past['contradicted']):.0%} |" in README
    assert f"| {scores_of('full', 'ours')['past_true']:.0f}% |" in README
    assert scores_of("story", "guarded")["check"]["contradicted"] == 0


@pytest.mark.parametrize("name", ["plus", "statements/plus-no-time", "statements/full", "statements/no-time"])
def test_the_networks_that_were_taught_statements(name):
    card = report(name)["plain"]
    true, false = card["past"]["supported"], card["past"]["contradicted"]
    row = f"| {true:,} | {false:,} | {true / (true + false):.0%} | {card['bleu']:.1f} | {card['cs_f1']:.1f} |"
    assert row in page("models")


@pytest.mark.parametrize("name", ["template", "ed_cc", "hier", "macro", "li2021"])
def test_the_published_systems(name):
    scores = report("metrics")["scores"][name]
    [line] = [line for line in page("metrics").splitlines() if line.startswith(f"| `{name}` |")]
    keys = "bleu", "rg_precision", "rg_count", "cs_precision", "cs_recall", "co"
    assert list(map(float, line.split("|")[2:8])) == pytest.approx([scores[key] for key in keys], abs=0.051)


@pytest.mark.parametrize("name", ["six usual styles", "freely chosen styles"])
def test_the_planted_errors(name):
    counts = report("planted-errors")["rounds"][name]
    found, alarms = f"{counts['found']} of {counts['planted']}", counts["false_alarms"] / counts["reports"]
    assert f"| {name} | {counts['reports']} | {found} | {alarms:.2f} |" in page("metrics")


def test_the_fine_tuned_language_model():
    tuned = report("language-models")["weathergov"]
    wrong = tuned["numbers"]["wrong"] / tuned["numbers"]["of"]
    row = "| {:.1f} ({:.1f} to {:.1f}) |".format(tuned["scores"]["bleu"], *tuned["bleu_interval"])
    assert f"{row} {tuned['scores']['parent_f1']:.1f} | {wrong:.0%} |" in page("domains")


def test_the_speed():
    speed = report("speed")
    for key in ("train_vs_opennmt", "decode_vs_opennmt", "train_vs_literal", "decode_vs_literal"):
        assert f"**{speed[key]:.2f}**" in page("speed")
    for narrow in report("speed-narrow").values():
        assert f"**{narrow['train_vs_literal']:.2f}**" in page("speed")


def test_the_waits():
    waits = report("waits")
    for key in ("what_if", "what_if_guarded", "generate_command", "inspect_command"):
        assert "| {median:.1f} ({low:.1f} to {high:.1f}) |".format(**waits["rates"][key]) in page("speed")
    assert f"**{waits['ratios']['decode_one_vs_literal']['median']:.2f}**" in page("speed")


def test_the_language_models():
    figures, text = report("language-models"), page("language-models")
    assert f"{figures['waits']['open_cpu_seconds']:.0f} CPU seconds" in text
    for method in ("attention", "integrated_gradients", "occlusion"):
        counts = (figures["reading"][model][method] for model in ("language model", "full"))
        assert " | ".join("{right} of {of}".format(**count) for count in counts) in text
