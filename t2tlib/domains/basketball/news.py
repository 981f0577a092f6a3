"""What is worth saying of a player's or a team's last games, and in which words."""

from t2tlib.data.game import Game
from t2tlib.data.news import News
from t2tlib.data.statements import Mark, Statements
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball.schema import points, unbroken_games

_COUNTED = ("PTS", "REB", "AST", "STL", "BLK")
_DOUBLE = Mark("double-double", _COUNTED, lambda number: number >= 10, times=2)
_TRIPLE = Mark("triple-double", _COUNTED, lambda number: number >= 10, times=3)
_TWENTY = Mark("twenty points", ("PTS",), lambda number: number >= 20)
_NUMBERS = ("", "one", "two", "three", "four")
_ORDINALS = ("", "first", "second", "third")
_WINDOW = 3  # games; the wordings count no further
_STANDS_OUT = 15  # points
# A figure is a leap if it is at least the first number, and above the last game's by the second.
_LEAPS = {"PTS": (18, 12, "points"), "REB": (13, 8, "rebounds"), "AST": (10, 6, "assists")}
_FALL_FROM, _FALL = 28, 12  # points
_BEST, _BEST_BY = 25, 6  # points


def news(game: Game, timelines: Timelines, window: int) -> News:
    """Of the two teams, only one has news: the winner, if it has any."""
    found, rows = {}, game.rows
    sizes = unbroken_games(game, timelines, min(window, _WINDOW))
    for index, (row, size) in enumerate(zip(rows, sizes, strict=True)):
        known = Statements(game, timelines, size)
        if "RESULT" in row.columns:
            found[index] = _of_team([own["RESULT"] for _, own in known.timeline(index)])
        elif "PTS" in row.columns and row["PTS"]:
            wordings = _doubles(known, index) or _scoring(known, index) or _last_game(known, index)
            if wordings or points(row) >= _STANDS_OUT or _DOUBLE.met(row):
                found[index] = wordings
    teams = [index for index in found if "RESULT" in rows[index].columns and found[index]]
    return found | {index: [] for index in teams if len(teams) > 1 and rows[index]["RESULT"] == "L"}


def _doubles(known: Statements, row: int) -> list[str]:
    if not _DOUBLE.met(known.rows[row]) or _TRIPLE.met(known.rows[row]):
        return []
    if (run := known.run(row, _DOUBLE)) and run.number > 1:
        nth = _ORDINALS[int(run.number)]
        return [
            f"It was his {nth} straight double - double .",
            f"That was {{SURNAME}} 's {nth} double - double in a row .",
            f"He has now recorded a double - double in {_NUMBERS[int(run.number)]} straight games .",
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
    for column, (least, leap, unit) in _LEAPS.items():
        figures, last = known.series(row, column), f"{{{column}:1}} {unit}"
        if len(figures) > 1 and figures[0] >= least and 1 < figures[1] <= figures[0] - leap:
            return [
                f"He had just {last} in his previous game .",
                f"{{SURNAME}} had managed only {last} in his previous outing .",
            ]
    figures = known.series(row, "PTS")
    if len(figures) > 1 and figures[1] >= _FALL_FROM and figures[1] >= figures[0] + _FALL:
        return [
            "He had scored {PTS:1} points in his previous game .",
            "{SURNAME} had put up {PTS:1} points in his previous outing .",
        ]
    return []


def _always(known: Statements, row: int, mark: Mark) -> bool:
    count = known.count(row, mark, 1 + _WINDOW)
    return count is not None and count.number == 1 + _WINDOW


def _of_team(results: list[str | None]) -> list[str]:
    """`results` run from tonight's back."""
    line = "".join(result or "?" for result in results)
    verb, noun = ("won", "win") if line[0] == "W" else ("lost", "loss")
    if line in ("WWWW", "LLLL"):
        return [f"The {{TEAM-NAME}} have now {verb} each of their last four games ."]
    if line in ("WWWL", "LLLW") or line.startswith("WWL"):
        length = len(line) - len(line.lstrip(line[0]))
        return [
            f"It was the {_ORDINALS[length]} straight {noun} for the {{TEAM-NAME}} .",
            f"The {{TEAM-NAME}} have now {verb} {_NUMBERS[length]} games in a row .",
        ]
    return {
        "WLLW": ["The {TEAM-NAME} snapped a two - game losing streak ."],
        "WLLL": ["The {TEAM-NAME} had lost each of their previous three games ."],
        "LWWW": ["The {TEAM-NAME} had won each of their previous three games ."],
    }.get(line, [])
