"""Judges a summary sentence by sentence, and decides which word to blame."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from t2tlib.data.checker import FactChecker
from t2tlib.data.findings import UNCHECKABLE, Check, Finding, Kind, Ruling
from t2tlib.data.game import Game
from t2tlib.domains.basketball.checking import form, settings, tonight
from t2tlib.domains.basketball.checking.evidence import Evidence
from t2tlib.domains.basketball.checking.schedule import Schedule
from t2tlib.domains.basketball.checking.wording import about
from t2tlib.domains.basketball.extraction.claims import Claim, Context, Mention, as_fact
from t2tlib.domains.basketball.extraction.extractor import all_claims, read_sentences, tokens_of
from t2tlib.domains.basketball.extraction.roster import Entity
from t2tlib.domains.basketball.schema import require_basketball

_JUDGES = tonight.JUDGES | settings.JUDGES | form.JUDGES
_NAMING = frozenset({"PLAYS_FOR", "NAME", "WEEKDAY", "OPPONENT", "CITY", "ARENA"})
_START = Context()


class Checker(FactChecker):
    """Checks texts about one game. `history` settles streaks, averages and the next game."""

    def __init__(self, game: Game, history: Schedule | Iterable[Game] = ()) -> None:
        require_basketball(game, "the checker")
        self.game, self._rows = game, game.rows
        self._evidence = Evidence(game, history if isinstance(history, Schedule) else Schedule(history))

    def check(self, text: str | Sequence[str]) -> Check:
        """Checks a whole summary: prose, tokenised text or a list of tokens."""
        tokens = tuple(tokens_of(text))
        findings, context = self.step(tokens)
        return Check(self.game, tokens, findings, context.sentences)

    def step(
        self, text: str | Sequence[str], context: Context = _START
    ) -> tuple[tuple[Finding, ...], Context]:
        """Checks the next sentence or sentences. Returns their findings, and the context for what follows.

        Offsets count from the start of `text`. Nothing is changed, so a search may try many continuations.
        """
        findings: list[Finding] = []
        for sentence in read_sentences(tokens_of(text), self._evidence.roster, context):
            findings += _one_error_a_word(self._findings(all_claims(sentence)))
            context = sentence.next_context
        return tuple(sorted(findings, key=lambda finding: (finding.start, finding.end))), context

    def refutations(self, tokens: Sequence[str], context: Context | None) -> tuple[list[Finding], Context]:
        findings, after = self.step(tokens, context or _START)
        wrong = [finding for finding in findings if finding.verdict == "contradicted"]
        if not wrong and any(map(self._rests_on_nothing, findings)):
            wrong += self._invented(tokens, context or _START)
        return wrong, after

    def _rests_on_nothing(self, finding: Finding) -> bool:
        return finding.kind == "number" and not any(self._rows[row][column] for row, column in finding.cells)

    def _invented(self, tokens: Sequence[str], context: Context) -> Iterator[Finding]:
        """Figures for cells that the table lacks. `check` lets them pass, but RG counts them as wrong."""
        rows = {row.entity: row for row in self._rows}
        for sentence in read_sentences(tokens, self._evidence.roster, context):
            for entity, column, _, span in filter(None, map(as_fact, all_claims(sentence))):
                row = rows.get(entity)
                if row is None or column not in row.columns or row[column] is None:
                    yield Finding(*span, "contradicted", "number", f"{entity}: {column}", "not in the table")

    def _judge(self, claim: Claim) -> Ruling:
        if any(mention.entity.row is None for mention in claim.subjects):
            return UNCHECKABLE
        if claim.when.earlier_game:
            return form.earlier_game(claim, self._evidence)
        if judge := _JUDGES.get(claim.type):
            is_timeless = claim.when.scope == "other" and claim.type not in form.JUDGES
            return UNCHECKABLE if is_timeless else judge(claim, self._evidence)
        return (tonight.figure if claim.when.scope == "tonight" else form.figure)(claim, self._evidence)

    def _findings(self, claims: list[Claim]) -> Iterator[Finding]:
        rulings = [self._judge(claim) for claim in claims]
        named = dict.fromkeys(mention for claim in claims for mention in claim.subjects if mention.named)
        strangers = []
        for mention in named:
            own = [pair for pair in zip(claims, rulings, strict=True) if mention in pair[0].subjects]
            if meant := self._meant(mention, [pair for pair in own if pair[0].when.scope != "next"]):
                claims = [_renamed(claim, mention, meant) for claim in claims]
                rulings = [self._judge(claim) for claim in claims]
                cells = self._evidence.cells([meant], "TEAM-NAME" if meant.is_team else "SURNAME")
                yield Finding(
                    *mention.span, "contradicted", "name", "whose figures these are", meant.name, cells
                )
            elif mention.entity.row is None and any(claim.when.scope == "tonight" for claim, _ in own):
                strangers.append(mention)
        self._reconcile_score(claims, rulings)
        for claim, (verdict, expected, cells, past) in zip(claims, rulings, strict=True):
            is_only_implied = claim.type == "PLAYS_FOR" and not claim.others[0].named
            if verdict == "contradicted" or not is_only_implied:
                earlier = claim.when.scope in ("recent", "season") or claim.type in form.JUDGES
                yield Finding(
                    *claim.span, verdict, _kind(claim), about(claim), expected, cells, earlier, past
                )
        yield from map(self._stranger, strangers)

    def _stranger(self, mention: Mention) -> Finding:
        """Somebody whom the table lacks. If it has no player of one team, that is to be expected."""
        if mention.entity.is_team or self._evidence.lists_everybody():
            return Finding(*mention.span, "contradicted", "name", mention.entity.name, "not in this game")
        if self._evidence.lists_both_teams:
            return Finding(*mention.span, "contradicted", "name", mention.entity.name, "not in the table")
        return Finding(*mention.span, "not checkable", "name", mention.entity.name)

    def _meant(self, mention: Mention, judged: list[tuple[Claim, Ruling]]) -> Entity | None:
        """Somebody else whom the claims fit so much better that it is the name that is wrong."""
        is_stranger = mention.entity.row is None
        wrong = sum(
            ruled.verdict == "contradicted" or (is_stranger and claim.when.scope == "tonight")
            for claim, ruled in judged
        )
        if wrong < 2 or (is_stranger and not self._evidence.lists_both_teams):
            return None
        roster, best, fewest = self._evidence.roster, None, wrong - 1
        for other in roster.teams if mention.entity.is_team else roster.players:
            tried = [(claim, self._judge(_renamed(claim, mention, other))) for claim, _ in judged]
            errors = sum(ruled.verdict == "contradicted" for _, ruled in tried)
            has_points = any(claim.type == "PTS" and ruled.verdict == "supported" for claim, ruled in tried)
            if errors < fewest and (other.is_team or has_points):
                best, fewest = other, errors
        return best

    def _reconcile_score(self, claims: list[Claim], rulings: list[Ruling]) -> None:
        """If the wrong team is said to have won by the right score, leaves the verb as the one error."""
        score = [index for index, claim in enumerate(claims) if claim.type.startswith("TEAM-PTS")]
        results = (ruled for claim, ruled in zip(claims, rulings, strict=True) if claim.type == "WON")
        if len(score) == 2 and any(ruled.verdict == "contradicted" for ruled in results):
            first, second = (claims[index] for index in score)
            swapped = replace(first, subjects=second.subjects), replace(second, subjects=first.subjects)
            if all(self._judge(claim).verdict == "supported" for claim in swapped):
                for index, claim in zip(score, swapped, strict=True):
                    claims[index], rulings[index] = claim, self._judge(claim)


def _one_error_a_word(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Drops further objections to a name or word. Numbers all stay, since in prose "9-19" is one token."""
    objected: set[tuple[int, int]] = set()
    for finding in dict.fromkeys(findings):
        if finding.verdict == "contradicted" and finding.kind != "number":
            if (finding.start, finding.end) in objected:
                continue
            objected.add((finding.start, finding.end))
        yield finding


def _renamed(claim: Claim, mention: Mention, entity: Entity) -> Claim:
    def swap(mentions: tuple[Mention, ...]) -> tuple[Mention, ...]:
        return tuple(other._replace(entity=entity) if other == mention else other for other in mentions)

    return replace(claim, subjects=swap(claim.subjects), others=swap(claim.others))


def _kind(claim: Claim) -> Kind:
    if claim.type in _NAMING:
        return "name"
    return "word" if isinstance(claim.value, bool) or claim.type == "RANK" else "number"
