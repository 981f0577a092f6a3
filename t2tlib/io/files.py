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
from typing import Any, BinaryIO

from charset_normalizer import from_bytes
from filelock import FileLock

from t2tlib.errors import InputError
from t2tlib.io import limits

PathLike = str | os.PathLike[str]


_UNMARKED = {-1: ["utf_8", "cp1252"], 0: ["utf_16_be"], 1: ["utf_16_le"]}  # by the first letter's zero byte
_NAME_IN_SCRATCH = 50  # characters; a file's name has 255 bytes at most
_FENCE = re.compile(r"\A(\n*)```\w*(\n.*\n)```\s*\Z", re.DOTALL)
_ESCAPE = re.compile(rb"\\.", re.DOTALL)
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_STEP = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_LIST_START = re.compile(r"\s*\[\s*")
_AFTER_ITEM = re.compile(r"\s*(?:,\s*|(\])\s*\Z)")
_VISIBLE = re.compile(r"[^\s\ufeff\x1a]")  # files that were joined leave their byte-order marks inside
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


@contextmanager
def _reading(path: PathLike) -> Iterator[BinaryIO]:
    if "\0" in str(path):
        raise InputError(f"{str(path)!r}: no such file")
    _INPUTS.get([]).append(path)
    try:
        with Path(path).open("rb") as file:
            yield file
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except IsADirectoryError:
        raise InputError(f"{path}: is a folder, not a file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None


def read_bytes(path: PathLike) -> bytes:
    """A file of any size, such as weights."""
    with _reading(path) as file:
        return file.read()


def read_input(path: PathLike) -> bytes:
    """A file within the limit on size. It is read once, so it may be a pipe."""
    with _reading(path) as file:
        limits.FILE.check(os.fstat(file.fileno()).st_size, path)
        content = bytearray()
        while block := file.read(1 << 20):
            content += block
            limits.FILE.check(len(content), path)
    return bytes(content)


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def decode(content: bytes, source: PathLike) -> str:
    """UTF-8, UTF-16 or Windows-1252 as text, without byte-order mark and with `\\n` line ends."""
    text = _decoded(content, source)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _decoded(content: bytes, source: PathLike) -> str:
    # A sample of one letter lets validity decide. Judged by their look, short files with names are misread.
    allowed = ["utf_16", "utf_32", *_UNMARKED[content[:2].find(0)]]
    found = from_bytes(
        content, steps=1, chunk_size=1, threshold=99, cp_isolation=allowed, preemptive_behaviour=False
    ).best()
    if found is None or "\0" in (text := str(found)):
        raise InputError(f"{source}: is not a text file (UTF-8, UTF-16 or Windows-1252)")
    return text


def read_text(path: PathLike) -> str:
    return decode(read_input(path), path)


def parse_lines(content: bytes, source: PathLike) -> list[str]:
    """The lines of a file with one text to a line. A carriage return ends one only if no line feed does."""
    text = _decoded(content, source).rstrip("\x1a")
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
    if any(map(limits.NESTING.most.__lt__, accumulate(map(_STEP.__getitem__, brackets)))):
        raise limits.NESTING.refusal(f"{source}: the JSON is nested too deeply")


def parse_json_values(text: str, source: PathLike) -> list[Any]:
    """Every top-level value in `text`: one for JSON, one per line for JSON Lines."""
    text = unfenced(text)
    _check_nesting(text, source)
    decoder = json.JSONDecoder()
    values = []
    position, end = 0, len(text.rstrip())
    while start := _VISIBLE.search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            cut_off = error.pos >= end or error.msg.startswith("Unterminated string")
            cause = "the file is cut off" if cut_off else f"not valid JSON ({error.msg})"
            raise InputError(f"{source}: line {error.lineno}, column {error.colno}: {cause}") from None
        except ValueError as error:
            raise InputError(f"{source}: not valid JSON ({error})") from None
        values.append(value)
    if not values:
        raise InputError(f"{source}: the file is empty")
    return values


def json_entries(text: str, source: PathLike) -> Iterator[Any]:
    """The items of a JSON list, or the values of JSON Lines.

    Each is decoded when it is asked for, which takes far less memory and time than holding them all.
    """
    text, given = unfenced(text), 0
    if opening := _LIST_START.match(text):
        decoder, position = json.JSONDecoder(), opening.end()
        with suppress(ValueError, RecursionError):
            while True:
                value, end = decoder.raw_decode(text, position)
                if text.count("{", position, end) + text.count("[", position, end) >= limits.NESTING.most:
                    _check_nesting(f"[{text[position:end]}]", source)
                if not (gap := _AFTER_ITEM.match(text, end)):
                    break
                yield value
                given, position = given + 1, gap.end()
                if gap[1]:
                    return
    values = parse_json_values(text, source)  # also what names the place of a fault in a list
    yield from [item for value in values for item in (value if isinstance(value, list) else [value])][given:]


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
        _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut, on the systems that offer it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def locked(path: PathLike) -> Iterator[None]:
    """Lets one writer at a time look at `path` and then change it. A killed process's lock is released."""
    with ExitStack() as held:
        with _writing(Path(path)):
            held.enter_context(FileLock(Path(path).parent / ".t2t.lock"))
        yield


def write_atomically(path: PathLike, content: str | bytes) -> None:
    """Half of a surrogate pair, which UTF-8 cannot hold, is written as its escape."""
    with atomic_path(path) as scratch:
        scratch.write_bytes(
            content.encode(errors="backslashreplace") if isinstance(content, str) else content
        )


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
