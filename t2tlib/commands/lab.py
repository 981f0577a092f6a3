"""`t2t lab`."""

import argparse
import os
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
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={Path(args.folder).resolve()}"]
    command.append("--LabApp.default_url=/lab/tree/start.ipynb")
    if args.no_browser:
        command.append("--no-browser")
    if args.port is not None:
        command.append(f"--port={args.port}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        command.append("--allow-root")
    os.execv(sys.executable, command)
