import json
import os
import subprocess
import sys

import pytest
from football.match_files import fixture, tournament, xml_match

MATCH = xml_match(("OwnGoal", "away", 2, 30), ("Goal", "home", 2, "90+2"))
pytestmark = pytest.mark.filterwarnings("always::UserWarning")


def test_json_keeps_the_contract(t2t, save):
    status, out, err = t2t("football", save(MATCH), "--for", "away", "--lang", "nl", "--seed", 4, "--json")
    report = json.loads(out)
    assert (status, err) == (0, "")
    assert [(goal["minute"], goal["added"], goal["player"], goal["side"]) for goal in report["goals"]] == [
        (30, 0, "Kees El Quist", "home"),
        (90, 2, "Kees van Steen", "home"),
    ]
    assert "sentences" not in report
    plain = t2t("football", save(MATCH), "--for", "away", "--lang", "nl", "--seed", 4)[1]
    assert plain == f"{report['headline']}\n\n{report['text']}\n"


def test_the_batch_goes_on_past_a_bad_match(t2t, save):
    good, bad = fixture({"ft": [0, 0]}), fixture({"ft": "lots"}, team1="Peru")
    files = save(MATCH[:500], "cut.xml"), save(tournament(bad, good)), "absent.xml", save(MATCH)
    status, out, err = t2t("football", *files, "--json")
    assert status == 2
    assert [json.loads(line)["home"] for line in out.splitlines()] == ["Netherlands", "Noordhaven"]
    causes = ("cut.xml: line", "/matches/0 (Peru v Spain): score/ft", "absent.xml: no such file")
    assert all(cause in line for cause, line in zip(causes, err.splitlines(), strict=True))


def test_a_fixture_still_to_be_played_is_no_failure(t2t, save):
    status, out, err = t2t("football", save(tournament(fixture({"ft": [0, 0]}), fixture({}))), "--json")
    assert (status, out.count("\n")) == (0, 1)
    assert "no final score" in err
    assert t2t("football", save(tournament(fixture({}))))[0] == 2


def test_doubts_and_duplicates_are_warned_about(t2t, save):
    short = xml_match(("Goal", "home", 8, 10), score=(2, 0))
    status, out, err = t2t("football", save(short, "a.xml"), save(short, "b.xml"), "--json")
    assert (status, out.count("\n"), err.count("t2t: warning:"), err.count("does not add up to 2-0")) == (
        0,
        2,
        2,
        2,
    )
    assert "the same match as" in err.splitlines()[1]


def test_templates_can_be_copied_edited_and_used(t2t, save, tmp_path):
    assert t2t("football", "--copy-templates", tmp_path / "mine")[0] == 0
    cards = tmp_path / "mine" / "en" / "cards.yaml"
    kept = cards.read_text(encoding="utf-8").partition("no_bookings:")[0]
    cards.write_text(kept + "no_bookings:\n  always: All were good boys.\n", encoding="utf-8")
    out = t2t("football", save(MATCH), "--templates", tmp_path / "mine", "--trace")[1]
    assert json.loads(out)["sentences"][-1]["text"] == "All were good boys."


def test_a_fresh_process_writes_the_same_text_without_torch(t2t):
    script = "import sys; from t2tlib.commands.main import main; main(['football'])"
    script += "; assert 'torch' not in sys.modules"
    environment = {**os.environ, "PYTHONHASHSEED": "7", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, encoding="utf-8", env=environment
    )
    assert (done.returncode, done.stdout, done.stderr) == t2t("football")
    assert "invented" in done.stderr
