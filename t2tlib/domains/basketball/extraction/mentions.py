"""Finds the names in a sentence and puts a symbol in their place: PLAYER, TEAM, ARENA or DAY."""

from __future__ import annotations

from dataclasses import dataclass

from t2tlib.data.names import SUFFIXES
from t2tlib.domains.basketball.extraction.claims import Context, Mention
from t2tlib.domains.basketball.extraction.patterns import word_set
from t2tlib.domains.basketball.extraction.roster import Entity, Key, Roster, person_key
from t2tlib.domains.basketball.extraction.words import Word
from t2tlib.domains.basketball.schema import WEEKDAYS

_DAYS = frozenset(day.lower() for day in WEEKDAYS)
_BUILDINGS = frozenset({"center", "centre", "arena", "garden", "fieldhouse", "forum", "fedexforum", "palace"})
# Capitalised words that are no part of a person's name.
_COMMON = (
    word_set(
        "a after against all along also although an and another as at backup before behind beyond big both "
        "but by center coach conference despite division during east eastern even except fellow fg finals "
        "for former forward from ft game guard he head his however if in including it like meanwhile mvp nba "
        "neither newcomer next no not of on once only other outside over overall player point reserve rookie "
        "since sixth so star starter stars superstar teammate than that the their then they this though to "
        "unlike until up veteran was west western what when while with without year yet january february "
        "march april may june july october november december christmas day eve new pacific atlantic central "
        "southeast southwest northwest most valuable"
    )
    | _DAYS
)
_PLAYER_VERBS = word_set(
    "added scored finished had went posted recorded tallied chipped contributed led followed totaled shot"
)
_NOT_PEOPLE = word_set("who which each none nobody everyone neither defense offense others many we i")


@dataclass(slots=True)
class Name(Word):
    """A word that refers to someone. "Wall and Beal" is one PLAYER with two mentions."""

    mentions: tuple[Mention, ...] = ()


def mark_names(words: list[Word], roster: Roster, context: Context) -> list[Word]:
    """The sentence with each name reduced to one word."""
    return _join_lists(_Scanner(words, roster, context).scan())


