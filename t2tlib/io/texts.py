"""Texts as people save them: one to a line, JSON, JSON Lines, a sheet's column, or a folder of files."""

import re
from pathlib import Path
from typing import Any

from t2tlib.errors import InputError, unknown
from t2tlib.io import limits
from t2tlib.io.files import (
    PathLike,
    decode,
    is_workbook,
    parse_json_values,
    read_input,
    read_text,
    split_lines,
)
from t2tlib.io.sheets import heading_key, parse_sheets

FIELDS = ("text", "summary", "report", "output", "response", "answer", "completion", "prediction")
"""The keys and headings that are taken for the text without being named, in order of preference."""
_JSON_START = re.compile(r'\s*(?:```json|\{\s*"|\[\s*[\[{"])')
_HEADING = re.compile(rf'(?:^|[,;\t|]) *"?(?:{"|".join(FIELDS)})"? *(?:[,;\t|]|$)', re.I | re.M)

Record = dict[str, Any]


def read_records(path: PathLike, field: str | None = None) -> list[Record]:
    """Each text under the key "text", beside whatever was stored with it. Paragraphs are kept.

    Records that have an `index`, as the prompts of `t2t prompt` do, come in its order.
    """
    if Path(path).is_dir():
        return [{"text": _checked(read_text(file), file)} for file in _files(Path(path))]
    content, suffix = read_input(path), Path(path).suffix.lower()
    text = "" if is_workbook(content) else decode(content, path)
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(text):
        records = _from_json(parse_json_values(text, path), path)
    elif is_workbook(content) or field or (suffix in (".csv", ".tsv") and _HEADING.search(text[:5000])):
        sheet = parse_sheets(content, path, [field] if field else FIELDS)[0]
        records = {
            sheet.place(n): dict(zip(sheet.header, row, strict=True)) for n, row in enumerate(sheet.rows)
        }
    else:
        return [{"text": line} for line in split_lines(text.removesuffix("\n"), path) if text]
    return _in_order({place: _with_text(record, field, place) for place, record in records.items()})


def _files(folder: Path) -> list[Path]:
    """By name, with 2 before 10."""
    files = [
        f for f in folder.iterdir() if f.suffix.lower() in (".txt", ".md") and not f.name.startswith(".")
    ]
    if not files:
        raise InputError(f"{folder}: the folder holds no .txt or .md file")
    return sorted(files, key=lambda file: re.sub(r"[0-9]+", lambda n: n[0].zfill(20), file.stem.casefold()))


def _from_json(values: list[Any], path: PathLike) -> dict[str, Any]:
    entries = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    return {f"{path}: entry {number}": entry for number, entry in enumerate(entries, 1)}


def _with_text(record: Any, field: str | None, place: str) -> Record:
    if not isinstance(record, dict):
        return {"text": _checked(record, place)}
    keys = {heading_key(key): key for key in record}
    key = next((keys[name] for name in ([heading_key(field)] if field else FIELDS) if name in keys), None)
    if key is None and field:
        raise InputError(f"{place}: {unknown('field', field, record)}")
    if key is None:
        raise InputError(f'{place} has no "text"; name one of its fields with --field: {", ".join(record)}')
    index = {"index": record[keys["index"]]} if "index" in keys else {}
    return record | index | {"text": _checked(record[key], f"{place}, {key}")}


def _checked(text: object, place: object) -> str:
    if isinstance(text, list) and all(isinstance(token, str) for token in text):
        text = " ".join(text)
    if not isinstance(text, str):
        raise InputError(f"{place}: expected a text, found {repr(text)[:40]}")
    limits.TEXT.check(len(text), place)
    return text


def _in_order(records: dict[str, Record]) -> list[Record]:
    """A batch of answers may come back in any order."""
    if not all("index" in record for record in records.values()):
        return list(records.values())
    by_index: dict[int, Record] = {}
    for place, record in records.items():
        index = str(record["index"])
        if (
            not (index.isdecimal() and len(index) < 10)
            or by_index.setdefault(int(index), record) is not record
        ):
            raise InputError(f"{place}: expected an index of its own, found {index[:40]!r}")
    return [by_index[index] for index in sorted(by_index)]
