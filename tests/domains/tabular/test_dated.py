"""Any dated table: reading it, the commentary, the check of prose, and training."""

import json
import random
from collections import Counter

import pandas as pd
import pytest
from domains.tabular.truth import Truth
from in_process import execute
from statsmodels.datasets import grunfeld

import t2tlib
from t2tlib.data.text import detokenise
from t2tlib.generation.history import History
from t2tlib.generation.judge import CheckingJudge
from t2tlib.inspection.past import Past
from t2tlib.metrics.checks import check_all

HEADINGS = {"entity": "firm", "date": "year"}
FLAGS = ("--entity", "firm", "--date", "year")
SHOPS = """firm,year,sales,staff
Alder,2020,50,9
Birch & Co.,2020,70,4
Alder,2021,40,9
Birch & Co.,2021,75,5
Cedar,2021,10,2
Alder,2022,60,8
Birch & Co.,2022,80.25,6
Alder,2023,90,8
Birch & Co.,2023,64.2,
"""


@pytest.fixture
def shops(tmp_path):
    (tmp_path / "shops.csv").write_text(SHOPS)
    return tmp_path / "shops.csv"


def commentary(games, history=None):
    write = games[0].domain.templates(history or games)
    return [detokenise(write(game)) for game in games]


def kinds_of_true_claims(frame, games):
    """The product's own check must agree, too."""
    truth, texts, kinds = Truth(frame), commentary(games), Counter()
    for game, text in zip(games, texts, strict=True):
        for kind, holds in truth.claims(text, pd.Timestamp(game.date)):
            assert holds, f"{kind}: {text}"
            kinds[kind] += 1
    for check in check_all(texts, games):
        assert check.count("supported") == len(check.findings), check.to_frame().to_string()
    return set(kinds)


def test_every_statement_on_grunfeld_is_true():
    frame = grunfeld.load_pandas().data
    games = t2tlib.load_games(frame, **HEADINGS)
    assert (len(games), games[0].tables[0].columns) == (20, ("name", "invest", "value", "capital"))
    dated = frame.assign(year=pd.to_datetime(frame.year.astype(int).astype(str)))
    kinds = kinds_of_true_claims(dated.rename(columns={"firm": "entity", "year": "date"}), games)
    assert kinds >= {"value", "earlier", "direction", "change", "most", "rank", "run", "record"}
    assert commentary(games[:9]) == commentary(games[:9], games)  # a later date changes nothing


@pytest.mark.parametrize(("step", "entities"), [("B", 9), ("MS", 3), ("YS", 1)])
def test_every_statement_on_an_untidy_table_is_true(step, entities):
    chance, rows = random.Random(1), []
    names = ["A", "AT&T", "A.B", "AB", "St. Ives, Inc.", "May", "eBay", "3M", "Côte d'Ivoire"][:entities]
    for name in names:
        level = 0
        for date in pd.date_range("1990-01-01", periods=40, freq=step)[chance.randrange(4) :]:
            level += chance.gauss(0.5, 2)
            cells = round(level - 9, 1), chance.randrange(10**17), chance.random() / 1e6, chance.randrange(3)
            if chance.random() < 0.9:
                rows.append((name, date, *(None if chance.random() < 0.1 else cell for cell in cells)))
    frame = pd.DataFrame(rows, columns=["entity", "date", "low", "net_debt", "pm2.5", "change"])
    frame["net_debt"] = frame.net_debt.round(-4)
    games = t2tlib.load_games(frame.sample(frac=1, random_state=1), entity="entity", date="date")
    assert kinds_of_true_claims(frame, games) >= {"then", "record", *["came", "went"] * (entities > 3)}