class _Scanner:
    def __init__(self, words: list[Word], roster: Roster, context: Context) -> None:
        self.words, self.roster, self.team = words, roster, context.team
        self.texts = [word.text for word in words]
        self.capital = [word.written[0].isupper() for word in words]
        self.caseless = not any(self.capital)  # some systems write in lower case throughout
        self.named = list(context.named)

    def scan(self) -> list[Word]:
        marked: list[Word] = []
        index = 0
        while index < len(self.words):
            word, length = self.words[index], 1
            if word.text in _DAYS:
                word = Word("DAY", word.text.title(), word.start, word.end)
            elif self.capital[index] or self.caseless or word.text[0].isdigit():
                word, length = self._arena(index) or self._known(index) or self._unknown(index) or (word, 1)
            marked.append(word)
            index += length
        return marked

    def _arena(self, start: int) -> tuple[Word, int] | None:
        if not self.capital[start] or (self.texts[start] in _COMMON and self.words[start].written != "AT"):
            return None
        for end in range(start, min(start + 5, len(self.words))):
            if not (self.capital[end] or self.texts[end] in ("&", "1", "'s")):
                break
            if self.texts[end] in _BUILDINGS and self.capital[end]:
                if self.texts[end + 1 : end + 4] == ["of", "auburn", "hills"]:
                    end += 3
                elif self.texts[end + 1 : end + 2] == ["arena"]:
                    end += 1
                written = " ".join(
                    word.text if word.text == "1" else word.written for word in self.words[start : end + 1]
                )
                return Word("ARENA", written, self.words[start].start, self.words[end].end), end + 1 - start
        return None

    def _known(self, start: int) -> tuple[Word, int] | None:
        key = self.roster.longest(self.texts, start)
        if not key:
            return None
        candidates = self.roster.names[key]
        is_surname = not candidates[0].is_team and key != person_key(candidates[0].name)
        if len(key) == 1 and is_surname and self._is_namelike(start + 1):
            following = self.roster.longest(self.texts, start + 1)
            if len(following) < 2 and not (following and self.roster.names[following][0].is_team):
                return None  # a first name that is also somebody's surname: "James Ennis" beside LeBron James
        if self.caseless and len(key) == 1 and not self._is_safe_in_lower_case(key, candidates):
            return None
        if self.texts[start - 1 : start] == ["coach"]:
            return None
        entity = self._choose(candidates)
        namesakes = tuple(other.name for other in candidates if other != entity)
        return self._name(entity, start, len(key), namesakes=namesakes)

    def _is_safe_in_lower_case(self, key: Key, candidates: list[Entity]) -> bool:
        """ "love" is a name only after "kevin love", and "net" never is."""
        if candidates[0].is_team:
            return not candidates[0].name.casefold().startswith(f"{key[0]}s")
        return any(player in self.named or person_key(player.name) == key for player in candidates)

    def _is_namelike(self, index: int) -> bool:
        return (
            index < len(self.words)
            and self.capital[index]
            and self.texts[index].isalpha()
            and self.texts[index] not in _COMMON
            and self.texts[index] not in SUFFIXES
        )

    def _unknown(self, start: int) -> tuple[Word, int] | None:
        """A first name alone, another spelling of a player, or somebody who is not in this game."""
        if not self._is_namelike(start):
            return None
        end = start + 1
        while self._is_namelike(end) and end - start < 3:
            following = self.roster.longest(self.texts, end)
            if len(following) > 1 or (following and self.roster.names[following][0].is_team):
                break
            end += 1
        key = tuple(self.texts[start:end])
        if len(key) == 1:
            entity = self._single(key, start)
            return self._name(entity, start, 1) if entity else None
        if namesakes := [entity for entity in self.roster.names.get(key[-1:], ()) if not entity.is_team]:
            alike = [player for player in namesakes if person_key(player.name)[0][0] == key[0][0]]
            garbled = not alike and key[:1] in self.roster.first_names
            if alike or garbled:
                return self._name(self._choose(alike or namesakes), start, len(key), garbled)
            if start == 0 and key[0].endswith(("ing", "ly", "ed")):
                return None
        written = " ".join(word.written for word in self.words[start:end])
        return self._name(self.roster.misspelt(key) or Entity(written, is_team=False), start, len(key))

    def _single(self, key: Key, start: int) -> Entity | None:
        if start > 0 and self.texts[start - 1] == "coach":
            return None
        for player in reversed(self.named):
            if player.row is None and person_key(player.name)[-1:] == key:
                return player
        if key in self.roster.first_names:
            return self._choose(self.roster.first_names[key])
        acts = start + 1 < len(self.words) and self.texts[start + 1] in _PLAYER_VERBS
        if (acts or start > 0) and (near := self.roster.misspelt(key)):
            return near
        is_description = self.texts[start - 1 : start] == ["the"] or key[0].endswith(("ing", "ers"))
        if acts and not is_description and key[0] not in _NOT_PEOPLE:
            return Entity(self.words[start].written, is_team=False)
        return None

    def _choose(self, candidates: list[Entity]) -> Entity:
        """Of namesakes, the one named last; else one in this game, best of the team under discussion."""
        if len(candidates) > 1:
            for player in reversed(self.named):
                if player in candidates:
                    return player
        side = self.team.side if self.team else None
        return max(
            candidates, key=lambda entity: (entity.row is not None, entity.side == side, entity.is_team)
        )

    def _name(
        self, entity: Entity, start: int, length: int, garbled: bool = False, namesakes: tuple[str, ...] = ()
    ) -> tuple[Word, int]:
        end = start + length
        if not entity.is_team:
            self.named.append(entity)
            after_comma = end + (self.texts[end : end + 1] == [","])
            if after_comma < len(self.texts) and self.texts[after_comma] in SUFFIXES:
                end = after_comma + 1
        span = self.words[start].start, self.words[end - 1].end
        written = " ".join(word.written for word in self.words[start:end])
        symbol = "TEAM" if entity.is_team else "PLAYER"
        return Name(symbol, written, *span, (Mention(entity, span, True, namesakes, garbled),)), end - start


def _join_lists(words: list[Word]) -> list[Word]:
    """Makes one word of "A , B and C"."""
    joined: list[Word] = []
    index = 0
    while index < len(words):
        word = words[index]
        end = _end_of_list(words, index) if word.text == "PLAYER" else index
        if end > index:
            members = [member for member in words[index : end + 1] if isinstance(member, Name)]
            mentions = tuple(mention for member in members for mention in member.mentions)
            word = Name("PLAYER", "", word.start, words[end].end, mentions)
        joined.append(word)
        index = end + 1
    return joined


def _end_of_list(words: list[Word], start: int) -> int:
    texts = [word.text for word in words] + [""] * 3
    last = start
    while texts[last + 1 : last + 3] == [",", "PLAYER"]:
        last += 2
    if texts[last + 1 : last + 3] == ["and", "PLAYER"]:
        end = last + 2
    elif last > start and texts[last + 1 : last + 4] == [",", "and", "PLAYER"]:
        end = last + 3
    else:
        return start
    # "20 points from Wall and Beal added 12" and "Without Wall , Beal and Porter scored" hold two clauses.
    is_object = start > 0 and texts[start - 1] in ("from", "for", "without", "behind")
    return start if is_object and texts[end + 1] in _PLAYER_VERBS else end
