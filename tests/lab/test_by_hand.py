"""The inspector in a real JupyterLab on a laptop, under a pointer that travels."""

import hand
import pandas as pd
from playwright.sync_api import expect

from t2tlib.course.lesson import Lesson

CORPUS = """
from t2tlib.course.lesson import Lesson
from t2tlib.inspection.survey import survey
from t2tlib.widgets.corpus import CorpusView

lesson, inspector = Lesson(), "another one"
mine = CorpusView(survey(lesson.model, lesson.league.test[:2], lesson.history))
mine.select("words")
"""


def cell(view, row, column):
    return view.locator(f"td[data-row='{row}'][data-column='{column}']")


def open_tab(view, name):
    hand.click(view.get_by_role("tab", name=name))


def press(view, name):
    hand.click(view.get_by_role("button", name=name).first)


def saved_numbers(view):
    with view.page.expect_download() as saved:
        press(view, "CSV")
    return pd.read_csv(saved.value.path())


def edit(view, row, column, value):
    hand.click(cell(view, row, column))
    view.page.keyboard.type(f"{value}\n")
    expect(cell(view, row, column)).to_have_text(value)


def what_is_lit_is_in_view(view, lesson):
    """The tables begin in the lower half of the window."""
    view.page.locator(".jp-Cell").first.evaluate("(cell) => cell.scrollIntoView()")
    for position in (1, lesson.points_at, 2):
        hand.move(view.locator(f"[data-word='{position}']"))
        assert hand.is_in_view(cell(view, *lesson.trace.sources[position]))
    expect(view.locator(".box")).not_to_have_css("padding-bottom", "2px")
    view.evaluate("(view) => view.scrollIntoView()")  # with no wheel, as by the scroll bar
    expect(view.locator(".box")).to_have_css("padding-bottom", "2px")


def the_way_to_save_changes_nothing(view, lesson):
    page, star = view.page, lesson.game.rows.index(lesson.star)
    view.evaluate("(view) => view.scrollIntoView()")
    open_tab(view, "Heatmap")
    press(view, lesson.star.entity)
    press(view, "γ")
    hand.move(view.locator(".map-rows button").last)
    page.mouse.move(1000, 600, steps=10)
    numbers, name = saved_numbers(view), f"gamma: {lesson.star.entity}, PTS"
    assert len(numbers) == len(lesson.summary.tokens) > 70
    pd.testing.assert_series_equal(
        numbers[name], pd.Series(lesson.trace.gamma[:, star, 4], name=name, dtype=float), atol=1e-4
    )
    expect(view.locator(".status")).to_contain_text("As a DataFrame: mine.to_frame()")


def a_what_if_is_marked_and_kept(view, lesson):
    open_tab(view, "What if")
    edit(view, 0, 4, "77")
    edit(view, 1, 4, "66")
    edit(view, 2, 4, "55")
    hand.click(view.get_by_role("button", name="Undo:").first, times=2)
    open_tab(view, "Fusion")
    expect(view.locator("td.edited")).to_have_text(["66", "55"])
    expect(view.locator("header .altered")).to_contain_text("PTS is 66")
    assert saved_numbers(view)["what_if"].str.contains("PTS is 55").all()

    for game, edited in ((lesson.league.test[1], []), (lesson.game, ["66", "55"])):
        open_tab(view, "Corpus")
        expect(view.locator(".games .altered")).to_have_count(1)
        press(view, game.title)
        expect(view.locator("h3")).to_have_text(game.title)
        expect(view.locator(".view-words td.edited")).to_have_text(edited)


def a_pinned_row_is_not_dropped(view, lesson):
    open_tab(view, "What if")
    hand.click(cell(view, 3, 4))
    press(view, "Pin attention here")
    expect(view.locator(".change")).to_have_count(3)
    hand.click(cell(view, 3, 4))
    press(view, "Drop this row")
    expect(view.locator(".editor .message")).to_contain_text("Nothing was changed: a row cannot be both")


def test_an_afternoon_with_the_inspector(tab):
    """One test, because a kernel costs more than all of its steps."""
    tab.run(CORPUS)
    lesson, view = Lesson(), tab.page.locator(".inspector")
    view.wait_for()
    what_is_lit_is_in_view(view, lesson)
    the_way_to_save_changes_nothing(view, lesson)
    a_what_if_is_marked_and_kept(view, lesson)
    a_pinned_row_is_not_dropped(view, lesson)
