"""The rules of a report: what must be said, what may be, and what may follow what.

The result comes first, then the night's biggest feat and any long streak, then the course of the game. The
winners are told and then the losers, each from their top scorer on. A player's past follows the line,
and is owed for a star or a swing in form. The next games come last. The network chooses all else.
"""

from itertools import dropwhile

from t2tlib.data.game import Game
from t2tlib.domains.basketball.story.matters import team_of
from t2tlib.domains.basketball.story.topics import (
    CLAUSE,
    CLOSING,
    LINE,
    NEXT,
    OF_TEAMS,
    PAST,
    RESULT,
    SHOTS,
    STREAK,
    Topics,
    period,
)  # fmt: skip
from t2tlib.story.outline import Told, Topic
from t2tlib.story.phrasebook import Choice

_NOT_OF_TONIGHT = (STREAK, "meeting")
_USUAL_TOPICS, _LONGEST = 21, 1.1  # a game with more topics gets a longer report, up to this factor
_WINNERS = 0.58  # the share of a report that is over when it turns to the losers
# In sentences:
_COURSE_OWED, _COURSE_AT_MOST = 2, 3
_IN_A_ROW = 5  # on teams, with no player between
_JOINED = 2  # with two players in them
# In words:
_LINE, _CLOSING = 20, 30
_SLACK = 12  # by which a report may miss its aim
_BRIEF = 150  # a shorter report owes neither a player's past nor the course of the game
_LONG = 420  # a longer one has room for lesser scorers, and owes the past of all who scored much


