"""Short headings for columns, as a printed box score has them."""

_SHORT = {
    **{"FIRST_NAME": "First", "SURNAME": "Surname", "START_POSITION": "Pos", "CITY": "City", "NAME": "Name"},
    **{"FG3M": "3PM", "FG3A": "3PA", "FG_PCT": "FG%", "FG3_PCT": "3P%", "FT_PCT": "FT%"},
    **{"OREB": "OR", "DREB": "DR", "WINS": "W", "LOSSES": "L", "RESULT": "Result", "WEEKDAY": "Day"},
    **{f"PTS_QTR{quarter}": f"Q{quarter}" for quarter in range(1, 5)},
}


def heading(column: str) -> str:
    name = column.removeprefix("TEAM-")
    return _SHORT.get(name, name)
