"""A sentence ready for the rules: its names resolved, and for each word whom and when it is about."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, count, pairwise
from typing import Any, NamedTuple

from t2tlib.data.text import SENTENCE_ENDS
from t2tlib.domains.basketball.extraction.claims import (
    A_MOMENT,
    OTHER_TIME,
    TONIGHT,
    Claim,
    Context,
    Mention,
    Party,
    Pool,
    Span,
    When,
)
from t2tlib.domains.basketball.extraction.cues import (
    A_QUARTER,
    MONTH_WORDS,
    Columns,
    Cue,
    Period,
    T,
    find_dates,
    find_phrases,
    find_topics,
    resolved_periods,
)
from t2tlib.domains.basketball.extraction.grammar import (
    BEFORE_TEAM,
    POSSESSIVE,
    QUALIFIERS,
    ROLES,
    UNITS,
    Stance,
    is_verb,
    stance_after,
)
from t2tlib.domains.basketball.extraction.mentions import Name, is_headline, mark_names
from t2tlib.domains.basketball.extraction.patterns import NUMBER, OUTCOME, pattern, whole_number, word_set
from t2tlib.domains.basketball.extraction.roster import Entity, Roster
from t2tlib.domains.basketball.extraction.subjects import Focus, follow_subjects
from t2tlib.domains.basketball.extraction.timeframes import split_clauses, timeframes
from t2tlib.domains.basketball.extraction.words import DAYS, Word, paraphrase

_FAR = 1000
_FOLLOWS_ON = pattern(
    r"followed|was next|behind him|only other|(?:led|paced) the (?:bench|second unit|reserves)|chipped in"
    r"|second on the team|nice spark"
)
_OUTCOME = pattern(OUTCOME)
_LOOKS_BACK = pattern(
    r"(?:had (?:also )?(?:\w+ed|had|lost|beaten|put up|gone for)"
    r"|(?:was|were) coming off(?! (?:of )?the bench))"
    r"(?: (?!season|career|since|for|in|over|before|until)\S+)* on$"
)

_DETERMINERS = BEFORE_TEAM.union(
    ROLES,
    word_set("all of either both power small point shooting big his their own"),
    word_set("did teammate fellow reserve backup starter"),
)
_VAGUE = word_set("period quarter from thereafter entered began")
_WHOLE = word_set("team club roster squad side")
_RANKING = word_set("high best leading lead low worst")
_RIVALS = word_set("opponent opponents opposition counterpart counterparts")
_BETWEEN = POSSESSIVE | word_set("entire whole own 5")


def _positions(cues: Iterable[Cue[Any]]) -> set[int]:
    return {index for cue in cues for index in range(cue.first, cue.last + 1)}


class Sentence:
    def __init__(self, words: list[Word], roster: Roster, context: Context) -> None:
        self.roster, self.context = roster, context
        self.is_headline = is_headline(words)
        self.words = paraphrase(mark_names(words, roster, context))
        if self.words[-1].text not in SENTENCE_ENDS:  # so that the rules can rely on a word after any other
            self.words.append(Word(".", "", self.words[-1].start, self.words[-1].end))
        if len(self.words) > 2 and self.words[0].text.isdecimal() and self.words[1].text == ":":
            del self.words[1]  # "49: three-point attempts by the Rockets"
        self.texts = [word.text for word in self.words]
        self._vocabulary = frozenset(self.texts)
        self.text = f" {' '.join(self.texts)} "
        self._offsets = list(accumulate((len(word.text) + 1 for word in self.words), initial=1))
        self._clauses = split_clauses(self.text)
        clauses = [self.text[start:end] for start, end in self._clauses]
        self.whens, self.window = timeframes(clauses, context.window)
        if (context.season_high or " season high " in self.text) and "career" not in self.texts:
            self.whens = [
                one._replace(scope="season") if one.measure == "best" else one for one in self.whens
            ]
        self.named = [one for word in self.words if isinstance(word, Name) for one in word.mentions]
        self.players = [one for one in self.named if not one.entity.is_team]
        self.is_first = not context.has_begun
        self.weekday = context.weekday
        self.focus: list[Focus] = follow_subjects(self.words, roster, context)
        self.dates = find_dates(self.text) if self.has(MONTH_WORDS) else []
        self._date_clauses()
        for cue in self.periods if A_MOMENT in self.whens else ():
            is_the_rest = self.texts[cue.last - 1] == "the" and "rest" in self.texts[cue.first : cue.last]
            is_resolved = is_the_rest or self.texts[cue.first] in _VAGUE
            if is_resolved and cue.meaning != A_QUARTER and self.when(cue.first) == A_MOMENT:
                self.whens[self._clause_number(cue.first)] = When(quarters=cue.meaning.quarters)
        self.results: list[Claim] = []
        self.next_context = context
        """The extractor sets these two: what it says of who won the game, and what it leaves to the next."""

    def _date_clauses(self) -> None:
        """The first day that a text names is tonight's. A clause that names another is about another game."""
        for index, word in enumerate(self.words if "DAY" in self._vocabulary else ()):
            if word.text != "DAY" or (scope := self.when(index).scope) == "next":
                continue
            if self.before(index).endswith((" from ", " since ")):
                self.whens[self._clause_number(index)] = OTHER_TIME
            elif self._looks_back(index) and word.written != self.weekday:
                self.whens[self._clause_number(index)] = self._on_day(index, word.written)
            elif scope == "tonight" or (self.is_first and " TEAM " in self.text):
                self.weekday = self.weekday or word.written
                if word.written != self.weekday and not self.is_first:
                    self.whens[self._clause_number(index)] = self._on_day(index, word.written)
        for first, _, day in self.dates:
            if self.when(first).scope != "next" and day != self.roster.day and not self.is_first:
                self.whens[self._clause_number(first)] = self._on_day(first, day)

    def _looks_back(self, index: int) -> bool:
        """Whether the words before a day put it before tonight: "had scored 40 points on Friday"."""
        return bool(_LOOKS_BACK.search(self.before(index), self._clauses[self._clause_number(index)][0]))

    def _on_day(self, index: int, day: str) -> When:
        """A figure is held against that day's game only if the words leave no choice."""
        is_past, is_relative = self._looks_back(index), self.clause(index).startswith(" who ")
        is_plain = (
            self.texts[index - 1] == "on"
            and (len(self._clauses) == 1 or day.lower() not in DAYS or is_past or is_relative)
            and " and " not in self.after(index)
        )
        if is_plain and not self.when(index).quarters:
            return When("recent", measure="each", until_tonight=is_past or is_relative, earlier_game=day)
        return OTHER_TIME

    def find(self, *patterns: re.Pattern[str]) -> Iterator[Hit]:
        return (Hit(self, match) for one in patterns for match in one.finditer(self.text))

    def has(self, words: frozenset[str]) -> bool:
        """Whether it holds one of the words. That is far quicker to tell than whether a pattern matches."""
        return not words.isdisjoint(self._vocabulary)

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

    def word(self, index: int) -> str:
        """Empty outside the sentence."""
        return self.texts[index] if 0 <= index < len(self.texts) else ""

    def preposition(self, index: int) -> str:
        """The word before a name and its article."""
        return self.texts[index - 1 - (self.texts[index - 1] == "the")]

    def before(self, index: int) -> str:
        return self.text[: self._offsets[index]]

    def after(self, index: int) -> str:
        return self.text[self._offsets[index + 1] - 1 :]

    def span(self, first: int, last: int | None = None) -> Span:
        return self.words[first].start, self.words[first if last is None else last].end

    def mentions(self, index: int) -> tuple[Mention, ...]:
        word = self.words[index]
        return word.mentions if isinstance(word, Name) else ()

    @cached_property
    def periods(self) -> list[Cue[Period]]:
        """The parts of the game that are named. "The period" is the last quarter that was."""
        return resolved_periods(self.text, self.context.quarters)

    @cached_property
    def topics(self) -> list[Cue[Columns]]:
        timing = _positions(self.periods)
        return [cue for cue in find_topics(self.text) if cue.first not in timing]

    @cached_property
    def label_end(self) -> int:
        """The place of the colon after a label that names nobody, such as "Second-half points"; else 0."""
        place = self.texts.index(":") if ":" in self.texts[:6] else 0
        return 0 if {"PLAYER", "TEAM"} & set(self.texts[:place]) else place

    @cached_property
    def parties(self) -> list[Cue[Party]]:
        """Everybody who could have a figure: "Wall", "the Hawks' bench", "his team"."""
        found: list[Cue[Party]] = []
        for index in range(len(self.texts)):
            if (not found or found[-1].last < index) and (cue := self._party(index)):
                found.append(cue)
        return found

    def _party(self, index: int) -> Cue[Party] | None:
        text, focus, head = self.texts[index], self.focus[index], index
        if text == "PLAYER":
            return Cue(index, index, Party(self.mentions(index)))
        if text == "TEAM":
            head = next(later for later in count(index + 1) if self.word(later) not in _BETWEEN)
        noun = self.word(head)
        pool = focus.pool if noun.startswith("counterpart") else UNITS.get(noun, "team")
        if text == "TEAM":
            has_a_noun = noun in UNITS or noun in _WHOLE or noun.startswith("counterpart")
            return Cue(index, head if has_a_noun else index, Party(self.mentions(index), pool))
        is_whole = text in _WHOLE and self.word(index + 1) not in _RANKING
        if not (is_whole or text in UNITS or text in _RIVALS):
            return None
        team = self.roster.team_of(
            focus.owners[0].entity if focus.owners else focus.team and focus.team.entity
        )
        if text in _RIVALS or (self.word(index - 1) in ("other", "opposing") and text != "starters"):
            team = self.roster.opponent(team)
        return Cue(index, index, self.understood(team, index, pool)) if team else None

    def parties_before(self, index: int) -> list[Party]:
        return [cue.meaning for cue in self.parties if cue.last < index]

    def understood(self, entity: Entity, index: int, pool: Pool = "team") -> Party:
        """Somebody whom a word implies but does not name."""
        return Party((Mention(entity, self.span(index), named=False),), pool)

    @cached_property
    def numbers(self) -> list[int]:
        """The positions of the numbers that are no part of a term such as "after 3"."""
        found = [index for index, text in enumerate(self.texts) if text[-1].isdecimal() and ":" not in text]
        if not found:
            return []
        shots = (cue for cue in self.topics if cue.meaning[:1] in (("FG3_PCT",), ("FG2_PCT",)))
        terms = _positions(self.periods) | _positions(shots) | {date.last for date in self.dates}
        return [index for index in found if NUMBER.fullmatch(self.texts[index]) and index not in terms]

    @cached_property
    def _phrases(self) -> list[range]:
        return find_phrases(self.texts, self.periods)

    def phrase(self, index: int) -> range:
        return self._phrases[index]

    def words_of(self, positions: range) -> str:
        """Some of the words, for a pattern to search."""
        return f" {' '.join(self.texts[positions.start : positions.stop])} "

    def around(self, index: int, before: int = _FAR, after: int = _FAR) -> str:
        """The words of a word's phrase, or those of them that are near it."""
        phrase = self.phrase(index)
        return self.words_of(range(max(phrase.start, index - before), min(phrase.stop, index + after)))

    def lead_up(self, index: int) -> str:
        """The words of its phrase before a word."""
        return self.words_of(range(self.phrase(index).start, index))

    def period(self, first: int, last: int | None = None) -> Period | None:
        """The part of the game that the phrase itself gives to these words."""
        if not self.periods:
            return None
        phrase = self.phrase(first)
        for hit in self.find(_OUTCOME):  # in "hung 43 to go up 8 at halftime", only the 8 is that of halftime
            if first < hit.first() < phrase.stop:
                phrase = range(phrase.start, hit.first())
        figures = [number for number in self.numbers if phrase.start <= number <= first]
        is_aside = self.texts[first - 1] == ","
        # A period between two figures is the first one's.
        free = [
            cue
            for cue in self.periods
            if not (figures and figures[0] < cue.first and cue.last < figures[-1])
            or (is_aside and cue.last == first - 2)
        ]
        return self._nearest(free, first, last or first, phrase)

    def topic(self, first: int, last: int | None = None) -> Columns | None:
        return self._nearest(self.topics, first, last or first, self.phrase(first))

    def _nearest(self, cues: list[Cue[T]], first: int, last: int, phrase: range) -> T | None:
        """What the words `first` to `last` go by within their phrase: a cue that follows them before any
        other figure does, or else the last one before them, or else any that follows."""
        own = [cue for cue in cues if cue.first in phrase or cue.last in phrase]
        own_figure = last + 3 * (first not in self.numbers)  # "behind by 2 at halftime"
        limit = next((figure for figure in self.numbers if figure > own_figure), phrase.stop)
        following = [cue for cue in own if cue.last >= first]
        earlier = [cue for cue in own if cue.last < first]
        choices = [*(cue for cue in following if cue.first < limit), *reversed(earlier), *following]
        return choices[0].meaning if choices else None

    def topic_at(self, first: int, last: int | None = None) -> Columns | None:
        """The first topic that begins at word `first`, or at any from there to `last`."""
        return next((cue.meaning for cue in self.topics if first <= cue.first <= (last or first)), None)

    def topic_before(self, index: int, reach: int = _FAR) -> Columns | None:
        """The last topic that ends within `reach` words before a word."""
        return next((cue.meaning for cue in reversed(self.topics) if index - reach <= cue.last < index), None)

    def stance(self, index: int) -> Stance:
        if self.texts[-1] == "?":
            return "open"
        if not self.has(QUALIFIERS):
            return "asserted"
        words = self.texts[self.phrase(index).start : index]
        starts = [
            place
            for place, (word, following) in enumerate(pairwise(words))
            if (word, following) == ("with", "PLAYER") or (word == "that" and is_verb(following))
        ]
        return stance_after(words[starts[-1] :] if starts else words)

    def predicate(self, first: int, last: int) -> Span:
        """The words `first` to `last` with the verb or denial that governs them: "narrowly missed a ..."."""
        for index in range(first - 1, max(self.phrase(first).start, first - 5) - 1, -1):
            text = self.texts[index]
            if is_verb(text) or text.endswith("ing") or text in ("with", "without", "shy", "short"):
                return self.span(index if text != "had" else first, last)
            if not text.islower():
                break
        return self.span(first, last)

    def party_at(self, index: int) -> Cue[Party] | None:
        """The party whose noun phrase begins at `index`."""
        while index < len(self.texts) and self.texts[index] in _DETERMINERS:
            index += 1
        return next((cue for cue in self.parties if cue.first == index), None)

    def rival(self, party: Party, index: int) -> Party | None:
        """The same part of the other team."""
        other = self.roster.opponent(party.entity)
        return self.understood(other, index, party.pool) if other else None

    def is_tonight(self, index: int) -> bool:
        return self.when(index).scope in ("tonight", "moment")

    def opponent(self, team: Mention, index: int) -> Mention | None:
        """The other side to `team`: the next team named after word `index`, or else the other one playing."""
        for later in range(index, len(self.words)):
            if self.texts[later] == "that" or self._clause_number(later) != self._clause_number(index):
                break
            is_a_place = self.texts[later - 1] in ("in", "at")
            if self.texts[later] == "TEAM" and not is_a_place and self.mentions(later)[0] != team:
                return self.mentions(later)[0]
        other = self.roster.opponent(team.entity)
        return Mention(other, self.span(index), named=False) if other else None

    @cached_property
    def continues(self) -> bool:
        """Whether the sentence reads as more about the team under discussion: "Beal followed with 12"."""
        return bool(self.context.players and "TEAM" not in self.text and _FOLLOWS_ON.search(self.clause(0)))


