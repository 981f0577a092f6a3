"""Texts as people save them: one to a line, JSON, JSON Lines, a sheet's column, or a folder of files."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from t2tlib.errors import InputError, unknown
from t2tlib.io import limits
from t2tlib.io.files import PathLike, decode, is_workbook, parse_json_values, parse_lines, read_input
from t2tlib.io.sheets import cell_text, heading_key, parse_sheets

_RANKS = (("prediction",), ("output", "response", "completion"), ("text",), ("summary", "report", "answer"))
"""The keys that are taken for the text without being named. The later ones often hold the references."""
FIELDS = tuple(name for rank in _RANKS for name in rank)
FILE_NAME = "filename"
"""The field that holds the name of a folder's file."""
_NO_OUTPUT = re.compile(
    "^ref|reference|gold|target|truth|human|prompt|instruction|input|source|table|question|context|headline"
    "|title|comment|note|^game$|^match(?:up)?$"
)
_OUTPUT = re.compile(r"generat(?:ed|ion)(?:text|summary)?|pred|predicted\w*|hyp|hypothesis|\w*output")
_JSON_START = re.compile(r'\s*(?:```json|\{\s*"|\[\s*[\[{"])')
_HEADING = re.compile(rf'(?:^|[,;\t|]) *"?(?:{"|".join(FIELDS)})"? *(?:[,;\t|]|$)', re.I | re.M)
_SHORT_FIRST_CELL = re.compile(r'\s*"?[\w :/-]{0,30}"?(?:[,;|](?! )|\t|\n)')
_CONTROL = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\0")  # what a capture of a terminal leaves
_NAME_AND_TEXT = re.compile(r"([^\t]{1,60})\t([^\t]*)")


@dataclass(frozen=True)
class Text:
    text: str
    """With its paragraphs."""
    place: str
    fields: dict[str, str]
    """What was stored beside it, by `heading_key`, without what is empty or nested."""
    field: str = ""
    """The key or heading that it stood under."""


def read_texts(path: PathLike, field: str | None = None) -> list[Text]:
    """In the order of the file. `field` names the key or the column that holds them."""
    if Path(path).is_dir():
        return list(map(_from_file, _files(Path(path))))
    content, suffix = read_input(path), Path(path).suffix.lower()
    text = "" if is_workbook(content) else decode(content, path)
    has_headings = suffix in (".csv", ".tsv") and (
        _HEADING.search(text[:5000]) or _SHORT_FIRST_CELL.match(text)
    )
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(text):
        values = parse_json_values(text, path)
        entries = values[0] if len(values) == 1 and isinstance(values[0], list) else values
        records = {f"{path}: entry {number}": entry for number, entry in enumerate(entries, 1)}
    elif is_workbook(content) or field or has_headings:
        sheet = parse_sheets(content, path, [field] if field else FIELDS)[0]
        records = {
            sheet.place(n): dict(zip(sheet.header, row, strict=True)) for n, row in enumerate(sheet.rows)
        }
    else:
        return _from_lines(parse_lines(content, path), path)
    field = field or _choose_field(records)
    return [_from_record(record, field, place) for place, record in records.items()]


def _files(folder: Path) -> list[Path]:
    """By name, with 2 before 10."""
    files = [
        f for f in folder.iterdir() if f.suffix.lower() in (".txt", ".md") and not f.name.startswith(".")
    ]
    if not files:
        raise InputError(f"{folder}: the folder holds no .txt or .md file")
    return sorted(files, key=lambda file: re.sub(r"[0-9]+", lambda n: n[0].zfill(20), file.stem.casefold()))


def _from_file(file: Path) -> Text:
    return Text(_checked(decode(read_input(file), file), file), str(file), {FILE_NAME: file.stem})


def _from_lines(lines: list[str], path: PathLike) -> list[Text]:
    """Decoders often put an id and a tab before every line."""
    lines = [_CONTROL.sub("", line) for line in lines]
    named = {line: _NAME_AND_TEXT.fullmatch(line) for line in lines if line.strip()}
    has_ids = len(named) > 1 and all(found and " " not in found[1] and found[2] for found in named.values())
    texts = []
    for number, line in enumerate(lines, 1):
        found, place = named.get(line), f"{path}: line {number}"
        texts.append(Text(found[2], place, {"id": found[1]}) if has_ids and found else Text(line, place, {}))
    return texts


def _choose_field(records: dict[str, Any]) -> str:
    """One for the whole file, so that an entry without an output is not stood in for by its reference."""
    objects = {place: record for place, record in records.items() if isinstance(record, dict)}
    if not objects:
        return "text"
    place = next(iter(objects))
    cells = [(key, value) for record in objects.values() for key, value in record.items()]
    keys: dict[str, str] = {
        heading_key(key): key for key, value in cells if key and not isinstance(value, dict)
    }
    rank = next((rank for rank, names in enumerate(_RANKS) if keys.keys() & names), None)
    if rank is None:
        raise InputError(
            f'{place} has no "text"; name one of its fields with --field: {", ".join(keys.values())}'
        )
    chosen = next(name for name in _RANKS[rank] if name in keys)
    outranked = {name for names in _RANKS[rank + 1 :] for name in names}
    rivals = dict.fromkeys(
        key for key, value in cells if heading_key(key) not in (chosen, *outranked) and is_rival(key, value)
    )
    if rivals and rank:
        listed = ", ".join([keys[chosen], *rivals])
        raise InputError(f"{place}: several fields hold texts; name the system's with --field: {listed}")
    return keys[chosen]


def is_rival(key: str, value: object) -> bool:
    """Whether a field could be a system's output."""
    text, name = _joined(value), heading_key(key)
    if not isinstance(text, str) or _NO_OUTPUT.search(name):
        return False
    words = sum(word[0].isalpha() for word in text[:500].split())
    return words >= (1 if _OUTPUT.fullmatch(name) else 3 if text.rstrip().endswith(".") else 7)


def _from_record(record: Any, field: str, place: str) -> Text:
    if not isinstance(record, dict):
        return Text(_checked(record, place), place, {})
    key = next((key for key in record if heading_key(key) == heading_key(field)), None)
    if key is None:
        raise InputError(f"{place}: {unknown('field', field, record)}")
    others = {heading_key(name): _joined(value) for name, value in record.items() if name != key}
    fields = {name: cell_text(value) for name, value in others.items() if not isinstance(value, dict | list)}
    filled = {name: value for name, value in fields.items() if value}
    return Text(_checked(record[key], f"{place}, {key}"), place, filled, key)


def _joined(value: object) -> object:
    is_tokens = isinstance(value, list) and all(isinstance(token, str) for token in value)
    return " ".join(value) if is_tokens and isinstance(value, list) else value


def _checked(value: object, place: object) -> str:
    if not isinstance(text := _joined(value), str):
        raise InputError(f"{place}: expected a text, found {repr(text)[:40]}")
    limits.TEXT.check(len(text), place)
    return _CONTROL.sub("", text)
