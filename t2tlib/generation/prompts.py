"""A game as the prompt of a language model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from t2tlib.data.domain import domain_of
from t2tlib.data.game import Game, Table
from t2tlib.data.timeline import Timelines
from t2tlib.io.markdown import table

INSTRUCTION = "Write a report of about 300 words from these tables. State only what they support."


def prompt(
    game: Game, timelines: Timelines | None = None, window: int = 3, instruction: str = INSTRUCTION
) -> str:
    """The tables in Markdown, never the reference. With `timelines`, each row's last `window` games too."""
    day = f", {game.date:%A} {game.date}" if game.has_day else ""
    parts = [instruction, f"# {game.title}{day}"]
    for own in game.tables if game.hosted else _without_venues(game):
        columns = [column for column in own.columns if any(row[column] for row in own.rows)]
        lines = ([row.entity, row.feature, *(row[c] for c in columns)] for row in own.rows)
        parts += _section(own.name, ["entity", "kind", *columns], list(lines))
        if timelines:
            parts += _earlier(game, own, columns, timelines, window)
    return "\n\n".join(parts)


def _without_venues(game: Game) -> Iterator[Table]:
    """Where nobody is known to be at home, each side goes by its team's name."""
    sides = {row.feature: row.entity for row in domain_of(game).protagonists(game)}
    for own in game.tables:
        rows = tuple(replace(row, feature=sides[row.feature]) for row in own.rows)
        names = {row.feature for row in rows}
        yield Table(f"players: {names.pop()}" if len(names) == 1 else own.name, own.columns, rows)


def _earlier(game: Game, own: Table, columns: list[str], timelines: Timelines, window: int) -> Iterator[str]:
    columns = [column for column in columns if column not in domain_of(game).schema.name_columns]
    lines = [
        [row.entity, str(date), *(past[column] for column in columns)]
        for row in own.rows
        for date, past in timelines.before(row, game.date, window, game.turn)
        if past.columns == row.columns
    ]
    return _section(f"{own.name}: last known earlier dates", ["entity", "date", *columns], lines)


def _section(title: str, header: list[str], lines: Sequence[Sequence[str | None]]) -> Iterator[str]:
    if lines:
        yield f"## {title}"
        yield table(header, ([(cell or "").replace("|", r"\|") for cell in line] for line in lines))
