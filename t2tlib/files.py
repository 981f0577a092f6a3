"""Reading text as people save it, and writing files so that a crash leaves the old one whole."""

import codecs
import json
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from t2tlib.errors import InputError

PathLike = str | os.PathLike[str]


def read_bytes(path: PathLike) -> bytes:
    try:
        return Path(path).read_bytes()
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except IsADirectoryError:
        raise InputError(f"{path}: is a folder, not a file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None


def read_text(path: PathLike) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, without byte-order mark and with `\\n` line ends."""
    raw = read_bytes(path)
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{path}: is not a text file (UTF-8, UTF-16 or Windows-1252)")


def parse_json_values(text: str, source: PathLike) -> list[Any]:
    """Every top-level value in `text`: one for JSON, one per line for JSON Lines."""
    decoder = json.JSONDecoder()
    values = []
    position, end = 0, len(text.rstrip())
    while position < end:
        if text[position].isspace():
            position += 1
            continue
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            cut_off = error.pos >= end or error.msg.startswith("Unterminated string")
            cause = "the file is cut off" if cut_off else f"not valid JSON ({error.msg})"
            raise InputError(f"{source}: line {error.lineno}, column {error.colno}: {cause}") from None
        except RecursionError:
            raise InputError(f"{source}: the JSON is nested too deeply") from None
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
