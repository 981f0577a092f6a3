"""What a language does with numbers, names and places. All of it is read from its `grammar.yaml`."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from t2tlib.errors import InputError, unknown
from t2tlib.football.match import Match
from t2tlib.football.yaml_nodes import Entry, read_entries

_WORDS = ("and", "thousands", "score_order", "substitute", "pronoun")
_LISTS = ("numbers", "weekdays")
_MAPS = ("names", "roles")
_TABLES = ("ordinals", "articles", "stadiums", "cities", "competitions", "rounds", "next_rounds", "capitals")
_SECTIONS = (*_WORDS, *_LISTS, *_MAPS, *_TABLES, "forms", "teams")
_WHO = ("home", "away", "ours", "manager")
_MASCULINE = re.compile(r"(?i)\b(he|him|his|himself|m[ae]n|hij|hem|zijn|mannen|doelman|gastheren)\b")

Table = Callable[[str], str | None]
"""Regular expressions with replacements. The first that matches the whole text rewrites it."""


class Description(NamedTuple):
    """Another way to name a team. `after` is a pattern that the text before it must end in."""

    who: str
    text: str
    after: re.Pattern[str]


class Grammar(NamedTuple):
    words: dict[str, str]
    lists: dict[str, list[str]]
    maps: dict[str, dict[str, str]]
    tables: dict[str, Table]
    forms: dict[str, Table]
    teams: list[Description]

    def number(self, number: int) -> str:
        spelled, mark = self.lists["numbers"], self.words["thousands"]
        return spelled[number] if number < len(spelled) else f"{number:,}".replace(",", mark)

    def name(self, name: str) -> str:
        """A country or city as this language calls it."""
        return self.maps["names"].get(name, name)

    def series(self, items: list[str]) -> str:
        return f" {self.words['and']} ".join(filter(None, (", ".join(items[:-1]), items[-1])))

    def rewrite(self, table: str, text: str) -> str:
        return self.tables[table](text) or text

    def inflect(self, text: str, form: str) -> str:
        return (self.forms[form](text) or text) if form in self.forms else text

    def capitalise(self, text: str) -> str:
        return self.tables["capitals"](text) or text[:1].upper() + text[1:]


def suits(words: str, match: Match) -> bool:
    """A report of a women's match does without the wording that speaks of men."""
    return not (match.of_women and _MASCULINE.search(words))


def _pattern(entry: Entry, shape: str = "{}") -> re.Pattern[str]:
    try:
        return re.compile(shape.format(entry.text()))
    except re.error as error:
        raise entry.error(f"not a valid regular expression ({error.msg})") from None


def _table(entry: Entry) -> Table:
    rows = []
    for key, value in entry.pairs():
        pattern = _pattern(key)
        try:
            pattern.sub(value.text(), "")
        except (re.error, IndexError) as error:
            raise value.error(f"not a valid replacement ({error})") from None
        rows.append((pattern, value.text()))
    return lambda text: next((m.expand(new) for pattern, new in rows if (m := pattern.fullmatch(text))), None)


def _description(entry: Entry) -> Description:
    fields = {key.text(): value for key, value in entry.pairs()}
    if not {"who", "text"} <= fields.keys() <= {"who", "text", "after"}:
        raise entry.error("a description has `who`, `text` and perhaps `after`")
    if fields["who"].text() not in _WHO:
        raise entry.error(unknown("who", fields["who"].text(), _WHO))
    after = _pattern(fields["after"], "(?i)(?:{})$") if "after" in fields else re.compile("")
    return Description(fields["who"].text(), fields["text"].text(), after)


def load_grammar(path: Path) -> Grammar:
    sections = {}
    for key, value in read_entries(path):
        if key.text() not in _SECTIONS:
            raise key.error(unknown("section", key.text(), _SECTIONS))
        sections[key.text()] = value
    if missing := [name for name in _SECTIONS if name not in sections]:
        raise InputError(f"{path}: lacks the section {', '.join(missing)}")
    if len(sections["weekdays"].items()) != 7:
        raise sections["weekdays"].error("expected seven days, from Monday")
    if sections["score_order"].text() not in ("home", "leader"):
        raise sections["score_order"].error("score_order is `home` or `leader`: whose goals come first")
    return Grammar(
        words={name: sections[name].text() for name in _WORDS},
        lists={name: [item.text() for item in sections[name].items()] for name in _LISTS},
        maps={name: {k.text(): v.text() for k, v in sections[name].pairs()} for name in _MAPS},
        tables={name: _table(sections[name]) for name in _TABLES},
        forms={key.text(): _table(value) for key, value in sections["forms"].pairs()},
        teams=[_description(item) for item in sections["teams"].items()],
    )
