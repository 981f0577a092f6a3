"""The box score, arranged for the judges."""

from __future__ import annotations

from collections.abc import Iterable

from t2tlib.data.findings import Cell
from t2tlib.data.game import Game, Row
from t2tlib.domains.basketball.checking.schedule import Fixture, Schedule, fixtures
from t2tlib.domains.basketball.extraction.claims import Pool
from t2tlib.domains.basketball.extraction.roster import Entity, Roster
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS

_DOUBLED = ("PTS", "REB", "AST", "STL", "BLK")


def played(row: Row) -> bool:
    return row["PTS"] is not None or any(row[column] for column in PLAYER_STATISTICS)


def double_figures(row: Row) -> list[str]:
    """The columns that count towards a double-double and hold ten or more."""
    return [column for column in _DOUBLED if (row.number(column) or 0) >= 10]


def has_doubles(row: Row, needed: int) -> bool | None:
    """Whether `needed` columns hold ten or more; None if that turns on a missing cell."""
    known = len(double_figures(row))
    missing = sum(row[column] is None for column in _DOUBLED) if played(row) else 0
    return None if known < needed <= known + missing else known >= needed


def total(values: Iterable[int | None]) -> int | None:
    """The sum, or None if there is nothing to add or anything is missing."""
    numbers = list(values)
    return sum(filter(None, numbers)) if numbers and None not in numbers else None


class Evidence:
    def __init__(self, game: Game, schedule: Schedule) -> None:
        self.game, self.schedule, self.rows = game, schedule, game.rows
        self.roster = Roster(game, schedule.cities)
        self._fixtures = {fixture.team.feature: fixture for fixture in fixtures(game)}
        self.knows_starters = any(self.row(player)["START_POSITION"] for player in self.roster.players)
        self.lists_both_teams = len({player.side for player in self.roster.players}) == 2
        self._whole = {team.side: self._adds_up(team) for team in self.roster.teams}

    def _adds_up(self, team: Entity) -> bool:
        players = self.pool(team, "team")
        scored, final = total(self.value(player, "PTS") for player in players), self.value(team, "TEAM-PTS")
        return scored is not None and final is not None and scored >= final

    def row(self, entity: Entity) -> Row:
        assert entity.row is not None, "the checker passes on only claims about those in the game"
        return self.rows[entity.row]

    def value(self, entity: Entity, column: str) -> int | None:
        return self.row(entity).number(column)

    def cells(self, entities: Iterable[Entity], *columns: str) -> tuple[Cell, ...]:
        return tuple(
            Cell(entity.row, column) for entity in entities for column in columns if entity.row is not None
        )

    def fixture(self, entity: Entity) -> Fixture:
        """Tonight's game, as the entity's side saw it."""
        return self._fixtures[str(entity.side)]

    def rival(self, entity: Entity) -> Entity:
        return next(team for team in self.roster.teams if team.side != entity.side)

    def started(self, player: Entity) -> bool:
        return self.row(player)["START_POSITION"] is not None

    def pool(self, entity: Entity, pool: Pool) -> list[Entity]:
        """Those who played: in the game, or for the entity's team, its starting five or its bench."""
        return [
            player
            for player in self.roster.players
            if played(self.row(player))
            and (pool == "game" or player.side == entity.side)
            and (pool in ("game", "team") or self.started(player) == (pool == "starters"))
        ]

    def can_pool(self, pool: Pool) -> bool:
        return self.knows_starters or pool in ("game", "team")

    def lists_everybody(self, entity: Entity | None = None) -> bool:
        """Whether the players of the entity's team, or of both teams, account for all the points."""
        return all(whole for side, whole in self._whole.items() if entity is None or side == entity.side)

    def knows(self, entity: Entity, pool: Pool, column: str) -> bool:
        """Whether nobody and nothing is missing from `column` in the pool."""
        return (
            self.can_pool(pool)
            and self.lists_everybody(None if pool == "game" else entity)
            and all(self.value(player, column) is not None for player in self.pool(entity, pool))
        )

    def team_total(
        self, team: Entity, column: str, quarters: tuple[int, ...] = (), pool: Pool = "team"
    ) -> tuple[int | None, tuple[Cell, ...]]:
        """A team's figure and its cells. What the team's row lacks is summed over its players."""
        if quarters:
            if column != "TEAM-PTS" or pool != "team":
                return None, ()
            columns = [f"TEAM-PTS_QTR{quarter}" for quarter in quarters]
            return total(self.value(team, name) for name in columns), self.cells([team], *columns)
        if pool == "team" and column in self.row(team).columns:
            return self.value(team, column), self.cells([team], column)
        column = "TO" if column == "TEAM-TOV" else column.removeprefix("TEAM-")
        players = self.pool(team, pool) if self.can_pool(pool) and self.lists_everybody(team) else []
        if not players or column.endswith("_PCT") or column not in self.row(players[0]).columns:
            return None, ()
        return total(self.value(player, column) for player in players), self.cells(players, column)
