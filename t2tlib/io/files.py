"""Reading text as people save it, and writing files so that a crash leaves the old one whole."""

import json
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from itertools import accumulate
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes
from filelock import FileLock

from t2tlib.errors import InputError
from t2tlib.io import limits

PathLike = str | os.PathLike[str]

_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_32"]
_NAME_IN_SCRATCH = 50  # characters; a file's name has 255 bytes at most
_FENCE = re.compile(r"\A(\n*)```\w*(\n.*\n)```\s*\Z", re.DOTALL)
_ESCAPE = re.compile(rb"\\.", re.DOTALL)
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_STEP = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_VISIBLE = re.compile(r"[^\s\ufeff\x1a]")  # files that were joined leave their byte-order marks inside
_ITEM = re.compile(r"[^\s\ufeff\x1a,\[\]]")
_INPUTS: ContextVar[list[PathLike]] = ContextVar("inputs")


class WrongKindOfFile(InputError):
    """A file that is about something else altogether, as against one with a fault."""


@contextmanager
def sparing_inputs(*others: PathLike) -> Iterator[None]:
    """Inside it, no file that has been read can be written, and neither can `others`."""
    before = _INPUTS.set(list(others))
    try:
        yield
    finally:
        _INPUTS.reset(before)


def require_no_input(path: PathLike) -> None:
    """Files are compared, not their names, so a link or another spelling is found out."""
    for source in _INPUTS.get([]) if os.path.isfile(path) else ():  # noqa: PTH113 (it raises on no name)
        if os.path.isfile(source) and Path(path).samefile(source):  # noqa: PTH113
            which = "an input" if str(source) == str(path) else f"the input {source}"
            raise InputError(f"{path}: is {which}, and would be overwritten; write somewhere else")


