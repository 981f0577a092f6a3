"""Writes Markdown tables, and reads Markdown as plain prose."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from markdown_it import MarkdownIt
from tabulate import tabulate

_MARKED_UP = re.compile(
    r"^ *(?:#{1,6} |> |\|.*\| *$|[-=]{3,} *$)|\n *(?:[-*+]|1\.) +\S|\*\*\w|\w\*\*|\]\(http"
    r"|(?<![\w*])(\*|__?)[^\W_][^*_\n]{0,200}(?<! )\1(?!\w)",
    re.M,
)
_FENCE = re.compile(r"^```[a-z]* *$", re.M)
# Without code and HTML, so that RotoWire's quotation marks and a "<b>" stay what they are.
_PARSER = MarkdownIt("zero").enable(
    ["heading", "lheading", "list", "blockquote", "hr", "table", "emphasis", "link", "escape"]
)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown already, and numbers keep their spelling."""
    return tabulate(rows, header, "github", stralign=None, disable_numparse=True)


def as_prose(text: str) -> str:
    """Plain paragraphs. A headline, a list's item and a table's row each become a sentence, and a cell stands
    before its heading: "Oak, 26 PTS." A text without Markdown is unchanged."""
    if not _MARKED_UP.search(text := _FENCE.sub("", text)):
        return text
    paragraphs: list[list[str]] = []
    headings: list[str] = []
    row: list[str] = []
    for token, inline in pairwise(_PARSER.parse(text)):
        words = " ".join("".join(child.content for child in inline.children or ()).split())
        if token.level == 0 and token.nesting == 1:
            paragraphs.append([])
            headings = []
        if token.type == "th_open":
            headings.append(words)
        elif token.type == "td_open":
            row.append(f"{words} {headings[len(row)]}" if row and words else words)
        elif token.type == "tr_close" and row:
            paragraphs[-1].append(_sentence(", ".join(filter(None, row))))
            row = []
        elif words:
            paragraphs[-1].append(_sentence(words))
    return "\n\n".join(" ".join(sentences) for sentences in paragraphs if sentences)


def _sentence(words: str) -> str:
    return words if re.search(r"""[.!?:]["'”’)]*$""", words) else f"{words}."
