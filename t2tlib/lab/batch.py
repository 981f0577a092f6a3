"""Runs a notebook with papermill and exports it."""

import logging
import sys
import warnings
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from nbclient.exceptions import DeadKernelError

from t2tlib.errors import FolderInUse, InputError
from t2tlib.io.files import PathLike, read_json, sparing_inputs, write_atomically
from t2tlib.io.output_folder import OutputFolder
from t2tlib.io.progress import BarsOnly
from t2tlib.lab.export import export_html
from t2tlib.lab.parameters import convert_parameters, declared_parameters
from t2tlib.lab.workspace import find_notebook
from t2tlib.plugins import loaded_plugins
from t2tlib.runs.locking import sole_writer

_OUR_KERNEL = "python3"
_EXECUTED_HERE = b'"input_path": {'  # papermill stores a path there, unless it is handed the notebook itself


def run_notebook(name: str, parameters: Mapping[str, Any], out: PathLike, as_page: bool = True) -> Path:
    """Leaves the executed notebook and its page in `out`. Returns the page, or the notebook if it makes none.

    Relative paths mean what they mean to the caller, and modules beside the notebook can be imported.
    A notebook with an `out` parameter is given that folder.
    """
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
    written = {Path(out): [executed.name, f"{source.stem}.html"]}
    if further := notebook.metadata.get("t2t", {}).get("writes"):
        written.setdefault(Path(values.get("out", out)), []).extend(further)
    with ExitStack() as held:
        held.enter_context(sole_writer(Path(out) / f".{source.stem}.lock", f"run of {source.name}"))
        held.enter_context(sparing_inputs(source, *(v for v in values.values() if isinstance(v, str))))
        for folder, names in written.items():
            guarded = OutputFolder(folder, source.stem, executed.name, _EXECUTED_HERE)
            held.enter_context(guarded.writing(names))
        write_atomically(executed, nbformat.writes(notebook))
        notebook = _execute(notebook, source, executed, values)
        if as_page:
            write_atomically(executed.with_suffix(".html"), export_html(notebook, executed.stem))
    return executed.with_suffix(".html") if as_page else executed


def _execute(
    notebook: nbformat.NotebookNode, source: Path, executed: Path, values: dict[str, Any]
) -> nbformat.NotebookNode:
    logging.getLogger("papermill").setLevel(logging.ERROR)
    try:
        notebook = papermill.execute_notebook(
            notebook,
            str(executed).replace("{", "{{").replace("}", "}}"),  # papermill formats its paths
            values,
            kernel_name=_kernel(notebook, source),
            language="python",
            progress_bar=False,
            stdout_file=BarsOnly(),
            stderr_file=sys.stderr,
            extra_arguments=[
                "--IPKernelApp.log_level=CRITICAL",  # it logs its own shutdown as an error
                _calling("__import__('sys').path.append", str(source.resolve().parent)),
                *(_calling("__import__('t2tlib').load_plugin", plugin) for plugin in loaded_plugins()),
            ],
        )
    except papermill.PapermillExecutionError as error:
        is_ours = error.ename in (InputError.__name__, FolderInUse.__name__)
        cause = error.evalue if is_ours else f"{error.ename}: {error.evalue}"
        raise InputError(f"{executed}: cell [{error.exec_count}] failed: {cause}") from None
    except DeadKernelError as error:
        raise InputError(f"{source}: {error}") from None
    return notebook


def _kernel(notebook: nbformat.NotebookNode, source: Path) -> str:
    """The notebook's own kernel, or this Python where that is not installed."""
    stored = notebook.metadata.get("kernelspec", {})
    name: str = stored.get("name", _OUR_KERNEL)
    if name.lower() in KernelSpecManager().find_kernel_specs():
        return name
    if (language := stored.get("language", "python")).lower() != "python":
        raise InputError(f"{source}: it is written in {language}, and its kernel {name!r} is not installed")
    warnings.warn(f"{source}: its kernel {name!r} is not installed, so it runs on this Python", stacklevel=2)
    return _OUR_KERNEL


def _calling(function: str, text: str) -> str:
    """The argument that has a kernel call `function` first. `text` is spelled in bytes, so it stays text."""
    return f"--IPKernelApp.exec_lines={function}(bytes({list(text.encode())}).decode())"


def _read(path: Path) -> nbformat.NotebookNode:
    content = read_json(path)
    try:
        notebook: nbformat.NotebookNode = nbformat.convert(nbformat.v4.to_notebook(content), 4)
        nbformat.validate(notebook)
    except (nbformat.ValidationError, AttributeError, LookupError, TypeError, ValueError):
        raise InputError(f"{path}: is not a Jupyter notebook") from None
    return notebook
