"""Finds the headlines, list items, table rows and paragraphs of a text, and keeps each token's place.

Markdown is also recognised when it has been joined into one line.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

Block = list[tuple[int, str]]
"""Tokens that no sentence runs out of, each with its index among the text's tokens."""

_WRAPPED = 60
"""Characters. A plain line of this length may have been broken in mid-sentence."""
_MARKED_LINE = re.compile(r"\s*(?:$|[#|>•]|\*\*|[-*+] |\d{1,2}[.)/] |\d/\d{1,2} )")
_HEADING = re.compile(r"#{1,6}")
_BULLET = re.compile(r"[-*+•]|\d{1,2}[.)/]|\d/\d{1,2}")
"""Also the number of a post in a thread: "2/9"."""
_RULE = re.compile(r"[|:\s-]*--[|:\s-]*")
_LINE_SCORE = {
    **{str(quarter): f"Q{quarter}" for quarter in (1, 2, 3, 4)},
    **dict.fromkeys(("T", "F", "Total"), "Final"),
}
_CATEGORY = re.compile(
    r"\b(?:points|rebounds|assists|steals|blocks|turnovers|fouls|field goals?|free throws?|threes|three|bench"
    r"|3-?p\w*|fg|ft|pts|reb|ast|quarter|half|halftime|q[1-4]|shooting)\b",
    re.IGNORECASE,
)
_OPENERS = frozenset({"The", "A", "It"})


def marked_tokens(text: str | Sequence[str]) -> Sequence[str]:
    """The whitespace-separated tokens. One that ends a headline, an item or a paragraph keeps a newline."""
    if not isinstance(text, str):
        return text
    tokens: list[str] = []
    lines = text.splitlines()
    for line, following in zip_longest(lines, lines[1:]):
        if words := line.split():
            tokens += words
            if following is not None and not _runs_on(line, following):
                tokens[-1] += "\n"
    return tokens


def _runs_on(line: str, following: str) -> bool:
    if _MARKED_LINE.match(following):
        return False
    return following.lstrip()[0].islower() or (len(line) >= _WRAPPED and not _MARKED_LINE.match(line))


def blocks(tokens: Sequence[str]) -> Iterator[Block]:
    """A table's row reads as its cells, each before its heading: "Oak, 26 PTS, 5 REB".

    A row that is named for a statistic reads as a label: "Rebounds: Owls 44, Gulls 38".
    """
    headings: list[Block] = []
    for line in _lines(tokens):
        if not line[0][1].startswith("|"):
            headings = []
            yield line[1:] if _BULLET.fullmatch(line[0][1].strip()) else line
        elif not headings:
            headings = [
                [(index, _LINE_SCORE.get(token, token)) for index, token in cell] for cell in _cells(line)
            ]
        elif not _RULE.fullmatch("".join(token for _, token in line)):
            yield _row(_cells(line), headings)


def _lines(tokens: Sequence[str]) -> Iterator[Block]:
    joined = " ".join(tokens)
    is_flattened = "\n" not in joined and any(mark in joined for mark in "|#*")
    if tokens and not is_flattened and "\n" not in joined:
        yield list(enumerate(tokens))
        return
    line: Block = []
    for index, token in enumerate(tokens):
        if line and is_flattened and _starts_line(tokens, index, line[0][1]):
            yield line
            line = []
        line.append((index, token))
        if token.endswith("\n"):
            yield line
            line = []
    if line:
        yield line


def _starts_line(tokens: Sequence[str], index: int, first: str) -> bool:
    """Whether a line began at this token before the lines were joined. `first` opened the current one."""
    previous, token = tokens[index - 1], tokens[index]
    if first.startswith("|"):
        cell_follows = any("|" in later for later in tokens[index : index + 5])
        return previous.endswith("|") and (token.startswith("|") or not cell_follows)
    if token == "|":
        return any("--" in later and _RULE.fullmatch(later) for later in tokens[index : index + 40])
    if _HEADING.fullmatch(token) or (_HEADING.fullmatch(first) and (token in _OPENERS or token[:2] == "**")):
        return previous != first
    following = "".join(tokens[index + 1 : index + 2])
    return bool(_BULLET.fullmatch(token)) and following.startswith("**") and not token[0].isdecimal()


def _cells(line: Block) -> list[Block]:
    cells: list[Block] = [[]]
    for index, token in line:
        for number, part in enumerate(token.strip().split("|")):
            if number:
                cells.append([])
            if part:
                cells[-1].append((index, part))
    return cells[1:]


def _row(cells: list[Block], headings: list[Block]) -> Block:
    row: Block = []
    if len(cells) > 2 and _CATEGORY.search(" ".join(token for _, token in cells[0])):
        row = [*cells[0], (cells[0][-1][0], ":")]
        for cell, heading in zip(cells[1:], headings[1:], strict=False):
            if cell:
                row += [*((cell[0][0], token) for _, token in heading), *cell, (cell[-1][0], ",")]
        return row[:-1]
    for cell, heading in zip(cells, [[], *headings[1:]], strict=False):
        if cell:
            place = cell[-1][0]
            row += [*cell, *((place, token) for _, token in heading), (place, ",")]
    return row[:-1]
