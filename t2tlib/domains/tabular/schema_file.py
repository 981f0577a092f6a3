"""Finds and reads a schema file."""

import tomllib
from pathlib import Path

from t2tlib.config.registry import PARTS
from t2tlib.data.domain import SCHEMA_FILE, Domain
from t2tlib.domains.tabular.layout import TEXTS as TEXTS
from t2tlib.errors import InputError, unknown
from t2tlib.io.files import PathLike, read_text


def load_domain(path: PathLike) -> Domain:
    """The domain that a schema file describes."""
    try:
        return parse_domain(tomllib.loads(read_text(path)), path)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: not valid TOML ({error})") from None


def domain_beside(path: PathLike) -> Domain | None:
    """The domain of the `schema.toml` in the folder `path`, or next to `path`. JSON is always RotoWire's."""
    place = Path(path)
    if place.suffix.lower() in (".json", ".jsonl"):
        return None
    holds_rotowire = place.is_dir() and any(place.glob("*.json*"))
    folders = (place,) if holds_rotowire else (place, place.parent)
    return next((load_domain(f / SCHEMA_FILE) for f in folders if (f / SCHEMA_FILE).is_file()), None)


def parse_domain(entries: object, source: PathLike) -> Domain:
    """From a schema file's decoded keys and values. `source` is named in messages."""
    try:
        if isinstance(entries, dict) and entries.keys() - {"format"} == {"domain"}:
            return _plugged(str(entries["domain"]))
        from t2tlib.domains.tabular._schema_format import described  # `import t2tlib` must not need pydantic

        return described(entries)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _plugged(name: str) -> Domain:
    if name not in PARTS["domain"]:
        known = f" ({unknown('domain', name, PARTS['domain'])})" if PARTS["domain"] else ""
        raise InputError(f"needs a plug-in that adds the domain {name!r}; load it with --plugin{known}")
    domain: Domain = PARTS["domain"][name].value
    return domain
