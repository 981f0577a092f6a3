"""The topics that a reference speaks of, found by its figures, its names and some telling words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from t2tlib.data.game import Cell, Game
from t2tlib.data.text import sentence_spans
from t2tlib.domains.basketball.story.matters import ORDINALS
from t2tlib.domains.basketball.story.topics import LINE, OF_TEAMS, PAST, QUARTER, RESULT, SHOTS
from t2tlib.story.outline import Topic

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
_OF_THE_PAST = frozenset(
    {"last", "straight", "consecutive", "row", "season", "averaging", "averaged", "average", "past", "recent"}
    | {
        "recently",
        "previous",
        "stretch",
        "span",
        "lately",
        "late",
        "continued",
        "continues",
        "year",
        "another",
    }
)
_PRONOUNS = frozenset({"He", "he", "His", "his", "She", "she", "Her", "her"})
_BY_COLUMN = {columns[0]: entry for entry, columns in OF_TEAMS.items()}


class Wanted(NamedTuple):
    topic: Topic
    model: Sequence[str] = ()
    """The reference's sentence about it."""


def wanted_topics(game: Game, facts: Sequence[tuple[int, Cell]]) -> Iterator[Wanted]:
    """`facts` are the cells that the reference states, each after its token. Not all topics are on offer."""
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
            topics += (
                [Topic(PAST, player)] if player is not None and not _OF_THE_PAST.isdisjoint(words) else []
            )
        elif "will" not in words:
            topics += _of_teams(
                text, sorted(teams, key=lambda t: (text + rows[t].entity).index(rows[t].entity))
            )
        fresh = (
            topic for topic in dict.fromkeys(topics) if topic.entry != LINE or lines[topic.row] == number
        )
        yield from (Wanted(topic, words) for topic in fresh)


def _of_teams(text: str, teams: list[int]) -> Iterator[Topic]:
    """`teams` are in the order in which the sentence names them."""
    for entry, cues in _OF_TEAMS.items():
        if any(f" {cue} " in text for cue in cues):
            yield from (Topic(entry, team) for team in teams[: 1 if entry in _OF_ONE_TEAM else 2])
    for quarter, nth in enumerate(ORDINALS, 1):
        if f" {nth} quarter " in text:
            yield from (Topic(QUARTER, team, quarter) for team in teams)
