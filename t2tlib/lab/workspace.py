"""Where the packaged notebooks are, and the user's own copies of them."""

import hashlib
import json
from importlib.resources import files
from pathlib import Path
from typing import Any

from t2tlib.errors import InputError, unknown
from t2tlib.io.files import PathLike, read_bytes, read_json, write_atomically, write_json

_RECORD = ".t2t-notebooks.json"  # the digest of each file as it was last copied into the folder
# JupyterLab fills these in when it saves a notebook that was only opened.
_AUTOMATIC = frozenset({"language_info", "display_name", "trusted"})


def packaged_notebooks() -> dict[str, Path]:
    """By name, such as `train`."""
    root = Path(str(files("t2tlib.notebooks")))
    return {
        path.relative_to(root).with_suffix("").as_posix(): path
        for path in sorted(root.rglob("*.ipynb"))
        if ".ipynb_checkpoints" not in path.parts
    }


def find_notebook(name: str) -> Path:
    """A notebook's file, or else the packaged notebook of that name."""
    path, packaged = Path(name), packaged_notebooks()
    if path.is_file():
        return path
    if name.removesuffix(".ipynb") in packaged:
        return packaged[name.removesuffix(".ipynb")]
    if path.suffix or len(path.parts) > 1:
        raise InputError(f"{name}: no such file")
    raise unknown("notebook", name, packaged)


def copy_notebooks(folder: PathLike) -> list[Path]:
    """Brings `folder` up to date, and returns the copies that hold the user's edits or outputs.

    Those are left as they are. If the package has changed one since, its new version goes to `beside(copy)`.
    """
    root, kept = Path(folder), []
    recorded = _read_record(root / _RECORD)
    copied = dict(recorded)

    def place(file: str, source: Path) -> bool:
        """Whether `file` now equals `source`."""
        copy, current = root / file, _digest(source)
        found = _digest(copy)
        is_untouched = found is not None and found == copied.get(file) and not copy.is_symlink()
        if found != current:
            if (copy.exists() or copy.is_symlink()) and not is_untouched:
                return False
            write_atomically(copy, read_bytes(source))
        copied[file] = current
        return True

    for name, source in packaged_notebooks().items():
        file = f"{name}.ipynb"
        if not place(file, source):
            kept.append(root / file)
            offer = beside(Path(file)).as_posix()
            if _digest(source) not in (copied.get(file), copied.get(offer)):
                place(offer, source)
    if copied != recorded:
        write_json(root / _RECORD, copied)
    return kept


def beside(copy: Path) -> Path:
    """Where the package's version of an edited notebook is put: `train.new.ipynb` for `train.ipynb`."""
    return copy.with_suffix(".new.ipynb")


def _read_record(path: Path) -> dict[str, str | None]:
    """Without a readable record, every copy that differs counts as the user's."""
    try:
        record = read_json(path)
    except InputError:
        return {}
    return record if isinstance(record, dict) else {}


def _digest(path: Path) -> str | None:
    """A hash of all that a user can change in a notebook, outputs included; None if it is not one."""
    try:
        notebook = read_json(path)
        content = [
            cell | {"id": None, "source": "".join(cell["source"]), "metadata": _chosen(cell["metadata"])}
            for cell in notebook["cells"]
        ]
        content.append(_chosen(notebook["metadata"]))
    except (InputError, LookupError, TypeError, AttributeError):
        return None
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _chosen(metadata: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _chosen(value) if key == "kernelspec" else value
        for key, value in metadata.items()
        if key not in _AUTOMATIC
    }
