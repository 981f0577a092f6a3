"""Runs a notebook with papermill and exports it."""

import logging
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import NoSuchKernel
from nbclient.exceptions import DeadKernelError

from t2tlib.errors import InputError
from t2tlib.io.files import PathLike, read_json, write_atomically
from t2tlib.lab.export import export_html
from t2tlib.lab.parameters import convert_parameters, declared_parameters
from t2tlib.lab.workspace import find_notebook
from t2tlib.plugins import loaded_plugins
from t2tlib.runs.locking import sole_writer


def run_notebook(name: str, parameters: Mapping[str, Any], out: PathLike) -> Path:
    """Leaves the executed notebook and its page in `out`, and returns the page.

    Relative paths mean what they mean to the caller. A notebook with an `out` parameter is given that folder.
    """
    executed, notebook = execute_notebook(name, parameters, out)
    page = executed.with_suffix(".html")
    write_atomically(page, export_html(notebook, executed.stem))
    return page


def execute_notebook(
    name: str, parameters: Mapping[str, Any], out: PathLike
) -> tuple[Path, nbformat.NotebookNode]:
    """`run_notebook` without the page. Returns the executed notebook's file and its content."""
    source = find_notebook(name)
    notebook = _read(source)
    try:
        declared = declared_parameters(notebook)
        values = convert_parameters(parameters, declared)
    except InputError as error:
        raise InputError(f"{source.name}: {error}") from None
    if "out" in declared:
        values.setdefault("out", str(out))

    executed = Path(out) / f"{source.stem}.ipynb"
    if executed.resolve() == source.resolve():
        raise InputError(f"{source}: the results would overwrite this notebook; choose another --out folder")
    with sole_writer(Path(out) / f".{source.stem}.lock", f"run of {source.name}"):
        write_atomically(executed, nbformat.writes(notebook))
        return executed, _execute(notebook, source, executed, values)


def _execute(
    notebook: nbformat.NotebookNode, source: Path, executed: Path, values: dict[str, Any]
) -> nbformat.NotebookNode:
    logging.getLogger("papermill").setLevel(logging.ERROR)
    try:
        notebook = papermill.execute_notebook(
            str(executed),
            str(executed),
            values,
            kernel_name=notebook.metadata.get("kernelspec", {}).get("name", "python3"),
            language="python",
            progress_bar=False,
            stderr_file=sys.stderr,
            extra_arguments=[
                "--IPKernelApp.log_level=CRITICAL",  # it logs its own shutdown as an error
                *map(_loading, loaded_plugins()),
            ],
        )
    except papermill.PapermillExecutionError as error:
        cause = error.evalue if error.ename == InputError.__name__ else f"{error.ename}: {error.evalue}"
        raise InputError(f"{executed}: cell [{error.exec_count}] failed: {cause}") from None
    except (NoSuchKernel, DeadKernelError) as error:
        raise InputError(f"{source}: {error}") from None
    return notebook


def _loading(plugin: str) -> str:
    """The argument that has a kernel load a plug-in. Its name is spelled in bytes, so it stays text."""
    name = f"bytes({list(plugin.encode())}).decode()"
    return f"--IPKernelApp.exec_lines=__import__('t2tlib').load_plugin({name})"


def _read(path: Path) -> nbformat.NotebookNode:
    content = read_json(path)
    try:
        notebook: nbformat.NotebookNode = nbformat.convert(nbformat.v4.to_notebook(content), 4)
        nbformat.validate(notebook)
    except (nbformat.ValidationError, AttributeError, LookupError, TypeError, ValueError):
        raise InputError(f"{path}: is not a Jupyter notebook") from None
    return notebook
