"""A run's `run.json`. Reading it needs no torch, so a command can check its input before it loads a model."""

from pathlib import Path
from typing import Any

from t2tlib.config.registry import PARTS
from t2tlib.data.domain import Domain
from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, read_json

FORMAT = 1
MANIFEST_FILE = "run.json"


def read_manifest(folder: PathLike) -> dict[str, Any]:
    file = Path(folder) / MANIFEST_FILE
    if not file.is_file():
        cause = f"is not a run: it has no {MANIFEST_FILE}" if Path(folder).exists() else "no such run folder"
        raise InputError(f"{Path(folder)}: {cause}")
    manifest = read_json(file)
    for key, kind in (("format", int), ("config", dict), ("data", dict)):
        if not isinstance(manifest, dict) or not isinstance(manifest.get(key), kind):
            raise InputError(f"{file}: is damaged (it has no usable {key!r})")
        if manifest["format"] > FORMAT:
            raise InputError(
                f"{file}: format {manifest['format']} is newer than this t2tlib reads ({FORMAT}); "
                "upgrade t2tlib"
            )
    return {key: manifest[key] for key in ("format", "config", "data")}


def stored_domain(run: PathLike | None) -> Domain | None:
    """The domain that a run was trained on. None for the default, and for whatever is no run's folder."""
    if not run or not (Path(run) / MANIFEST_FILE).is_file():
        return None
    require_plugins(run)
    if (entries := read_manifest(run)["data"].get("schema")) is None:
        return None
    from t2tlib.domains.tabular.schema_file import parse_domain

    return parse_domain(entries, Path(run) / MANIFEST_FILE)


def require_plugins(run: PathLike) -> None:
    """Refuses a run whose plug-ins are not loaded. It never loads them: a run must not execute code."""
    needed = read_manifest(run)["data"].get("plugins", [])
    try:
        missing = [part for part in needed if part["name"] not in PARTS[part["kind"]]]
        causes = [f"the {p['kind']} {p['name']!r} of {p['origin'] or 'a plug-in'}" for p in missing]
    except (KeyError, TypeError):
        raise InputError(f"{Path(run) / MANIFEST_FILE}: is damaged (it has no usable 'plugins')") from None
    if causes:
        raise InputError(
            f"{Path(run)}: needs {' and '.join(causes)}; load it with --plugin, or t2tlib.load_plugin"
        )
