"""What there is to tell of one game, and the phrasebook's sentences about each topic."""

import tomllib
import zlib
from functools import cache
from importlib.resources import files

from t2tlib.data.game import Cell, Game
from t2tlib.domains.basketball.schema import points, standings
from t2tlib.domains.basketball.story import matters, tonight
from t2tlib.story.outline import Topic
from t2tlib.story.phrasebook import Choice, Matter, Phrasebook

RESULT, LINE, CLAUSE, SHOTS, PAST, QUARTER = "result", "line", "clause", "shots", "past", "quarter"
STREAK, COMEBACK, NEXT, BOTH_NEXT = "streak", "comeback", "next", "both_next"
CLOSING = (NEXT, BOTH_NEXT)
OF_TEAMS = {  # each entry, and the columns of its team of which none may have been stated yet
    "half": ("FIRST_HALF", "HALF_LEAD"),
    "second_half": ("SECOND_HALF",),
    "three_quarters": ("THREE_QUARTERS",),
    "shooting": ("TEAM-FG_PCT",),
    "threes": ("TEAM-FG3_PCT",),
    "rebounding": ("TEAM-REB",),
    "passing": ("TEAM-AST",),
    "turnovers": ("TEAM-TOV",),
    "balance": ("DOUBLE_FIGURES",),
    "bench": ("BENCH_PTS",),
    STREAK: ("STREAK", "ENDED_STREAK", "RECENT_COUNT", "LAST_OPPONENT"),
    "meeting": ("MET_PTS",),
    "record": ("TEAM-WINS",),
}

_PERIODS = {"half": 2.5, "three_quarters": 3.5, "second_half": 4, COMEBACK: 4.5}
_SWINGS = 2
_RATION = 46  # percent of the games, to which a rationed wording is open
_STYLES = ("style0", "style1", "style2")


@cache
def phrasebook() -> Phrasebook:
    return Phrasebook(tomllib.loads(files(__package__).joinpath("phrasebook.toml").read_text("utf-8")))


def period(topic: Topic) -> float:
    """How far into the game a topic is set, in quarters; 0 if it is about all of it."""
    return topic.part or _PERIODS.get(topic.entry, 0)


class Topics:
    """Of a game with its story records. Rows are known by their index in `game.rows`."""

    def __init__(self, game: Game, is_rationed: bool, least_points: int = 10) -> None:
        self.game, self.rows, self._is_rationed = game, game.rows, is_rationed
        home = self.rows[-2]
        self._seed = f"{game.date} {home['TEAM-WINS'] or home['TEAM-PTS']}"  # never a name
        self._styles = [_STYLES[self._lot("style") % len(_STYLES)]] if is_rationed else _STYLES
        self._matters: dict[tuple[int, int], Matter] = {}
        self._sentences: dict[tuple[Topic, tuple[str, ...]], Choice | None] = {}
        self.points = list(map(points, self.rows))
        self.sides = [row.feature for row in self.rows]

        winner = len(self.rows) - (2 if standings(game)[0] is home else 1)
        self.teams = winner, 2 * len(self.rows) - 3 - winner
        self.players = [row for row in range(len(self.rows) - 2) if self._is_worth_a_line(row, least_points)]
        self.leaders = [row for row in self.players if not self._above(row)]
        self.stars = sorted(
            (row for row in self.players if row in self.leaders or self.holds(row, "feat", "big_reserve")),
            key=lambda row: (self.sides[row] != self.sides[winner], -self.points[row]),
        )
        """Each side's top scorers, and all who had a big night; the winners first."""
        feats = [row for row in self.players if tonight.is_feat(self.rows[row])]
        self.opening = [Topic(RESULT, winner)]
        if feats:
            self.opening.append(Topic(LINE, max(feats, key=lambda row: tonight.greatness(self.rows[row]))))
        self.opening += [Topic(STREAK, team) for team in self.teams if self.holds(team, "long_run")][:1]
        self.opening += self.sayable([Topic(COMEBACK, winner)])
        swinging = [row for row in self.players if row not in self.stars and self.holds(row, "surge", "dip")]
        self.swings = sorted(swinging, key=lambda row: -abs(matters.swing(self.rows[row])))[:_SWINGS]
        """The other players who were furthest from their form."""
        self.of_teams = self.sayable(
            [Topic(entry, team) for team in self.teams for entry in OF_TEAMS]
            + [Topic(QUARTER, team, quarter) for team in self.teams for quarter in range(1, 5)]
        )
        self.closing = self.sayable([Topic(entry, team) for team in self.teams for entry in CLOSING])

    def sentences(self, topic: Topic, context: tuple[str, ...] = ()) -> Choice | None:
        """`context` holds the conditions that depend on what has been said."""
        if (topic, context) not in self._sentences:
            matter = self._matter(topic.row, topic.part)
            whole = {**matter, **dict.fromkeys((*context, *self._styles), ())}
            found = phrasebook().sentences(topic.entry, whole, self._is_open) if matter else None
            self._sentences[topic, context] = found
        return self._sentences[topic, context]

    def sayable(self, topics: list[Topic]) -> list[Topic]:
        return [topic for topic in topics if self.sentences(topic)]

    def holds(self, row: int, *conditions: str) -> bool:
        """Whether any of them is true of the row."""
        return not self._matter(row, 0).keys().isdisjoint(conditions)

    def cell(self, row: int, column: str) -> Cell:
        return row, self.rows[row].columns.index(column)

    def _matter(self, row: int, quarter: int) -> Matter:
        if (row, quarter) not in self._matters:
            if quarter:
                matter = matters.quarter_matter(self.game, row, quarter, self._matter(row, 0))
            elif row in self.teams:
                matter = matters.team_matter(self.game, row)
            else:
                matter = matters.player_matter(
                    self.game, row, self._matter(matters.team_of(self.game, row), 0)
                )
            self._matters[row, quarter] = matter
        return self._matters[row, quarter]

    def _lot(self, drawn_for: str) -> int:
        return zlib.crc32(f"{drawn_for} {self._seed}".encode())

    def _is_open(self, wording: str) -> bool:
        return not self._is_rationed or self._lot(wording) % 101 < _RATION

    def _above(self, player: int) -> int:
        """How many team-mates scored more."""
        scorers = zip(self.points[:-2], self.sides, strict=False)
        return sum(scored > self.points[player] and side == self.sides[player] for scored, side in scorers)

    def _is_worth_a_line(self, player: int, least: int) -> bool:
        is_busy = max(self.rows[player].number(column) or 0 for column in ("REB", "AST")) >= 10
        return self.points[player] > 0 and (
            self.points[player] >= least or self._above(player) < 3 or is_busy
        )