class Hit(NamedTuple):
    """A match of a pattern, with its groups as positions among the words."""

    sentence: Sentence
    match: re.Match[str]

    def __call__(self, group: str | int = 0) -> str:
        """The group's words. Empty if it did not match, or if the pattern has no such group."""
        return (self.match[group] or "").strip() if group == 0 or group in self.match.re.groupindex else ""

    def first(self, group: str | int = 0) -> int:
        start = self.match.start(group)
        return self.sentence.index(start + (self.sentence.text[start] == " "))

    def last(self, group: str | int = 0) -> int:
        return self.sentence.index(self.match.end(group) - 1)

    def span(self, group: str | int = 0) -> Span:
        return self.sentence.span(self.first(group), self.last(group))

    def claim(
        self, kind: str, subjects: tuple[Mention, ...], group: str, when: When = TONIGHT, **fields: Any
    ) -> Claim:
        """The claim that a group's number makes."""
        words = self(group)
        return Claim(
            kind,
            subjects,
            float(words) if NUMBER.fullmatch(words) else whole_number(words),
            self.span(group),
            when,
            **fields,
        )

    def mentions(self, group: str) -> tuple[Mention, ...]:
        return self.sentence.mentions(self.first(group)) if self(group) else ()

    @property
    def which(self) -> str:
        """The name of the last group that matched."""
        return str(self.match.lastgroup)

    @property
    def stance(self) -> Stance:
        return self.sentence.stance(self.first())

    @property
    def is_asserted(self) -> bool:
        return self.stance == "asserted"

    @property
    def is_stated(self) -> bool:
        """Whether it is asserted of tonight's whole game."""
        return self.when == TONIGHT and self.is_asserted

    @property
    def players(self) -> tuple[Mention, ...]:
        """The subject, if it is no team."""
        return self.focus.owners if self.focus.on_players else ()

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
        return focus.team if len(focus.owners) == 1 or (not focus.owners and "TEAM" in self.before) else None

    @property
    def whole_team(self) -> Mention | None:
        """The subject, if it is a team and not just its bench or a player."""
        focus = self.focus
        return None if focus.on_players or focus.pool != "team" or len(focus.owners) > 1 else self.team

    @property
    def clause(self) -> str:
        return self.sentence.clause(self.first())

    @property
    def when(self) -> When:
        return self.sentence.when(self.first())
