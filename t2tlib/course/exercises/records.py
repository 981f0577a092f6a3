"""Lesson 1: the history window of section 2.2."""

from t2tlib.course.exercise import Exercise

Timeline = list[tuple[str, int]]


def history(timeline: Timeline, date: str, window: int) -> list[int]:
    earlier = [value for day, value in timeline if day < date]
    return earlier[::-1][:window]


_SEASON = [("2024-01-03", 12), ("2024-01-05", 31), ("2024-01-08", 7), ("2024-01-09", 24), ("2024-01-12", 18)]

exercise = Exercise(
    history,
    cases=[
        (_SEASON, "2024-01-09", 2),
        (_SEASON, "2024-01-12", 3),
        (_SEASON, "2024-01-10", 1),
        (_SEASON, "2024-01-08", 3),
        (_SEASON, "2024-01-03", 3),
    ],
    mistakes={
        lambda timeline, date, window: [v for day, v in timeline if day <= date][::-1][:window]: (
            "The game itself is in your window. History is strictly earlier: compare with <, not <=."
        ),
        lambda timeline, date, window: [v for _, v in timeline][::-1][:window]: (
            "You take the end of the season whatever the date, so the model would read the future."
        ),
        lambda timeline, date, window: history(timeline, date, window)[::-1]: (
            "The games are right, but oldest first. The model counts in games ago: the latest comes first."
        ),
        lambda timeline, date, window: [v for day, v in timeline if day < date][:window]: (
            "You take the first games of the season. The window holds the last ones before the date."
        ),
        lambda timeline, date, window: history(timeline, date, len(timeline)): (
            "You return every earlier game. Keep at most `window` of them."
        ),
    },
    hint="Keep the games before the date, turn the list round, and cut it.",
    moral="On the first day the window is empty, and the model has to cope with that too.",
)
