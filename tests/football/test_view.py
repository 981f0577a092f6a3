from football.match_files import fixture, tournament

from t2tlib.football import load_matches
from t2tlib.widgets.football import FootballView


def test_pointing_at_a_sentence_shows_its_trace(t2t, page, tmp_path):
    assert t2t("run", "football", "--out", tmp_path)[0] == 0
    page.goto((tmp_path / "football.html").as_uri())
    penalty = page.locator("article").first.locator(".sentence", has_text="Quinten de Vaalt")
    penalty.hover()
    home, away = (article.bounding_box() for article in page.locator(".t2t-football article").all())
    assert home["y"] == away["y"] and home["x"] < away["x"]
    trace = page.locator(".trace").inner_text()
    for part in (
        "penalty_goal",
        "Rules passed",
        "en/goals.yaml:",
        "{player",
        "Highlights/Away/GoalScorersList/Goal[2]",
    ):
        assert part in trace
    assert "Quinten de Vaalt" in page.locator("article").last.locator(".twin").inner_text()


def test_pinning_keyboard_and_pickers(page, tmp_path):
    FootballView(load_matches()).save(tmp_path / "view.html")
    page.goto((tmp_path / "view.html").as_uri())
    sentences, trace = page.locator(".sentence"), page.locator(".trace")
    sentences.first.click()
    sentences.nth(1).hover()
    assert "headline_win" in trace.inner_text()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    assert "result_win" in trace.inner_text()
    page.get_by_label("Language").select_option("nl")
    page.get_by_label("Match").select_option(index=4)
    assert "strafschoppen" in page.locator(".reports").inner_text()


def test_names_stay_text_and_doubts_show(page, read, tmp_path):
    name = "<img src=x onerror=alert(1)>⚽𝔸"
    view = FootballView(read(tournament(fixture({"ft": [2, 0]}, [("Aker", 3)], team1=name))))
    assert "<img" not in view.static_html()
    view.save(tmp_path / "view.html")
    page.goto((tmp_path / "view.html").as_uri())
    expected = view.data["matches"][0]["reports"]["en"][0]["paragraphs"][1][0]["text"]
    assert name in expected
    assert page.locator(".sentence").nth(1).inner_text() == expected
    assert page.locator("img").count() == 0
    assert "does not add up" in page.locator(".doubts").inner_text()
