"""`t2t lab`."""

import argparse
import sys
from pathlib import Path

from t2tlib.commands.options import at_least
from t2tlib.lab.workspace import beside, copy_notebooks


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", nargs="?", default="lab", help="the working folder (default: lab)"
    )
    parser.add_argument("--no-browser", action="store_true", help="print the address instead of opening it")
    parser.add_argument("--port", type=at_least(0), help="the port to listen on")


def run(args: argparse.Namespace) -> None:
    for path in copy_notebooks(args.folder):
        has_newer = beside(path).exists()
        advice = (
            f"a newer version is in {beside(path).name}" if has_newer else "delete it to get the packaged one"
        )
        print(f"keeping your {path}; {advice}", file=sys.stderr)
    options = [f"--ServerApp.root_dir={Path(args.folder).resolve()}"]
    options.append("--LabApp.default_url=/lab/tree/start.ipynb")
    options.append("--allow-root")  # as most containers need
    if args.no_browser:
        options.append("--no-browser")
    if args.port is not None:
        options.append(f"--port={args.port}")

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(options)
