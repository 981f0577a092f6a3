"""Module 3, lookup: the database of templates, checked as it loads, with those that it has for each topic."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from t2tlib.errors import InputError, located, unknown
from t2tlib.football.grammar import Grammar, load_grammar
from t2tlib.football.ruleset import rules_for
from t2tlib.football.template import Template, parse_template
from t2tlib.football.topic import KINDS
from t2tlib.football.yaml_nodes import Entry, read_entries
from t2tlib.io.files import PathLike, write_atomically

SHIPPED = Path(__file__).parent / "templates"
GRAMMAR_FILE = "grammar.yaml"


class Database(NamedTuple):
    folder: Path
    grammar: Grammar
    templates: dict[str, list[Template]]  # by kind of topic


def load_database(language: str, folder: PathLike | None = None) -> Database:
    """The templates in `folder/language`, or the shipped ones."""
    return _shipped(language) if folder is None else _load(Path(folder), language)


def copy_templates(folder: PathLike) -> None:
    """Copies the shipped templates to a new folder, to be edited and passed to `Reporter(templates=...)`."""
    target = Path(folder)
    if target.exists() and (not target.is_dir() or any(target.glob("*"))):
        raise InputError(f"{target}: is not an empty folder; nothing was copied")
    for file in SHIPPED.glob("*/*.yaml"):  # file by file, because an installed copy may be read-only
        write_atomically(target / file.relative_to(SHIPPED), file.read_bytes())


def languages_in(folder: PathLike | None = None) -> list[str]:
    root = SHIPPED if folder is None else Path(folder)
    languages = sorted(grammar.parent.name for grammar in root.glob(f"*/{GRAMMAR_FILE}"))
    if not languages:
        raise InputError(f"{root}: expected a folder of templates, with files such as en/{GRAMMAR_FILE}")
    return languages


@cache
def _shipped(language: str) -> Database:
    return _load(SHIPPED, language)


def _load(root: Path, language: str) -> Database:
    if language not in (languages := languages_in(root)):
        raise unknown("language", language, languages)
    folder = root / language
    grammar = load_grammar(folder / GRAMMAR_FILE)
    templates: dict[str, list[Template]] = {}
    for path in sorted(folder.iterdir()):
        if path.suffix not in (".yaml", ".yml") or path.name == GRAMMAR_FILE or path.name.startswith("."):
            continue
        for key, value in read_entries(path):
            if (kind := key.text()) not in KINDS:
                raise key.error(unknown("topic", kind, KINDS))
            for heading, body in value.pairs():
                templates.setdefault(kind, []).extend(_category(kind, heading, body, grammar))
    lacking = [name for name, kind in KINDS.items() if not kind.optional and name not in templates]
    if lacking and root != SHIPPED and language in languages_in():
        templates |= {name: _shipped(language).templates[name] for name in lacking}
    if missing := [name for name in lacking if not KINDS[name].borrowed]:
        raise InputError(f"{folder}: has no templates for {', '.join(missing)}")
    return Database(folder, grammar, templates)


def _category(kind: str, heading: Entry, body: Entry, grammar: Grammar) -> Iterator[Template]:
    """The templates for one kind of topic under one set of conditions."""
    written = [" ".join(condition.split()) for condition in heading.text().split(",")]
    conditions = () if written == ["always"] else tuple(written)
    for condition in conditions:
        if (rule := condition.removeprefix("not ")) not in rules_for(kind):
            raise heading.error(unknown(f"{kind} rule", rule, rules_for(kind)))
        if f"not {condition}" in conditions:
            raise heading.error(f"`{condition}` and `not {condition}` can never both hold")
    if not (lines := list(body.lines())):
        raise heading.error("this category has no templates")
    for line, text in lines:
        origin = f"{body.path.parent.name}/{body.path.name}:{line}"
        with located(f"{body.path}: line {line}"):
            yield parse_template(text, origin, kind, conditions, grammar.forms)
