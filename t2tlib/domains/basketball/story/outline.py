"""The rules of a report: what must be said, what may be, and what may follow what.

The result comes first, then the night's biggest feat and any comeback. Each side's top scorer is named, a
player's past follows that player's line, and the next games come last. The network chooses all else.
"""

import tomllib
import zlib
from functools import cache, partial
from importlib.resources import files

from t2tlib.data.game import Game
from t2tlib.data.outline import Told, Topic
from t2tlib.data.phrases import Choice, Matter, Phrasebook
from t2tlib.domains.basketball.schema import points, standings
from t2tlib.domains.basketball.story import matters, tonight

RESULT, LINE, CLAUSE, SHOTS, PAST, QUARTER = "result", "line", "clause", "shots", "past", "quarter"
COMEBACK, NEXT, BOTH_NEXT = "comeback", "next", "both_next"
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
    "streak": ("STREAK", "ENDED_STREAK", "RECENT_COUNT", "LAST_OPPONENT"),
    "meeting": ("MET_PTS",),
    "record": ("TEAM-WINS",),
}

_RATION = 0.46  # share of the games to which a rationed wording is open
_USUAL_TOPICS, _LONGEST = 30, 1.15  # a game with more topics gets a longer report, up to this factor
_CLOSING = 28  # words about the next games
_SLACK = 12  # words by which a report may miss its aim before the outline steps in
_BRIEF = 150  # words; a shorter report need not tell a player's past


@cache
def phrasebook() -> Phrasebook:
    return Phrasebook(tomllib.loads(files(__package__).joinpath("phrasebook.toml").read_text("utf-8")))


def _period(topic: Topic) -> float:
    """How far into the game a topic is set, in quarters; 0 if it is about all of it."""
    return topic.part or {"half": 2.5, "three_quarters": 3.5, "second_half": 4, COMEBACK: 4.5}.get(
        topic.entry, 0
    )


