"""A reference, retold in the phrasebook's true sentences: the lesson from which the network learns.

The topics are the reference's, in its order as far as the outline allows. Each gets the wording that shares
the most runs of words and figures with the reference, so that selection, order and style come from people.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from t2tlib.data.game import Cell, Game
from t2tlib.data.text import sentence_spans
from t2tlib.domains.basketball.extraction import extract_facts
from t2tlib.domains.basketball.schema import PLAYER_STATISTICS, TEAM_STATISTICS
from t2tlib.domains.basketball.story.matters import ORDINALS
from t2tlib.domains.basketball.story.outline import GameOutline
from t2tlib.domains.basketball.story.topics import (
    BOTH_NEXT,
    CLAUSE,
    CLOSING,
    LINE,
    OF_TEAMS,
    PAST,
    QUARTER,
    RESULT,
    SHOTS,
    Topics,
    period,
)
from t2tlib.story.matching import Matcher
from t2tlib.story.outline import Told, Topic
from t2tlib.story.phrasebook import Token

_SENTENCE = 18  # words, on average
_ENDING = 45  # the words of a reference that may speak of the next games
_COMPARISONS = ("rebounding", "passing", "meeting")  # these precede all players
_INTRODUCTIONS = ("streak", "record", "balance")  # these precede a side's players; other topics follow them
_OF_TEAMS = {
    "half": ("halftime", "intermission", "break", "first half"),
    "second_half": ("second half",),
    "three_quarters": ("quarters",),
    "balance": ("figures", "digits", "balanced"),
    "bench": ("reserves", "benches"),
    "rebounding": ("rebounding", "glass", "rebounded"),
    "turnovers": ("turnovers",),
    "streak": ("straight", "streak", "row", "consecutive", "last", "skid", "previous"),
    "meeting": ("meeting", "met", "series", "revenge"),
}
_OF_ONE_TEAM = ("streak", "balance")
_OF_THE_PAST = re.compile(
    r" (last|straight|consecutive|row|season|averag(ing|ed|e)|past|recent(ly)?|previous|stretch|span"
    r"|late(ly)?|continue[ds]|year|another) "
)
_PRONOUNS = frozenset({"He", "he", "His", "his", "She", "she", "Her", "her"})
_BY_COLUMN = {columns[0]: entry for entry, columns in OF_TEAMS.items()}


class Wanted(NamedTuple):
    topic: Topic
    model: Sequence[str] = ()
    """The reference's sentence about it."""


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
    matcher = Matcher(game.summary, stated, set(figures.values()) - stated)
    wanted = list(_wanted_topics(game, facts))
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


def _wanted_topics(game: Game, facts: Sequence[tuple[int, Cell]]) -> Iterator[Wanted]:
    """Found by the reference's names, some telling words, and the cells that it states at certain tokens."""
    rows, player, lines = game.rows, None, dict[int, int]()
    teams = len(rows) - 2, len(rows) - 1
    surnames = Counter(row["SURNAME"] for row in rows[:-2])
    names = [
        (f" {name} ", index)
        for index, row in enumerate(rows[:-2])
        for name in (row.entity, *[row["SURNAME"]] * (surnames[row["SURNAME"]] == 1))
    ]
    for number, span in enumerate(sentence_spans(game.summary)):
        words = game.summary[span]
        text, topics = f" {' '.join(words)} ", [Topic(RESULT, team) for team in teams if not number]
        for row, place in (cell for token, cell in facts if span.start <= token < span.stop):
            column = rows[row].columns[place]
            if row not in teams:
                is_follow_up = lines.setdefault(row, number) < number and column == "FGM"
                topics.append(Topic(SHOTS if is_follow_up else LINE, player := row))
            elif column.startswith("TEAM-PTS_QTR"):
                topics.append(Topic(QUARTER, row, int(column[-1])))
            elif column in _BY_COLUMN:
                topics.append(Topic(_BY_COLUMN[column], row))
        named = sorted((text.index(name), index) for name, index in names if name in text)
        player = named[-1][1] if named else player
        if named or not _PRONOUNS.isdisjoint(words):
            topics += [Topic(PAST, player)] if player is not None and _OF_THE_PAST.search(text) else []
        elif "will" not in words:
            in_order = sorted(teams, key=lambda team: (text + rows[team].entity).index(rows[team].entity))
            topics += _of_teams(text, in_order)
        for topic in dict.fromkeys(topics):
            if topic.entry != LINE or lines[topic.row] == number:
                yield Wanted(topic, words)


def _of_teams(text: str, teams: list[int]) -> Iterator[Topic]:
    """`teams` are in the order in which the sentence names them."""
    for entry, cues in _OF_TEAMS.items():
        if any(f" {cue} " in text for cue in cues):
            yield from (Topic(entry, team) for team in teams[: 1 if entry in _OF_ONE_TEAM else 2])
    for quarter, nth in enumerate(ORDINALS, 1):
        if f" {nth} quarter " in text:
            yield from (Topic(QUARTER, team, quarter) for team in teams)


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
    asked = {each.topic for each in wanted}
    lined = [wanted[place].topic.row for place in _lines(wanted, topics)]
    possible = {*topics.of_teams, *topics.sayable([Topic(PAST, player) for player in lined])}
    room = max(length // _SENTENCE - len(lined) - len(asked & possible) - 2, 0)
    unlined = sorted(set(topics.players) - set(lined), key=lambda player: (-topics.points[player], player))
    scorers = unlined[: room // 3]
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
