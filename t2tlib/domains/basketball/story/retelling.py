"""A reference, retold in the phrasebook's true sentences: the lesson from which the network learns.

The topics are the reference's, in its order as far as the outline allows. Each gets the wording that shares
the most runs of words and figures with the reference, so that selection, order and style come from people.
"""

import math

from t2tlib.data.game import Game
from t2tlib.domains.basketball.extraction import extract_facts
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS, TEAM_STATISTICS
from t2tlib.domains.basketball.story.cues import Wanted, wanted_topics
from t2tlib.domains.basketball.story.outline import GameOutline
from t2tlib.domains.basketball.story.topics import BOTH_NEXT, CLAUSE, CLOSING, LINE, PAST, Topics, period
from t2tlib.story.matching import Matcher
from t2tlib.story.outline import Told, Topic
from t2tlib.story.phrasebook import Token

_SENTENCE = 18  # words, on average
_ENDING = 45  # the words of a reference that may speak of the next games
_COMPARISONS = ("rebounding", "passing", "meeting")  # these precede all players
_INTRODUCTIONS = ("streak", "record", "balance")  # these precede a side's players; other topics follow them


def retell(game: Game) -> list[Token]:
    """`game` has its story records and a reference."""
    outline, rows = GameOutline(game), game.rows
    figures = {
        (row.entity, column): (index, place)
        for index, row in enumerate(rows)
        for place, column in enumerate(row.columns)
        if column in PLAYER_STATISTICS + TEAM_STATISTICS
    }
    facts = [(f.span[0], figures[f[:2]]) for f in extract_facts(game.summary, game) if f[:2] in figures]
    stated = {cell for _, cell in facts}
    matcher, wanted = (
        Matcher(game.summary, stated, set(figures.values()) - stated),
        list(wanted_topics(game, facts)),
    )
    _add_stars(wanted, outline.topics)
    _fill(wanted, outline.topics, matcher, len(game.summary))
    _arrange(wanted, outline.topics)
    told, report = Told(), list[Token]()
    while True:
        offers, due = outline.offers(told), outline.due(told)
        if due:
            lines = [topic._replace(entry=LINE) if topic.entry == CLAUSE else topic for topic in due]
            topic, model = next((each for each in wanted if each.topic in lines), Wanted(lines[0]))
            topic = due[lines.index(topic)]
        else:
            while wanted and wanted[0].topic not in offers:
                del wanted[0]
            closers, model = [topic for topic in offers if topic.entry in CLOSING], game.summary[-_ENDING:]
            if wanted:
                topic, model = wanted.pop(0)
            elif closers:
                topic = max(
                    closers, key=lambda t: matcher.best(offers[t], model)[0] / (1 + (t.entry == BOTH_NEXT))
                )
            else:
                return report
        is_joined = bool(wanted and model) and wanted[0].model is model and wanted[0].topic.entry == LINE
        sentence = matcher.take(offers[topic], model, ends=not is_joined)
        told = told.after(topic, sentence)
        report += sentence


def _lines(wanted: list[Wanted], topics: Topics, side: str | None = None) -> list[int]:
    """The places of the lines that will be told, of one side or of both."""
    return [
        place
        for place, ((entry, row, _), _) in enumerate(wanted)
        if entry == LINE and row in topics.players and side in (None, topics.sides[row])
    ]


def _add_stars(wanted: list[Wanted], topics: Topics) -> None:
    """A top scorer whom the reference leaves out goes before the first team-mate, or else last."""
    for star in topics.stars:
        if all(each.topic != Topic(LINE, star) for each in wanted):
            mates = _lines(wanted, topics, topics.sides[star])
            wanted.insert(mates[0] if mates else len(wanted), Wanted(Topic(LINE, star)))


def _fill(wanted: list[Wanted], topics: Topics, matcher: Matcher, length: int) -> None:
    """Much of a reference, such as injuries and opinions, has no topic. Further scorers take part of its
    room, and the topics that are most like the reference take the rest."""
    asked, lined = (
        {each.topic for each in wanted},
        [wanted[place].topic.row for place in _lines(wanted, topics)],
    )
    possible = {*topics.of_teams, *topics.sayable([Topic(PAST, player) for player in lined])}
    room = max(length // _SENTENCE - len(lined) - len(asked & possible) - 2, 0)
    scorers = sorted(set(topics.players) - set(lined), key=lambda player: (-topics.points[player], player))[
        : room // 3
    ]
    likeness = {
        topic: matcher.best(s, ())[0] for topic in sorted(possible - asked) if (s := topics.sentences(topic))
    }
    others = sorted(likeness, key=lambda topic: -likeness[topic])[: room - len(scorers)]
    for topic in [*(Topic(LINE, player) for player in scorers), *others]:
        own = _lines(wanted, topics, topics.sides[topic.row])
        if topic.entry == PAST:
            place = next(place for place in own if wanted[place].topic.row == topic.row) + 1
        elif topic.entry in _COMPARISONS or not own:
            place = min(_lines(wanted, topics), default=0)
        elif topic.entry in _INTRODUCTIONS:
            place = own[0]
        else:
            place = own[-1] + 1
            while place < len(wanted) and wanted[place].topic.row == wanted[own[-1]].topic.row:
                place += 1
        wanted.insert(place, Wanted(topic))


def _arrange(wanted: list[Wanted], topics: Topics) -> None:
    """Into the outline's order: the periods, and from the first player on, the winners before the losers."""
    lines = [place for place in _lines(wanted, topics) if wanted[place].topic not in topics.opening]
    first = {topics.sides[wanted[place].topic.row]: place for place in reversed(lines)}

    def rank(place: int) -> tuple[float, int, int]:
        topic = wanted[place].topic
        side = topics.sides[topic.row]
        if place < min(lines, default=0):
            return period(topic) or math.inf, 0, 0
        is_after = place > first.get(side, place)
        part = 3 * is_after if topic.row in topics.teams else 1 if topic.row in topics.leaders else 2
        return period(topic) or math.inf, 1 + (side != topics.sides[topics.teams[0]]), part

    wanted[:] = [wanted[place] for place in sorted(range(len(wanted)), key=rank)]
