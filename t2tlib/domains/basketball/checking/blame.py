"""Widens an error to another word that could be the wrong one instead.

If Stone had 9 points and Lund 14, either the name or the figure is at fault in "Stone added 14".
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from t2tlib.data.findings import Finding
from t2tlib.domains.basketball.checking.evidence import Evidence
from t2tlib.domains.basketball.checking.judges import all_hold, is_a_figure
from t2tlib.domains.basketball.checking.wording import topic
from t2tlib.domains.basketball.extraction.claims import (
    RANKS,
    Bound,
    Claim,
    Mention,
    Pool,
    Quarters,
    Span,
    When,
)
from t2tlib.domains.basketball.extraction.figures import figure, measure
from t2tlib.domains.basketball.extraction.grammar import UNITS, is_verb
from t2tlib.domains.basketball.extraction.roster import Entity
from t2tlib.domains.basketball.extraction.sentence import Sentence
from t2tlib.domains.basketball.extraction.shooting import kind_of_shot

_UNDER_WAY = 2
"""Sentences or players. A text that is shorter has passed nobody over, so its figure takes the blame."""
_BRIEF = 20
"""Words of a first sentence."""
_LONGEST_ERROR = 12
"""Tokens."""
_MAIN_COLUMNS = ("PTS", "REB", "AST")
_COUNTS = (*_MAIN_COLUMNS, "STL", "BLK", "TO")
_CONFUSED = {**dict.fromkeys(_COUNTS, _COUNTS), "PF": ("TO",), "OREB": ("DREB",), "DREB": ("OREB",)}
"""The columns for which a column's name may have been written by mistake."""
_SHOTS = re.compile(r"F(?:G3?|T)(M|A|_MISSED|_PCT)")
_PARTS: dict[str, Quarters] = {f"quarter {number}": (number,) for number in (1, 2, 3, 4)}
_PARTS |= {"the first half": (1, 2), "the second half": (3, 4)}
_BREAKS: dict[str, Quarters] = {"after one quarter": (1,), "halftime": (1, 2), "after three": (1, 2, 3)}
_OTHER_BOUND: dict[Bound, Bound] = {"at least": "at most", "at most": "at least"}
_OTHER_UNIT: dict[str, Pool] = {"bench": "starters", "starters": "bench"}

Mended = tuple[Span, str, Claim]
"""Some words, what would stand there instead, and the claim as it would then be."""


def widened(
    finding: Finding, claim: Claim, claims: Sequence[Claim], sentence: Sentence, evidence: Evidence
) -> Finding:
    """`claims` are all of the sentence's, and `claim` is the one that `finding` contradicts."""
    players = {mention.entity for mention in sentence.players}
    is_under_way = max(sentence.context.sentences + 1, len(players)) > _UNDER_WAY
    is_brief = not (is_under_way or sentence.context.sentences or len(sentence.words) > _BRIEF)
    if claim.when.scope != "tonight" or not claim.subjects or is_brief:
        return finding
    own = [one for one in claims if one.subjects == claim.subjects and one.position != claim.position]
    is_a_contest = claim.party.is_team and not is_a_figure(claim)
    right = [] if is_a_contest else [one for one in own if is_a_figure(one) and all_hold([one], evidence)]
    stated = {measure(one)[0] for one in own}
    words = _other_words(claim, sentence, stated) if is_a_figure(claim) else _other_terms(claim, sentence)
    meant = []
    for mends in (words, _other_names(claim, right, sentence, evidence) if is_under_way else ()):
        for (start, end), instead, mended in mends:
            start, end = min(start, finding.start), max(end, finding.end)
            if end - start <= _LONGEST_ERROR and all_hold([mended], evidence):
                finding = replace(finding, start=start, end=end)
                meant.append(instead)
                break
    remark = f", unless {' or '.join(meant)} is meant" if meant else ""
    return replace(finding, about=finding.about + remark)


def _other_names(
    claim: Claim, right: list[Claim], sentence: Sentence, evidence: Evidence
) -> Iterator[Mended]:
    """`right` are the same subject's true figures, which another name would have to fit as well."""
    if claim.type in ("STARTED", "PLAYS_FOR", "NAME", "OPPONENT"):
        return
    for mention in claim.subjects:
        for other in rivals_for(mention, claim, sentence) if mention.named else ():
            if all_hold((one.renamed(mention, other) for one in right), evidence):
                columns = claim.other_columns if is_a_figure(claim) and not other.is_team else ()
                for kind in (claim.type, *columns):
                    yield mention.span, other.name, replace(claim.renamed(mention, other), type=kind)


