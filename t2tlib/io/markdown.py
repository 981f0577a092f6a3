"""Markdown tables."""

from collections.abc import Iterable, Sequence

from tabulate import tabulate


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown already, and numbers keep their spelling."""
    return tabulate(rows, header, "github", stralign=None, disable_numparse=True)
