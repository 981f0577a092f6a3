import hand
import pytest
from football.match_files import fixture, tournament
from playwright.sync_api import expect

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


def assert_trace_in_view(page):
    """For the first and last sentence of each report, with the view scrolled no further than needed."""
    for report in page.locator(".t2t-football article:visible").all():
        for sentence in (report.locator(".sentence").first, report.locator(".sentence").last):
            sentence.evaluate("(node) => node.scrollIntoView({ block: 'nearest' })")
            sentence.focus()
            page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            expect(page.locator(".trace:visible")).to_be_in_viewport(ratio=0.99)
            assert hand.is_in_view(page.locator(".trace:visible dt").first)


@pytest.mark.parametrize("width", [1280, 600])
def test_the_trace_is_in_view_on_a_page(page, tmp_path, width):
    FootballView(load_matches()).save(tmp_path / "view.html")
    page.set_viewport_size({"width": width, "height": 720})
    page.goto((tmp_path / "view.html").as_uri())
    assert_trace_in_view(page)


def test_in_jupyterlab_keys_stay_in_the_menu_and_the_view_is_there_next_morning(tab):
    page = tab.page
    page.set_viewport_size({"width": 1280, "height": 720})
    imports = "from t2tlib.football import load_matches\nfrom t2tlib.widgets.football import FootballView"
    tab.run(imports + "\n" * 12, "FootballView(load_matches())")
    cells = tab.sources()
    hand.move(page.locator("[data-live] h4 .sentence").first)
    expect(page.locator(".trace:visible")).to_contain_text("headline_win")
    assert_trace_in_view(page)
    menu = page.locator("[data-live]").get_by_label("Match")
    hand.click(menu)
    page.keyboard.press("Escape")
    page.keyboard.type("xdd")
    hand.click(page.locator("[data-live] .readers").first)
    page.keyboard.type("xdd")
    assert tab.sources() == cells

    tab.come_back_tomorrow()
    page.get_by_label("Language", exact=True).select_option("nl")
    hand.move(page.locator("h4 .sentence").first)
    expect(page.locator(".trace")).to_contain_text("nl/headline.yaml")
    assert_trace_in_view(page)
    expect(page.get_by_text("Error displaying widget").locator("visible=true")).to_have_count(0)