@pytest.mark.parametrize(
    ("dates", "opening"),
    [
        ("1999.0;2000.0", "In 2000, "),
        ("1999-01-01;2000-01-01", "In 2000, "),
        ("1999Q4;2000-Q1", "In Q1 2000, "),
        ("2000-01;2000-02", "In February 2000, "),
        ("Dec 1999;Jan 2000", "In January 2000, "),
        ("199912;200001", "In January 2000, "),
        ("13/01/2000;01/02/2000", "On 1 February 2000, "),
    ],
)
def test_dates_are_days_months_quarters_or_years(dates, opening):
    frame = pd.DataFrame({"store": 7, "when": dates.split(";"), "sales": [1500, 1200]})
    games = t2tlib.load_games(frame[::-1], entity="store", date="when")
    text = commentary(games)[1]
    assert text.startswith(f"{opening}Store 7's sales ")
    assert {finding.verdict for finding in check_all([text], games[1:], games)[0].findings} == {"supported"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("firm,", "firms,", "unknown column 'firm'; did you mean 'firms'"),
        (",year", ",yr", "unknown column 'year'"),
        ("Cedar,2021,10,2", "alder,2021,40,9", "line 6: a second row for firm 'alder' in 2021, after line 4"),
        ("2022", "soon", "line 7, cell B7.*'soon' is not a date"),
        ("80.25", "8O", r"cell C8 \(sales\): expected a number"),
        ("Cedar", "", "cell A6: the row has no firm"),
        (SHOPS, "firm,year,town\nAlder,2020,Ayr", "no column but 'firm' and 'year' holds numbers"),
    ],
    ids=range(7),
)
def test_a_fault_is_refused_with_its_cause(shops, old, new, message):
    shops.write_text(SHOPS.replace(old, new, 1))
    with pytest.raises(t2tlib.InputError, match=f"shops.csv: .*{message}"):
        t2tlib.load_games(shops, **HEADINGS)


@pytest.mark.parametrize(
    ("text", "wrong", "unclear"),
    [
        ("Alder's sales rose from 60 to 90, up 50% on 2022 and 80% since 2020.", "", ""),
        ("Alder's sales were 64.2.", "64.2.", ""),
        ("Alder's sales fell from 80.25 to 90.", "fell 80.25", ""),
        ("Alder sold 90, against 60 last year. It was up by 30, and up 50 from 2021.", "", ""),
        ("Sales at Birch & Co. dropped 20 percent to $64.20, from 80.3 in 2022 and 70 in 2021.", "70", ""),
        ("Alder had 8 staff, unchanged, and 90 in sales. Birch & Co. had 6 staff.", "6", ""),
        ("In 2021, Alder's sales were 40.", "", ""),
        ("Alder overtook Birch & Co. in sales, with 90.", "", ""),
        ("Birch & Co. had higher sales than Alder, and the highest sales.", "higher highest", ""),
        ("Alder's sales made their third straight rise, the highest since 2022.", "third", ""),
        ("Alder's sales saw a second rise in a row, and are the highest so far.", "", ""),
        ("The staff of Birch & Co. fell. Alder's sales were the lowest since 2021.", "lowest", "fell."),
        ("Cedar's sales were 10.", "10.", ""),
        ("Alder's sales did not fall. Its sales were nearly 100, from 5 in 2010.", "", "fall. 100, 5"),
    ],
)
def test_prose_is_checked(shops, text, wrong, unclear):
    games = t2tlib.load_games(shops, **HEADINGS)
    [check] = check_all([text], games[-1:], t2tlib.load_games(shops, **HEADINGS))
    words = [
        " ".join(check.tokens[f.start] for f in check.findings if f.verdict == verdict)
        for verdict in ("contradicted", "not checkable")
    ]
    assert (words, bool(check.findings)) == ([wrong, unclear], True)


def test_a_column_that_only_says_yes_or_no_is_passed_over():
    rows = [
        (f"P{n}", year, (n + year) % 2, 100 + n * (year - 2018)) for n in range(6) for year in (2020, 2021)
    ]
    games = t2tlib.load_games(pd.DataFrame(rows, columns=["firm", "year", "listed", "sales"]), **HEADINGS)
    assert [("sales" in text, "listed" in text) for text in commentary(games)] == [(True, False)] * 2