def read_bytes(path: PathLike, limit: limits.Limit | None = None) -> bytes:
    """It is read once, so it may be a pipe."""
    _INPUTS.get([]).append(path)
    try:
        with Path(path).open("rb") as file:
            is_too_large = limit and os.fstat(file.fileno()).st_size > limit.most
            content = b"" if is_too_large else file.read(limit.most + 1 if limit else -1)
    except (FileNotFoundError, ValueError):  # a name cannot hold a zero byte
        raise InputError(f"{path}: no such file") from None
    except IsADirectoryError:
        raise InputError(f"{path}: is a folder, not a file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    if limit and (is_too_large or len(content) > limit.most):
        raise limit.refusal(path)
    return content


def read_input(path: PathLike) -> bytes:
    return read_bytes(path, limits.FILE)


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def decode(content: bytes, source: PathLike, newlines: str = "\r\n?") -> str:
    """The text without its byte-order mark, and with `\\n` for each match of `newlines`."""
    # A sample of one letter lets validity decide. Judged by their look, short files with names are misread.
    found = from_bytes(
        content, steps=1, chunk_size=1, threshold=99, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if found is None or "\0" in (text := str(found)):
        raise InputError(
            f"{source}: is not a text file (UTF-8, Windows-1252, or UTF-16 with byte-order mark)"
        )
    return re.sub(newlines, "\n", text)


def read_text(path: PathLike) -> str:
    return decode(read_input(path), path)


def parse_lines(content: bytes, source: PathLike) -> list[str]:
    """The lines of a file with one text to a line. A carriage return ends one only if no line feed does."""
    text = decode(content, source, "\r+\n").rstrip("\x1a")
    end = "\n" if "\n" in text else "\r"
    limits.ROWS.check(text.count(end), source)
    lines = [line.rstrip("\r").replace("\r", " ") for line in text.removesuffix(end).split(end) if text]
    for number, line in enumerate(lines, 1):
        limits.TEXT.check(len(line), f"{source}: line {number}")
    return lines


def unfenced(text: str) -> str:
    """Without the Markdown fence that a copy from a page brings along. Lines keep their numbers."""
    return _FENCE.sub(r"\1\2", text) if "```" in text[:100] else text


def _check_nesting(text: str, source: PathLike) -> None:
    """Counts brackets outside strings, with operations on whole bytes that cost far less than parsing."""
    marks = _ESCAPE.sub(b"", text.encode(errors="replace")).translate(None, _NOT_STRUCTURE)
    brackets = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    if max(accumulate(map(_STEP.__getitem__, brackets)), default=0) > limits.NESTING.most:
        raise limits.NESTING.refusal(f"{source}: the JSON is nested too deeply")


def json_entries(text: str, source: PathLike, start: re.Pattern[str] = _ITEM) -> Iterator[Any]:
    """The items of a JSON list or the values of JSON Lines, one at a time, which saves much memory."""
    text, decoder, position = unfenced(text), json.JSONDecoder(), 0
    _check_nesting(text, source)
    if not (first := _VISIBLE.search(text)):
        raise InputError(f"{source}: the file is empty")
    while found := start.search(text, position):
        try:
            value, position = decoder.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            cut_off = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated string")
            cause = "the file is cut off" if cut_off else f"not valid JSON ({error.msg})"
            raise InputError(f"{source}: line {error.lineno}, column {error.colno}: {cause}") from None
        except ValueError as error:
            raise InputError(f"{source}: not valid JSON ({error})") from None
        yield value
    if start is _ITEM and first[0] == "[" and "]" not in text[position:]:
        raise InputError(f"{source}: the file is cut off")


def parse_json_values(text: str, source: PathLike) -> list[Any]:
    """Every top-level value in `text`: one for JSON, one per line for JSON Lines."""
    return list(json_entries(text, source, _VISIBLE))


def read_json(path: PathLike) -> Any:
    values = parse_json_values(read_text(path), path)
    if len(values) > 1:
        raise InputError(f"{path}: expected one JSON value, found {len(values)}")
    return values[0]


@contextmanager
def _writing(target: Path) -> Iterator[None]:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InputError(f"{target}: cannot be written ({error.strerror or error})") from None


@contextmanager
def atomic_path(path: PathLike) -> Iterator[Path]:
    """Yields a scratch path beside `path`; it replaces `path` only if the block finishes.

    A link is followed and permissions are kept. A pipe cannot be replaced, so it is yielded itself.
    """
    require_no_input(path)
    with _writing(Path(path)):
        if Path(path).exists() and not (Path(path).is_file() or Path(path).is_dir()):
            yield Path(path)
            return
        target = Path(os.path.realpath(path))
        scratch = target.parent / f".{target.name[:_NAME_IN_SCRATCH]}.{uuid.uuid4().hex[:8]}.partial"
        try:
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())  # where a full disk shows, if the write itself was buffered
            if target.is_file():
                with suppress(PermissionError):
                    shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
        with suppress(OSError), ExitStack() as opened:  # makes the rename outlast a power cut
            opened.callback(os.close, folder := os.open(target.parent, os.O_RDONLY))
            os.fsync(folder)


@contextmanager
def locked(path: PathLike) -> Iterator[None]:
    """Lets one writer at a time look at `path` and then change it. A killed process's lock is released."""
    with ExitStack() as held:
        with _writing(Path(path)):
            held.enter_context(FileLock(Path(path).parent / ".t2t.lock"))
        yield


def write_atomically(path: PathLike, content: str | bytes) -> None:
    """Half of a surrogate pair, which UTF-8 cannot hold, is written as its escape."""
    encoded = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    with atomic_path(path) as scratch:
        scratch.write_bytes(encoded)


def write_new_files(folder: PathLike, contents: dict[str, str]) -> Path:
    """Writes each text under its name, but none if the folder already has one of them."""
    for name in contents:
        if (Path(folder) / name).exists():
            raise InputError(f"{Path(folder) / name}: already exists; choose another folder")
    for name, content in contents.items():
        write_atomically(Path(folder) / name, content)
    return Path(folder)


def write_json(path: PathLike, value: Any) -> None:
    write_atomically(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")