class GameOutline:
    """An `Outline` of a game with its story records. With a `length` of 0, a report may have any length and
    no wording is rationed."""

    def __init__(self, game: Game, length: int = 0) -> None:
        self.game, self.rows, self._is_free = game, game.rows, not length
        home = self.rows[-2]
        self._seed = f"{game.date} {home['TEAM-WINS'] or home['TEAM-PTS']}"  # never a name
        self._matter = cache(self._matter_of)
        self.sentences = cache(self._sentences_of)
        self.teams = sorted((len(self.rows) - 2, len(self.rows) - 1), key=self._is_loser)
        self.players = [index for index in range(len(self.rows) - 2) if self._is_worth_a_line(index)]
        self.stars = self._stars()
        self.essential = frozenset(
            [self._cell(team, "TEAM-PTS") for team in self.teams] + [self._cell(p, "PTS") for p in self.stars]
        )
        feats = [player for player in self.players if tonight.is_feat(self.rows[player])]
        opening = [Topic(RESULT, self.teams[0])]
        opening += [Topic(LINE, max(feats, key=lambda p: tonight.greatness(self.rows[p])))] if feats else []
        self.opening = opening + self._sayable([Topic(COMEBACK, self.teams[0])])
        self._general = self._sayable(
            [Topic(entry, team) for team in self.teams for entry in OF_TEAMS]
            + [Topic(QUARTER, team, quarter) for team in self.teams for quarter in range(1, 5)]
        )
        self._closing = self._sayable([Topic(e, team) for team in self.teams for e in CLOSING])
        matter = (len(self.players) + len(self._general)) / _USUAL_TOPICS
        self.aim = max(1, round(length * min(matter, _LONGEST))) if length else 0

    def offers(self, told: Told) -> dict[Topic, Choice]:
        found = {topic: self.sentences(topic, self._context(topic, told)) for topic in self._topics(told)}
        return {topic: sentences for topic, sentences in found.items() if sentences}

    def may_end(self, told: Told) -> bool:
        if self.due(told) or not self.essential <= told.cells or self._closers(told):
            return False
        return told.words >= self.aim - _SLACK or not self._topics(told)

    def _topics(self, told: Told) -> list[Topic]:
        if due := self.due(told):
            return due
        if told.topics[-1].entry in CLOSING:
            return self._closers(told)
        missing = [Topic(LINE, star) for star in self.stars if self._cell(star, "PTS") not in told.cells]
        left = self.aim - told.words - _CLOSING * bool(self._closing)
        if not self._is_free and left < 20 * len(missing) - _SLACK:
            return missing or self._closers(told)
        topics = [Topic(LINE, player) for player in self._untold(told)] + self._follow_ups(told)
        topics += [topic for topic in self._general if self._is_news(topic, told)]
        may_close = not missing and (self._is_free or left <= _SLACK or not topics)
        return topics + (self._closers(told) if may_close else [])

    def due(self, told: Told) -> list[Topic]:
        """The topics of which one has to come next, if any."""
        if told.last and told.last[-1].text != ".":
            return [Topic(CLAUSE, player) for player in self._joinable(told.topics[-1].row, told)]
        if told.topics and (latest := told.topics[-1]).entry == LINE and self._has_swing(latest.row):
            return [Topic(PAST, latest.row)]
        return [topic for topic in self.opening if topic not in told.topics][:1]

    def _untold(self, told: Told) -> list[int]:
        return [player for player in self.players if self._cell(player, "PTS") not in told.cells]

    def _joinable(self, player: int, told: Told) -> list[int]:
        """The team-mates whose figures may share a sentence with this player's."""
        return [
            other
            for other in self._untold(told)
            if self.rows[other].feature == self.rows[player].feature
            and 0 < points(self.rows[other]) <= points(self.rows[player])
            and other not in (player, *self.stars)
            and not self._has_swing(other)
        ]

    def _follow_ups(self, told: Told) -> list[Topic]:
        entry, player, _ = told.topics[-1]
        entries = [PAST] if entry in (LINE, SHOTS) else []
        entries += [SHOTS] if entry == LINE and self._cell(player, "FGM") not in told.cells else []
        return self._sayable([Topic(entry, player) for entry in entries])

    def _is_news(self, topic: Topic, told: Told) -> bool:
        columns = OF_TEAMS.get(topic.entry) or (f"TEAM-PTS_QTR{topic.part}",)
        is_stated = any(self._cell(topic.row, column) in told.cells for column in columns)
        is_late = 0 < _period(topic) < max(map(_period, told.topics))
        return not is_stated and not is_late and topic not in told.topics

    def _closers(self, told: Told) -> list[Topic]:
        left = [team for team in self.teams if self._cell(team, "NEXT_DAY") not in told.cells]
        if len(left) < 2 and "rematch" in self._matter(Topic(NEXT, self.teams[0])):
            return []
        return [t for t in self._closing if t.row in left and (t.entry == NEXT or len(left) == 2)]

    def _context(self, topic: Topic, told: Told) -> tuple[str, ...]:
        """The conditions that depend on what has been said."""
        team = matters.team_of(self.game, topic.row)
        holding = {"record_told": self._cell(team, "TEAM-WINS") in told.cells}
        if topic.entry == LINE:
            side = self.rows[topic.row].feature
            mates = [
                t.row for t in told.topics if t.entry in (LINE, CLAUSE) and self.rows[t.row].feature == side
            ]
            is_placed = {self.rows[token.cell[0]].feature for token in told.last if token.cell} == {side}
            holding |= {
                "placed": is_placed,
                "follows": is_placed
                and any(points(self.rows[m]) >= points(self.rows[topic.row]) for m in mates),
                "joins": bool(self._joinable(topic.row, told))
                and not self._has_swing(topic.row)
                and topic not in self.opening,
            }
        elif topic.entry == PAST:
            holding["high_told"] = any(token.text == "season" for token in told.last)
        elif topic.entry == "shooting":
            holding |= {
                f"{key}_told": any(self._cell(row, column) in told.cells for row in self.teams)
                for key, column in (("other", "TEAM-FG_PCT"), ("threes", "TEAM-FG3_PCT"))
            }
        elif topic.entry == NEXT:
            holding["other_told"] = told.topics[-1].entry == NEXT
        return tuple(name for name, holds in holding.items() if holds)

    def _sayable(self, topics: list[Topic]) -> list[Topic]:
        return [topic for topic in topics if self.sentences(topic, ())]

    def _sentences_of(self, topic: Topic, context: tuple[str, ...]) -> Choice | None:
        matter = self._matter(topic if topic.part else Topic(LINE, topic.row))
        whole = {**matter, **dict.fromkeys(context, ())}
        return (
            phrasebook().sentences(topic.entry, whole, partial(self._is_open, self._seed)) if matter else None
        )

    def _matter_of(self, topic: Topic) -> Matter:
        if topic.part:
            return matters.quarter_matter(self.game, topic.row, topic.part)
        is_team = topic.row >= len(self.rows) - 2
        return (matters.team_matter if is_team else matters.player_matter)(self.game, topic.row)

    def _is_open(self, seed: str, wording: str) -> bool:
        return self._is_free or zlib.crc32(f"{wording} {seed}".encode()) % 1009 < _RATION * 1009

    def _has_swing(self, player: int) -> bool:
        """Whether tonight stands out from the player's last games, which the report then has to say."""
        is_long = self._is_free or self.aim >= _BRIEF
        return is_long and not self._matter(Topic(LINE, player)).keys().isdisjoint(("surge", "dip"))

    def _is_worth_a_line(self, index: int) -> bool:
        player = self.rows[index]
        scored = points(player)
        above = sum(points(row) > scored for row in self.rows[:-2] if row.feature == player.feature)
        is_busy = max(player.number("REB") or 0, player.number("AST") or 0) >= 8
        return scored > 0 and (scored >= 8 or above < 3 or is_busy)

    def _stars(self) -> list[int]:
        """Each side's top scorers, and all who had a big night."""
        best = {
            side: max(
                points(self.rows[player]) for player in self.players if self.rows[player].feature == side
            )
            for side in {self.rows[player].feature for player in self.players}
        }
        return [
            player
            for player in self.players
            if points(self.rows[player]) == best[self.rows[player].feature]
            or not self._matter(Topic(LINE, player)).keys().isdisjoint(("feat", "big_reserve"))
        ]

    def _is_loser(self, team: int) -> bool:
        return self.rows[team] is not standings(self.game)[0]

    def _cell(self, row: int, column: str) -> tuple[int, int]:
        return row, self.rows[row].columns.index(column)
