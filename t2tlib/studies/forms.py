"""Deals a study to a rater as a `Form` that holds no secret, and stores the `Response` that comes back."""

import hashlib
import json
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Self, TypeVar

from t2tlib.errors import unknown
from t2tlib.io import limits
from t2tlib.io.files import PathLike
from t2tlib.studies import stored
from t2tlib.studies.spans import ERROR_KINDS
from t2tlib.studies.study import Item, Layout, Question, Study, Text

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

    field: Field
    page: int
    question: Question
    item: Item
    text: Text
    part: str = ""
    versus: Text | None = None


def deal(study: Study, rater: str) -> tuple[Form, dict[str, Meaning]]:
    if rater not in study.raters:
        raise unknown("rater", rater, study.raters)

    def arrange(things: Sequence[T], scope: str, by: Callable[[T], object]) -> list[T]:
        return list(things) if study.order == "fixed" else shuffled(things, study.seed, rater, scope, by=by)

    pages, key = [], {}
    for number, (item, places) in enumerate(arrange(_share(study, rater), "pages", _content), 1):
        scope = digest(_content((item, places)))
        # The order is a function of the words on the page, so even the seed and this code tell a rater
        # nothing about the systems. Only between identical texts does the system break the tie.
        texts = {place: item.texts[place] for place in places}
        untied = arrange(places, scope, {place: text.system for place, text in texts.items()}.get)
        shown = arrange(untied, scope, {place: text.text for place, text in texts.items()}.get)
        options = arrange(list(item.options.values()), f"{scope} options", str)
        page, meanings = _page(study, number, item, shown, tuple(options))
        pages.append(page)
        key.update({meaning.field.key: meaning for meaning in meanings})
    head = (study.title, study.instructions, study.language, study.layout, rater, study.simulated)
    return Form(*head, tuple(pages)), key


_Draft = tuple[Item, tuple[int, ...]]
"""A page before it is laid out: an item, and the places of the texts that it shows."""


def _content(draft: _Draft) -> object:
    item, places = draft
    return item.name, sorted(item.texts[place].text for place in places)


def _drafts(study: Study) -> Iterator[_Draft]:
    for item in study.items:
        places = range(len(item.texts))
        for shown in combinations(places, {"pairs": 2, "alone": 1}.get(study.layout, len(places))):
            yield item, shown


def _share(study: Study, rater: str) -> list[_Draft]:
    """The rater's pages. They are dealt round like cards, so that shares differ by one page at most."""
    drafts = list(_drafts(study))
    if study.raters_per_page is None:
        return drafts
    pack = shuffled(range(len(drafts)), study.seed, by=lambda index: _content(drafts[index]))
    cards = [index for index in pack for _ in range(study.raters_per_page)]
    return [drafts[index] for index in sorted(cards[study.raters.index(rater) :: len(study.raters)])]


def _page(
    study: Study, number: int, item: Item, shown: Sequence[int], options: tuple[str, ...]
) -> tuple[Page, list[Meaning]]:
    def ask(question: Question, label: str) -> Field:
        points = range(question.low or 0, (question.high or 0) + 1)
        offered = {
            "scale": tuple(map(str, points)),
            "choice": options,
            "preference": SIDES,
            "spans": ERROR_KINDS,
        }
        key = f"{number}.{label}.{question.name}"
        return Field(key, question.text, question.kind, offered.get(question.kind, ()), question.ends)

    lettered = study.layout != "list" and len(shown) <= len(string.ascii_uppercase)
    panels, meanings = [], []
    for position, place in enumerate(shown):
        text = item.texts[place]
        label = string.ascii_uppercase[position] if lettered else str(position + 1)
        siblings = [other for other, each in enumerate(item.texts) if each.system == text.system]
        part = str(siblings.index(place) + 1) if len(siblings) > 1 else ""
        own = [
            Meaning(ask(question, label), number, question, item, text, part)
            for question in study.questions
            if question.kind != "preference"
        ]
        panels.append(Panel(label, text.text, tuple(meaning.field for meaning in own)))
        meanings += own
    joint = [
        Meaning(
            ask(question, "AB"), number, question, item, item.texts[shown[0]], versus=item.texts[shown[1]]
        )
        for question in study.questions
        if question.kind == "preference"
    ]
    tables = {title: [row.split("\t") for row in rows] for title, rows in item.tables.items()}
    page = Page(item.heading, tables, tuple(panels), tuple(meaning.field for meaning in joint))
    return page, meanings + joint


@dataclass(frozen=True)
class Response:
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

    @classmethod
    def load(cls, path: PathLike) -> Self:
        return stored.load(path, "response", cls)

    def save(self, path: PathLike) -> None:
        stored.save(path, "response", self)


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()


def shuffled(things: Iterable[T], *seed: object, by: Callable[[T], object] = str) -> list[T]:
    """Sorts by a hash, because Python and numpy are free to change what their generators give."""
    return sorted(things, key=lambda thing: digest(seed, by(thing)))
