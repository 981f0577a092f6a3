"""The views in a real JupyterLab: under the keyboard, after a restart, and the next morning."""

import hand
from playwright.sync_api import expect

POINTS = "td[data-row='0'][data-column='4']"
AGAIN = "Run this cell again"
SUMMARY = """
from systems import GAME, GAMES, model_of
summary = model_of("full").describe(GAME, GAMES)
summary
"""
DIALS = """
import pandas as pd
from t2tlib.course.dials import Dials
Dials(lambda letter="a": pd.DataFrame({"chosen": [letter * 3]}), letter=["a", "dd", "x"])
"""
CLAIMS = """
from t2tlib.widgets.claims import ClaimsView
ClaimsView(summary.check)
"""
PICKER = """
from t2tlib.widgets.picker import GamePicker
GamePicker(summary.model, GAMES[:3])
"""


def edit_points(inspector, value):
    hand.click(inspector.get_by_role("tab", name="What if"))
    hand.click(inspector.locator(POINTS))
    inspector.page.keyboard.type(f"{value}\n")


def test_keys_stay_in_a_view_and_the_next_morning_it_shows_as_it_was_left(tab):
    tab.run(SUMMARY, DIALS, CLAIMS, PICKER)
    page, cells = tab.page, tab.sources()
    summary, dials, claims, picker = map(page.locator(".jp-Cell-outputArea").nth, range(4))
    dials.locator("[data-live]").wait_for(state="attached")
    dials.locator("select").focus()
    page.keyboard.type("x")
    expect(dials.locator("td:visible")).to_have_text("xxx")
    for place in (dials.locator("td:visible"), summary.locator("h3:visible"), claims.locator("h3:visible")):
        hand.click(place)
        page.keyboard.type("ddx")
    assert tab.sources() == cells

    picker.locator("select").select_option(index=1)
    for output, value in ((summary, "77"), (picker, "66")):
        edit_points(output, value)
        expect(output.locator("td.edited")).to_have_text(value)  # once: the read-only form stays away

    tab.come_back_tomorrow()
    for output, value in ((summary, "77"), (picker, "66")):
        output.scroll_into_view_if_needed()
        expect(output.locator(".inspector td.edited")).to_have_text(value)
    hand.move(summary.locator("[data-word='3']"))
    expect(summary.locator(".word.selected")).to_have_attribute("data-word", "3")
    expect(dials.locator("td")).to_have_text("xxx")
    expect(claims.locator("td").first).to_be_visible()
    expect(page.get_by_text("Error displaying widget").locator("visible=true")).to_have_count(0)


def test_after_a_restart_the_controls_say_to_run_the_cell_again(tab):
    endless = "import time, t2tlib; t2tlib.Summary.what_if = lambda *_: time.sleep(600)"
    tab.run(SUMMARY, DIALS, endless)
    summary, dials = map(tab.page.locator(".jp-Cell-outputArea").nth, range(2))
    edit_points(summary, "77")
    expect(summary.locator(".status")).to_have_text("Writing again…")
    tab.restart_kernel()
    for output in (summary, dials):
        expect(output.get_by_role("alert").first).to_contain_text(AGAIN)
    expect(summary.locator(".status.busy")).to_have_count(0)
    hand.click(summary.get_by_role("button", name="Silence").first)
    expect(summary.locator(".status")).to_contain_text("run the cell again")
    expect(dials.locator("[inert] select")).to_have_count(1)

    tab.command("notebook:run-all-cells")
    expect(tab.page.get_by_text(AGAIN)).to_have_count(0)
    summary.locator(".inspector").wait_for()
    tab.stop_kernel()
    expect(summary.get_by_role("alert")).to_contain_text(AGAIN)
