"""Generators and domains from outside, as docs/extending.md prints them."""

import json
import random
from pathlib import Path

import pytest

import t2tlib


class Boastful(t2tlib.Model):
    def write(self, game, history, config):
        self.seen, (first, second) = [game, *history], game.rows[:2]
        return f"{first.entity} scored 99 points. {second.entity} scored {second['PTS']} points."


def test_a_subclass_is_checked_guarded_edited_and_shown(league):
    model, game = Boastful(), league.test[5]
    summary = model.describe(game, league.games)
    assert [error.expected for error in summary.check.errors] == [game.rows[0]["PTS"]]
    assert not any(seen.summary for seen in model.seen)
    assert max(past.date for past in model.seen[1:]) < game.date
    assert "Boastful" in str(summary.inspector().data)

    guarded = summary.what_if(t2tlib.Intervention(cells={(1, "PTS"): 61}), guard=True)
    assert guarded.text == f"{game.rows[1].entity} scored 61 points."
    assert [refusal.refused for refusal in guarded.refusals] == ["99"]


def test_a_subclass_that_writes_no_text_is_named(league):
    class Mute(t2tlib.Model):
        def write(self, game, history, config):
            return None

    with pytest.raises(t2tlib.InputError, match="Mute wrote NoneType; expected prose"):
        Mute().describe(league.test[0])


def test_a_registered_generator_writes_and_is_scored(t2t):
    status, out, _ = t2t("generate", "data/test.json", "--plugin", "leaders.py", "--model", "leader")
    assert status == 0
    for text, game in zip(out.splitlines(), t2tlib.load_games("data/test.json"), strict=True):
        assert any(part in text for row in game.rows for part in row.entity.split())
    Path("texts.txt").write_text(out)
    assert json.loads(t2t("evaluate", "texts.txt", "--games", "data/test.json", "--json")[1])["tokens"] > 3


@pytest.fixture
def matches():
    """Invented matches, whose reports give Ada 9 goals whatever she scored."""
    chance = random.Random(0)
    Path("matches").mkdir()
    Path("matches/schema.toml").write_text('domain = "handball"')
    for month, (split, days) in enumerate((("train", 28), ("valid", 4), ("test", 4)), 1):
        lines = ["date,match,player,goals,saves,report"]
        for day in range(1, days + 1):
            ada, bea, date = chance.randint(1, 8), chance.randint(11, 19), f"2024-{month:02}-{day:02}"
            report = f"Bea made {bea} stops. Ada threw 9 goals."
            lines += [f"{date},Cup,Ada,{ada},0,{report}", f"{date},Cup,Bea,0,{bea},"]
        Path(f"matches/{split}.csv").write_text("\n".join(lines))


def test_a_second_sport_gets_rg_the_checker_and_the_guard(t2t, matches):
    settings = (
        f"--set={each}" for each in ("width=16", "epochs=25", "learning_rate=0.03", "person_dropout=0")
    )
    assert (
        t2t(
            "train",
            "--plugin",
            "handball.py",
            "--data",
            "matches",
            "--preset",
            "tiny",
            *settings,
            "--out",
            "run",
        )[0]
        == 0
    )
    assert t2tlib.Run("run").manifest()["data"]["plugins"] == [
        {"kind": "domain", "name": "handball", "origin": "handball.py"}
    ]

    def judged(*options):
        Path("texts.txt").write_text(t2t("generate", "matches/test.csv", *options)[1])
        words = "texts.txt", "--games", "matches/test.csv", "--json"
        checks = map(json.loads, t2t("check", *words, "--html", "claims.html")[1].splitlines())
        return json.loads(t2t("evaluate", *words)[1]), [
            error for check in checks for error in check["errors"]
        ]

    scores, errors = judged("--model", "run")
    assert scores["rg_precision"] <= 50
    assert {"text": "9", "about": "Ada: goals"}.items() <= errors[-1].items()
    for options in (("--model", "run", "--guard"), ("--model", "template")):
        scores, errors = judged(*options)
        assert (scores["rg_precision"], errors) == (100, [])
        assert scores["rg_count"] >= 1


def test_offsets_count_the_words_of_prose(matches):
    t2tlib.load_plugin("handball.py")
    summary = t2tlib.load_model("template").describe(game := t2tlib.load_games("matches/test.csv")[0])
    check = t2tlib.domain_of(game).checkers([])(game).check("(Well,) Ada threw 77 goals, Bea 3 saves.")
    assert [(error.start, error.expected) for error in check.errors] == [
        (3, game.rows[0]["goals"]),
        (6, game.rows[1]["saves"]),
    ]
    assert summary.check.count("supported") == 1


def test_a_folder_names_the_domain_that_it_needs(t2t, matches):
    error = t2t("train", "--data", "matches", "--out", "run")[2]
    assert "schema.toml: needs a plug-in that adds the domain 'handball'" in error
