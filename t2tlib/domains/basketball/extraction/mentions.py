"""Finds the names in a sentence and puts a symbol in their place: PLAYER, TEAM, ARENA or DAY."""

from __future__ import annotations

from dataclasses import dataclass

from t2tlib.data.names import SUFFIXES
from t2tlib.domains.basketball.extraction.claims import Context, Mention
from t2tlib.domains.basketball.extraction.grammar import UNITS
from t2tlib.domains.basketball.extraction.patterns import word_set
from t2tlib.domains.basketball.extraction.roster import Entity, Key, Roster, person_key
from t2tlib.domains.basketball.extraction.words import DAYS, Word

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
        "southeast southwest northwest most valuable she her its apart aside among every each all none "
        "pts reb ast stl blk points rebounds assists steals blocks turnovers minutes threes 3pt bench "
        "starters scoring shooting rebounding field goal goals free throw throws quarter half halftime final "
        "score total besides team top key stat stats performer performers leader leaders scorer first second "
        "third fourth"
    )
    | DAYS
)
_MINOR = word_set("a an and as at but by for from in of off on or over past the to vs with into out up")
_ROLES = {
    **dict.fromkeys(("hosts", "home side", "home team", "home club", "home squad"), "home"),
    **dict.fromkeys(("visitors", "guests", "road team", "road side", "away team", "away side"), "away"),
    **dict.fromkeys(("visiting team", "visiting side", "visiting roster", "visiting squad"), "away"),
    **dict.fromkeys(("boys", "guys", "good guys", "fellas"), "ours"),
    **dict.fromkeys(("winners", "victors", "winning team", "winning side"), "won"),
    **dict.fromkeys(("losers", "losing team", "losing side"), "lost"),
}
_SIDES = _ROLES | {"home": "home", "host": "home", "visiting": "away", "road": "away"}
_OPENS_A_NAME = DAYS | {"we", "us", "our", "host", *(role.split()[0] for role in _ROLES)}
"""Also without a capital."""
_BEFORE_A_ROLE = word_set("the their its whole entire")
_OUR_TEAM = (["guys"], ["boys"], ["fellas"], ["squad"])
_PLAYER_VERBS = word_set(
    "added scored finished had went posted recorded tallied chipped contributed led followed totaled shot"
)
_NOT_INITIALS = word_set("ot ht pf pg sg sf to dd")
_NOT_PEOPLE = word_set(
    "who which each none nobody everyone neither defense offense others many we i both that"
)


@dataclass(slots=True)
class Name(Word):
    """A word that refers to someone. "Wall and Beal" is one PLAYER with two mentions."""

    mentions: tuple[Mention, ...] = ()


def is_headline(words: list[Word]) -> bool:
    """Whether capitals mark no names here, since every word has one."""
    return not any(
        word.written.islower() and word.text.isalpha() and word.text not in _MINOR for word in words
    )


def mark_names(words: list[Word], roster: Roster, context: Context) -> list[Word]:
    """The sentence with each name reduced to one word."""
    marked = _Scanner(words, roster, context).scan()
    if not context.has_begun and _is_datelined(marked):
        del marked[:2]
    texts = {word.text for word in marked}
    marked = _join_lists(marked) if {"PLAYER", "and"} <= texts else marked
    return _bracket_teams(marked) if {"PLAYER", "TEAM"} <= texts else marked


def _is_datelined(words: list[Word]) -> bool:
    """ "DENVER — ..." says where a report was filed, and is no part of its first sentence."""
    place = words[0]
    is_a_city = place.text == "TEAM" and place.written.isupper() and len(place.written) > 3
    return is_a_city and len(words) > 2 and words[1].written in ("—", "--")


def _bracket_teams(words: list[Word]) -> list[Word]:
    """Spells the label "Wall , WAS :" as "Wall ( WAS ) :", in which the team is plainly not the subject."""
    texts = [word.text for word in words]
    for index, text in enumerate(texts):
        if text == "PLAYER" and " ".join(texts[index + 1 : index + 4]) in (
            ", TEAM :",
            "; TEAM :",
            "; TEAM ;",
        ):
            comma, team = words[index + 1 : index + 3]
            brackets = (Word(bracket, "", comma.start, comma.end) for bracket in "()")
            return [*words[: index + 1], next(brackets), team, next(brackets), *words[index + 3 :]]
    return words


