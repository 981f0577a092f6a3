"""The box score, arranged for the judges."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate, product

from t2tlib.data.findings import Cell
from t2tlib.data.game import Game, Row
from t2tlib.domains.basketball.checking.schedule import Fixture, Schedule, fixtures
from t2tlib.domains.basketball.extraction.claims import Pool
from t2tlib.domains.basketball.extraction.cues import OVERTIME
from t2tlib.domains.basketball.extraction.roster import Entity, Roster
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS

_DOUBLED = ("PTS", "REB", "AST", "STL", "BLK")
_SUMS = {
    **{f"{kind}_MISSED": {f"{kind}A": 1, f"{kind}M": -1} for kind in ("FG", "FG2", "FG3", "FT")},
    **{f"FG2{ending}": {f"FG{ending}": 1, f"FG3{ending}": -1} for ending in "MA"},
    **{f"{kind}_PTS": {f"{kind}M": worth} for kind, worth in (("FG2", 2), ("FG3", 3), ("FT", 1))},
    "GAMES": {"WINS": 1, "LOSSES": 1},
    "FG_PTS": {"FGM": 2, "FG3M": 1},
}
"""Columns that no table has, as weighted sums of others."""
_QUARTERS = tuple(f"TEAM-PTS_QTR{quarter}" for quarter in (1, 2, 3, 4))

Measured = tuple[float | None, tuple[Cell, ...]]
"""A figure, or None if it is not known, and the cells that it comes from."""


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
        return tuple(Cell(one.row, column) for one in entities for column in columns if one.row is not None)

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
            if OVERTIME in quarters:
                final, regulation = self.value(team, column), self.team_total(team, column, (1, 2, 3, 4))[0]
                extra = None if final is None or regulation is None else final - regulation
                return extra or None, self.cells([team], column, *_QUARTERS)
            if not set(quarters) <= {1, 2, 3, 4}:
                return None, ()
            columns = [_QUARTERS[quarter - 1] for quarter in quarters]
            return total(self.value(team, name) for name in columns), self.cells([team], *columns)
        if pool == "team" and column in self.row(team).columns:
            return self.value(team, column), self.cells([team], column)
        column = "TO" if column == "TEAM-TOV" else column.removeprefix("TEAM-")
        players = self.pool(team, pool) if self.can_pool(pool) and self.lists_everybody(team) else []
        if not players or column.endswith("_PCT") or column not in self.row(players[0]).columns:
            return None, ()
        return total(self.value(player, column) for player in players), self.cells(players, column)

    def gains(self, team: Entity) -> tuple[list[int], tuple[Cell, ...]]:
        """By how much the team won each quarter, negative where it lost. Empty if they are not known."""
        sides = team, self.rival(team)
        points = [(self.value(sides[0], column), self.value(sides[1], column)) for column in _QUARTERS]
        gains = [own - other for own, other in points if own is not None and other is not None]
        return gains if len(gains) == len(_QUARTERS) else [], self.cells(sides, *_QUARTERS)

    def amount(
        self, owners: Sequence[Entity], column: str, pool: Pool = "team", quarters: tuple[int, ...] = ()
    ) -> Measured:
        """The total of players or teams in `column`, as the players' table names it or as derived from it.

        A percentage is exact where the shots are known.
        """
        if column.endswith("_PCT"):
            names = ["WINS", "GAMES"] if column == "RECORD_PCT" else [column[:-4] + end for end in "MA"]
            (made, cells), (tried, more) = (self.amount(owners, name, pool, quarters) for name in names)
            if made is not None and tried:
                return 100 * made / tried, cells + more
            return self._cell(owners[0], column, pool, quarters) if len(owners) == 1 else (None, ())
        value: float = 0
        cited, is_known = list[Cell](), True
        for owner, (name, weight) in product(owners, _SUMS.get(column, {column: 1}).items()):
            term, cells = (
                self.amount([owner], name, pool, quarters)
                if name in _SUMS
                else self._cell(owner, name, pool, quarters)
            )
            value, is_known = value + weight * (term or 0), is_known and term is not None
            cited += cells
        return value if is_known else None, tuple(cited)

    def _cell(self, owner: Entity, column: str, pool: Pool, quarters: tuple[int, ...]) -> Measured:
        if not owner.is_team:
            row = self.row(owner)
            if quarters or column not in row.columns:
                return None, ()
            return row.number(column) if played(row) else 0, self.cells([owner], column)
        if column == "PLAYERS":
            players = self.pool(owner, "team")
            return len(players) if self.knows(owner, "team", "MIN") else None, self.cells(players, "MIN")
        if column.endswith("_BEFORE"):
            count, cells = self.team_total(owner, f"TEAM-{column.removesuffix('_BEFORE')}")
            tonight = self.fixture(owner)
            is_known = count is not None and tonight.has_score
            return (count or 0) - (tonight.won == column.startswith("WINS")) if is_known else None, cells
        if column.startswith(("QUARTERS_", "BREAKS_")):
            gains, cells = self.gains(owner)
            margins = gains if column.startswith("QUARTERS_") else list(accumulate(gains))[:3]
            margins = [one for quarter, one in enumerate(margins, 1) if quarter in quarters or not quarters]
            sign = 1 if column.endswith(("WON", "AHEAD")) else -1
            return sum(sign * margin > 0 for margin in margins) if gains else None, cells
        return self.team_total(owner, f"TEAM-{'TOV' if column == 'TO' else column}", quarters, pool)
