"""Reading text as people save it, and writing files so that a crash leaves the old one whole."""

import codecs
import json
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any, BinaryIO

from t2tlib import limits
from t2tlib.errors import InputError

PathLike = str | os.PathLike[str]


_ESCAPE = re.compile(rb"\\.", re.DOTALL)
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_STEP = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_VISIBLE = re.compile(r"[^\s\ufeff\x1a]")  # files that were joined leave their byte-order marks inside


class WrongKindOfFile(InputError):
    """A file that is about something else altogether, as against one with a fault."""


@contextmanager
def _reading(path: PathLike) -> Iterator[BinaryIO]:
    if "\0" in str(path):
        raise InputError(f"{str(path)!r}: no such file")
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
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{source}: is not a text file (UTF-8, UTF-16 or Windows-1252)")


def read_text(path: PathLike) -> str:
    return decode(read_input(path), path)


def _check_nesting(text: str, source: PathLike) -> None:
    """Counts brackets outside strings, with operations on whole bytes that cost far less than parsing."""
    marks = _ESCAPE.sub(b"", text.encode(errors="replace")).translate(None, _NOT_STRUCTURE)
    brackets = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    if any(map(limits.NESTING.most.__lt__, accumulate(map(_STEP.__getitem__, brackets)))):
        raise limits.NESTING.refusal(f"{source}: the JSON is nested too deeply")


def parse_json_values(text: str, source: PathLike) -> list[Any]:
    """Every top-level value in `text`: one for JSON, one per line for JSON Lines."""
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


def read_json(path: PathLike) -> Any:
    values = parse_json_values(read_text(path), path)
    if len(values) > 1:
        raise InputError(f"{path}: expected one JSON value, found {len(values)}")
    return values[0]


@contextmanager
def atomic_path(path: PathLike) -> Iterator[Path]:
    """Yields a scratch path beside `path`; it replaces `path` only if the block finishes."""
    target = Path(path)
    scratch = target.parent / f".{target.name}.{uuid.uuid4().hex[:8]}.partial"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{target}: cannot be written ({error.strerror or error})") from None


def write_atomically(path: PathLike, content: str | bytes) -> None:
    with atomic_path(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)


def write_json(path: PathLike, value: Any) -> None:
    write_atomically(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")
