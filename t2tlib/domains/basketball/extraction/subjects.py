"""Follows the subject through a sentence, and resolves pronouns."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from t2tlib.domains.basketball.extraction import grammar
from t2tlib.domains.basketball.extraction.claims import Context, Mention, Party, Pool
from t2tlib.domains.basketball.extraction.grammar import (
    ROLES,
    UNITS,
    head_of,
    is_verb,
    opens_clause,
    verb_follows,
)
from t2tlib.domains.basketball.extraction.mentions import Name
from t2tlib.domains.basketball.extraction.patterns import word_set
from t2tlib.domains.basketball.extraction.roster import Entity, Roster
from t2tlib.domains.basketball.extraction.words import Word

_GROUPS = word_set("duo pair trio tandem 2 players")
_DOING = re.compile(r"(?:(?:also|each|both|all|alone) )?(?!rest|sitt|miss|nurs|deal|battl|serv)\w+ing ")
_RELATIVE_CLAUSE = re.compile(
    r"(?:, )?(?:who|whose|which) |, (?:(?:the )?\w+ of who(?:m|se)|(?:an?|the) (?:\w+ ){1,2}(?:, )?who)\b"
)
_RELATIVE = word_set("who whose which")
_SIDE = word_set("team side squad club teams sides squads clubs")
_A_TEAM = word_set("offense attack lineup") | _SIDE
_CONTRASTS = word_set("but while whereas though although")
_FANS = word_set("we i")
_SELECTING = word_set("top big best other remaining young veteran starting")
_EMPTY_VERBS = word_set(
    "was is 's took has came marked seemed looked turned helped will proved happened appeared"
)
_TURNING = word_set("PLAYER TEAM , ) ; and but he his him they their it former latter opponent").union(
    ROLES, UNITS, grammar.PEOPLE, _GROUPS, _A_TEAM, grammar.SOME_PLAYERS, _FANS
)
"""The words at which the subject may change."""


class Focus(NamedTuple):
    """Whom the sentence is about, as of one word."""

    owners: tuple[Mention, ...]
    """The latest subject, whether players or a team: whose figure a number here would be."""
    players: tuple[Mention, ...]
    """The players in view, from this sentence or an earlier one."""
    team: Mention | None
    pool: Pool = "team"
    """Set when the subject is a part of the team, such as its bench."""
    is_firm: bool = False
    """Whether the owners are plainly the subject of the verb, and not just the last ones mentioned."""

    @property
    def on_players(self) -> bool:
        return bool(self.owners) and not self.owners[0].entity.is_team

    @property
    def party(self) -> Party | None:
        return Party(self.owners, self.pool) if self.owners else None


def follow_subjects(words: list[Word], roster: Roster, context: Context) -> list[Focus]:
    tracker = _Tracker(words, roster, context)
    focus = [
        tracker.step(index) if word.text in _TURNING else tracker.focus for index, word in enumerate(words)
    ]
    # What comes before the first subject is that subject's: "With 20 points , Curry led the way".
    with_a_team = (index for index, now in enumerate(focus) if now.team and now.team.named)
    first = next((index for index, now in enumerate(focus) if now.owners or now.is_firm), None)
    first = next(with_a_team, 0) if first is None else first
    owners, _, team, _, is_firm = focus[first]
    if not (owners or is_firm or (team and team.named)) and context.subject and _goes_on(tracker.texts):
        owners = tuple(tracker.understood(one.entity, 0) for one in context.subject.mentions)
        return [now._replace(owners=owners, pool=context.subject.pool) for now in focus]
    is_joined = (grammar.BEFORE_OBJECT | {"but", "and", "while"}) & set(tracker.before(first, 2))
    is_fronted = "," in tracker.before(first, 3) and not is_joined
    if focus[first].on_players and ":" in tracker.texts[:first] and not focus[first].is_firm:
        return focus  # "Ball movement : 34 assists , led by Mills"
    return [focus[first]._replace(is_firm=focus[first].is_firm and is_fronted)] * first + focus[first:]


def _goes_on(texts: list[str]) -> bool:
    """Whether a sentence without a subject is more about the last one's: "Seven threes. Nine dimes."."""
    is_a_count = any(text.isdecimal() for text in texts[:5]) and not {"it", "there"} & set(texts)
    return ":" not in texts and (is_a_count or " came with " in " ".join(texts))


