"""Reads what systems wrote, in the shape that the designs take."""

from collections.abc import Mapping

from t2tlib.data.text import detokenise, tidy
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, parse_json_values, read_text, split_lines
from t2tlib.io.sheets import read_sheet

BySystem = dict[str, list[str]]


def read_outputs(files: Mapping[str, PathLike], tokenised: bool = False) -> tuple[BySystem, BySystem | None]:
    """The texts by system and, if all are reports for a side's fans, the teams that they were written for.

    A file has one text per line, or is what `t2t football --json` prints.
    `tokenised` turns RotoWire's tokens into prose.
    """
    outputs, teams = {}, {}
    for system, path in files.items():
        content = read_text(path)
        if content.lstrip().startswith(('{"', "{\n")):
            outputs[system], teams[system] = _reports(content, path)
            continue
        lines = [tidy(line) for line in split_lines(content.rstrip(), path)]
        if "" in lines:
            raise InputError(f"{path}: line {lines.index('') + 1} is empty; give one text per line")
        outputs[system] = [detokenise(line.split()) for line in lines] if tokenised else lines
    sided = len(teams) == len(files) > 1 and all(
        all(names) and len(set(names)) == len(names) for names in zip(*teams.values(), strict=False)
    )
    return outputs, teams if sided else None


def read_teams(path: PathLike, systems: list[str]) -> BySystem:
    """A table with a column for each system, and in each row the teams that its texts were written for."""
    sheet = read_sheet(path, systems)
    return {system: sheet.column(sheet.require(system)) for system in systems}


def _reports(content: str, path: PathLike) -> tuple[list[str], list[str]]:
    texts, teams = [], []
    for number, report in enumerate(parse_json_values(content, path), 1):
        if not isinstance(report, dict) or not isinstance(report.get("text"), str):
            raise InputError(f'{path}: report {number} has no "text"')
        texts.append(f"{report.get('headline') or ''}\n\n{report['text']}".strip())
        teams.append(str(report.get(str(report.get("audience")), "")))
    return texts, teams
