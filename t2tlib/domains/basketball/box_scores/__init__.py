"""Box scores as a table with one row per player and game (docs/data.md).

`headings` finds the columns, `cells` reads values, `lines` reads rows, `sides` pairs teams into games, and
`totals` works out what follows from the rest.
"""

from t2tlib.domains.basketball.box_scores.games import read_box_scores
from t2tlib.domains.basketball.box_scores.headings import ALL_HEADINGS

__all__ = ["ALL_HEADINGS", "read_box_scores"]
