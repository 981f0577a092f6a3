"""A sentence ready for the rules: its names resolved, and for each word whom and when it is about."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from t2tlib.domains.basketball.extraction.claims import OTHER_TIME, Context, Mention, Span, When
from t2tlib.domains.basketball.extraction.mentions import Name, mark_names
from t2tlib.domains.basketball.extraction.patterns import pattern
from t2tlib.domains.basketball.extraction.roster import Roster
from t2tlib.domains.basketball.extraction.subjects import Focus, follow_subjects
from t2tlib.domains.basketball.extraction.timeframes import split_clauses, timeframes
from t2tlib.domains.basketball.extraction.words import Word

_FOLLOWS_ON = pattern(
    r"followed|was next|behind him|only other|(?:led|paced) the (?:bench|second unit|reserves)|chipped in"
    r"|second on the team|nice spark"
)


class Sentence:
    def __init__(self, words: list[Word], roster: Roster, context: Context) -> None:
        self.roster, self.context = roster, context
        self.words = mark_names(words, roster, context)
        self.text = f" {' '.join(word.text for word in self.words)} "
        self._offsets = list(accumulate((len(word.text) + 1 for word in self.words), initial=1))
        self._clauses = split_clauses(self.text)
        self.whens, self._window = timeframes(
            [self.text[start:end] for start, end in self._clauses], context.window
        )
        self.is_first = context.sentences == 0
        self.weekday = context.weekday
        self.focus: list[Focus] = follow_subjects(self.words, roster, context)
        self._date_clauses()

    def _date_clauses(self) -> None:
        """The first day that a text names is tonight's. A clause that names another is about another game."""
        for index, word in enumerate(self.words):
            if word.text != "DAY" or (scope := self.when(index).scope) == "next":
                continue
            if self.before(index).endswith((" from ", " since ")):
                self.whens[self._clause_number(index)] = OTHER_TIME
            elif scope == "tonight" or (self.is_first and " TEAM " in self.text):
                self.weekday = self.weekday or word.written
                if word.written != self.weekday and not self.is_first:
                    self.whens[self._clause_number(index)] = OTHER_TIME

    def find(self, pattern: re.Pattern[str]) -> Iterator[Hit]:
        return (Hit(self, match) for match in pattern.finditer(self.text))

    def index(self, character: int) -> int:
        """The word that holds a character of `text`."""
        return max(0, bisect_right(self._offsets, character) - 1)

    def _clause_number(self, index: int) -> int:
        return bisect_right(self._clauses, (self._offsets[index], 0)) - 1

    def when(self, index: int) -> When:
        return self.whens[self._clause_number(index)]

    def clause(self, index: int) -> str:
        start, end = self._clauses[self._clause_number(index)]
        return self.text[start:end]

    def before(self, index: int) -> str:
        return self.text[: self._offsets[index]]

    def after(self, index: int) -> str:
        return self.text[self._offsets[index + 1] - 1 :]

    def span(self, first: int, last: int | None = None) -> Span:
        return self.words[first].start, self.words[first if last is None else last].end

    def mentions(self, index: int) -> tuple[Mention, ...]:
        word = self.words[index]
        return word.mentions if isinstance(word, Name) else ()

    def opponent(self, team: Mention, index: int) -> Mention | None:
        """The other side to `team`: the next team named after word `index`, or else the other one playing."""
        for later in range(index, len(self.words)):
            is_team = self.words[later].text == "TEAM" and self.mentions(later)[0] != team
            if is_team and self._clause_number(later) == self._clause_number(index):
                return self.mentions(later)[0]
        other = self.roster.opponent(team.entity)
        return Mention(other, self.span(index), named=False) if other else None

    @cached_property
    def continues(self) -> bool:
        """Whether the sentence reads as more about the team under discussion: "Beal followed with 12"."""
        return bool(self.context.players and "TEAM" not in self.text and _FOLLOWS_ON.search(self.clause(0)))

    @cached_property
    def next_context(self) -> Context:
        last = self.focus[-1]
        named = [mention.entity for index in range(len(self.words)) for mention in self.mentions(index)]
        players = [entity for entity in named if not entity.is_team]
        team = (
            last.team.entity if last.team and last.team.named and last.team.entity.side else self.context.team
        )
        if players and last.players and not self.continues:
            team = self.roster.team_of(last.players[0].entity) or team
        return Context(
            players=tuple(mention.entity for mention in last.players),
            team=team,
            named=(
                *(entity for entity in self.context.named if entity not in players),
                *dict.fromkeys(players),
            ),
            weekday=self.weekday,
            sentences=self.context.sentences + 1,
            window=self._window if self._window != self.context.window else 0,
        )


class Hit(NamedTuple):
    """A match of a pattern, with its groups as positions among the words."""

    sentence: Sentence
    match: re.Match[str]

    def __call__(self, group: str | int = 0) -> str:
        return (self.match[group] or "").strip()

    def first(self, group: str | int = 0) -> int:
        start = self.match.start(group)
        return self.sentence.index(start + (self.sentence.text[start] == " "))

    def last(self, group: str | int = 0) -> int:
        return self.sentence.index(self.match.end(group) - 1)

    def span(self, group: str | int = 0) -> Span:
        return self.sentence.span(self.first(group), self.last(group))

    def mentions(self, group: str) -> tuple[Mention, ...]:
        return self.sentence.mentions(self.first(group)) if self.match[group] else ()

    @property
    def before(self) -> str:
        return self.sentence.text[: self.match.start() + 1]

    @property
    def after(self) -> str:
        return self.sentence.text[self.match.end() :]

    @property
    def focus(self) -> Focus:
        return self.sentence.focus[self.first()]

    @property
    def team(self) -> Mention | None:
        """The subject's team. For a player it is the one he plays for, whichever the sentence names."""
        focus = self.focus
        if focus.on_players:
            own = self.sentence.roster.team_of(focus.owners[0].entity)
            return Mention(own, focus.owners[0].span, named=False) if own else None
        return focus.team if focus.owners or "TEAM" in self.before else None

    @property
    def whole_team(self) -> Mention | None:
        """The subject, if it is a team and not just its bench or a player."""
        return None if self.focus.on_players or self.focus.pool != "team" else self.team

    @property
    def clause(self) -> str:
        return self.sentence.clause(self.first())

    @property
    def when(self) -> When:
        return self.sentence.when(self.first())
