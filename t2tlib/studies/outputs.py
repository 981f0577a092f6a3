"""Reads what systems wrote, in the shape that the designs take."""

import re
from collections.abc import Mapping, Sequence

from t2tlib.data.text import detokenise, tidy_lines
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike
from t2tlib.io.markdown import as_prose
from t2tlib.io.sheets import read_sheet
from t2tlib.io.texts import read_records

BySystem = dict[str, list[str]]


def read_outputs(
    files: Mapping[str, PathLike], tokenised: bool = False, field: str | None = None
) -> tuple[BySystem, BySystem | None]:
    """The texts by system and, if all are reports for a side's fans, the teams that they were written for.

    Markdown becomes plain prose, as it would give its system away. `tokenised` does so for RotoWire's tokens.
    """
    outputs, teams = {}, {}
    for system, path in files.items():
        records = read_records(path, field)
        while records and not records[-1]["text"].strip():
            records.pop()
        texts = [as_prose(tidy_lines(f"{r.get('headline') or ''}\n\n{r['text']}")) for r in records] or [""]
        if "" in texts:
            raise InputError(f"{path}: line {texts.index('') + 1} is empty; give one text per line")
        outputs[system] = [
            "\n".join(detokenise(line.split()) for line in text.split("\n")) if tokenised else text
            for text in texts
        ]
        teams[system] = [str(record.get(str(record.get("audience")), "")) for record in records]
    sided = len(files) > 1 and all(
        all(names) and len(set(names)) == len(names) for names in zip(*teams.values(), strict=False)
    )
    return outputs, teams if sided else None


def shown_alike(texts: Sequence[str]) -> list[str]:
    """The systems' texts on one input, in a form that tells nothing about who wrote which.

    Markdown becomes prose, and paragraphs stay only if every text has them.
    """
    prose = [as_prose(text).strip() for text in texts]
    if all("\n" in text for text in prose):
        return [re.sub(r"\s*\n\s*", "\n\n", text) for text in prose]
    # A headline needs a full stop once the text runs on from it.
    return [" ".join(re.sub(r"(?<=\w)(?= *\n\s*\n)", ".", text).split()) for text in prose]


def read_teams(path: PathLike, systems: list[str]) -> BySystem:
    """A table with a column for each system, and in each row the teams that its texts were written for."""
    sheet = read_sheet(path, systems)
    return {system: sheet.column(sheet.require(system)) for system in systems}
