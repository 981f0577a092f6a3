import pytest
from playwright.sync_api import expect
from samples import invented_game, small_splits, untrained

import t2tlib

GAMES = small_splits().games


@pytest.fixture(scope="module")
def summary():
    return untrained()[1].describe(GAMES[23], GAMES)


@pytest.fixture
def show(page, tmp_path):
    def open_inspector(summary):
        summary.save(tmp_path / "inspector.html")
        page.goto((tmp_path / "inspector.html").as_uri())
        page.wait_for_selector(".inspector")
        return page

    return open_inspector


def shown(page, card):
    return page.locator(".card").nth(card).locator("b").all_inner_texts()


def percent(*weights):
    return [f"{round(float(weight) * 100)}%" for weight in weights]


def test_a_word_shows_the_traces_beta_gamma_and_alpha(show, summary):
    page, trace = show(summary), summary.trace
    page.hover("[data-word='3']")
    row = trace.beta[3].argmax()
    assert shown(page, 0)[:1] == percent(trace.copy[3])
    best = [shown(page, card)[0] for card in (1, 2, 3)]
    assert best == percent(trace.beta[3].max(), trace.gamma[3, row].max(), trace.alpha[3].max())
    in_table = [text or "0%" for text in page.locator("tbody th.beta").all_inner_texts()]
    assert in_table == percent(*trace.beta[3])


def test_a_cell_shows_its_row_column_and_time_weights(show, summary):
    page, trace = show(summary), summary.trace
    page.hover("td[data-row='0'][data-column='4']")
    assert shown(page, 0) == percent(*trace.fusion[0, 4])
    assert shown(page, 1)[:1] == percent(trace.row_attention[0, 4].max())
    assert shown(page, 2)[:1] == percent(trace.column_attention[0, 4].max())
    assert shown(page, 3) == percent(*trace.time_attention[0, 4])
    date, last = trace.earlier[0][0]
    expect(page.locator(".card").nth(3)).to_contain_text(f"{date}: {last['PTS']}")


def test_a_click_pins_and_the_keyboard_moves(show, summary):
    page = show(summary)
    page.click("[data-word='2']")
    page.hover("td[data-row='1'][data-column='4']")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".selected")).to_have_attribute("data-word", "3")
    page.focus(".box")
    for key in ("Escape", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(".selected")).to_have_attribute("data-row", "1")


def test_a_system_says_what_it_lacks(show):
    page = show(untrained("cc")[1].describe(GAMES[23]))
    expect(page.locator(".detail")).to_contain_text("attends to all cells at once")
    page.hover("td[data-row='0'][data-column='4']")
    expect(page.locator(".detail")).to_contain_text("no fusion gate")
    expect(show(t2tlib.load_model("template").describe(GAMES[0])).locator(".detail")).to_contain_text(
        "no attention"
    )


def test_a_name_stays_text_with_and_without_scripts(show):
    name = "</script><b>"
    summary = untrained()[1].describe(invented_game({f"Remy {name}": {"PTS": 9}}, {"Ivo Elm": {}}))
    expect(show(summary).locator("td[data-row='0'][data-column='1']")).to_have_text(name)
    assert name not in summary.inspector().to_html()
    assert "&lt;/script&gt;&lt;b&gt;" in summary.inspector().static_html()
