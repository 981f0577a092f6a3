"""Basketball behind the interface that the core knows.

The extractor and the checker are imported on first use, since training needs neither.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from t2tlib.data.checker import FactChecker
from t2tlib.data.domain import Domain, Source
from t2tlib.data.findings import Fact
from t2tlib.data.game import Game, Row, Table
from t2tlib.data.news import News
from t2tlib.data.timeline import Timelines
from t2tlib.domains.basketball import layout, reading
from t2tlib.domains.basketball.news import news
from t2tlib.domains.basketball.schema import BASKETBALL, PLAYER_STATISTICS, TEAM_STATISTICS, TEAMS, has_score
from t2tlib.domains.basketball.story.tonight import PAST_FIGURES
from t2tlib.domains.basketball.template import template_summary
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike
from t2tlib.io.reading_options import PLAINLY, ReadingOptions
from t2tlib.story.outline import Storyteller

_LARGEST = 999


class Basketball(Domain):
    name = "basketball"
    suits_presets = True
    ranked_by = "PTS"
    _options = PLAINLY
    schema = BASKETBALL
    description = "basketball box scores"
    template = staticmethod(template_summary)
    headline = staticmethod(layout.headline)
    paragraphs = staticmethod(layout.paragraphs)

    def read_games(self, source: Source) -> list[Game]:
        return reading.read_games(source, self._options)

    def read_history(self, path: PathLike) -> list[Game]:
        return reading.read_games(path, self._options, is_history=True)

    def read_folder(self, folder: Path) -> dict[str, list[Game]]:
        return reading.read_folder(folder, self._options)

    def reading_with(self, options: ReadingOptions) -> "Basketball":
        reader = Basketball()
        reader._options = options
        return reader

    def news(self, game: Game, timelines: Timelines, window: int) -> News:
        return news(game, timelines, window)

    def extract(self, tokens: Sequence[str], game: Game) -> list[Fact]:
        from t2tlib.domains.basketball.extraction import extract_facts

        return extract_facts(tokens, game)

    def checkers(self, history: Sequence[Game]) -> Callable[[Game], FactChecker]:
        from t2tlib.domains.basketball.checking import Checker, Schedule

        return partial(Checker, history=Schedule(history))

    def storyteller(self) -> Storyteller:
        from t2tlib.domains.basketball.story.teller import Teller

        return Teller()

    def relexicalise(self, tokens: Sequence[str], game: Game) -> Sequence[str]:
        from t2tlib.domains.basketball.extraction import relexicalise

        return relexicalise(tokens, game)

    def validate_cell(self, column: str, text: str, known: Iterable[str]) -> str:
        if column in PLAYER_STATISTICS + TEAM_STATISTICS + PAST_FIGURES:
            largest = 100 if column.endswith("_PCT") else _LARGEST
            if not (text.isascii() and text.isdecimal() and int(text) <= largest):
                raise InputError(f"expected a whole number from 0 to {largest}, found {text!r}")
            return str(int(text))
        if column == "START_POSITION" and text not in ("G", "F", "C"):
            raise InputError(f"expected G, F, C, or nothing for the bench, found {text!r}")
        return text

    def impossible(self, row: Row) -> set[str]:
        shots = {column: row.number(column) for column in row.columns}
        return {
            f"{part} {fewer} cannot be more than {whole} {more}"
            for part, whole in (
                ("FGM", "FGA"),
                ("FG3M", "FG3A"),
                ("FTM", "FTA"),
                ("FG3M", "FGM"),
                ("FG3A", "FGA"),
            )
            if (fewer := shots.get(part)) and (more := shots.get(whole)) is not None and fewer > more
        }

    def validate_drop(self, table: Table) -> None:
        if table.name == TEAMS:
            raise InputError("a game needs both its teams")

    def missing(self, game: Game) -> str | None:
        return None if has_score(game) else "a team's points are missing"

    def took_part(self, row: Row) -> bool:
        return any(value and value[0].isdecimal() for value in reversed(row.values))

    def protagonists(self, game: Game) -> Sequence[Row]:
        return game.table(TEAMS).rows

    def role(self, table: Table, row: Row) -> str:
        return "team" if table.name == TEAMS else "starter" if row["START_POSITION"] else "bench"