class GameOutline:
    """An `Outline` of a game with its story records. With a `length` of 0, a report may have any length and
    no wording is rationed."""

    def __init__(self, game: Game, length: int = 0) -> None:
        self._is_brief, self._is_long = 0 < length < _BRIEF, length > _LONG
        self.topics = topics = Topics(game, is_rationed=length > 0, least_points=6 if self._is_long else 10)
        scores = [topics.cell(team, "TEAM-PTS") for team in topics.teams]
        self.essential = frozenset(scores + [topics.cell(star, "PTS") for star in topics.stars])
        matter = (len(topics.players) + len(topics.of_teams)) / _USUAL_TOPICS
        self.aim = length and max(1, round(length * min(matter, _LONGEST)))

    def offers(self, told: Told) -> dict[Topic, Choice]:
        found = {
            topic: self.topics.sentences(topic, self._context(topic, told)) for topic in self._next(told)
        }
        return {topic: sentences for topic, sentences in found.items() if sentences}

    def may_end(self, told: Told) -> bool:
        is_open = self.due(told) or not self.essential <= told.cells or self._closers(told)
        return not is_open and told.words >= self.aim - _SLACK

    def due(self, told: Told) -> list[Topic]:
        """The topics of which one has to come next, if any."""
        if told.last and told.last[-1].text != ".":
            return [Topic(CLAUSE, player) for player in self._joinable(told.topics[-1].row, told)]
        if told.topics and (latest := told.topics[-1]).entry == LINE and self._is_past_owed(latest.row):
            return [Topic(PAST, latest.row)]
        if opening := [topic for topic in self.topics.opening if topic not in told.topics]:
            return opening[:1]
        periods = sum(bool(period(topic)) for topic in told.topics)
        if self._is_brief or periods >= _COURSE_OWED:
            return []
        course = [topic for topic in self.topics.of_teams if period(topic) and self._is_news(topic, told)]
        first_half = [topic for topic in course if not periods and period(topic) < 3]
        return first_half or course

    def _next(self, told: Told) -> list[Topic]:
        if due := self.due(told):
            return due
        if told.topics[-1].entry in CLOSING:
            return self._closers(told)
        untold = self._untold(told)
        missing = [Topic(LINE, star) for star in self.topics.stars if star in untold]
        left = self.aim - told.words - _CLOSING * bool(self.topics.closing)
        if self.aim and left < _LINE * len(missing) + _SLACK:
            return missing[:1] or self._closers(told)
        topics = self._of_the_sides(told, untold) + self._follow_ups(told)
        if missing or (self.aim and topics):
            return topics or missing[:1]
        return topics + self._closers(told)

    def _of_the_sides(self, told: Told, untold: list[int]) -> list[Topic]:
        """From the first player on, the winners are told in one piece, and then the losers."""
        topics = self.topics
        body = [topic for topic in told.topics if topic not in topics.opening]
        body = list(dropwhile(lambda topic: topic.entry != LINE, body))
        winners, losers = (self._of_a_side(team, told, body, untold) for team in topics.teams)
        if any(team_of(topics.game, topic.row) == topics.teams[1] for topic in body):
            return losers
        left = [topic.row for topic in winners if topic.entry == LINE]
        if left and not body:
            return winners + [topic for topic in losers if topic.entry != LINE]
        may_turn = not left or (set(left).isdisjoint(topics.stars) and told.words >= _WINNERS * self.aim)
        return winners + losers * may_turn

    def _of_a_side(self, team: int, told: Told, body: list[Topic], untold: list[int]) -> list[Topic]:
        """Its players stand together, from its top scorer on, with team figures before or after them."""
        topics = self.topics
        players = [player for player in untold if topics.sides[player] == topics.sides[team]]
        since = list(dropwhile(lambda t: t.entry != LINE or topics.sides[t.row] != topics.sides[team], body))
        is_closed = any(topic.row == team for topic in since)
        lines = [] if is_closed else [player for player in players if player in topics.leaders] or players
        offers = [Topic(LINE, player) for player in lines]
        is_monotonous = sum(topic.row in topics.teams for topic in told.topics[-_IN_A_ROW:]) == _IN_A_ROW
        room = (_WINNERS * self.aim if team == topics.teams[0] else self.aim - _CLOSING) - told.words
        is_early = bool(lines) and (room > 2 * _LINE or not set(players).isdisjoint(topics.stars))
        if is_monotonous or (since and is_early):
            return offers
        return offers + [
            topic for topic in topics.of_teams if topic.row == team and self._is_news(topic, told)
        ]

    def _untold(self, told: Told) -> list[int]:
        lined = {topic.row for topic in told.topics}
        return [player for player in self.topics.players if player not in lined]

    def _joinable(self, player: int, told: Told) -> list[int]:
        """The team-mates whose figures may share a sentence with this player's."""
        topics = self.topics
        return [
            other
            for other in self._untold(told)
            if topics.sides[other] == topics.sides[player]
            and topics.points[other] <= topics.points[player]
            and other not in (player, *topics.stars)
            and not self._is_past_owed(other)
        ]

    def _is_past_owed(self, player: int) -> bool:
        topics = self.topics
        is_worth_it = player in topics.stars + topics.swings or (
            self._is_long and topics.holds(player, "tens")
        )
        return is_worth_it and not self._is_brief and bool(topics.sentences(Topic(PAST, player)))

    def _follow_ups(self, told: Told) -> list[Topic]:
        entry, player, _ = told.topics[-1]
        entries = [PAST] if entry in (LINE, SHOTS) else []
        entries += [SHOTS] if entry == LINE and not self._has(told, player, "FGM") else []
        return self.topics.sayable([Topic(entry, player) for entry in entries])

    def _is_news(self, topic: Topic, told: Told) -> bool:
        columns = OF_TEAMS.get(topic.entry) or (f"TEAM-PTS_QTR{topic.part}",)
        if topic in told.topics or any(self._has(told, topic.row, column) for column in columns):
            return False
        if topic.entry not in _NOT_OF_TONIGHT and self._is_in_another_game(told):
            return False
        return not period(topic) or self._is_in_order(topic, told)

    def _is_in_another_game(self, told: Told) -> bool:
        """After a sentence about one earlier game, a team's figure would read as that game's."""
        team = told.topics[-1].row
        columns = ("MET_PTS", "LAST_OPPONENT") if team in self.topics.teams else ()
        return any(token.cell == self.topics.cell(team, column) for column in columns for token in told.last)

    def _is_in_order(self, topic: Topic, told: Told) -> bool:
        """The course of the game is told in its order and in one piece, straight after the opening."""
        periods = [period(t) for t in told.topics if t not in self.topics.opening and t.entry != PAST]
        return (
            all(periods) and len(periods) < _COURSE_AT_MOST and period(topic) > max(map(period, told.topics))
        )

    def _closers(self, told: Told) -> list[Topic]:
        left = [team for team in self.topics.teams if not self._has(told, team, "NEXT_DAY")]
        if len(left) == 1 and self.topics.holds(left[0], "rematch"):
            return []
        return [t for t in self.topics.closing if t.row in left and (t.entry == NEXT or len(left) == 2)]

    def _context(self, topic: Topic, told: Told) -> tuple[str, ...]:
        """The conditions that depend on what has been said."""
        if not told.topics:
            return ()
        topics, latest = self.topics, told.topics[-1]
        team, side = team_of(topics.game, topic.row), topics.sides[topic.row]
        holding = {"record_told": self._has(told, team, "TEAM-WINS")}
        if topic.row == team:
            holding["city_named"] = told.last[0].cell == topics.cell(team, "TEAM-CITY")
            is_subject = holding["city_named"] or told.last[1].cell == topics.cell(team, "TEAM-NAME")
            is_alone = latest.entry != RESULT and all(
                token.text not in ("while", "bench") for token in told.last
            )
            holding["just_named"] = is_subject and is_alone
            holding["pull_told"] = any(token.text == "pull" for token in told.last)
        if topic.entry == LINE:
            named = {topics.sides[token.cell[0]] for token in told.last if token.cell}
            is_after_a_mate = latest.row not in topics.teams and topics.sides[latest.row] == side
            holding |= {
                "placed": named == {side},
                "follows": is_after_a_mate and topics.points[latest.row] >= topics.points[topic.row],
                "joins": topic.row not in topics.stars
                and sum(each.entry == CLAUSE for each in told.topics) < _JOINED
                and not self._is_past_owed(topic.row)
                and bool(self._joinable(topic.row, told)),
            }
        elif topic.entry == PAST:
            holding["high_told"] = any(token.text == "season" for token in told.last)
        elif topic.entry == "shooting":
            for name, column in (("other_told", "TEAM-FG_PCT"), ("threes_told", "TEAM-FG3_PCT")):
                holding[name] = any(self._has(told, row, column) for row in topics.teams)
        elif topic.entry == NEXT:
            holding["other_told"] = latest.entry == NEXT
        return tuple(name for name, holds in holding.items() if holds)

    def _has(self, told: Told, row: int, column: str) -> bool:
        return self.topics.cell(row, column) in told.cells
