"""Box scores as a table with one row per player and game (docs/data.md).

`headings` and `columns` find the columns, and `lines` reads the rows with `cells` and `facts`. `teams` tells
who is who, `sides` gathers teams and pairs them, `totals` works out what follows, and `games` joins it all.
"""