class _Scanner:
    def __init__(self, words: list[Word], roster: Roster, context: Context) -> None:
        self.words, self.roster, self.team = words, roster, context.team
        self.texts = [word.text for word in words]
        # A script without capitals counts as all capitals.
        self.capital = [not first.islower() and first.isalpha() for first in (w.written[0] for w in words)]
        self.caseless = not any(self.capital)  # some systems write in lower case throughout
        self.is_headline, self.winner = is_headline(words), context.winner
        self.named, self.ours = list(context.named), context.ours

    def scan(self) -> list[Word]:
        marked: list[Word] = []
        index = 0
        while index < len(self.words):
            word, length = self.words[index], 1
            if not (self.caseless or word.text in _OPENS_A_NAME or any(self.capital[index : index + 2])):
                if word.text[0].isdigit() and (found := self._known(index)):
                    word, length = found  # "76ers"
            elif word.text in DAYS:
                word = Word("DAY", word.text.title(), word.start, word.end)
            elif self.ours and word.text in ("we", "us", "our") and not self._is_namelike(index + 1):
                span = word.start, word.end
                word = Name("TEAM", "", *span, (Mention(self.ours, span, described=True),))
                if self.texts[index] == "our" and self.texts[index + 1 : index + 2] in _OUR_TEAM:
                    length = 2
                elif self.texts[index] == "our":
                    marked.append(word)
                    word = Word("'s", "", *span)
            elif self.texts[index - 1] in _BEFORE_A_ROLE and (role := self._role(index)):
                word, length = role
            elif self.capital[index] or self.caseless or word.text[0].isdigit() or self._is_particle(index):
                found = self._arena(index) or self._known(index) or self._code(index) or self._unknown(index)
                word, length = found or (word, 1)
            marked.append(word)
            index += length
        return marked

    def _is_particle(self, index: int) -> bool:
        """ "de Vries"."""
        return any(self.capital[index + 1 : index + 2]) and len(self._longest(index)) > 1

    def _longest(self, start: int) -> Key:
        return self.roster.longest(self.texts, start)

    def _begins_a_name(self, start: int) -> bool:
        """Whether a player's full name or a team's name begins here."""
        key = self._longest(start)
        return len(key) > 1 or bool(key and self.roster.names[key][0].is_team)

    def _role(self, start: int) -> tuple[Word, int] | None:
        """ "The hosts", "the winners"."""
        first, second = [*self.texts[start : start + 2], ""][:2]
        is_their_host = first == "host" and self.texts[start - 1] in ("their", "its")
        if second in UNITS or (is_their_host and not any(self.capital[start + 1 : start + 2])):
            length, role = 1, _SIDES.get(first)  # "the home bench"
        else:
            length = 1 if first in _ROLES else 2
            role = _ROLES.get(" ".join((first, second)[:length]))
        if role is None or (role in ("won", "lost") and self.texts[start + length :][:1] == ["of"]):
            return None
        home, away = self.roster.teams if self.roster.hosted else (None, None)
        loser = self.roster.opponent(self.winner)
        team = {"home": home, "away": away, "won": self.winner, "lost": loser, "ours": self.ours}[role]
        if team is None:
            return None
        span = self.words[start].start, self.words[start + length - 1].end
        return Name("TEAM", "", *span, (Mention(team, span, described=True),)), length

    def _code(self, start: int) -> tuple[Word, int] | None:
        team, previous = self.roster.codes.get(self.texts[start]), self.texts[start - 1] if start else ""
        is_minutes = self.texts[start] == "min" and previous.isdecimal()
        is_a_code = self.words[start].written.isupper() and not is_minutes
        return self._name(team, start, 1) if team and is_a_code else None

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
                    "1" if one.text == "1" else one.written for one in self.words[start : end + 1]
                )
                return Word("ARENA", written, self.words[start].start, self.words[end].end), end + 1 - start
        return None

    def _known(self, start: int) -> tuple[Word, int] | None:
        if not (key := self._longest(start)):
            return None
        candidates = self.roster.names[key]
        is_surname = not candidates[0].is_team and key != person_key(candidates[0].name)
        may_be_a_first_name = len(key) == 1 and is_surname and not self.is_headline
        if may_be_a_first_name and self._is_namelike(start + 1) and not self._begins_a_name(start + 1):
            return None  # "James Ennis" beside LeBron James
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
        text = self.texts[index] if index < len(self.words) and self.capital[index] else ""
        return text.isalpha() and not (text in _COMMON or text in SUFFIXES or text in self.roster.codes)

    def _unknown(self, start: int) -> tuple[Word, int] | None:
        """A first name alone, another spelling of a player, or somebody who is not in this game."""
        if not self._is_namelike(start):
            return None
        end = start + 1
        while self._is_namelike(end) and end - start < 3 and not self._begins_a_name(end):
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
            opens = start == 0 or self.texts[start - 1] in (":", ";", '"')
            if opens and (key[0].endswith(("ing", "ly", "ed")) or set(namesakes) & set(self.named)):
                return None  # "Give Wiggins credit"
        elif len(key) == 3 and len(self._longest(start + 1)) == 2:
            return None
        if self.is_headline and not (start == 0 and self.texts[end : end + 1] in ([":"], ["("], [","])):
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
        if self.is_headline:
            return None
        if self.words[start].written.isupper():
            initials = {one: "".join(part[0] for part in person_key(one.name)) for one in self.roster.players}
            alike = [player for player, letters in initials.items() if letters == key[0]]
            return alike[0] if len(alike) == 1 and len(key[0]) > 1 and key[0] not in _NOT_INITIALS else None
        if self.words[start].written[:2].isupper():  # "KLow"
            for player in self.roster.players:
                name = person_key(player.name)
                if len(name) > 1 and f"{name[0][0]}{name[-1]}".startswith(key[0]):
                    return player
        shortened = [own for first, own in self.roster.first_names.items() if first[0].startswith(key[0])]
        if len(key[0]) > 3 and len(shortened) == 1:
            return self._choose(shortened[0])  # "Steph"
        acts = start + 1 < len(self.words) and self.texts[start + 1] in _PLAYER_VERBS
        if (acts or start > 0) and (near := self.roster.misspelt(key)):
            return near
        is_description = self.texts[start - 1 : start] == ["the"] or key[0].endswith(("ing", "ers"))
        if acts and not is_description and key[0] not in _NOT_PEOPLE:
            return Entity(self.words[start].written, is_team=False)
        return None

    def _choose(self, candidates: list[Entity]) -> Entity:
        """Of namesakes, the one named last; else one in this game, best of the team under discussion."""
        side = self.team.side if self.team else None
        likeliest = max(candidates, key=lambda one: (one.row is not None, one.side == side, one.is_team))
        return next((player for player in reversed(self.named) if player in candidates), likeliest)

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
