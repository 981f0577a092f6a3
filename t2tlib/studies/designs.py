"""Four ready designs, from system outputs to a `Study`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypedDict, Unpack

from t2tlib.data.findings import Check
from t2tlib.data.game import Game, Table
from t2tlib.data.text import SENTENCE_ENDS, detokenise, tokenise
from t2tlib.errors import InputError
from t2tlib.io.markdown import as_prose
from t2tlib.metrics.checks import check_all
from t2tlib.studies.forms import shuffled
from t2tlib.studies.spans import Span, spans_text
from t2tlib.studies.study import WORDING, Item, Kind, Layout, Order, Question, Study, Text, check_known

Outputs = Mapping[str, Sequence[str]]
"""Each system's texts, all in the same order of inputs."""


class Settings(TypedDict, total=False):
    """What every design takes. `raters` is a number or names; `items` is the size of a random sample."""

    raters: int | Sequence[str]
    raters_per_page: int | None
    items: int | None
    language: str
    order: Order
    seed: int
    title: str
    instructions: str
    simulated: bool


def ratings_study(outputs: Outputs, teams: Outputs | None = None, **settings: Unpack[Settings]) -> Study:
    """Mille et al.'s design: texts side by side, with four seven-point statements for Fluency and Clarity.

    `teams` has the shape of `outputs` and names the team that each text was written for. It adds the stance
    question.
    """
    items, words = _items(outputs, settings), _words(settings)
    questions = [
        Question(name, words[name], "scale", criterion, 1, 7, (words["disagree"], words["agree"]))
        for name, criterion in (("S1", "Fluency"), ("S2", "Fluency"), ("S3", "Clarity"), ("S4", "Clarity"))
    ]
    if teams is not None:
        size = _size(outputs)
        if set(teams) != set(outputs) or any(len(names) != size for names in teams.values()):
            raise InputError(f"the teams need {size} names for each of: {', '.join(outputs)}")
        questions.insert(0, Question("stance", words["stance"], "choice", "Stance"))
        for index, item in items.items():
            texts = tuple(replace(text, expected=text.system) for text in item.texts)
            items[index] = replace(item, texts=texts, options={name: teams[name][index] for name in outputs})
    return _study(items, questions, "side-by-side", "ratings_intro", {"raters": 20, **settings})


def facts_study(
    outputs: Outputs, games: Sequence[Game], sentences: int = 4, **settings: Unpack[Settings]
) -> Study:
    """Gong et al.'s counts of supported and contradicted facts, in `sentences` drawn from each summary."""
    if sentences < 1:
        raise InputError(f"at least one sentence of each summary is needed, not {sentences}")
    items = _items(outputs, settings, games)
    for index, item in items.items():
        texts = []
        for text in item.texts:
            found = _sentences(text.text) or [""]  # the study names an empty text
            drawn = shuffled(range(len(found)), settings.get("seed", 0), index, text.system)[:sentences]
            texts += [Text(text.system, found[position]) for position in sorted(drawn)]
        items[index] = replace(item, texts=tuple(texts))
    questions = _questions("count", ("supported", "contradicted"), settings)
    return _study(items, questions, "list", "facts_intro", settings)


def errors_study(
    outputs: Outputs, games: Sequence[Game], history: Iterable[Game] = (), **settings: Unpack[Settings]
) -> Study:
    """Thomson and Reiter's design: raters mark each error by its kind, in one text beside its box score.

    The study also keeps what the checker finds, with `history` as further games. No rater sees that.
    """
    items = _items(outputs, settings, games)
    drawn = [(text.text, games[index]) for index, item in items.items() for text in item.texts]
    checks = iter(check_all([text for text, _ in drawn], [game for _, game in drawn], [*history, *games]))
    for index, item in items.items():
        texts = tuple(replace(text, expected=_found(next(checks))) for text in item.texts)
        day = f", a {games[index].date:%A}" if games[index].has_day else ""
        items[index] = replace(item, texts=texts, heading=item.heading + day)
    return _study(items, _questions("spans", ("errors",), settings), "alone", "errors_intro", settings)


def best_worst_study(outputs: Outputs, **settings: Unpack[Settings]) -> Study:
    """Gong et al.'s best-worst scaling: every pair of systems, on three criteria."""
    questions = _questions("preference", ("grammaticality", "coherence", "conciseness"), settings)
    return _study(_items(outputs, settings), questions, "pairs", "pairs_intro", settings)


def _words(settings: Settings) -> dict[str, str]:
    check_known("language", [language := settings.get("language", "en")], WORDING)
    return WORDING[language]


def _questions(kind: Kind, names: Sequence[str], settings: Settings) -> list[Question]:
    return [Question(name, _words(settings)[name], kind) for name in names]


