import json

import pytest

from t2tlib.metrics.checks import check_all
from t2tlib.widgets.claims import ClaimsView

TEXT = "Hugo Tamm had 17 points and ten rebounds. The Sixers have won two straight."


def test_json_has_a_line_for_each_text(t2t, saved, game, history):
    words = ["check", saved("a.txt", [TEXT, ""]), "--games", saved("games.json", [game, game]), "--json"]
    status, out, _ = t2t(*words)
    first, empty = map(json.loads, out.splitlines())
    (error,) = first["errors"]
    assert (status, empty["errors"]) == (0, [])
    assert [error[key] for key in ("start", "end", "kind", "expected")] == [6, 7, "number", "13"]
    assert error["cells"] == [{"entity": "Hugo Tamm", "column": "REB"}]
    assert (first["sup"], first["cont"], first["not_checkable"]) == (1, 0.5, 1)

    first = json.loads(t2t(*words, "--all", "--history", saved("history.json", history))[1].splitlines()[0])
    assert [error["text"] for error in first["errors"]] == ["ten", "two"]
    assert len(first["claims"]) == 4


def test_the_games_are_each_others_history(game, history):
    checks = check_all([TEXT] + [""] * len(history), [game, *history])
    assert [error.expected for error in checks[0].errors] == ["13", "3"]


def test_plain_output_names_line_words_and_truth(t2t, saved, game):
    out = t2t("check", saved("a.txt", [TEXT]), "--games", saved("games.json", [game]))[1]
    assert 'line 1, token 6: "ten" (Hugo Tamm: rebounds) expected: 13' in out
    assert "#Sup 1.00 and #Cont 0.50" in out


@pytest.fixture
def shown(t2t, saved, game, page, tmp_path):
    texts = saved("a.txt", [TEXT, "<img src=x onerror=boom()> Marsh had 30 points."])
    t2t("check", texts, "--games", saved("games.json", [game, game]), "--html", tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    return page


def test_a_claim_and_its_cell_light_each_other(shown):
    claim = shown.locator(".text .contradicted")
    claim.focus()
    assert shown.locator(".tables .lit").all_inner_texts() == ["13"]
    assert shown.locator(".detail").inner_text() == "Hugo Tamm: rebounds is contradicted; expected: 13"
    claim.blur()
    shown.locator("tr", has_text="Hugo Tamm").locator("td.supported").click()
    shown.mouse.move(0, 0)
    assert shown.locator(".text .lit").all_inner_texts() == ["17"]


def test_markup_in_a_summary_stays_text(shown, game):
    shown.get_by_label("Summary").select_option(index=1)
    assert shown.locator(".text").inner_text().startswith("<img src=x")
    assert shown.locator("img").count() == 0
    static = ClaimsView(check_all(["<b>x</b> Marsh had 9 points."], [game])).static_html()
    assert "&lt;b&gt;x" in static
    assert "[30]" in static