def rivals_for(mention: Mention, claim: Claim, sentence: Sentence) -> list[Entity]:
    """Those whose name could have been meant: the other team, or a teammate who has been passed over."""
    roster, named = sentence.roster, sentence.context.named
    if mention.entity.is_team:
        is_settled = len(claim.subjects) > 1 or any(one.named for one in claim.others)
        return [] if is_settled else [team for team in roster.teams if team != mention.entity]
    here = [one.entity for one in sentence.named]
    if here.count(mention.entity) > 1:  # "Wall and Beal had 20 each , with Wall adding six assists"
        return [one for one in here if not one.is_team and one.row is not None]
    rivals = (one for one in roster.players if one.side == mention.entity.side or claim.pool == "game")
    return [one for one in rivals if one not in here and (one not in named or mention.entity in named)]


def _other_parts(quarters: Quarters, sentence: Sentence) -> Iterator[tuple[Span, str, Quarters]]:
    """Another quarter for a quarter, the other half for a half, and another break for a break."""
    for first, last, period in sentence.periods:
        if period.quarters == quarters:
            for name, other in (_BREAKS if period.is_break else _PARTS).items():
                if period.is_break or len(other) == len(quarters):
                    yield sentence.span(first, last), name, other


def _other_terms(claim: Claim, sentence: Sentence) -> Iterator[Mended]:
    """For a relation such as "led in assists" or "won the third quarter"."""
    for span, name, quarters in _other_parts(claim.when.quarters, sentence):
        against = claim.against and claim.against._replace(quarters=quarters)
        yield span, name, replace(claim, when=When(quarters=quarters), against=against)
    for cue in sentence.topics if claim.type in (*RANKS, "COMPARISON") and claim.position is not None else ():
        if cue.meaning == (claim.column,) and sentence.texts[cue.first - 1] == "in":
            for one in _COUNTS:
                against = claim.against and claim.against._replace(column=one)
                yield sentence.span(cue.first), topic(one), replace(claim, column=one, against=against)


def _other_words(claim: Claim, sentence: Sentence, stated: set[str]) -> Iterator[Mended]:
    """For a figure. `stated` are the columns for which the sentence gives its owner other figures."""
    if claim.position is None:
        return
    index, (column, quarters), party = claim.position, measure(claim), claim.party

    def mended(column: str = column, part: Quarters = quarters, pool: Pool = party.pool) -> Claim:
        return figure(party._replace(pool=pool), column, float(claim.value), claim.span, When(quarters=part))

    verb, shots = index - 1 - (sentence.texts[index - 1] in ("just", "only")), _SHOTS.fullmatch(column)
    if (
        column[0] == "F"
        and column.endswith(("M", "_MISSED"))
        and sentence.word(verb).startswith(("ma", "mi", "hit"))
    ):
        other = column.replace("_MISSED", "M") if "_" in column else f"{column[:-1]}_MISSED"
        taken = f"{kind_of_shot(column)}A"
        yield from ((sentence.span(verb), topic(one), mended(one)) for one in (other, taken))
    if claim.bound in _OTHER_BOUND and index:
        bound, word = _OTHER_BOUND[claim.bound], index - 1 - (sentence.texts[index - 1] in ("than", "of"))
        yield sentence.span(max(0, word)), f'"{bound}"', replace(claim, bound=bound)
    if verb >= 0 and is_verb(sentence.texts[verb]) and sentence.words[index].written.startswith("a"):
        yield sentence.span(verb), "none", replace(claim, value=0)  # "recorded an assist"
    for cue in sentence.topics:
        is_beside = cue.meaning == (column,) and cue.first in sentence.phrase(index)
        is_its_noun = cue.first == index + 1 or (is_beside and (party.is_team or column in ("OREB", "DREB")))
        if is_its_noun and column in _CONFUSED and claim.value != 1:
            for other in _CONFUSED[column]:
                if other not in stated or (other in _MAIN_COLUMNS and float(claim.value) > 3):
                    yield sentence.span(cue.first, cue.last), topic(other), mended(other)
        elif shots and index < cue.first <= index + 7 and len(cue.meaning) > 1:
            for other in (f"{kind}{shots[1]}" for kind in ("FG", "FG3", "FT")):
                yield sentence.span(cue.first, cue.last), topic(other), mended(other)
    for span, name, part in _other_parts(quarters, sentence):
        yield span, name, mended(part=part)
    for place, text in enumerate(sentence.texts):
        if UNITS.get(text) == party.pool:
            yield sentence.span(place), f"the {_OTHER_UNIT[party.pool]}", mended(pool=_OTHER_UNIT[party.pool])
