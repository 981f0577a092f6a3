"""What is worth saying of a player's last games, and in which words.

Teams have no news. It would follow the opening, where the decoder has no subject yet, and there it was told
whether or not it held."""

from t2tlib.data.game import Game
from t2tlib.data.news import News
from t2tlib.data.statements import Mark, Statements
from t2tlib.data.text import NUMBER_WORDS
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.schema import points, unbroken_games

_COUNTED = ("PTS", "REB", "AST", "STL", "BLK")
_DOUBLE = Mark("double-double", _COUNTED, lambda number: number >= 10, times=2)
_TRIPLE = Mark("triple-double", _COUNTED, lambda number: number >= 10, times=3)
_TWENTY = Mark("twenty points", ("PTS",), lambda number: number >= 20)
_ORDINALS = ("", "first", "second", "third")
_WINDOW = 3  # games; the wordings count no further
_STANDS_OUT = 15  # points
# A figure is a leap if it is at least the first number, and above the last game's by the second.
_LEAPS = {
    "PTS": (18, 12, "scored", "points"),
    "REB": (13, 8, "grabbed", "rebounds"),
    "AST": (10, 6, "recorded", "assists"),
}
_FALL_FROM = 28  # points
_BEST, _BEST_BY = 25, 6  # points


def news(game: Game, timelines: Timelines, window: int) -> News:
    found = {}
    sizes = unbroken_games(game, timelines, min(window, _WINDOW))
    for index, (row, size) in enumerate(zip(game.rows, sizes, strict=True)):
        if "PTS" in row.columns and row["PTS"]:
            known = Statements(game, timelines, size)
            wordings = _doubles(known, index) or _scoring(known, index) or _last_game(known, index)
            if wordings or points(row) >= _STANDS_OUT or _DOUBLE.met(row):
                found[index] = wordings
    return found


def _doubles(known: Statements, row: int) -> list[str]:
    if not _DOUBLE.met(known.rows[row]) or _TRIPLE.met(known.rows[row]):
        return []
    if (run := known.run(row, _DOUBLE)) and run.number > 1:
        nth = _ORDINALS[int(run.number)]
        return [
            f"It was his {nth} straight double - double .",
            f"That was {{SURNAME}} 's {nth} double - double in a row .",
            f"He has now recorded a double - double in {NUMBER_WORDS[int(run.number)]} straight games .",
        ]
    if _always(known, row, _DOUBLE):
        return [
            "He has now recorded a double - double in each of his last four games .",
            "{SURNAME} has posted a double - double in each of his last four games .",
        ]
    if run and (count := known.count(row, _DOUBLE, 3)) and count.number == 2:
        return [
            "It was his second double - double over his last three games .",
            "{SURNAME} has now recorded two double - doubles over his last three games .",
        ]
    return []


def _scoring(known: Statements, row: int) -> list[str]:
    tonight, *earlier = known.series(row, "PTS")
    if len(earlier) == _WINDOW and tonight >= _BEST and tonight >= max(earlier) + _BEST_BY:
        best = f"{{PTS:{1 + earlier.index(max(earlier))}}}"
        return [
            f"He had scored no more than {best} points in each of his previous three games .",
            f"{{SURNAME}} had scored no more than {best} points in each of his previous three games .",
        ]
    if (run := known.run(row, _TWENTY)) and run.number == 3:
        return [
            "He has now scored at least 20 points in three straight games .",
            "{SURNAME} has scored 20 or more points in three consecutive games .",
        ]
    if _always(known, row, _TWENTY):
        return [
            "He has now scored at least 20 points in each of his last four games .",
            "{SURNAME} has scored 20 or more points in each of his last four games .",
        ]
    return []


def _last_game(known: Statements, row: int) -> list[str]:
    """The words take no side, so they stay true where a network uses them of a smaller change."""
    for column, (least, leap, verb, unit) in _LEAPS.items():
        if len(figures := known.series(row, column, 2)) == 2:
            is_leap = figures[0] >= least and 1 < figures[1] <= figures[0] - leap
            is_fall = column == "PTS" and figures[1] >= _FALL_FROM and figures[1] >= figures[0] + leap
            if is_leap or is_fall:
                return [
                    f"He had {verb} {{{column}:1}} {unit} in his previous game .",
                    f"{{SURNAME}} had finished with {{{column}:1}} {unit} in his previous outing .",
                ]
    return []


def _always(known: Statements, row: int, mark: Mark) -> bool:
    count = known.count(row, mark, 1 + _WINDOW)
    return count is not None and count.number == 1 + _WINDOW
