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

RESULT, LINE, CLAUSE, SHOTS, PAST = "result", "line", "clause", "shots", "past"
QUARTER, HALF, ENDING = "quarter", "half", "ending"
STREAK, NEXT, BOTH_NEXT = "streak", "next", "both_next"
CLOSING = (NEXT, BOTH_NEXT)
REASONS = {  # why a team won: each entry, its column, and about how many points one more of it is worth
    "shooting": ("TEAM-FG_PCT", 1.6),
    "threes": ("TEAM-FG3M", 1.5),
    "free_throws": ("TEAM-FTM", 0.7),
    "rebounding": ("TEAM-REB", 0.6),
    "turnovers": ("TEAM-TOV", -1.0),
    "passing": ("TEAM-AST", 0.3),
}
OF_SIDES = {  # what may follow a side's players, and the columns of which none may have been stated yet
    "balance": ("DOUBLE_FIGURES",),
    "bench": ("BENCH_PTS",),
    STREAK: ("STREAK", "ENDED_STREAK", "RECENT_COUNT", "LAST_OPPONENT", "SERIES_WINS"),
    "meeting": ("MET_PTS", "SERIES_WINS"),
    "record": ("TEAM-WINS",),
}

MAIN_SCORER = 17  # points; such players are told from the top down
_BRIEF = 150  # words; a shorter report owes only the result, its story, a late turn and the top scorers
_LONG = 420  # words; a longer one has room for lesser scorers, and for more of the past
_BIG_NEWS = 12  # as `matters.news` weighs it; only the biggest news is told if it is less
_RATION = 46  # percent of the games, to which a rationed wording is open
_STYLES = ("style0", "style1", "style2")


@cache
def phrasebook() -> Phrasebook:
    return Phrasebook(tomllib.loads(files(__package__).joinpath("phrasebook.toml").read_text("utf-8")))


def period(topic: Topic) -> float:
    """How far into the game a topic is set, in quarters; 0 if it is about all of it."""
    return topic.part or {HALF: 2.5, ENDING: 4}.get(topic.entry, 0)


class Topics:
    """Of a game with its story records, for a report of `length` words. Rows are known by their index in
    `game.rows`."""

    def __init__(self, game: Game, length: int = 0) -> None:
        self.game, self.rows, self._is_rationed = game, game.rows, length > 0
        self.is_brief, self.is_long = 0 < length < _BRIEF, length > _LONG
        home = self.rows[-2]
        self._seed = f"{game.date} {home['TEAM-WINS'] or home['TEAM-PTS']}"  # never a name
        self._styles = [_STYLES[self._lot("style") % len(_STYLES)]] if self._is_rationed else _STYLES
        self._matters: dict[tuple[int, int], Matter] = {}
        self._sentences: dict[tuple[Topic, tuple[str, ...]], Choice | None] = {}
        self.points = list(map(points, self.rows))
        self.sides = [row.feature for row in self.rows]

        winner = len(self.rows) - (2 if standings(game)[0] is home else 1)
        self.teams = winner, 2 * len(self.rows) - 3 - winner
        self.players = sorted(
            filter(self._is_worth_a_line, range(len(self.rows) - 2)),
            key=lambda row: (self.sides[row] != self.sides[winner], -self.points[row], -self._greatness(row)),
        )
        """The winners first, and each side from its top scorer down."""
        self.leaders = [row for row in self.players if not self._above(row)]
        self.in_the_news = [] if self.is_brief else self._in_the_news()
        """The players whose past is told."""
        owed = ("feat", "big_reserve" if self.is_brief else "twenties")
        self.stars = [
            row for row in self.players if row in self.leaders + self.in_the_news or self.holds(row, *owed)
        ]
        """The players whom every report names."""
        self.standout = self._standout()
        self.opening = [Topic(RESULT, winner)]
        if self.holds(winner, "routine"):
            self.opening += [Topic(STREAK, team) for team in self.teams if self.holds(team, "long_run")][:1]
        self.opening[1:1] = [] if self.standout is None else [Topic(LINE, self.standout)]
        self.quarters = self.sayable([Topic(QUARTER, team, n) for n in (1, 2, 3) for team in self.teams])
        self.reasons = self.sayable([Topic(entry, team) for team in self.teams for entry in REASONS])
        self.account = self._course() + ([] if self.is_brief else self._why())
        """What must be told of the game as a whole, in order."""
        self.of_sides = self.sayable([Topic(entry, team) for team in self.teams for entry in OF_SIDES])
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

    def _greatness(self, player: int) -> int:
        return tonight.greatness(self.rows[player])

    def _standout(self) -> int | None:
        """The player whose night leads the report: the biggest feat, or a good first game for a new team."""
        feats = [row for row in self.players if tonight.is_feat(self.rows[row])]
        newcomers = [row for row in self.players if self.rows[row]["NEWCOMER"] and self.points[row] >= 15]
        return max(feats or newcomers, key=self._greatness, default=None)

    def _in_the_news(self) -> list[int]:
        worth = {row: max(matters.news(self.rows[row]).values(), default=0) for row in self.players}
        ranked = sorted(
            (row for row in self.players if worth[row] and self.sentences(Topic(PAST, row))),
            key=lambda row: -worth[row] - self.points[row] / 4 - _BIG_NEWS * (row == self._standout()),
        )
        return (
            ranked[:4] if self.is_long else ranked[:1] + [r for r in ranked[1:] if worth[r] >= _BIG_NEWS][:1]
        )

    def _course(self) -> list[Topic]:
        """The half-time score, a third quarter that swung the game, and how it ended."""
        ending = self.sayable([Topic(ENDING, self.teams[0])])
        if self.is_brief:
            return [] if self.holds(self.teams[0], "more_THREE_QUARTERS") else ending
        third = [topic for topic in self.quarters if topic.part == 3]
        swings = [t for t in third if {"turned", "pulled_away", "big_quarter"} & set(self._matter(t.row, 3))]
        return self.sayable([Topic(HALF, team) for team in self.teams]) + swings + ending

    def _why(self) -> list[Topic]:
        """The winners' biggest edge, their shooting, and their threes if they made many."""
        winner, loser = self.teams

        def worth(topic: Topic) -> float:
            column, each = REASONS[topic.entry]
            return each * ((self.rows[winner].number(column) or 0) - (self.rows[loser].number(column) or 0))

        edges = [topic for topic in self.reasons if topic.row == winner]
        special = {"shooting": "won", "threes": "many_threes"}
        edges.sort(key=worth, reverse=True)
        return edges[:1] + [t for t in edges[1:] if self.holds(winner, special.get(t.entry, ""))]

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

    def _is_worth_a_line(self, player: int) -> bool:
        row, least = self.rows[player], 6 if self.is_long else 10
        is_busy = tonight.is_feat(row) or max(row.number(column) or 0 for column in ("REB", "AST")) >= 10
        return self.points[player] > 0 and (
            self.points[player] >= least or self._above(player) < 3 or is_busy
        )
