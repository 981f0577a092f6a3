"""The rules of a report: what must be said, what may be, and what may follow what.

The result comes first, with what it meant, and then the night's biggest feat and any long streak. The course
of the game follows to its end, and why the winners won. The winners are told and then the losers, each from
their top scorer on. A player's past follows the line if it is news. The next games come last. The network
chooses all else.
"""

from t2tlib.data.game import Game
from t2tlib.domains.basketball.story.matters import team_of
from t2tlib.domains.basketball.story.topics import (
    CLAUSE,
    CLOSING,
    LINE,
    MAIN_SCORER,
    NEXT,
    OF_SIDES,
    PAST,
    QUARTER,
    REASONS,
    SHOTS,
    Topics,
    period,
)
from t2tlib.story.outline import Told, Topic
from t2tlib.story.phrasebook import Choice

_USUAL_TOPICS, _LONGEST = 22, 1.1  # a game with more topics gets a longer report, up to this factor
# In sentences:
_REASONS, _OF_A_SIDE = 3, 2
_JOINED = 3  # with two players in them
# In words:
_LINE, _SHORT_LINE, _CLOSING = 22, 13, 26
_SLACK = 12  # by which a report may miss its aim

_JOINS = ("joins", "lists", "level")  # as `_join` tells them apart


class GameOutline:
    """An `Outline` of a game with its story records. With a `length` of 0, a report may have any length and
    no wording is rationed."""

    def __init__(self, game: Game, length: int = 0) -> None:
        self.topics = topics = Topics(game, length)
        scores = [topics.cell(team, "TEAM-PTS") for team in topics.teams]
        self.essential = frozenset(scores + [topics.cell(star, "PTS") for star in topics.stars])
        matter = len(topics.players) + len(topics.quarters + topics.reasons + topics.of_sides) + 2
        self.aim = length and max(1, round(length * min(matter / _USUAL_TOPICS, _LONGEST)))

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
        topics = self.topics
        if told.last and told.last[-1].text != ".":
            return [
                Topic(CLAUSE, player) for player in self._partners(told.topics[-1].row, _join(told), told)
            ]
        if owed := self._follow_ups(told, only_owed=True):
            return owed[:1]
        if opening := [topic for topic in topics.opening if topic not in told.topics]:
            return opening[:1]
        account = [topic for topic in topics.account if topic not in told.topics]
        has_a_quarter = any(topic.entry == QUARTER for topic in (*told.topics, *account))
        if not account or topics.is_brief or has_a_quarter:
            return account[:1]
        reached = max(map(period, told.topics))
        return account[:1] + [
            topic for topic in topics.quarters if reached < period(topic) < period(account[0])
        ]

    def _next(self, told: Told) -> list[Topic]:
        if due := self.due(told):
            return due
        if told.topics[-1].entry in CLOSING:
            return self._closers(told)
        untold = self._untold(told)
        missing = [Topic(LINE, star) for star in self.topics.stars if star in untold]
        if self.aim and self._spare(told, [topic.row for topic in missing]) < _SLACK:
            return missing[:1] or self._closers(told)
        topics = self._of_the_sides(told, untold) + self._follow_ups(told)
        if missing or (self.aim and topics):
            return topics or missing[:1]
        return topics + self._closers(told)

    def _of_the_sides(self, told: Told, untold: list[int]) -> list[Topic]:
        """After the reasons, the winners are told in one piece, and then the losers."""
        topics = self.topics
        body = [t for t in told.topics if t.entry in (LINE, *OF_SIDES) and t not in topics.opening]
        winners, losers = (self._of_a_side(team, told, body, untold) for team in topics.teams)
        if any(team_of(topics.game, topic.row) == topics.teams[1] for topic in body):
            return losers
        reasons = [] if body else self._reasons(told)
        if reasons and self._spare(told, untold) > 0:
            return reasons
        spare = self._spare(
            told, [row for row in untold if topics.sides[row] == topics.sides[topics.teams[1]]]
        )
        is_owed = any(topic.row in topics.stars for topic in winners) or (winners and spare > _SLACK)
        if not is_owed and losers and body and self.aim and spare < -2 * _LINE:
            return losers
        return reasons + winners + losers * (not is_owed)

    def _spare(self, told: Told, players: list[int]) -> int:
        """About how many words of the aim would be left after these players and the next games."""
        topics = self.topics
        lines = sum(_LINE if row in topics.stars else _SHORT_LINE for row in players)
        pasts = _SHORT_LINE * sum(row in topics.in_the_news for row in players)
        return self.aim - told.words - lines - pasts - _CLOSING * bool(topics.closing)

    def _reasons(self, told: Told) -> list[Topic]:
        """The winners' further edges, and after them at most one of the losers'."""
        given = [topic for topic in told.topics if topic.entry in REASONS]
        winner = self.topics.teams[0]
        if len(given) >= _REASONS + self.topics.is_long or any(topic.row != winner for topic in given):
            return []
        entries = {topic.entry for topic in given}
        may_concede = given and not self.topics.holds(winner, "chased_late")  # the ending has conceded that
        left = [t for t in self.topics.reasons if t.entry not in entries and (may_concede or t.row == winner)]
        return [topic for topic in left if self.topics.sentences(topic, self._context(topic, told))]

    def _of_a_side(self, team: int, told: Told, body: list[Topic], untold: list[int]) -> list[Topic]:
        """Its players stand together, from its top scorer on, and the team's figures follow them."""
        topics = self.topics
        players = [player for player in untold if topics.sides[player] == topics.sides[team]]
        stars = [player for player in players if player in topics.stars]
        own = [topic for topic in body if topic.row == team]
        is_first = all(topics.sides[topic.row] != topics.sides[team] for topic in body)
        is_ranked = players and (
            is_first or players[0] in topics.leaders or topics.points[players[0]] >= MAIN_SCORER
        )
        offers = [] if own else [Topic(LINE, player) for player in (players[:1] if is_ranked else players)]
        has_room = self._spare(told, [row for row in untold if row not in players]) > 2 * _LINE
        is_early = offers and (stars or has_room or team_of(topics.game, told.topics[-1].row) != team)
        # After a sentence about one earlier game, a team's figure would read as that game's.
        is_elsewhen = any(self._has(told, team, column) for column in ("MET_PTS", "LAST_OPPONENT")) and own
        if is_early or is_elsewhen or len(own) >= _OF_A_SIDE:
            return offers
        return offers + [
            topic
            for topic in topics.of_sides
            if topic.row == team and not any(self._has(told, team, c) for c in OF_SIDES[topic.entry])
        ]

    def _untold(self, told: Told) -> list[int]:
        lined = {topic.row for topic in told.topics}
        return [player for player in self.topics.players if player not in lined]

    def _partners(self, player: int, join: str, told: Told) -> list[int]:
        """The team-mates who may share a sentence with this player, in that kind of sentence."""
        topics, scored = self.topics, self.topics.points
        mates = [other for other in self._untold(told) if topics.sides[other] == topics.sides[player]]
        others = [o for o in mates if o not in (player, *topics.stars) and scored[o] <= scored[player]]
        if join == "joins":
            return others
        others = [other for other in others if topics.holds(other, "plain") and topics.holds(other, "tens")]
        return [other for other in others if (scored[other] == scored[player]) == (join == "level")]

    def _follow_ups(self, told: Told, only_owed: bool = False) -> list[Topic]:
        """After a line: the shooting, which many free throws make owed, and then a past that is news."""
        if not told.topics or told.topics[-1].entry not in (LINE, SHOTS):
            return []
        topics, (entry, player, _) = self.topics, told.topics[-1]
        is_owed = topics.holds(player, "many_free") and not topics.is_brief
        has_shots = entry == LINE and not self._has(told, player, "FGM") and (is_owed or not only_owed)
        entries = [SHOTS] * has_shots + [PAST] * (player in topics.in_the_news)
        return topics.sayable([Topic(entry, player) for entry in entries])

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
        holding["bench_told"] = any(token.text in ("bench", "reserve") for token in told.last)
        if topic.row == team:
            # "They" and "also" never begin a paragraph.
            goes_on = latest.row == team and _is_of_the_game(latest) == _is_of_the_game(topic)
            holding["city_named"] = told.last[0].cell == topics.cell(team, "TEAM-CITY")
            is_subject = holding["city_named"] or told.last[1].cell == topics.cell(team, "TEAM-NAME")
            is_alone = all(token.text not in ("while", "bench") for token in told.last)
            holding["just_named"] = goes_on and is_subject and is_alone
            holding["adds"] = (
                goes_on and latest.entry in REASONS and all(t.text != "despite" for t in told.last)
            )
            holding["contrast"] = bool(period(latest)) and latest.row != team
            holding["pull_told"] = any(token.text in ("pull", "pulled", "control") for token in told.last)
        if topic.entry == LINE:
            is_after_a_mate = latest.row not in topics.teams and topics.sides[latest.row] == side
            best = max(topics.points[row] for row in self._untold(told) if topics.sides[row] == side)
            may_join = topic.row not in topics.stars and sum(t.entry == CLAUSE for t in told.topics) < _JOINED
            holding |= {
                "placed": is_after_a_mate,
                "as_many": topics.points[topic.row] == topics.points[latest.row],
                "follows": is_after_a_mate
                and best - 3 <= topics.points[topic.row] <= topics.points[latest.row],
                **{join: may_join and bool(self._partners(topic.row, join, told)) for join in _JOINS},
            }
        elif topic.entry == CLAUSE:
            holding[_join(told)] = True
        elif topic.entry == PAST:
            is_praised = any(token.text in ("night", "big", "strong") for token in told.last)
            holding["judged"] = is_praised or any(each.entry == PAST for each in told.topics)
            holding["high_told"] = any(token.text == "season" for token in told.last)
        elif topic.entry in REASONS:
            holding["threes_told"] = self._has(told, team, "TEAM-FG3_PCT")
            holding["key_told"] = any(t.entry in REASONS for t in told.topics)
        elif topic.entry == NEXT:
            holding["other_told"] = latest.entry == NEXT
        return tuple(name for name, holds in holding.items() if holds)

    def _has(self, told: Told, row: int, column: str) -> bool:
        return self.topics.cell(row, column) in told.cells


def _is_of_the_game(topic: Topic) -> bool:
    return bool(period(topic)) or topic.entry in REASONS


def _join(told: Told) -> str:
    """How the unfinished sentence goes on: "A had 12, while", "A ( 12 points ) and", or "A and"."""
    mark = told.last[-2]
    return "level" if mark.cell else "joins" if mark.text == "," else "lists"