def _size(outputs: Outputs) -> int:
    if any(isinstance(texts, str) for texts in outputs.values()):
        raise InputError("each system needs a list of texts, not one string")
    sizes = {len(texts) for texts in outputs.values()}
    if len(sizes) != 1:
        counts = ", ".join(f"{system} has {len(texts)}" for system, texts in outputs.items())
        raise InputError(f"every system needs one text for each input, but {counts or 'there is no system'}")
    return sizes.pop()


def _items(outputs: Outputs, settings: Settings, games: Sequence[Game] | None = None) -> dict[int, Item]:
    """The inputs that are drawn, by their index, with the box scores if there are `games`."""
    check_known("setting", settings, Settings.__annotations__)
    size, sample = _size(outputs), settings.get("items")
    if games is not None and len(games) != size:
        raise InputError(f"there are {len(games)} games for {size} texts of each system")
    if not size:
        raise InputError("at least one item is needed")
    if sample is not None and not 1 <= sample <= size:
        raise InputError(f"cannot draw {sample} items from {size} texts")
    rows, items = list(zip(*_detokenised_if_mixed(outputs).values(), strict=True)), {}
    for index in sorted(shuffled(range(size), settings.get("seed", 0))[:sample]):
        texts = tuple(map(Text, outputs, _shown_alike(rows[index])))
        tables = {table.name: _rows(table) for table in games[index].tables} if games else {}
        items[index] = Item(str(index + 1), texts, str(games[index]) if games else "", tables=tables)
    return items


def _study(
    items: dict[int, Item], questions: Sequence[Question], layout: Layout, intro: str, settings: Settings
) -> Study:
    words = _words(settings)
    rest: dict[str, Any] = {"title": words["title"], "instructions": words[intro], **settings}
    if isinstance(raters := rest.get("raters", 3), int):
        raters = [f"r{number:02}" for number in range(1, raters + 1)]
    rest["raters"] = (raters,) if isinstance(raters, str) else tuple(raters)
    rest["items"] = tuple(items.values())
    systems = dict.fromkeys(text.system for item in items.values() for text in item.texts)
    return Study(layout=layout, systems=tuple(systems), questions=tuple(questions), **rest)


def _detokenised_if_mixed(outputs: Outputs) -> Outputs:
    """If only some systems write "They won .", the spacing would tell raters which."""
    tokenised = {
        system: ["\n".join(detokenise(line.split()) for line in text.split("\n")) for text in texts]
        for system, texts in outputs.items()
        if 2 * sum(bool(re.search(r" [.,](?: |$)", text)) for text in texts) > len(texts)
    }
    return {**outputs, **tokenised} if len(tokenised) < len(outputs) else outputs


def _shown_alike(texts: Sequence[str]) -> list[str]:
    """The systems' texts on one input, in a form that tells nothing about who wrote which.

    Markdown becomes prose, and paragraphs stay only if every text has them.
    """
    prose = [as_prose(text).strip() for text in texts]
    if all("\n" in text for text in prose):
        return [re.sub(r"\s*\n\s*", "\n\n", text) for text in prose]
    # A headline needs a full stop once the text runs on from it.
    return [" ".join(re.sub(r"(?<=\w)(?= *\n\s*\n)", ".", text).split()) for text in prose]


def _sentences(text: str) -> list[str]:
    """As prose, so that no system's spacing gives it away."""
    sentences: list[list[str]] = [[]]
    tokens = tokenise(text)
    for before, token in zip(["", *tokens], tokens, strict=False):
        sentences[-1].append(token)
        is_initial = token == "." and len(before) == 1 and before.isupper()
        if token in SENTENCE_ENDS and not is_initial:
            sentences.append([])
    return [detokenise(sentence) for sentence in sentences if any(map(str.isalnum, "".join(sentence)))]


def _found(check: Check) -> str:
    """A rater can mark "107-104" only once, so two errors in the same words are one."""
    spans = {(e.start, e.end): Span(e.start, e.end, e.kind, e.expected or "") for e in reversed(check.errors)}
    return spans_text(spans.values())


def _rows(table: Table) -> tuple[str, ...]:
    """Without the columns that are empty or only repeat the row's name."""
    columns = [
        column
        for column in table.columns
        if not all((row[column] or "") in row.entity and row.number(column) is None for row in table.rows)
    ]
    header = ["", *map(_label, columns)]
    body = ([row.entity, *(row[column] or "" for column in columns)] for row in table.rows)
    return tuple("\t".join(cells) for cells in (header, *body))


def _label(column: str) -> str:
    """A column's name as a printed box score has it."""
    for code, printed in (("TEAM-", ""), ("_POSITION", ""), ("PTS_QTR", "Q"), ("FG3", "3P"), ("_PCT", "%")):
        column = column.replace(code, printed)
    return column
