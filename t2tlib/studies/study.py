"""A study: who is asked what about which texts. It alone knows which system wrote what."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import Annotated, Literal, get_args

from t2tlib.errors import InputError, located, unknown
from t2tlib.io import limits
from t2tlib.studies import stored
from t2tlib.studies.spans import parse_spans

WORDING: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_name("wording.toml").read_text("utf-8")
)
"""What raters read, by language."""

PROPERTIES = {
    "measurand": "Name and definition of the quality criterion",
    "modes": "Evaluation modes",
    "elicitation": "Method of response elicitation",
    "aggregation": "Method of aggregating responses",
    "code": "Code used for the analysis",
    "test_set": "Test set",
    "preparation": "Preparatory steps",
    "procedure": "Procedure of applying the method",
    "collection": "Response collection method",
    "quality_assurance": "Quality assurance",
    "instructions": "Instructions to evaluators",
    "interface": "Evaluation interface",
}
"""The twelve properties in which two studies are the same or differ (section 3.5 of Mille et al. 2021)."""

Kind = Literal["scale", "count", "choice", "preference", "spans"]
Layout = Literal["side-by-side", "list", "pairs", "alone"]
Order = Literal["random", "fixed"]

MOST_BOXES = 11
"""The longest scale that fits a row of checkboxes: 0 to 10."""


def check_known(kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise unknown(kind, name, known)


@dataclass(frozen=True)
class Question:
    """Questions that share a `criterion` are averaged into it.

    `kind` is a `scale` from `low` to `high`, a `count`, a `choice` among the item's options that has a right
    answer, a `preference` between two texts, or `spans`: errors to mark in the text.
    """

    name: str
    text: str
    kind: Annotated[Kind, stored.ANY_CASE] = "scale"
    criterion: str = ""
    low: int | None = None
    high: int | None = None
    ends: tuple[str, ...] = ()
    """The words at the two ends of a scale."""

    def __post_init__(self) -> None:
        check_known("kind", [self.kind], get_args(Kind))
        if self.kind == "scale" and not (
            self.low is not None and self.high is not None and 0 < self.high - self.low < MOST_BOXES
        ):
            raise InputError(
                f"the scale {self.name!r} needs a low and a high, 2 to {MOST_BOXES} points in all"
            )
        if self.kind != "scale" and (self.low, self.high) != (None, None):
            raise InputError(f"{self.name!r} is a {self.kind}, and only a scale has a low and a high")
        if len(self.ends) not in (0, 2):
            raise InputError(f"the ends of {self.name!r} must be two labels")


@dataclass(frozen=True)
class Text:
    system: str
    text: str
    expected: str = ""
    """For a choice, the key of the item's right option. For spans, the errors that the checker found."""


