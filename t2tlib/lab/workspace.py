"""Where the packaged notebooks are, and the user's own copies of them."""

from importlib.resources import files
from pathlib import Path

from t2tlib.errors import InputError, unknown
from t2tlib.files import PathLike, write_atomically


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
    """Copies the notebooks that `folder` lacks, and returns those that differ, left as they are."""
    kept = []
    for name, source in packaged_notebooks().items():
        copy = Path(folder) / f"{name}.ipynb"
        if not copy.exists():
            write_atomically(copy, source.read_bytes())
        elif copy.read_bytes() != source.read_bytes():
            kept.append(copy)
    return kept
