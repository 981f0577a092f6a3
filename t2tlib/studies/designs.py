"""Four ready designs, from system outputs to a `Study`."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypedDict, Unpack

from t2tlib.data.findings import Check
from t2tlib.data.game import Game, Table
from t2tlib.data.text import SENTENCE_ENDS, detokenise, tokenise
from t2tlib.errors import InputError, unknown
from t2tlib.studies.forms import shuffled
from t2tlib.studies.outputs import shown_alike
from t2tlib.studies.spans import Span, spans_text
from t2tlib.studies.study import Item, Kind, Layout, Order, Question, Study, Text
from t2tlib.studies.wording import WORDING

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
    outputs, words = _alike(outputs), _words(settings)
    ends = (words["disagree"], words["agree"])
    questions = [
        Question(name, words[name], "scale", criterion, 1, 7, ends)
        for name, criterion in (("S1", "Fluency"), ("S2", "Fluency"), ("S3", "Clarity"), ("S4", "Clarity"))
    ]
    if teams is not None:
        size = _size(outputs)
        if set(teams) != set(outputs) or any(len(names) != size for names in teams.values()):
            raise InputError(f"the teams need {size} names for each of: {', '.join(outputs)}")
        questions.insert(0, Question("stance", words["stance"], "choice", "Stance"))

    def item(index: int) -> Item:
        options = {system: teams[system][index] for system in outputs} if teams else {}
        texts = (Text(system, outputs[system][index], system if teams else "") for system in outputs)
        return Item(str(index + 1), tuple(texts), options=options)

    return _study(outputs, item, questions, "side-by-side", "ratings_intro", 20, settings)


def facts_study(
    outputs: Outputs, games: Sequence[Game], sentences: int = 4, **settings: Unpack[Settings]
) -> Study:
    """Gong et al.'s counts of supported and contradicted facts, in `sentences` drawn from each summary."""
    outputs = _alike(outputs, games)
    if sentences < 1:
        raise InputError(f"at least one sentence of each summary is needed, not {sentences}")

    def item(index: int) -> Item:
        texts = []
        for system in outputs:
            found = _sentences(outputs[system][index]) or [""]  # the study names an empty text
            drawn = shuffled(range(len(found)), settings.get("seed", 0), index, system)[:sentences]
            texts += [Text(system, found[position]) for position in sorted(drawn)]
        return Item(str(index + 1), tuple(texts), str(games[index]), tables=_tables(games[index]))

    questions = _questions("count", ("supported", "contradicted"), settings)
    return _study(outputs, item, questions, "list", "facts_intro", 3, settings)


def errors_study(
    outputs: Outputs, games: Sequence[Game], history: Iterable[Game] = (), **settings: Unpack[Settings]
) -> Study:
    """Thomson and Reiter's design: raters mark each error by its kind, in one text beside its box score.

    The study also keeps what the checker finds, with `history` as further games. No rater sees that.
    """
    from t2tlib.metrics.checks import check_all

    outputs = _alike(outputs, games)

    def item(index: int) -> Item:
        game, texts = games[index], tuple(Text(system, outputs[system][index]) for system in outputs)
        day = f", a {game.date:%A}" if game.has_day else ""
        return Item(str(index + 1), texts, f"{game}{day}", tables=_tables(game))

    study = _study(
        outputs, item, _questions("spans", ("errors",), settings), "alone", "errors_intro", 3, settings
    )
    drawn = [(text.text, games[int(each.name) - 1]) for each in study.items for text in each.texts]
    checks = iter(check_all([text for text, _ in drawn], [game for _, game in drawn], [*history, *games]))
    items = (
        replace(each, texts=tuple(replace(text, expected=_found(next(checks))) for text in each.texts))
        for each in study.items
    )
    return replace(study, items=tuple(items))


def best_worst_study(outputs: Outputs, **settings: Unpack[Settings]) -> Study:
    """Gong et al.'s best-worst scaling: every pair of systems, on three criteria."""
    outputs = _alike(outputs)

    def item(index: int) -> Item:
        return Item(str(index + 1), tuple(Text(system, outputs[system][index]) for system in outputs))

    questions = _questions("preference", ("grammaticality", "coherence", "conciseness"), settings)
    return _study(outputs, item, questions, "pairs", "pairs_intro", 3, settings)


def _words(settings: Settings) -> dict[str, str]:
    language = settings.get("language", "en")
    if language not in WORDING:
        raise unknown("language", language, WORDING)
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


def _alike(outputs: Outputs, games: Sequence[Game] | None = None) -> Outputs:
    size = _size(outputs)
    if games is not None and len(games) != size:
        raise InputError(f"there are {len(games)} games for {size} texts of each system")
    rows = [shown_alike(texts) for texts in zip(*_detokenised_if_mixed(outputs).values(), strict=True)]
    return {system: [row[place] for row in rows] for place, system in enumerate(outputs)}


def _study(
    outputs: Outputs,
    item: Callable[[int], Item],
    questions: Sequence[Question],
    layout: Layout,
    intro: str,
    usual_raters: int,
    settings: Settings,
) -> Study:
    for name in settings.keys() - Settings.__annotations__.keys():
        raise unknown("setting", name, Settings.__annotations__)
    words, size = _words(settings), _size(outputs)
    rest: dict[str, Any] = {"title": words["title"], "instructions": words[intro], **settings}
    sample, raters = rest.pop("items", None), rest.pop("raters", usual_raters)
    if sample is not None and not 1 <= sample <= size:
        raise InputError(f"cannot draw {sample} items from {size} texts")
    if isinstance(raters, int):
        raters = [f"r{number:02}" for number in range(1, raters + 1)]
    return Study(
        layout=layout,
        raters=(raters,) if isinstance(raters, str) else tuple(raters),
        systems=tuple(outputs),
        questions=tuple(questions),
        items=tuple(map(item, sorted(shuffled(range(size), rest.get("seed", 0))[:sample]))),
        **rest,
    )


def _detokenised_if_mixed(outputs: Outputs) -> Outputs:
    """If only some systems write "They won .", the spacing would tell raters which."""
    tokenised = {
        system: ["\n".join(detokenise(line.split()) for line in text.split("\n")) for text in texts]
        for system, texts in outputs.items()
        if 2 * sum(bool(re.search(r" [.,](?: |$)", text)) for text in texts) > len(texts)
    }
    return {**outputs, **tokenised} if len(tokenised) < len(outputs) else outputs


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


def _tables(game: Game) -> dict[str, tuple[str, ...]]:
    return {table.name: _rows(table) for table in game.tables}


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
