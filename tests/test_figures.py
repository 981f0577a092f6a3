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


def row(scores, *keys):
    return f"| {scores['bleu']:.2f} | " + " | ".join(f"{scores[key]:.1f}" for key in keys)


def faithful(name):
    """The shipped model's scores under its own search, on the test games if it was scored there."""
    file = "reproduction/results/" + {"full": "full-1", "no-time": "no-time-1"}.get(name, name)
    if not (ROOT / "reports" / f"{file}.json").exists():
        pytest.skip(f"the report has no result of {name} yet")
    parts = report(file)["scores"]["ours"]
    return parts.get("test", parts["valid"])["scores"]


@pytest.mark.parametrize("way", ["scheduled", "guarded"])
def test_the_default_model(way):
    card = report("rotowire")
    scores = card[way]
    assert f"BLEU {scores['bleu']:.1f}" in README
    assert f"{scores['with_a_supported_past'] / card['test_games']:.0%} of its reports speak" in README
    assert "contradicts none of its claims" in README
    assert scores["check"]["contradicted"] == 0
    assert row(scores, "rg_precision", "rg_count", "cs_precision", "cs_recall", "cs_f1", "co") in page(
        "results"
    )


@pytest.mark.parametrize("way", ["plain", "guarded"])
def test_the_plus_model(way):
    assert row(report("plus")[way], "rg_precision", "rg_count", "cs_f1", "co") in page("plus")


@pytest.mark.parametrize("name", ["full", "no-time", "cc"])
def test_the_card_of_the_papers_models(name):
    keys = "rg_precision", "rg_count", "cs_f1", "co", "past_true"
    assert f"`{name}` {row(faithful(name), *keys)}" in page("faithful")


def test_the_papers_model():
    scores = faithful("full")
    assert f"BLEU {scores['bleu']:.1f} at RG precision {scores['rg_precision']:.1f}" in README
    assert f"only {scores['past_true']:.0f}% of its claims" in README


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


def test_the_speed():
    speed = report("speed")
    for key in ("train_vs_opennmt", "decode_vs_opennmt", "train_vs_literal", "decode_vs_literal"):
        assert f"{speed[key]:.1f} times" in README
        assert f"**{speed[key]:.2f}**" in page("speed")


def test_the_waits():
    waits = report("waits")
    for key in ("what_if", "what_if_guarded", "generate_command", "inspect_command"):
        assert "| {median:.1f} ({low:.1f} to {high:.1f}) |".format(**waits["rates"][key]) in page("speed")
    assert f"**{waits['ratios']['decode_one_vs_literal']['median']:.2f}**" in page("speed")
