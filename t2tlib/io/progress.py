"""Progress bars. They belong on standard error, but a notebook paints that stream in the red of errors."""

import re
import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

_BAR = re.compile(r"\r[^\r\n]*(?:\ds/\w+|\w+/s)[^\r\n]*\] *\n?")


def progress_bar(items: Iterable[Any] | None = None, **options: Any) -> Any:
    """`tqdm`, on standard output if that is a notebook's."""
    in_notebook = type(sys.stdout).__module__.startswith("ipykernel")
    return tqdm(items, file=sys.stdout if in_notebook else sys.stderr, **options)


class BarsOnly:
    """Takes the standard output of a notebook that a command runs, and puts its bars on standard error."""

    def __init__(self) -> None:
        self._is_open = False

    def write(self, text: str) -> None:
        bars = "\n" * (self._is_open and text.startswith("\n")) + "".join(_BAR.findall(text))
        if bars:
            self._is_open = not bars.endswith("\n")
            sys.stderr.write(bars)

    def flush(self) -> None:
        sys.stderr.flush()
