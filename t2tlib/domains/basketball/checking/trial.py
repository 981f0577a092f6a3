"""Judges the claims of one sentence, gives each the benefit of the doubt, and decides which word to blame."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from t2tlib.data.findings import UNCHECKABLE, Finding, Ruling
from t2tlib.domains.basketball.checking.blame import rivals_for, widened
from t2tlib.domains.basketball.checking.evidence import Evidence
from t2tlib.domains.basketball.checking.judges import all_hold, is_a_figure, judge, kind_of, reaches_back
from t2tlib.domains.basketball.checking.wording import about
from t2tlib.domains.basketball.extraction.claims import Claim, Mention
from t2tlib.domains.basketball.extraction.doubts import other_readings, running_scores
from t2tlib.domains.basketball.extraction.extractor import all_claims
from t2tlib.domains.basketball.extraction.plainness import is_plain
from t2tlib.domains.basketball.extraction.roster import Entity
from t2tlib.domains.basketball.extraction.sentence import Sentence

Group = list[int]
"""The indices of the claims that one phrase makes together, such as the two numbers of a score."""
_WHOSE = "whose figures these are"
_TELLING = 15
"""A smaller number is too often right by chance."""


class Trial:
    def __init__(self, sentence: Sentence, evidence: Evidence) -> None:
        self.sentence, self.evidence = sentence, evidence
        self.claims = all_claims(sentence)
        self._rulings = self._judged(self.claims)

    def findings(self, widen: bool = True) -> Iterator[Finding]:
        """With `widen`, an error takes in another word that could be to blame instead."""
        return _one_error_a_word(self._findings(widen))

    def _findings(self, widen: bool) -> Iterator[Finding]:
        for mention in dict.fromkeys(one for claim in self.claims for one in claim.subjects if one.namesakes):
            self._try_namesakes(mention)
        if not self._has_wrong("OPPONENT"):
            self._reconcile_scores()
        wrong_names = list(self._wrong_names())
        self._reconcile_scores()
        self._confirm_guesses()
        excused = self._read_otherwise()
        excused |= self._misread(excused)
        for index, claim in enumerate(self.claims):
            verdict, expected, cells, past = UNCHECKABLE if index in excused else self._rulings[index]
            finding = Finding(
                *claim.span, verdict, kind_of(claim), about(claim), expected, cells, reaches_back(claim), past
            )
            if verdict == "contradicted":
                yield widened(finding, claim, self.claims, self.sentence, self.evidence) if widen else finding
            elif claim.type != "PLAYS_FOR" or claim.others[0].named:  # else it is only implied
                yield finding
        yield from wrong_names

    def _judged(self, claims: Sequence[Claim]) -> list[Ruling]:
        return [judge(claim, self.evidence) for claim in claims]

    def _is_wrong(self, index: int) -> bool:
        return self._rulings[index].verdict == "contradicted"

    def _has_wrong(self, kind: str) -> bool:
        return any(claim.type == kind and self._is_wrong(index) for index, claim in enumerate(self.claims))

    def _wrong_groups(self) -> list[Group]:
        groups, sentence = defaultdict(list), self.sentence
        for index, claim in enumerate(self.claims):
            if (at := claim.position) is not None:
                stands_alone = at in sentence.numbers and sentence.texts[at + 1] not in ("-", "to")
                is_each = not claim.party.is_team or (len(sentence.focus[at].owners) > 1 and stands_alone)
                groups[at, is_a_figure(claim), claim.subjects if is_each else ()].append(index)
        return [group for group in groups.values() if any(map(self._is_wrong, group))]

    def _members(self, group: Group) -> list[Claim]:
        return [self.claims[index] for index in group]

    def _read_otherwise(self) -> set[int]:
        """The contradicted claims whose words have another reading that is true."""
        excused: set[int] = set()
        for group in self._wrong_groups():
            if any(
                all_hold(one, self.evidence) for one in other_readings(self.sentence, self._members(group))
            ):
                excused.update(filter(self._is_wrong, group))
        return excused

    def _misread(self, excused: set[int]) -> set[int]:
        """Loosely worded claims that are too far out to be slips, and so are likelier about something else:
        a figure that is nowhere near its cell, or several claims that are all wrong."""
        loose = (group for group in self._wrong_groups() if not self._is_read_rightly(group))
        wrong = {index for group in loose for index in filter(self._is_wrong, group)} - excused
        statements = {(self.claims[index].span, self.claims[index].value) for index in wrong}
        return {index for index in wrong if len(statements) > 1 or self._is_far_out(self.claims[index])}

    def _is_read_rightly(self, group: Group) -> bool:
        """Whether a phrase is plainly worded, or one of its figures is true."""
        if {self.claims[index].type for index in group if self._is_wrong(index)} >= {"COMPARISON", "MARGIN"}:
            return False  # neither its direction nor its size fits
        true = (self.claims[index] for index in group if self._rulings[index].verdict == "supported")
        is_half_true = any(kind_of(claim) == "number" and claim.value for claim in true)
        return is_half_true or is_plain(self.sentence, self._members(group))

    def _is_far_out(self, claim: Claim) -> bool:
        if kind_of(claim) != "number":
            return False
        slip = max(5, min(10, round(float(claim.value) / 3)))
        near = (replace(claim, value=float(claim.value) + step) for step in range(-slip, slip + 1))
        return not any(all_hold([one], self.evidence) for one in chain(near, self._of_teammates(claim)))

    def _of_teammates(self, claim: Claim) -> Iterator[Claim]:
        """A player's figure as that of each teammate who was passed over: the name may be the slip."""
        player = claim.subjects[0]
        if is_a_figure(claim) and len(claim.subjects) == 1 and player.named and not player.entity.is_team:
            yield from (claim.renamed(player, other) for other in rivals_for(player, claim, self.sentence))

    def _reconcile_scores(self) -> None:
        """If the wrong team is said to have won by the right score, leaves the verb as the one error."""
        for group in self._wrong_groups() if self._has_wrong("WON") else ():
            if len(group) == 2 and self.claims[group[0]].type.startswith("TEAM-"):
                swapped = _swapped(self._members(group))
                if all_hold(swapped, self.evidence):
                    for index, claim in zip(group, swapped, strict=True):
                        self.claims[index], self._rulings[index] = claim, judge(claim, self.evidence)

    def _confirm_guesses(self) -> None:
        """A guess at what a pair of numbers means is borne out if one of them is true, in either order."""
        for index, pair in enumerate(pairwise(self.claims)):
            one, other = pair
            if one.position is None or one.position != other.position or one.party.key == other.party.key:
                continue
            are_figures = one.type.startswith("TEAM-") and is_a_figure(other)
            if not are_figures or min(float(one.value), float(other.value)) < _TELLING:
                continue
            if one.sure and not self._supported(pair) and is_plain(self.sentence, pair):
                continue
            tries = [
                [replace(claim, sure=True) for claim in order]
                for reading in (pair, *running_scores(self.sentence, pair))
                for order in (reading, _swapped(reading))
            ]
            if self._supported(best := max(tries, key=self._supported)):
                self.claims[index : index + 2], self._rulings[index : index + 2] = best, self._judged(best)

    def _supported(self, claims: Sequence[Claim]) -> int:
        return sum(ruled.verdict == "supported" for ruled in self._judged(claims))

    def _rename(self, mention: Mention, entity: Entity) -> None:
        self.claims = [claim.renamed(mention, entity) for claim in self.claims]
        self._rulings = self._judged(self.claims)

    def _try_namesakes(self, mention: Mention) -> None:
        """A name that two in the game share means whichever the sentence fits."""

        def errors(entity: Entity) -> int:
            rulings = self._judged([claim.renamed(mention, entity) for claim in self.claims])
            return sum(ruled.verdict == "contradicted" for ruled in rulings)

        roster = self.evidence.roster
        bearers = [one for one in (*roster.players, *roster.teams) if one.name in mention.namesakes]
        if bearers:
            self._rename(mention, min([mention.entity, *bearers], key=errors))

    def _wrong_names(self) -> Iterator[Finding]:
        """Also puts the right name into the claims, so that its figures are not errors too."""
        for mention in dict.fromkeys(one for claim in self.claims for one in claim.subjects if one.named):
            entity = mention.entity
            own = {
                at: claim
                for at, claim in enumerate(self.claims)
                if mention in claim.subjects and claim.when.scope != "next"
            }
            if entity.row is None:
                wrong = [at for at, claim in own.items() if claim.when.scope == "tonight" and claim.sure]
                is_suspect = bool(wrong) and self.evidence.lists_both_teams
            else:
                wrong = list(filter(self._is_wrong, own))
                is_suspect = len(wrong) > 1 and self._is_surely_wrong(mention, wrong)
            may_be_a_nickname = entity.row is None and " " not in entity.name and not entity.is_team
            if is_suspect and (
                meant := self._meant(mention, [*own.values()], len(wrong) + may_be_a_nickname)
            ):
                self._rename(mention, meant)
                if not may_be_a_nickname:
                    cells = self.evidence.cells([meant], "TEAM-NAME" if meant.is_team else "SURNAME")
                    yield Finding(*mention.span, "contradicted", "name", _WHOSE, meant.name, cells)
            elif entity.row is None and wrong:
                yield self._stranger(mention)

    def _is_surely_wrong(self, mention: Mention, wrong: list[int]) -> bool:
        """A team's figures fit the other team if we merely mistake the subject, so that takes plain words."""
        loose = (group for group in self._wrong_groups() if not self._is_read_rightly(group))
        doubted = self._read_otherwise().union(*(loose if mention.entity.is_team else ()))
        beginnings = {self.claims[index].span[0] for index in wrong if index not in doubted}
        return len(beginnings) > mention.entity.is_team

    def _meant(self, mention: Mention, claims: list[Claim], wrong: int) -> Entity | None:
        """Somebody else whom the claims fit so much better that it is the name that is wrong."""
        roster, best, fewest = self.evidence.roster, None, wrong - 1
        for other in roster.teams if mention.entity.is_team else roster.players:
            verdicts = [judge(one.renamed(mention, other), self.evidence).verdict for one in claims]
            errors = verdicts.count("contradicted")
            has_points = ("PTS", "supported") in zip((claim.type for claim in claims), verdicts, strict=True)
            is_teammate = other.side == mention.entity.side and not errors and verdicts.count("supported") > 1
            if errors < fewest and (other.is_team or has_points or is_teammate):
                best, fewest = other, errors
        return best

    def _stranger(self, mention: Mention) -> Finding:
        """Somebody whom the table lacks. If it has no player of one team, that is to be expected."""
        if mention.entity.is_team or self.evidence.lists_everybody():
            return Finding(*mention.span, "contradicted", "name", mention.entity.name, "not in this game")
        if self.evidence.lists_both_teams:
            return Finding(*mention.span, "contradicted", "name", mention.entity.name, "not in the table")
        return Finding(*mention.span, "not checkable", "name", mention.entity.name)


def _swapped(pair: Sequence[Claim]) -> list[Claim]:
    return [
        replace(one, subjects=other.subjects, pool=other.pool)
        for one, other in zip(pair, reversed(pair), strict=True)
    ]


def _one_error_a_word(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Drops further objections to a name or word. Numbers all stay, since in prose "9-19" is one token."""
    objected: set[tuple[int, int]] = set()
    for finding in dict.fromkeys(findings):
        if finding.verdict == "contradicted" and finding.kind != "number":
            if (finding.start, finding.end) in objected:
                continue
            objected.add((finding.start, finding.end))
        yield finding
