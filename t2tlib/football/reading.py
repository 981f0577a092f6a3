"""Finds match files, tells the two formats apart, and keeps one bad match from stopping the rest."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from t2tlib.errors import InputError, located
from t2tlib.football.match import Match
from t2tlib.football.openfootball import read_openfootball
from t2tlib.football.pass_xml import read_pass_xml
from t2tlib.io.files import PathLike, decode, parse_json_values, read_input, unfenced

INVENTED = Path(__file__).parent / "invented"
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)""")


def load_matches(*paths: PathLike, on_error: Callable[[InputError], object] | None = None) -> list[Match]:
    """The matches in files or folders of PASS's XML and openfootball's JSON; by default the invented ones.

    Doubts about a match come as warnings. A match that cannot be read raises `InputError`, unless there is
    an `on_error` to hand the error to, in which case reading goes on.
    """
    matches = []
    for outcome in read_each(paths or [INVENTED]):
        if isinstance(outcome, Match):
            matches.append(outcome)
        elif on_error:
            on_error(outcome)
        else:
            raise outcome
    return matches


def read_each(paths: Iterable[PathLike]) -> Iterator[Match | InputError]:
    """Each match in turn, or in its place the error that says why it cannot be reported."""
    first_seen: dict[tuple[object, ...], str] = {}
    for outcome in (outcome for path in paths for outcome in _read(Path(path))):
        if isinstance(outcome, Match):
            doubts = list(outcome.doubts)
            key = (outcome.date, outcome.home.name, outcome.away.name)
            if outcome.date and key in first_seen:
                doubts.append(f"the same match as {first_seen[key]}")
            first_seen.setdefault(key, outcome.source)
            if doubts:
                warnings.warn(f"{outcome.source}: {'. Also: '.join(doubts)}", stacklevel=3)
        yield outcome


def _read(path: Path) -> Iterator[Match | InputError]:
    if path.is_dir():
        files = [
            file
            for file in sorted(path.rglob("*"))
            if file.suffix.lower() in (".xml", ".json") and file.is_file()
            if not any(part.startswith(".") for part in file.relative_to(path).parts)
        ]
        if not files:
            yield InputError(f"{path}: the folder holds no .xml or .json file")
        for file in files:
            yield from _read(file)
        return
    source = f"invented/{path.name}" if path.parent == INVENTED else str(path)
    try:
        text = unfenced(_decode(path))
        if (start := text.lstrip()[:1]) not in "<{[":
            raise InputError(f"{path}: is neither PASS's XML nor openfootball's JSON")
        documents = [] if start == "<" else parse_json_values(text, path)
        with located(source):
            if start == "<":
                yield read_pass_xml(text, source)
            else:
                yield from read_openfootball(documents[0] if len(documents) == 1 else documents, source)
    except InputError as error:
        yield error


def _decode(path: Path) -> str:
    """An XML declaration is believed only if the bytes are not UTF-8: editors re-save files and leave it."""
    if declared := _DECLARED_ENCODING.match(raw := read_input(path)):
        for encoding in ("utf-8", declared[1].decode()):
            with suppress(UnicodeError, LookupError):
                return raw.decode(encoding)
    return decode(raw, path)
