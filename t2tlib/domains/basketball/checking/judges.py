"""Hands each claim to its judge."""

from __future__ import annotations

from collections.abc import Iterable

from t2tlib.data.findings import UNCHECKABLE, Kind, Ruling
from t2tlib.domains.basketball.checking import form, settings, tonight
from t2tlib.domains.basketball.checking.evidence import Evidence
from t2tlib.domains.basketball.extraction.claims import RANKS, Claim

_JUDGES = tonight.JUDGES | settings.JUDGES | form.JUDGES
_NAMING = frozenset({"PLAYS_FOR", "NAME", "WEEKDAY", "DATE", "OPPONENT", "CITY", "ARENA"})


def judge(claim: Claim, evidence: Evidence) -> Ruling:
    if any(mention.entity.row is None for mention in claim.subjects):
        return UNCHECKABLE
    if claim.when.earlier_game:
        ruled = form.earlier_game(claim, evidence)
    elif own := _JUDGES.get(claim.type):
        is_timeless = claim.when.scope in ("other", "moment") and claim.type not in form.JUDGES
        ruled = UNCHECKABLE if is_timeless else own(claim, evidence)
    else:
        ruled = (tonight.figure if claim.when.scope == "tonight" else form.figure)(claim, evidence)
    return ruled if claim.sure or ruled.verdict == "supported" else UNCHECKABLE


def all_hold(claims: Iterable[Claim], evidence: Evidence) -> bool:
    return all(judge(claim, evidence).verdict == "supported" for claim in claims)


def is_a_figure(claim: Claim) -> bool:
    """Whether it gives the value of a column, as opposed to a relation."""
    return claim.type not in _JUDGES


def reaches_back(claim: Claim) -> bool:
    return claim.when.scope in ("recent", "season") or claim.type in form.JUDGES


def kind_of(claim: Claim) -> Kind:
    if claim.type in _NAMING:
        return "name"
    return "word" if isinstance(claim.value, bool | str) or claim.type in RANKS else "number"
