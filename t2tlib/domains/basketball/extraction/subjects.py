"""Follows the subject through a sentence, and resolves pronouns."""

from __future__ import annotations

from typing import NamedTuple

from t2tlib.domains.basketball.extraction.claims import Context, Mention, Pool
from t2tlib.domains.basketball.extraction.mentions import Name
from t2tlib.domains.basketball.extraction.patterns import word_set
from t2tlib.domains.basketball.extraction.roster import Entity, Roster
from t2tlib.domains.basketball.extraction.words import Word

_CLAUSE_OPENERS = word_set(
    ", ; : while as but and with when where that though although however after before because so yet saw "
    "allowed allowing helped helping whereas meanwhile then since if fact"
)
_BEFORE_TEAM = word_set(
    "the a an host hosting visiting home road hometown rival struggling lowly undermanned shorthanded"
)
_BEFORE_OBJECT = word_set(
    "without for of behind to against over alongside than replacing replaced missing joined joining matched "
    "matching with on from by like outplayed outdueled guarding versus facing besides"
)
_IRREGULAR_PAST = word_set(
    "had went shot hit made took got won lost held led were was are is have has will kept put fell beat"
)
_GROUPS = word_set("duo pair trio tandem 2 players")
_ROLES = word_set(
    "guard forward center rookie veteran pro man star superstar sharpshooter swingman youngster old"
)
_BEFORE_PLAYER = _ROLES | word_set("TEAM 's ' point shooting power small starting injured teammate fellow")
_ABSENT = word_set("resting sitting missing nursing dealing battling serving")
_UNITS: dict[str, Pool] = {"bench": "bench", "reserves": "bench", "unit": "bench", "starters": "starters"}
_SIDES = {"hosts": 0, "visitors": 1}


class Focus(NamedTuple):
    """Whom the sentence is about, as of one word."""

    owners: tuple[Mention, ...]
    """The latest subject, whether players or a team: whose figure a number here would be."""
    players: tuple[Mention, ...]
    """The players in view, from this sentence or an earlier one."""
    team: Mention | None
    pool: Pool = "team"
    """Set when the subject is a part of the team, such as its bench."""

    @property
    def on_players(self) -> bool:
        return bool(self.owners) and not self.owners[0].entity.is_team


def follow_subjects(words: list[Word], roster: Roster, context: Context) -> list[Focus]:
    tracker = _Tracker(words, roster, context)
    focus = [tracker.step(index) for index in range(len(words))]
    # What comes before the first subject is that subject's: "With 20 points , Curry led the way".
    with_a_team = (index for index, now in enumerate(focus) if now.team and now.team.named)
    first = next((index for index, now in enumerate(focus) if now.owners), None)
    first = next(with_a_team, 0) if first is None else first
    return [focus[first]] * first + focus[first:]


def is_verb(word: str) -> bool:
    return word in _IRREGULAR_PAST or word.endswith("ed")


