"""One template and its syntax: `{slot}`, `{slot:form}`, `{slot:singular|plural}` and `[optional words]`."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from t2tlib.errors import InputError, unknown
from t2tlib.football.topic import COMMON_SLOTS, KINDS

NAME_FORMS = ("name", "bare")  # never a description; `bare` also drops "the" from "the Netherlands"
SUBJECT_FORM = "subject"  # a person may become "he"
_COUNTS = "goals tally count other_count minutes gap to_break since_break to_end into_extra_time on_for"


class Gap(NamedTuple):
    slot: str
    form: str


class Clause(NamedTuple):
    optional: bool
    pieces: tuple[str | Gap, ...]

    @property
    def slots(self) -> frozenset[str]:
        return frozenset(piece.slot for piece in self.pieces if isinstance(piece, Gap))


@dataclass(frozen=True)
class Template:
    text: str
    origin: str  # file and line
    conditions: tuple[str, ...]
    clauses: tuple[Clause, ...]
    needs: frozenset[str]  # the slots outside brackets
    words: frozenset[str]  # its longer words, which a report should not echo

    @property
    def has_room_for_assist(self) -> bool:
        return any(clause.slots & {"assist", "assister"} for clause in self.clauses)

    @property
    def opening(self) -> str:
        return self.text.partition(" ")[0]


def parse_template(
    text: str, origin: str, kind: str, conditions: tuple[str, ...], forms: Collection[str]
) -> Template:
    clauses = []
    for index, stretch in enumerate(re.split(r"\[([^\[\]]*)\]", text)):
        pieces = re.split(r"\{([^{}]*)\}", stretch)
        if stray := re.search(r"[\[\]{}]", "".join(pieces[::2])):
            raise InputError(f"{stray[0]!r} has no partner, or brackets are nested")
        clause = Clause(
            optional=index % 2 == 1,
            pieces=tuple(_gap(p, kind, forms) if n % 2 else p for n, p in enumerate(pieces) if p or n % 2),
        )
        if clause.optional and not clause.slots:
            raise InputError(f"[{stretch}] holds no slot, so nothing decides whether it is said")
        clauses.append(clause)
    needs = frozenset().union(*(clause.slots for clause in clauses if not clause.optional))
    for slot in KINDS[kind].must_use.split():
        if slot not in needs:
            raise InputError(f"a template for {kind} must use {{{slot}}}, outside square brackets")
    words = re.findall(r"[^\W\d]{4,}", re.sub(r"\{.*?\}", " ", text).lower())
    return Template(text, origin, conditions, tuple(clauses), needs, frozenset(words))


def _gap(written: str, kind: str, forms: Collection[str]) -> Gap:
    slot, _, form = (part.strip() for part in written.partition(":"))
    slots = f"{COMMON_SLOTS} {KINDS[kind].slots}".split()
    if slot not in slots:
        raise unknown(f"{kind} slot", slot, slots)
    if "|" in form:
        if slot not in _COUNTS.split() or form.count("|") > 1:
            raise InputError(f"{{{written}}}: `singular|plural` takes two words, and a slot that is a count")
    elif form and form not in (known := (*NAME_FORMS, SUBJECT_FORM, *forms)):
        raise unknown("form", form, known)
    return Gap(slot, form)
