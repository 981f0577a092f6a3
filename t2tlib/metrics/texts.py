"""Files of summaries: tokenised, in ordinary prose or in Markdown."""

import re
import warnings
from collections.abc import Collection, Mapping, Sequence

from t2tlib.data.game import Game
from t2tlib.data.text import counted, tidy_lines, tokenise
from t2tlib.errors import InputError
from t2tlib.io import limits
from t2tlib.io.files import PathLike
from t2tlib.io.markdown import as_prose
from t2tlib.io.texts import read_records

_DETACHED = re.compile(r"(?<!\S)[.,!?()](?!\S)")
_ATTACHED = re.compile(r"[a-z0-9)][.,!?](?!\S)|(?<!\S)\(\w")


def load_texts(path: PathLike, games: Sequence[Game], field: str | None = None) -> list[str]:
    """One summary for each of `games`. An empty one counts, unless it follows the last game's.

    `field` names the key or the column that holds them.
    """
    texts = [record["text"] for record in read_records(path, field)]
    while len(texts) > len(games) and not texts[-1].strip():
        texts.pop()
    require_one_each(texts, games, str(path))
    if empty := [number for number, text in enumerate(texts, 1) if not text.strip()]:
        warnings.warn(
            f"{path}: {len(empty)} of {len(texts)} summaries are empty, the first on line {empty[0]}",
            stacklevel=2,
        )
    return list(map(tidy_lines, texts))


def require_one_each(texts: Sequence[str], games: Sequence[Game], source: str = "texts") -> None:
    for name, items, kind in ((source, texts, str), ("games", games, Game)):
        what = "summaries" if kind is str else "games"
        if isinstance(items, str | bytes | Mapping) or not isinstance(items, Collection):
            found = "one string" if isinstance(items, str) else type(items).__name__
            raise InputError(f"{name}: expected a list of {what}, found {found}")
        if others := [item for item in items if not isinstance(item, kind)]:
            raise InputError(f"{name}: expected a list of {what}, found a {type(others[0]).__name__} in it")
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
    texts = list(map(as_prose, texts))
    whole = "\n".join(texts)
    is_prose = len(_ATTACHED.findall(whole)) > len(_DETACHED.findall(whole))
    return [tokenise(text) if is_prose else text.split() for text in texts]


def require_references(games: Sequence[Game], needed_by: str) -> None:
    if missing := [index for index, game in enumerate(games) if not game.summary]:
        raise InputError(
            f"{needed_by} needs a reference summary for every game, but {len(missing)} of {len(games)} "
            f"have none, the first being game {missing[0]} ({games[missing[0]]})"
        )