class _Tracker:
    def __init__(self, words: list[Word], roster: Roster, context: Context) -> None:
        self.words, self.roster = words, roster
        self.texts = [word.text for word in words] + [""] * 8
        team = self._understood(context.team, 0) if context.team else None
        self.focus = Focus((), tuple(self._understood(player, 0) for player in context.players), team)
        self.group = self.focus.players
        self.latest_pair = tuple(self._understood(player, 0) for player in context.named[-2:])
        self.listed: list[Mention] = []
        self.has_player = self.has_team = False

    def _understood(self, entity: Entity, index: int) -> Mention:
        return Mention(entity, (self.words[index].start, self.words[index].end), named=False)

    def step(self, index: int) -> Focus:
        word, text = self.words[index], self.texts[index]
        previous = self.texts[index - 1] if index else ""
        if isinstance(word, Name):
            (self._team if text == "TEAM" else self._players)(word.mentions, index)
        elif text in ("he", "his", "him") and self.focus.players:
            if text == "he" or not self.focus.owners:
                self._turn_to(self.focus.players[-1:])
        elif text in _ROLES and self.focus.players and self._is_description(index):
            self._turn_to(self.focus.players[-1:])
        elif text in ("they", "their"):
            self._they(index)
        elif text in ("former", "latter") and previous == "the":
            pair = tuple(self.listed[-2:]) if len(self.listed) > 1 else self.latest_pair
            if len(pair) > 1:
                self._turn_to((pair[0 if text == "former" else -1],))
        elif text in _GROUPS and not self.focus.on_players and self._is_group_subject(index):
            pair = self.group if len(self.group) > 1 else self.latest_pair
            if len(pair) > 1:
                self._turn_to(pair)
        elif text in _SIDES and previous == "the":
            self._team((self._understood(self.roster.teams[_SIDES[text]], index),), index)
        elif text == "team" and previous == "the" and self.focus.team and self._is_team_subject(index):
            self.focus = self.focus._replace(owners=(self.focus.team,), pool="team")
        elif text in _UNITS and self._is_unit_subject(index):
            is_whole_unit = not {"other", "rest"} & set(self.texts[max(0, index - 4) : index])
            owners = (self.focus.team,) if self.focus.team and is_whole_unit else ()
            self.focus = self.focus._replace(owners=owners, pool=_UNITS[text])
        return self.focus

    def _turn_to(self, players: tuple[Mention, ...]) -> None:
        team = self.focus.team
        if not self.has_team and (own := self.roster.team_of(players[0].entity)):
            team = Mention(own, players[0].span, named=False)
        self.focus = Focus(players, players, team)
        self.has_player = True

    def _players(self, mentions: tuple[Mention, ...], index: int) -> None:
        head = index
        while head > 0 and self.texts[head - 1] in _BEFORE_PLAYER:
            head -= 1
        previous, following = self.texts[head - 1] if head else "", self.texts[index + 1 : index + 3]
        is_possessor = following[0] in ("'s", "'")
        takes_over = (
            "who" in following
            or (following[0] == "(" and following[1].isdecimal())
            or (previous == "with" and following[0].endswith("ing") and following[0] not in _ABSENT)
            or (previous in ("by", "was") and following[0] in ("with", "'s", "'"))
        )
        is_object = previous in _BEFORE_OBJECT or is_verb(previous)
        is_aside = (is_possessor and not self._opens_clause(head)) or following[0] == "("
        is_absent = previous == "without" and bool(self.focus.owners)
        if is_absent or (self.focus.on_players and (is_object or is_aside) and not takes_over):
            return
        self.listed += mentions
        if len(mentions) > 1:
            self.group = mentions
        self._turn_to(mentions)

    def _team(self, mentions: tuple[Mention, ...], index: int) -> None:
        team = mentions[0]
        after = index + 1
        if self.texts[after] == "(" and ")" in self.texts[after : after + 6]:
            after = self.texts.index(")", after) + 1
        is_place = index > 0 and self.texts[index - 1] in ("in", "at")
        relative = "who" in self.texts[after : after + 2]
        acts = is_verb(self.texts[after]) and not is_place and self.texts[index - 2 : index] != ["by", "the"]
        opens = self._opens_clause(index)
        if opens and (self.focus.on_players or self.texts[self._head(index) - 1] == "with"):
            # "His debut with the Magic , tallying" and "a date with the Heat" bring in no new subject.
            opens = (
                acts
                or self.texts[after].endswith(("ing", "ly"))
                or self.texts[after] in ("also", "just", "to")
            )
        if opens or relative or (acts and not self.focus.on_players):
            self.focus = Focus(mentions, self.focus.players, team)
            self.has_team = True
        elif not self.has_team and not is_place and team.entity.side and not self._is_opponent(index):
            # "Defense was key for Atlanta , as they ...": not the subject, but whom "they" will mean.
            self.focus = self.focus._replace(team=team)
            self.has_team = True

    def _head(self, index: int) -> int:
        """Where the noun phrase that ends at `index` begins."""
        while index > 0 and self.texts[index - 1] in _BEFORE_TEAM:
            index -= 1
        return index

    def _opens_clause(self, index: int) -> bool:
        head = self._head(index)
        return head == 0 or self.texts[head - 1] in _CLAUSE_OPENERS

    def _is_opponent(self, index: int) -> bool:
        before = self.texts[self._head(index) - 1]
        return before in ("against", "over", "to", "versus") or (
            bool(self.focus.owners) and not self.has_player
        )

    def _they(self, index: int) -> None:
        means_players = len(self.focus.players) > 1 and (
            self.has_player or "combined" in self.texts[index + 1 : index + 3]
        )
        if means_players:
            self._turn_to(self.focus.players)
        elif self.focus.team and (self.texts[index] == "they" or not self.focus.owners):
            pool = self.focus.pool if self.focus.owners else "team"
            self.focus = Focus((self.focus.team,), self.focus.players, self.focus.team, pool)

    def _is_description(self, index: int) -> bool:
        """Whether a role stands for a player already named: "the Charlotte point guard finished with"."""
        return (
            is_verb(self.texts[index + 1 + (self.texts[index + 1] == "also")])
            and "the" in self.texts[max(0, index - 5) : index]
        )

    def _is_group_subject(self, index: int) -> bool:
        following = self.texts[index + 1]
        opens = index > 0 and self.texts[index - 1] in ("the", "both") and self._opens_clause(index - 1)
        return opens and (is_verb(following) or following in ("also", "each"))

    def _is_team_subject(self, index: int) -> bool:
        return self._opens_clause(index) and not (self.focus.on_players and self.texts[index + 1] == "'s")

    def _is_unit_subject(self, index: int) -> bool:
        if self.texts[index] == "unit" and self.texts[index - 1] != "second":
            return False
        before = self.texts[max(0, index - 3) : index]
        if "off" in before or (self.focus.on_players and not {"while", "as", "but", "with"} & set(before)):
            return False
        following = self.texts[index + 1 + (self.texts[index + 1] in ("player", "players"))]
        return following != "leading" and (
            is_verb(following) or following.endswith("ing") or following in ("also", ",")
        )