@dataclass(frozen=True)
class Item:
    """One input, such as a game, with what the systems wrote about it. Raters never see its `name`."""

    name: str
    texts: tuple[Text, ...]
    heading: str = ""
    options: dict[str, str] = field(default_factory=dict)
    """For a choice: the label that raters see, under a key that means the same in every item."""
    tables: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Shown with the texts, by title. A row has tabs between its cells; the first is the header."""


@dataclass(frozen=True, repr=False, kw_only=True)
class Study(stored.Stored):
    """A page shows an item's texts `side-by-side`, as a `list`, in `pairs` one pair at a time, or `alone`."""

    title: str
    instructions: str = ""
    language: str = "en"
    layout: Annotated[Layout, stored.ANY_CASE] = "side-by-side"
    order: Annotated[Order, stored.ANY_CASE] = "random"
    """`random` shuffles pages, texts and options for each rater; `fixed` keeps them as they are listed."""
    seed: int = 0
    simulated: bool = False
    """True for a dry run: whatever is answered is then labelled as simulated."""
    raters: tuple[str, ...]
    raters_per_page: int | None = None
    """How many of the raters see each page. By default all do."""
    systems: tuple[str, ...]
    questions: tuple[Question, ...]
    properties: dict[str, str] = field(default_factory=dict)
    """For a comparison with another study: descriptions of the twelve properties, "same" or "different"."""
    items: tuple[Item, ...]

    def __post_init__(self) -> None:
        check_known("language", [self.language], WORDING)
        check_known("order", [self.order], get_args(Order))
        check_known("layout", [self.layout], get_args(Layout))
        _check_names("system", self.systems)
        _check_names("question", (question.name for question in self.questions))
        _check_names("item", (item.name for item in self.items))
        check_known("property", self.properties, PROPERTIES)
        self._check_questions()
        for item in self.items:
            with located(f"item {item.name!r}"):
                self._check_item(item)
        self._check_raters()

    def __repr__(self) -> str:
        return (
            f"<Study {self.title!r}: {len(self.items)} items, {len(self.systems)} systems, "
            f"{len(self.questions)} questions, {len(self.raters)} raters>"
        )

    def pages(self) -> list[tuple[Item, tuple[int, ...]]]:
        """Each page as its item, and the places of the texts that it shows."""
        size = {"pairs": 2, "alone": 1}.get(self.layout)
        return [
            (item, shown)
            for item in self.items
            for shown in combinations(range(len(item.texts)), size or len(item.texts))
        ]

    def _check_raters(self) -> None:
        _check_names("rater", (rater.casefold() for rater in self.raters))  # file names may ignore case
        for rater in self.raters:
            if not re.fullmatch(r"\w[\w .@-]{0,59}", rater):
                raise InputError(f"the rater {rater!r} names a file: use letters, digits, spaces and . - @")
        if self.raters_per_page is None:
            return
        if not 1 <= self.raters_per_page <= len(self.raters):
            raise InputError(f"raters per page must be from 1 to {len(self.raters)}, the number of raters")
        if 0 < (pages := len(self.pages())) * self.raters_per_page < len(self.raters):
            raise InputError(
                f"{pages} pages leave some of the {len(self.raters)} raters with nothing to rate"
            )

    def _check_questions(self) -> None:
        if self.layout == "pairs" and len(self.systems) < 2:
            raise InputError("pairs need at least two systems")
        kinds = [question.kind for question in self.questions]
        if "spans" in kinds and kinds.count("spans") + kinds.count("choice") > 1:
            raise InputError("a study with a question of spans takes no second one, and no choice")
        first: dict[str, Question] = {}
        for question in self.questions:
            if (question.kind == "preference") != (self.layout == "pairs"):
                raise InputError(
                    f"{question.name!r}: preferences need the layout 'pairs', which takes no other"
                )
            other = first.setdefault(question.criterion or question.name, question)
            if (other.kind, other.low, other.high) != (question.kind, question.low, question.high):
                raise InputError(f"{other.name!r} and {question.name!r} share a criterion but not a scale")

    def _check_item(self, item: Item) -> None:
        if not item.texts:
            raise InputError("has no texts")
        for text in item.texts:
            check_known("system", [text.system], self.systems)
            limits.TEXT.check(len(text.text), f"the text of {text.system!r}")
            if not text.text.strip():
                raise InputError(f"the text of {text.system!r} is empty")
            if any(question.kind == "spans" for question in self.questions):
                parse_spans(text.expected, text.text)
        if self.layout == "pairs" and sorted(text.system for text in item.texts) != sorted(self.systems):
            raise InputError("pairs need exactly one text from every system")
        if any(question.kind == "choice" for question in self.questions):
            _check_names("option", item.options.values())
            if any("|" in name for name in (*item.options, *item.options.values())):
                raise InputError("an option cannot hold '|', which separates double marks")
            check_known("expected option", (text.expected for text in item.texts), item.options)


def _check_names(kind: str, names: Iterable[str]) -> None:
    counts = Counter(names)
    if not counts:
        raise InputError(f"at least one {kind} is needed")
    for name, count in counts.items():
        if count > 1:
            raise InputError(f"the {kind} {name!r} is listed {count} times")
        if not name or name != name.strip():
            raise InputError(f"the {kind} {name!r} is empty, or starts or ends with a space")
