"""Files of summaries: one per line, tokenised or in ordinary prose."""

import re
import warnings
from collections.abc import Sequence

from t2tlib.data.game import Game
from t2tlib.data.text import counted, tidy, tokenise
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.files import PathLike, read_text, split_lines

_DETACHED = re.compile(r"(?<!\S)[.,!?()](?!\S)")
_ATTACHED = re.compile(r"[a-z0-9)][.,!?](?!\S)|(?<!\S)\(\w")


def load_texts(path: PathLike, games: Sequence[Game]) -> list[str]:
    """One summary for each of `games`. An empty line is an empty summary, unless it follows the last one."""
    lines = split_lines(read_text(path), path)
    if not lines[-1]:
        lines.pop()
    while len(lines) > len(games) and not lines[-1].strip():
        lines.pop()
    require_one_each(lines, games, str(path))
    if empty := [number for number, line in enumerate(lines, 1) if not line.strip()]:
        warnings.warn(
            f"{path}: {len(empty)} of {len(lines)} summaries are empty, the first on line {empty[0]}",
            stacklevel=2,
        )
    return [tidy(line) for line in lines]


def require_one_each(texts: Sequence[str], games: Sequence[Game], source: str = "texts") -> None:
    if isinstance(texts, str):
        raise InputError(f"{source}: expected a list of summaries, found one string")
    if len(texts) != len(games):
        raise InputError(
            f"{source}: {counted(len(texts), 'line')} for {counted(len(games), 'game')}; "
            "give one summary per line, in the order of the games"
        )
    for number, text in enumerate(texts, 1):
        limits.TEXT.check(len(text), f"{source}: line {number}")


def as_tokens(texts: Sequence[str]) -> list[list[str]]:
    """The tokens of each text: as they stand if the texts are tokenised, and RotoWire's if they are prose.

    The choice is made once for all texts, by whether most punctuation stands apart from its word.
    """
    whole = "\n".join(texts)
    is_prose = len(_ATTACHED.findall(whole)) > len(_DETACHED.findall(whole))
    return [tokenise(text) if is_prose else text.split() for text in texts]


def require_references(games: Sequence[Game], needed_by: str) -> None:
    if missing := [index for index, game in enumerate(games) if not game.summary]:
        raise InputError(
            f"{needed_by} needs a reference summary for every game, but {len(missing)} of {len(games)} "
            f"have none, the first being game {missing[0]} ({games[missing[0]]})"
        )
