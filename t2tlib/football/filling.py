"""Module 7, template filling: puts a topic's facts into a template's slots, in the words of one language."""

import datetime
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from t2tlib.football.grammar import Grammar
from t2tlib.football.match import Person, Score, Team
from t2tlib.football.template import Gap, Template
from t2tlib.football.topic import Ordinal, Slot, Stage, Topic, Venue


@dataclass
class Fill:
    """A filled slot. Later modules may still change `text`; a phrase has a `draft` of its own instead."""

    gap: Gap
    slot: Slot
    text: str = ""
    draft: "Draft | None" = None


@dataclass
class Draft:
    """A sentence whose slots are still apart from its words. Each clause says whether it is optional."""

    topic: Topic
    template: Template
    rivals: int  # how many templates fitted
    clauses: list[tuple[bool, list[str | Fill]]]
    edits: list[str] = field(default_factory=list)

    def pieces(self) -> list[str | Fill]:
        return [piece for _, clause in self.clauses for piece in clause]


def leaves(pieces: list[str | Fill]) -> Iterator[str | Fill]:
    """Words and filled slots in reading order, with phrases opened up."""
    for piece in pieces:
        if isinstance(piece, Fill) and piece.draft:
            yield from leaves(piece.draft.pieces())
        else:
            yield piece


def plain_text(pieces: list[str | Fill]) -> str:
    return "".join(piece if isinstance(piece, str) else piece.text for piece in leaves(pieces))


def fill(
    template: Template, topic: Topic, rivals: int, grammar: Grammar, write_phrase: Callable[[Topic], Draft]
) -> Draft:
    """An optional clause is left out if the match lacks a fact for it."""

    def filled(gap: Gap) -> Fill:
        slot = topic.slots[gap.slot]
        if isinstance(slot.value, Topic):
            return Fill(gap, slot, draft=write_phrase(slot.value))
        return Fill(gap, slot, grammar.inflect(_words(slot, gap.form, grammar), gap.form))

    clauses = [
        (clause.optional, [piece if isinstance(piece, str) else filled(piece) for piece in clause.pieces])
        for clause in template.clauses
        if clause.slots <= topic.slots.keys()
    ]
    return Draft(topic, template, rivals, clauses)


def _words(slot: Slot, form: str, grammar: Grammar) -> str:
    match slot.value:
        case Team(name=name):
            return grammar.name(name) if form == "bare" else grammar.rewrite("articles", grammar.name(name))
        case Person() as person:
            return person.name
        case list() as people:
            return grammar.series([person.name for person in people])
        case Score() as score:
            return str(score) if grammar.words["score_order"] == "home" else f"{max(score)}-{min(score)}"
        case Ordinal(number):
            return grammar.rewrite("ordinals", str(number))
        case datetime.date() as date:
            return grammar.lists["weekdays"][date.weekday()]
        case Venue(stadium, city):
            # A stadium whose article the grammar cannot tell gives way to its city.
            known = grammar.tables["stadiums"](stadium) if stadium else None
            return known or grammar.rewrite("cities", grammar.name(city) or stadium)
        case Stage("", round_name):
            return grammar.rewrite("next_rounds", round_name)
        case Stage(competition, round_name):
            where = grammar.rewrite("competitions", competition)
            return grammar.tables["rounds"](f"{round_name} / {where}") or where
        case int() as count:
            singular, bar, plural = form.partition("|")
            noun = f" {singular if count == 1 else plural}" if bar else ""
            return grammar.number(count) + noun
    raise TypeError(f"no words for {slot.value!r}")
