"""The other ways in which a claim's words could be read. The less plain the wording, the more there are.

The checker calls a claim wrong only if none of them is true. They come from the words alone.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations, product
from typing import Any

from t2tlib.domains.basketball.extraction.claims import (
    A_MOMENT,
    RANKS,
    Claim,
    Mention,
    Party,
    Pool,
    Quarters,
    When,
    relation,
)
from t2tlib.domains.basketball.extraction.cues import A_QUARTER
from t2tlib.domains.basketball.extraction.figures import LOWEST_SCORE, figure, measure
from t2tlib.domains.basketball.extraction.grammar import is_verb
from t2tlib.domains.basketball.extraction.patterns import pattern, word_set
from t2tlib.domains.basketball.extraction.plainness import is_plain
from t2tlib.domains.basketball.extraction.roster import Entity
from t2tlib.domains.basketball.extraction.sentence import Sentence
from t2tlib.domains.basketball.extraction.shooting import KINDS

Reading = list[Claim]

_ANY_PART: tuple[Quarters, ...] = ((), (1,), (2,), (3,), (4,), (1, 2), (3, 4), (1, 2, 3))
_POOLS: tuple[Pool, ...] = ("team", "bench", "starters")
# After these verbs a figure is the subject's own.
_HAVING = word_set(
    "had made hit shot scored went committed finished managed recorded grabbed posted totaled added dished "
    "making hitting shooting scoring going committing was were collected attempted took sank tallied"
)
_ADDS = pattern(r"\w+(?:ed|ing) (?:up|down|out|in)(?: just| only)?$")
_UNIT = pattern(r"(?<!off the )bench|benches|reserves|starters")
_A_DIFFERENCE = pattern(
    r"than|gap|margin|edge|advantage|deficit|lead|led|trail\w+|swing|difference|differential|disparity"
    r"|within|closer|trim\w*|cut"
    r"|apart|separat\w+|outscor\w+|outrebound\w+|clear|ahead|behind|shy|short|extra|more|fewer|plus|minus"
    r"|cushion|hole|up|down"
)
_A_SUM = pattern(
    r"combin\w+|together|between them|duo|pair|trio|tandem|the 2|the 3|join\w+|backcourt|frontcourt"
)
_RELATIVES = word_set("who whom whose which that")
_WORTH = {"FG3M": "FG3_PTS", "FTM": "FT_PTS"}
_PAIRS = ("FGM", "FGA"), ("FG3M", "FG3A"), ("FTM", "FTA"), ("WINS", "LOSSES")
_FIELD = pattern(r"field|floor|fg|fga|overall|shooting")
_EACH = pattern(r"each|apiece|both|all")


def other_readings(sentence: Sentence, claims: Sequence[Claim]) -> Iterator[Reading]:
    """`claims` are those that one phrase makes together. Each reading stands for all of them."""
    first = claims[0]
    if first.position is None:
        return iter(())
    doubts = _Doubts(sentence, claims, first.position)
    if first.type in ("SCORERS", "NOBODY"):
        return doubts.of_a_group()
    if first.against or first.type in ("SHORT", *RANKS):
        return doubts.of_a_relation()
    if first.type.startswith("TEAM-WINS"):
        return doubts.of_a_record()
    if len({claim.party.key for claim in claims}) == len(claims) == 2:
        return doubts.of_a_pair()
    return doubts.of_figures()


def running_scores(sentence: Sentence, pair: Sequence[Claim]) -> Iterator[Reading]:
    """Two teams' points as the score at the end of each part of the game that is named, or of the game."""
    first = pair[0]
    is_a_score = measure(first)[0] == "PTS" and first.pool == "team" and first.when.scope == "tonight"
    is_reached = "to" in sentence.texts[: first.position][-4:] and not first.sure  # "to go ahead 55-33"
    is_large = min(float(claim.value) for claim in pair) > LOWEST_SCORE
    if is_a_score and A_MOMENT not in sentence.whens and (is_reached or is_large):
        ends = [cue.meaning.quarters[-1] for cue in sentence.periods if cue.meaning.quarters]
        parts = [tuple(range(1, end + 1)) for end in ends if end in (2, 3)]
        for part in (*parts, ()) if first.sure else parts:
            yield [replace(_as(claim, claim.party, "PTS", part), position=claim.position) for claim in pair]


