"""Deals a study to a rater as a `Form` that holds no secret, and stores the `Response` that comes back."""

import hashlib
import json
import string
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from t2tlib.io import limits
from t2tlib.studies import stored
from t2tlib.studies.spans import ERROR_KINDS
from t2tlib.studies.study import Item, Layout, Question, Study, Text, check_known

SIDES = ("A", "B")
T = TypeVar("T")


@dataclass(frozen=True)
class Field:
    """One question as it is asked. A count has no `options`, and those of spans are the kinds of error."""

    key: str
    text: str
    kind: str
    options: tuple[str, ...]
    ends: tuple[str, ...]


@dataclass(frozen=True)
class Panel:
    label: str
    text: str
    fields: tuple[Field, ...]


@dataclass(frozen=True)
class Page:
    heading: str
    tables: dict[str, list[list[str]]]
    panels: tuple[Panel, ...]
    fields: tuple[Field, ...]
    """The questions about the panels together."""

    @property
    def all_fields(self) -> list[Field]:
        return [field for panel in self.panels for field in panel.fields] + list(self.fields)


@dataclass(frozen=True)
class Form:
    """All that reaches a rater, whether as a widget, a page or a workbook."""

    title: str
    instructions: str
    language: str
    layout: Layout
    rater: str
    simulated: bool
    pages: tuple[Page, ...]

    @property
    def fingerprint(self) -> str:
        """Changes with whatever would give an answer another meaning, but not with a question's wording."""
        pages = [
            [[panel.text for panel in page.panels], [[field.key, field.options] for field in page.all_fields]]
            for page in self.pages
        ]
        return digest(self.rater, pages)[:16]


@dataclass(frozen=True)
class Meaning:
    """What a field asks about. `versus` is the text on side B of a preference."""

    options: tuple[str, ...]
    page: int
    question: Question
    item: Item
    text: Text
    part: str = ""
    versus: Text | None = None


def deal(study: Study, rater: str) -> tuple[Form, dict[str, Meaning]]:
    """The rater's form, and by each field's key what it asks about."""
    check_known("rater", [rater], study.raters)
    key: dict[str, Meaning] = {}

    def arrange(things: Iterable[T], scope: str, by: Callable[[T], object]) -> list[T]:
        return list(things) if study.order == "fixed" else shuffled(things, study.seed, rater, scope, by=by)

    def page(number: int, item: Item, places: tuple[int, ...]) -> Page:
        scope = digest(_content((item, places)))
        # The order is a function of the words on the page, so even the seed and this code tell a rater
        # nothing about the systems. Only between identical texts does the system break the tie.
        untied = arrange(places, scope, lambda place: item.texts[place].system)
        shown = arrange(untied, scope, lambda place: item.texts[place].text)
        choices = arrange(item.options.values(), f"{scope} options", str)
        offered = {"choice": choices, "preference": SIDES, "spans": ERROR_KINDS}

        def ask(label: str, text: Text, part: str = "", versus: Text | None = None) -> Iterator[Field]:
            for question in study.questions:
                points = (
                    range(question.low or 0, (question.high or 0) + 1) if question.kind == "scale" else ()
                )
                options = tuple(offered.get(question.kind, map(str, points)))
                name = f"{number}.{label}.{question.name}"
                key[name] = Meaning(options, number, question, item, text, part, versus)
                yield Field(name, question.text, question.kind, options, question.ends)

        paired, panels = study.layout == "pairs", []
        lettered = study.layout != "list" and len(shown) <= len(string.ascii_uppercase)
        for position, place in enumerate(shown):
            text = item.texts[place]
            label = string.ascii_uppercase[position] if lettered else str(position + 1)
            siblings = [other for other, each in enumerate(item.texts) if each.system == text.system]
            part = str(siblings.index(place) + 1) if len(siblings) > 1 else ""
            panels.append(Panel(label, text.text, () if paired else tuple(ask(label, text, part))))
        joint = tuple(ask("AB", item.texts[shown[0]], versus=item.texts[shown[1]])) if paired else ()
        tables = {title: [row.split("\t") for row in rows] for title, rows in item.tables.items()}
        return Page(item.heading, tables, tuple(panels), joint)

    dealt = study.pages()
    if study.raters_per_page:  # round like cards, so that the raters' shares differ by one page at most
        pack = shuffled(range(len(dealt)), study.seed, by=lambda card: _content(dealt[card]))
        cards = [card for card in pack for _ in range(study.raters_per_page)]
        dealt = [dealt[card] for card in sorted(cards[study.raters.index(rater) :: len(study.raters)])]
    pages = tuple(page(number, *each) for number, each in enumerate(arrange(dealt, "pages", _content), 1))
    form = Form(study.title, study.instructions, study.language, study.layout, rater, study.simulated, pages)
    return form, key


def _content(page: tuple[Item, tuple[int, ...]]) -> object:
    item, places = page
    return item.name, sorted(item.texts[place].text for place in places)


@dataclass(frozen=True)
class Response(stored.Stored):
    rater: str
    form: str
    """The form's fingerprint."""
    method: str
    """How it was filled in: "widget", "web form", "workbook" or "simulation"."""
    simulated: bool = False
    answers: dict[str, str] = field(default_factory=dict)
    """The chosen option's label or the typed count, by the field's key. Double marks are joined by " | ".

    An answer that was taken back in a web form stays, empty, so that no older copy restores it unasked.
    """
    comment: str = ""
    cells: dict[str, str] = field(default_factory=dict)
    """Where a field stands in a workbook."""

    def __post_init__(self) -> None:
        limits.TEXT.check(len(self.comment), "the comment")  # so that whatever is saved can be read again


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()


def shuffled(things: Iterable[T], *seed: object, by: Callable[[T], object] = str) -> list[T]:
    """Sorts by a hash, because Python and numpy are free to change what their generators give."""
    return sorted(things, key=lambda thing: digest(seed, by(thing)))