def _lacks_a_subject(texts: list[str]) -> bool:
    """A note such as "Played ten more minutes than Beal", but not "Held to ten points , Beal ..."."""
    is_fronted = any(
        one == "," and other in ("PLAYER", "TEAM", "the", "he", "they") for one, other in pairwise(texts)
    )
    return texts[0].endswith("ed") and texts[1] != "by" and ":" not in texts and not is_fronted


def _names_own_team(previous: str, text: str) -> bool:
    is_whole = previous in ("the", "whole", "entire") and text in ("team", "squad", "offense")
    return is_whole or (previous == "his" and text in _SIDE)


class _Tracker:
    def __init__(self, words: list[Word], roster: Roster, context: Context) -> None:
        self.words, self.roster, self.context = words, roster, context
        self.texts = [word.text for word in words] + [""] * 8
        team = self.understood(context.team, 0) if context.team else None
        self.focus = Focus((), tuple(self.understood(player, 0) for player in context.players), team)
        self.group = self.focus.players
        self.latest_pair = tuple(self.understood(player, 0) for player in context.named[-2:])
        self.listed: list[Mention] = []
        self.has_player = self.has_team = False
        if (
            context.players
            and context.subject
            and not context.subject.is_team
            and _lacks_a_subject(self.texts)
        ):
            self._turn_to(self.focus.players[-1:], is_firm=context.has_one_player)
        self.subject: Focus | None = None
        """The last firm subject."""
        self.subject_ends = -1
        self.waiting: Focus | None = None
        """A subject that an aside has parted from its verb: "Wall , who ... , scored"."""
        self.chain: tuple[Mention, ...] = ()
        """Players listed with brackets: "Wall ( 20 ) and Beal ( 18 )"."""

    def understood(self, entity: Entity, index: int) -> Mention:
        return Mention(entity, (self.words[index].start, self.words[index].end), named=False)

    def before(self, index: int, reach: int) -> list[str]:
        return self.texts[max(0, index - reach) : index]

    def step(self, index: int) -> Focus:
        word, text = self.words[index], self.texts[index]
        if isinstance(word, Name):
            (self._team if text == "TEAM" else self._players)(word.mentions, index)
        elif text in (",", ")", "and", "but", ";"):
            self._resume(index)
        else:
            self._pronoun(index)
            self._noun(index)
        if self.focus.is_firm and self.focus is not self.subject:
            self.subject, self.subject_ends = self.focus, index
        return self.focus

    def _pronoun(self, index: int) -> None:
        text, players = self.texts[index], self.focus.players
        if text in ("he", "his", "him") and players:
            if text == "he" or not self.focus.owners:
                is_clear = self.has_player or (self.context.has_one_player and (text == "he" or index == 0))
                self._turn_to(players[-1:], is_firm=is_clear and len(players) == 1)
        elif text in ("they", "their"):
            self._they(index)
            if self.context.ours and not self.focus.on_players:  # a fan's "they" may be either team
                self.focus = self.focus._replace(is_firm=False)
        elif text in _FANS:
            team = self.focus.team or self.understood(self.roster.teams[0], index)
            self.focus = Focus((team._replace(named=False),), players, team._replace(named=False))
        elif text == "it" and not self.focus.on_players and opens_clause(self.texts, index):
            if verb_follows(self.texts, index + 1) and not _EMPTY_VERBS & set(
                self.texts[index + 1 : index + 3]
            ):
                self._turn_to_team()
        elif text in ("former", "latter") and self.texts[index - 1] == "the":
            pair = tuple(self.listed[-2:]) if len(self.listed) > 1 else self.latest_pair
            if len(pair) > 1:
                self._turn_to((pair[0 if text == "former" else -1],))

    def _noun(self, index: int) -> None:
        text, previous = self.texts[index], self.texts[index - 1]
        is_each_unit = text == "benches" or (text in UNITS and previous == "each")
        if text in ROLES and verb_follows(self.texts, index + 1) and "the" in self.before(index, 5):
            if self.focus.players:  # "the Charlotte point guard finished with"
                self._turn_to(self.focus.players[-1:], is_firm=False)
            else:
                self.focus = self.focus._replace(owners=(), is_firm=True)
        elif text in _GROUPS and grammar.is_group_subject(self.texts, index):
            pair = self.group if len(self.group) > 1 else self.latest_pair
            if len(pair) > 1:
                self._turn_to(pair, is_firm=len(self.group) > 1)
        elif is_each_unit or (text in _SIDE and grammar.is_both_teams(self.texts, index)):
            self.focus = self.focus._replace(
                owners=self._both(index), pool=UNITS.get(text, "team"), is_firm=True
            )
        elif text == "opponent" and (self.texts[index + 1] == "that" or opens_clause(self.texts, index - 1)):
            rival = self.roster.opponent(self.focus.team and self.focus.team.entity)
            team = self.understood(rival, index) if rival else None
            self.focus = Focus((team,) if team else (), self.focus.players, team, is_firm=self.has_team)
        elif (_names_own_team(previous, text) and self._is_team_subject(index)) or (
            text in _A_TEAM and self.focus.on_players and grammar.is_own_team_described(self.texts, index)
        ):
            self._turn_to_team()
        elif grammar.is_some_players(self.texts, index, self.focus.on_players):
            self.focus = self.focus._replace(owners=(), is_firm=True)
        elif text in UNITS and grammar.is_unit_subject(self.texts, index, self.focus.on_players):
            if previous in ("2", "both"):
                self.focus = self.focus._replace(owners=self._both(index), pool=UNITS[text])
                return
            owner = self.words[index - 2] if previous in grammar.POSSESSIVE else None
            if isinstance(owner, Name) and owner.text == "TEAM":
                self.focus = self.focus._replace(team=owner.mentions[0])
            self._turn_to_team(UNITS[text], is_named="TEAM" in self.before(index, 3))

    def _both(self, index: int) -> tuple[Mention, ...]:
        return tuple(self.understood(team, index) for team in self.roster.teams)

    def _resume(self, index: int) -> None:
        """Goes back to the subject when its verb comes, after an aside or after another's name."""
        text, has_verb = self.texts[index], verb_follows(self.texts, index + 1)
        if text == ";":
            self.waiting = None
        elif text == ")" and len(self.chain) > 1 and not self._list_goes_on(index):
            self.group, chain, self.chain = self.chain, self.chain, ()
            self._turn_to(chain)
        elif text == "," and self.waiting and (has_verb or self._second_verb_follows(index)):
            self.focus, self.waiting = self.waiting, None
        elif text == "," and self.focus.is_firm and self._follows_subject(index):
            is_new_clause = self.texts[head_of(self.texts, self.subject_ends) - 1] in _CONTRASTS
            self.waiting = self.focus if is_new_clause else self.waiting or self.focus
        elif text in ("and", "but") and has_verb and self.subject and not self.focus.is_firm:
            is_passive = "by" in self.texts[self.subject_ends : index]
            if not (self.subject.on_players or is_passive):
                self.focus = self.subject._replace(players=self.focus.players)

    def _list_goes_on(self, bracket: int) -> bool:
        following = self.texts[bracket + 1 : bracket + 5]
        return "PLAYER" in following[:2] or following == [",", "and", "PLAYER", "("]

    def _second_verb_follows(self, comma: int) -> bool:
        return self.texts[comma + 1] in ("and", "but") and verb_follows(self.texts, comma + 2)

    def _follows_subject(self, comma: int) -> bool:
        last = comma - 1
        if self.texts[last] == ")" and "(" in self.texts[:last]:
            last -= self.texts[last::-1].index("(") + 1
        return last == self.subject_ends and opens_clause(self.texts, last)

    def _turn_to(self, players: tuple[Mention, ...], is_firm: bool = True) -> None:
        team = self.focus.team
        if not self.has_team and (own := self.roster.team_of(players[0].entity)):
            team = Mention(own, players[0].span, named=False)
        self.focus = Focus(players, players, team, is_firm=is_firm)
        self.has_player = True

    def _turn_to_team(self, pool: Pool = "team", is_named: bool = False) -> None:
        team = self.focus.team
        own = self.roster.team_of(self.focus.owners[0].entity) if self.focus.on_players else None
        if own and not is_named and not (team and team.entity == own):
            team = Mention(own, self.focus.owners[0].span, named=False)
        is_clear = self.has_team or self.has_player or self.context.is_clear
        self.focus = Focus((team,) if team else (), self.focus.players, team, pool, is_clear)

    def _players(self, mentions: tuple[Mention, ...], index: int) -> None:
        head = index
        while head > 0 and self.texts[head - 1] in grammar.BEFORE_PLAYER:
            head -= 1
        previous, following = self.texts[head - 1] if head else "", self.texts[index + 1 : index + 3]
        is_possessor = following[0] in grammar.POSSESSIVE
        after = " ".join(self.texts[index + 1 : index + 7])
        is_a_leader = self.before(head, 3) == [",", "led", "by"]
        takes_over = (
            bool(_RELATIVE_CLAUSE.match(after))
            or (previous in ("to", "by", "of") and self.texts[max(0, head - 3) : head - 1] == [",", "and"])
            or (following[0] == "(" and following[1].isdecimal())
            or (previous == "with" and bool(_DOING.match(after)))
            or (previous in ("by", "was") and following[0] in ("with", "'s", "'") and not is_a_leader)
        )
        if self.before(head, 2) == ["he", "and"]:
            mentions = (*self.focus.owners, *mentions)
        is_compared = previous == "as" and not opens_clause(self.texts, head)
        is_object = previous in grammar.BEFORE_OBJECT or is_verb(previous) or is_compared
        is_aside = (is_possessor and not opens_clause(self.texts, head)) or (following[0] == "(" and head > 0)
        is_absent = previous == "without" and bool(self.focus.owners)
        if is_absent or (self.focus.on_players and (is_object or is_aside) and not takes_over):
            return
        self.listed += mentions
        if self.before(head, 2) == [",", "with"] and self.focus.is_firm and not self.focus.on_players:
            self.waiting = self.focus  # "The Heat shot badly , with Wade going 2 - for - 9 , and lost"
        is_second_subject = self.before(head, 2) == [",", "and"] and following[0] == ","
        if is_second_subject and self.waiting and self.waiting.on_players:
            both = (*self.waiting.owners, *mentions)  # "Wall , who ... , and Beal , who ... , scored"
            self.waiting = self.waiting._replace(owners=both, players=both)
        if len(mentions) > 1:
            self.group = mentions
        if following[0] == "(":
            is_joined = ")" in self.before(head, 3) and previous in (",", "and")
            self.chain = (*self.chain, *mentions) if is_joined else mentions
            if following[1].isdecimal():
                mentions = mentions[-1:]  # the brackets are his
        else:
            self.chain = ()
        acts = verb_follows(self.texts, index + 1) and not is_object
        self._turn_to(mentions, is_firm=takes_over or acts or opens_clause(self.texts, head))

    def _team(self, mentions: tuple[Mention, ...], index: int) -> None:
        team, after = mentions[0], index + 1
        if self.texts[after] == "(" and ")" in self.texts[after : after + 6]:
            after = self.texts.index(")", after) + 1
        following, opener = self.texts[after : after + 2], self.texts[head_of(self.texts, index) - 1]
        if self.texts[index - 1] == "(" and self.focus.on_players:
            return  # "Wall ( WAS )"
        previous = self.texts[index - 1]
        if following[0] in ROLES and is_verb(following[1]):
            return  # "the Jazz center scored"
        if previous in ("only", "lone", "sole") and following[0] in _RELATIVE and self.focus.on_players:
            return  # "the only Maverick who"
        is_unnamed = self.focus.is_firm and not self.focus.owners and opener in ("on", "for", "from")
        if is_unnamed or (previous in ("no", "other") and verb_follows(self.texts, after)):
            self.focus, self.has_team = Focus((), self.focus.players, team, is_firm=True), True
            return  # "no Maverick had", "nobody on Dallas had"
        if previous.isdecimal() and following[0] == "turnovers" and not self.focus.owners:
            self.focus, self.has_team = Focus(mentions, self.focus.players, team, is_firm=True), True
            return
        is_place = index > 0 and self.texts[index - 1] in ("in", "at")
        relative = bool(_RELATIVE & set(following)) or (following[0] in _SIDE and following[1] == "that")
        is_compared = opener in ("than", "what") or (opener == "as" and not opens_clause(self.texts, index))
        relative = relative and not (is_compared and following == [",", "which"])
        is_an_agent = self.before(index, 2) in (["by", "the"], ["of", "the"])
        acts = is_verb(following[0]) and not (is_place or is_compared or is_an_agent)
        opens = opens_clause(self.texts, index)
        if opens and (self.focus.on_players or opener == "with"):
            # "His debut with the Magic , tallying" and "a date with the Heat" bring in no new subject.
            opens = (
                verb_follows(self.texts, after)
                or (following[0] == "," and opener == "as")
                or following[0].endswith(("ing", "ly"))
                or following[0] in ("also", "just", "to", "as")
                or (opener in ("while", "but", ";", "whereas") and following[0] != "PLAYER")
            )
        if opens and opener == "and" and grammar.is_second_of_two(self.texts, index):
            self.focus = self.focus._replace(owners=(*self.focus.owners, team))
        elif opens or relative or (acts and not self.focus.on_players):
            is_a_part = following[0] in grammar.POSSESSIVE and following[1] in _SELECTING
            self.focus = Focus(mentions, self.focus.players, team, is_firm=not is_a_part)
            self.has_team = True
        elif not self.has_team and not is_place and team.entity.side and not self._is_opponent(index):
            # "Defense was key for Atlanta , as they ...": not the subject, but whom "they" will mean.
            self.focus = self.focus._replace(team=team)
            self.has_team = True

    def _is_opponent(self, index: int) -> bool:
        before = self.texts[head_of(self.texts, index) - 1]
        return (
            before in ("against", "over", "to", "versus")
            or (bool(self.focus.owners) and not self.has_player)
            or (self.focus.on_players and before in ("on", "past", "than", "at"))
        )

    def _they(self, index: int) -> None:
        last = self.context.subject
        goes_on = index == 0 and not self.has_team and last and not last.is_team and len(last.mentions) > 1
        means_players = self.has_player or goes_on or "combined" in self.texts[index + 1 : index + 3]
        if self.texts[index] == "their" and self.focus.owners and not self.focus.on_players:
            return
        if means_players and len(self.focus.players) > 1:
            self._turn_to(self.focus.players, is_firm=False)
        elif self.focus.team and not self.focus.owners:
            self._turn_to_team()
        elif self.focus.team and self.texts[index] == "they" and self.focus.on_players:
            self.focus = Focus((self.focus.team,), self.focus.players, self.focus.team)

    def _is_team_subject(self, index: int) -> bool:
        is_possessor = self.focus.on_players and self.texts[index + 1] == "'s"
        return bool(self.focus.team) and opens_clause(self.texts, index - 1) and not is_possessor