def _as(claim: Claim, party: Party, column: str, quarters: Quarters) -> Claim:
    when = When(quarters=quarters) if claim.when.scope == "tonight" else claim.when
    return figure(party, column, float(claim.value), claim.span, when, bound=claim.bound, may_be_each=True)


def _units(teams: Iterable[Party]) -> list[Party]:
    return [team._replace(pool=pool) for team in teams for pool in _POOLS]


def _distinct(parties: Iterable[Party]) -> list[Party]:
    return list({party.key: party for party in parties}.values())


class _Doubts:
    def __init__(self, sentence: Sentence, claims: Sequence[Claim], index: int) -> None:
        self.sentence, self.claims, self.claim, self.index = sentence, claims, claims[0], index
        self.focus, self.phrase = sentence.focus[index], sentence.phrase(index)
        self.is_plain = is_plain(sentence, claims)
        self.teams = [self._alone(team) for team in sentence.roster.teams]
        self.is_tangled = sum(word in _RELATIVES for word in sentence.texts) > 1
        """Among several relative clauses, we too easily lose the subject."""
        self.has_units = sentence.context.pool != "team" or bool(_UNIT.search(sentence.text))

    def _alone(self, entity: Entity) -> Party:
        return Party((Mention(entity, self.claim.span, named=False),))

    def _read(self, party: Party, columns: Iterable[str], quarters: Quarters = ()) -> Reading:
        return [_as(claim, party, name, quarters) for claim, name in zip(self.claims, columns, strict=True)]

    def of_a_group(self) -> Iterator[Reading]:
        if not self.claim.subjects[0].named:
            yield from ([replace(self.claim, subjects=team.mentions)] for team in self.teams)
        if self.claim.type == "SCORERS":
            yield from [[replace(self.claim, pool="game")]] * (not self.claim.subjects[0].named)
            if " bench " in self.sentence.text or " reserves " in self.sentence.text:
                yield [replace(self.claim, pool="bench")]

    def of_a_record(self) -> Iterator[Reading]:
        if not (self.claim.names_owner or (self.focus.is_firm and self.focus.owners == self.claim.subjects)):
            for team in self.teams:
                yield [replace(claim, subjects=team.mentions) for claim in self.claims]

    def of_a_relation(self) -> Iterator[Reading]:
        first = self.claim
        has_a_size = any(claim.type in ("MARGIN", "SHARE") for claim in self.claims)
        columns = [first.column, *first.other_columns]
        if has_a_size and not self.is_plain:
            columns += self._raised()
        if has_a_size and first.column == "PTS":  # eight more threes are "a 24-point difference"
            columns += (_WORTH[column] for column in self._raised() if column in _WORTH)
        if first.against and not first.party.is_team and (self.is_tangled or first.type == "SHARE"):
            for party in self._anybody_before():
                if not party.is_team or (self.is_tangled and first.type != "SHARE"):
                    yield [replace(claim, subjects=party.mentions, pool=party.pool) for claim in self.claims]
        parts = self._parts(first.when.quarters) if has_a_size else [first.when.quarters]
        if first.when.quarters and not self.sentence.period(self.index):
            parts += [cue.meaning.quarters for cue in self.sentence.periods if cue.last < self.index]
        is_against_a_player = first.against and not first.others[0].entity.is_team
        may_be_a_unit = first.party.is_team and (is_against_a_player or (has_a_size and self.has_units))
        pools = (None, *_POOLS) if may_be_a_unit else (None,)
        for column, quarters, pool in product(dict.fromkeys(columns), parts, pools):
            changes: dict[str, Any] = {
                "column": column,
                "when": When(quarters=quarters),
                "pool": pool or first.pool,
            }
            if first.against:
                other = column if first.against.column == first.column else first.against.column
                changes["against"] = first.against._replace(
                    column=other, pool=pool or first.against.pool, quarters=quarters
                )
            if first.threshold:
                changes["threshold"] = first.threshold._replace(column=column)
            yield [replace(claim, **changes) for claim in self.claims]

    def of_a_pair(self) -> Iterator[Reading]:
        """Two numbers seldom both fit by chance, so any reading that the sentence hints at will do."""
        column, own = measure(self.claim)
        sides = [claim.party for claim in self.claims]
        parties = _units(self.teams) if self.has_units else sides
        if not self.is_plain:
            parties = [*parties, *(cue.meaning for cue in self.sentence.parties)]
        columns = dict.fromkeys([column, *self.claim.other_columns, *self._raised()])
        is_late = max(float(claim.value) for claim in self.claims) > 70
        parts = dict.fromkeys([*self._parts(own), ()]) if self.is_plain or is_late else _ANY_PART
        for match, other, quarters in product(permutations(_distinct(parties), 2), columns, parts):
            if not (quarters and other != "PTS"):
                yield [
                    _as(one, party, other, quarters) for one, party in zip(self.claims, match, strict=True)
                ]
        yield from (self._read(party, names) for names, party in product(_PAIRS, sides))

    def of_figures(self) -> Iterator[Reading]:
        """Another owner, another part of the game or another column; for a team's points, the first two."""
        first, (column, own) = self.claim, measure(self.claim)
        owners, columns = self._owners(), [measure(claim)[0] for claim in self.claims]
        is_points = column == "PTS" and first.party.is_team
        parts = self._parts(own) if own or is_points else [own]
        yield from (self._read(party, columns, quarters) for party, quarters in product(owners, parts))
        others = list(zip(*(claim.other_columns for claim in self.claims), strict=False))
        raised, carried = self._raised(), self.sentence.context.columns
        is_unsaid = not _FIELD.search(
            self.sentence.around(self.index)
        )  # "at the line , where he made 8 shots"
        if is_unsaid and set(columns) <= {"FGM", "FGA", "FG_MISSED", "FG_PCT"}:
            kinds = (
                kind for kind in ("FG3", "FT") if any(one.startswith(kind) for one in (*raised, *carried))
            )
            others += [tuple(name.replace("FG", kind) for name in columns) for kind in kinds]
        if len(self.claims) == 1 and self.sentence.topic_at(self.index + 1, self.index + 2) is None:
            if not (self.is_plain or column.endswith("_PCT")):
                others += zip(raised)
            if column == "PTS" and not is_points and " scor" not in self.sentence.lead_up(self.index):
                others += zip((*raised, *carried[:2]))  # "Len had five" may go on about blocks
        for party, names in product(owners[: 1 if self.focus.is_firm else 3], dict.fromkeys(others)):
            yield self._read(party, names)
        if len(self.claims) == 1 and not self.is_plain:
            yield from self._differences(owners, column, parts)

    def _differences(self, owners: list[Party], column: str, parts: list[Quarters]) -> Iterator[Reading]:
        first, nearby = self.claim, self.sentence.around(self.index, 6, 6)
        if " miss" in nearby:
            yield from (self._read(first.party, [f"{kind}_MISSED"]) for kind in KINDS)
        if _A_DIFFERENCE.search(nearby):
            players = [party for party in owners if not party.is_team][:3]
            pairs = [self.teams] if first.party.is_team or not self.focus.is_firm else []
            for (one, other), quarters in product([*pairs, *combinations(players, 2)], parts):
                gap = relation("MARGIN", one, other, column, first.value, first.span, quarters)
                yield [replace(gap, bound=first.bound)]

    def _raised(self) -> list[str]:
        """The columns that this sentence speaks of, or else the last one did."""
        own = [column for cue in self.sentence.topics for column in cue.meaning[:2]]
        return [*(own or self.sentence.context.columns[:3]), "PTS"]

    def _parts(self, own: Quarters) -> list[Quarters]:
        """The parts of the game that the words could be about, the likeliest first."""
        sentence, index = self.sentence, self.index
        local = [cue for cue in sentence.periods if cue.first in self.phrase]
        near = [cue for cue in local if index < cue.first <= index + 4 and cue.meaning.quarters == own]
        local = near or local
        if len(local) == 1 and local[0].meaning.quarters == own:
            first, _, period = local[0]
            is_far = any(first < number < index or index + 2 < number < first for number in sentence.numbers)
            if not is_far or first == index + 2:  # "after the first quarter" may be all that came after it
                return [own, *([period.rest] if period.is_break and sentence.texts[first] == "after" else [])]
        if not (sentence.periods or sentence.context.quarters):
            return [own] if self.is_plain or self.claim.type != "TEAM-PTS" else list(_ANY_PART)
        named = [part for cue in sentence.periods for part in (cue.meaning.quarters, cue.meaning.ensuing)]
        is_open = any(cue.meaning == A_QUARTER for cue in sentence.periods) or (own and not local)
        return list(
            dict.fromkeys([own, (), *named, sentence.context.quarters, *(_ANY_PART if is_open else ())])
        )

    def _owners(self) -> list[Party]:
        """Whose a figure could be, the likeliest first."""
        own = self.claim.party
        others = self._besides_the_named(own) if self.claim.names_owner else self._besides_the_subject(own)
        is_firm = self.focus.is_firm and not _UNIT.search(self.sentence.around(self.index))
        may_be_a_unit = own.is_team and own.pool == "team" if self.is_plain else own.is_team or not is_firm
        if self.has_units and may_be_a_unit:
            teams = [party for party in (own, *others) if party.is_team] or self.teams
            others += _units(teams)
        if self.is_tangled and not self.claim.names_owner:
            others += self._anybody_before()
        return _distinct([own, *others, *self._groups(own), *self._members(own)])

    def _anybody_before(self) -> list[Party]:
        """Whoever the sentence has named so far, its last two players together, and the teams."""
        parties = self.sentence.parties_before(self.index)
        players = [one for party in parties if not party.is_team for one in party.mentions]
        return [*parties, *([Party(tuple(players[-2:]))] if players else []), *self.teams]

    def _members(self, own: Party) -> list[Party]:
        """A team's players who are named before its figure. A fit to one of them is hardly ever chance."""
        players = (party for party in self.sentence.parties_before(self.index) if not party.is_team)
        return [
            one for one in players if own.is_team and own.entity.side and one.entity.side == own.entity.side
        ]

    def _besides_the_named(self, own: Party) -> list[Party]:
        subject = self.focus.party
        return [subject] if subject and not own.mentions[0].named else []

    def _besides_the_subject(self, own: Party) -> list[Party]:
        sentence, is_firm = self.sentence, self.focus.is_firm
        alike = [cue for cue in sentence.parties if cue.last < self.index and cue.meaning.pool == own.pool]
        named = max((cue.last for cue in alike if set(own.key[0]) <= set(cue.meaning.key[0])), default=-1)
        others = [
            cue.meaning
            for cue in sentence.parties
            if not is_firm or (cue.first > named and (cue.first in self.phrase or self._may_act(cue.last)))
        ]
        if self.is_plain:
            others = [party for party in others if party.is_team == own.is_team]
        if not is_firm:
            # In "JV worked his way to 12", the subject may be a name that we do not know.
            has_no_name = not own.is_team and named < 0 and "he" not in sentence.texts
            recent = (*sentence.context.players, *sentence.context.named[-2:])
            others += map(
                self._alone,
                sentence.roster.players if has_no_name and "his" in sentence.texts[1:] else recent,
            )
        if not is_firm or (own.is_team and len(self.focus.owners) == 1 and self._may_be_conceded()):
            others += [team._replace(pool=own.pool) for team in self.teams]
        return others

    def _may_act(self, last: int) -> bool:
        """Whether a party between the subject and the figure could be what the figure is about."""
        following = self.sentence.word(last + 1)
        is_verbal = following.endswith("ing") or is_verb(following)
        return last < self.index and (is_verbal or following in ("who", "that", "whose", "with", "'s", "'"))

    def _may_be_conceded(self) -> bool:
        """Whether a team's figure could be its opponent's: "they survived 60 percent shooting"."""
        texts = self.sentence.texts[: self.index]
        verb = next((word for word in reversed(texts) if is_verb(word) or word.endswith("ing")), "")
        if (verb in _HAVING and texts[-1] not in ("to", "against", "versus")) or verb in ("held", "limited"):
            return False
        return self.claim.type == "TEAM-TOV" or not _ADDS.search(self.sentence.before(self.index))

    def _groups(self, own: Party) -> list[Party]:
        """The players of whom a figure could be the total, or one of a list to whom it could belong alone."""
        sentence, words = self.sentence, self.sentence.words_of(self.phrase)
        if own.is_team:
            return []
        found = [Party((one,)) for one in own.mentions]
        if len(self.focus.owners) > 1 and not _EACH.search(words):
            found.append(Party(self.focus.owners))
        is_too_much = not (self.is_plain or self.focus.is_firm) and float(self.claim.value) > 25
        if is_too_much or (_A_SUM.search(words) and len(own.mentions) == 1):
            players = {player: self._alone(player).mentions[0] for player in sentence.context.named[-3:]}
            latest = list((players | {one.entity: one for one in sentence.players}).values())[-5:]
            found += [Party(group) for size in (2, 3, 4) for group in combinations(latest, size)]
        return found
