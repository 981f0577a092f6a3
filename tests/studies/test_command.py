import json

import pytest

from t2tlib.studies import Study


@pytest.fixture
def here(tmp_path, monkeypatch, outputs):
    monkeypatch.chdir(tmp_path)
    for system, texts in outputs.items():
        (tmp_path / system).write_text("\n".join(texts) + "\n")
    (tmp_path / "short").write_text("Only one.\n")
    (tmp_path / "gap").write_text("One.\n\nThree.\n")
    return tmp_path


def test_from_football_reports_to_a_reproduction(t2t, here):
    for side in ("home", "away"):
        (here / f"{side}.jsonl").write_text(t2t("football", "--for", side, "--lang", "nl", "--json")[1])
    steps = [
        "new ratings home=home.jsonl away=away.jsonl --lang nl --items 3 --raters Al,Bo,Cy --out study.json",
        "simulate study.json --out first.csv",
        "simulate study.json --seed 1 --out second.csv",
        "analyse first.csv --study study.json --out first",
        "analyse second.csv --study study.json --against first",
    ]
    outcomes = [t2t("study", *step.split()) for step in steps]
    assert [status for status, _, _ in outcomes] == [0] * 5
    study = Study.load("study.json")
    assert (study.questions[0].name, len(study.items), study.raters) == ("stance", 3, ("Al", "Bo", "Cy"))
    assert all(item.options[text.expected] in text.text for item in study.items for text in item.texts)
    assert "Reproducibility. Simulated answers" in outcomes[-1][1]
    stance = json.loads(t2t("study", *steps[-1].split(), "--json")[1])["Stance"]
    assert list(stance["reproduction"]) == ["Stance", "Stance: away", "Stance: home"]
    assert "Test set same" in " ".join(outcomes[-1][1].split())


def test_teams_from_a_table(t2t, here):
    (here / "teams.csv").write_text("quokka;zebra\nA;B\nC;D\nE;F\n")
    t2t(
        "study",
        "new",
        "ratings",
        "zebra=zebra",
        "quokka=quokka",
        "--teams",
        "teams.csv",
        "--out",
        "study.json",
    )
    assert Study.load("study.json").items[1].options == {"zebra": "D", "quokka": "C"}


def test_an_import_is_analysed_like_its_source(t2t, here):
    (here / "export.csv").write_text("who,item,system,Q\nal,1,x,Good\nal,2,x,2\nbo,1,x,9\n")
    (here / "mapping.json").write_text('{"columns": {"score": "Q"}, "labels": {"good": 4}, "scale": [1, 5]}')
    reading = ["export.csv", "--mapping", "mapping.json", "--column", "rater=who"]
    assert "is off the scale from 1 to 5" in t2t("study", "import", *reading, "--out", "answers.csv")[1]
    direct = t2t("study", "analyse", *reading, "--json")[1]
    assert json.loads(direct)["score"]["scores"] == {"x": 3}
    assert t2t("study", "analyse", "answers.csv", "--json")[1] == direct


def test_power(t2t):
    result = json.loads(t2t("study", "power", "--difference", "0,5", "--items", 50, "--json")[1])
    assert result["power"] > 0.9
    assert 2 < result["raters_needed"] < 20


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("new best-worst a=zebra b=short --out s.json", "a has 3, b has 1"),
        ("new best-worst a=zebra b=gap --out s.json", "gap: line 2 is empty"),
        ("new best-worst a=zebra --out s.json", "pairs need at least two systems"),
        ("new best-worst zebra --out s.json", "expected SYSTEM=TEXTS"),
        ("new facts a=zebra --out s.json", "give them with --games"),
        ("new ratings a=zebra --sentences 2 --out s.json", "--sentences is for the design 'facts'"),
        ("new ratings a=zebra --out quokka", "quokka: is there already"),
        ("forms zebra --out forms", "zebra: line 1, column 1: not valid JSON"),
        ("analyse absent.csv", "absent.csv: no such file"),
        ("analyse zebra --column judge=x", "unknown role 'judge'"),
        ("analyse zebra --scale 7 1", "the lowest score, then the highest"),
        ("compare .", "is neither a training run"),
        ("power --difference 1 --raters 1", "at least two raters"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(t2t, here, words, message):
    before = {path: path.read_bytes() for path in here.iterdir()}
    status, out, err = t2t("study", *words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert {path: path.read_bytes() for path in here.iterdir()} == before