@pytest.mark.parametrize(
    ("column", "in_per_cent"), [("sales", True), ("temp_max", False), ("Jobless rate", False), ("°F", False)]
)
def test_a_temperature_or_a_rate_never_moves_by_per_cent(column, in_per_cent):
    rows = [(f"P{n}", year, 40 + n * year % 17) for n in range(6) for year in range(2000, 2012)]
    games = t2tlib.load_games(pd.DataFrame(rows, columns=["firm", "year", column]), **HEADINGS)
    text = " ".join(commentary(games))
    assert ("%" in text, "percentage" in text) == (in_per_cent, in_per_cent)


def test_the_guard_leaves_out_what_is_contradicted_and_no_more(shops):
    games = t2tlib.load_games(shops, **HEADINGS)
    words = "Cedar 's sales were 10 . Alder 's sales fell from 55 to 40 . Its sales will be 99 .".split()  # noqa: SIM905
    kept, [refusal] = CheckingJudge(games[1], History(games)).true_places(words)
    assert " ".join(words[at] for at in kept) == "Cedar 's sales were 10 . Its sales will be 99 ."
    assert (refusal.refused, refusal.expected) == ("55", "50")


def test_the_notebooks_take_a_dated_table(shops, tmp_path):
    summary = execute("inspect", games=str(shops), index=3, guard=True, **HEADINGS)[1]["summary"]
    assert summary.text.startswith("In 2023, ")
    (tmp_path / "texts.txt").write_text("Alder's sales were 50.\n" * 4)
    given = {"texts": str(tmp_path / "texts.txt"), "games": str(shops), "out": str(tmp_path)}
    assert [len(check.errors) for check in execute("check", **given, **HEADINGS)[1]["checks"]] == [0, 1, 1, 1]
    run = execute("train", data=str(shops), settings="max_steps=1", out=str(tmp_path), **HEADINGS)[1]["run"]
    assert run.config().copy_from_history


def test_the_commands_write_check_and_show_the_cells_behind_a_claim(t2t, shops, tmp_path):
    status, texts, _ = t2t("generate", shops, *FLAGS)
    assert (status, [line[:8] for line in texts.splitlines()]) == (0, [f"In 202{n}," for n in range(4)])
    assert "Cedar appeared for the first time.\n" in texts
    (tmp_path / "texts.txt").write_text(texts.replace("80.25", "81"))
    report = t2t("check", tmp_path / "texts.txt", "--games", shops, *FLAGS, "--json")[1]
    assert {e["expected"] for line in report.splitlines() for e in json.loads(line)["errors"]} == {"80.25"}
    assert t2t("inspect", shops, *FLAGS, "--index", 3, "--out", tmp_path / "page.html")[0] == 0
    games = t2tlib.load_games(shops, **HEADINGS)
    past = Past(t2tlib.load_model("template").read(games[3], "Alder's sales rose from 60.", games))
    assert list(past.claims.values()) == [[(0, 1, 0), (0, 1, -1)], [(0, 1, 0)]]
    assert "needs two headings" in t2t("generate", shops, "--entity", "firm")[2]


def test_a_network_learns_from_the_statements(t2t, shops, tmp_path, monkeypatch):
    monkeypatch.setattr("t2tlib.domains.tabular.lessons.TEXTS", 480)
    splits = t2tlib.load_splits(shops, **HEADINGS)
    assert [{game.date.year for game in part} for part in (splits.train, splits.valid)] == [
        {2020, 2021, 2022},
        {2023},
    ]
    run = tmp_path / "run"
    assert t2t("train", "--data", shops, *FLAGS, "--out", run, "--set=epochs=3", "--set=width=32")[0] == 0
    model = t2tlib.load_model(run)
    games = t2tlib.load_games(shops, model.domain)
    summary = model.describe(games[2], games)
    assert "In sales, Alder rose from 40 to 60." in summary.text
    assert summary.trace.games_ago[summary.tokens.index("40")] == 1
    edited = summary.what_if(t2tlib.Intervention(earlier={("Alder", 1, "sales"): "33.5"}))
    assert "from 33.5 to 60" in edited.text
    assert model.describe(games[2], games, guard=True).check.errors == ()
