"""Box scores as a table with one row per player and game (docs/data.md).

`headings` and `columns` find the columns, and `games_table` adds those of a table of games. `lines` reads
rows, with `cells`, `figures` and `facts`. `teams` tells who is who, `sides` gathers each team's rows,
`pairing` makes games of them, `rosters` sees who is missing, and `totals` works out what follows.
"""

from t2tlib.domains.basketball.box_scores.games import read_box_scores
from t2tlib.domains.basketball.box_scores.headings import ALL_HEADINGS

__all__ = ["ALL_HEADINGS", "read_box_scores"]
