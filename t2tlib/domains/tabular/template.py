"""The template baseline of any domain: every record, read out in the order of the tables."""

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Game
from t2tlib.data.text import tokenise


def list_records(game: Game) -> list[str]:
    """The tokens of one sentence for each row, such as "Skarra : high 12.5 , sky fog ."."""
    silent = domain_of(game).schema.silent_columns
    sentences = []
    for row in game.rows:
        cells = zip(row.columns[1:], row.values[1:], strict=True)
        if stated := [f"{column} {value}" for column, value in cells if value and column not in silent]:
            sentences.append(f"{row.entity} : {' , '.join(stated)} .")
    return tokenise(" ".join(sentences))
