"""Reads what systems wrote, in the shape that the designs take."""

from collections.abc import Mapping, Sequence

from t2tlib.data.game import Game
from t2tlib.data.pairing import side_by_side
from t2tlib.data.text import detokenise, tidy_lines
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike
from t2tlib.io.markdown import as_prose
from t2tlib.io.sheets import read_sheet
from t2tlib.io.texts import Text, read_texts
from t2tlib.metrics.texts import texts_for

BySystem = dict[str, list[str]]


def read_outputs(
    files: Mapping[str, PathLike],
    tokenised: bool = False,
    field: str | None = None,
    games: Sequence[Game] | None = None,
) -> tuple[BySystem, BySystem | None]:
    """The texts by system and, if all are reports for a side's fans, the teams that they were written for.

    Texts that name their games are paired by that, and come in the order of `games` if those are given.
    Markdown becomes plain prose, as it would give its system away. `tokenised` does so for RotoWire's tokens.
    """
    if games:
        paired = {system: texts_for(path, games, field) for system, path in files.items()}
    else:
        paired = side_by_side({system: _read(path, field) for system, path in files.items()})
    outputs: BySystem = {system: [] for system in paired}
    for system, texts in paired.items():
        for text in texts:
            if not text.text.strip():
                raise InputError(f"{text.place} is empty; give one text per line")
            lines = as_prose(tidy_lines(f"{text.fields.get('headline', '')}\n\n{text.text}")).split("\n")
            outputs[system].append(
                "\n".join(detokenise(line.split()) if tokenised else line for line in lines)
            )
    teams = {
        system: [text.fields.get(text.fields.get("audience", ""), "") for text in texts]
        for system, texts in paired.items()
    }
    sided = len(files) > 1 and all(
        all(names) and len(set(names)) == len(names) for names in zip(*teams.values(), strict=False)
    )
    return outputs, teams if sided else None


def _read(path: PathLike, field: str | None) -> list[Text]:
    texts = read_texts(path, field)
    while texts and not texts[-1].text.strip():
        texts.pop()
    return texts or [Text("", f"{path}: line 1", {})]


def read_teams(path: PathLike, systems: list[str]) -> BySystem:
    """A table with a column for each system, and in each row the teams that its texts were written for."""
    sheet = read_sheet(path, systems)
    return {system: sheet.column(sheet.require(system)) for system in systems}
