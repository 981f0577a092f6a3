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
_EMOJI = "(?:[\U0001f000-\U0001faff\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff][\ufe0f\u200d]*)+"
_RULE = r"\|? *:?-{3,}:? *(?:\| *:?-{3,}:? *)+\|?"
_LABEL = r"(?:\*\*)?[A-Z][\w']*(?: [\w']+){0,3}(?::\*\*|\*\*:|: )"
_RESPELT = [
    (re.compile(pattern, re.M), plain)
    for pattern, plain in [
        (r"<br */?>", "\n\n"),
        (rf"(?<=\n) *{_EMOJI} *(?=[\w*])", "- "),
        (rf"(?<=\w) *{_EMOJI} *(?=[A-Z][a-z]+ [a-z])", ". "),
        (rf"^ *{_EMOJI} *| ?{_EMOJI}(?!\w)|[\ufe0f\u20e3]", ""),
        (rf" ?{_EMOJI}", " "),
        (r"\s?[•◦▪▸►‣●] *", "\n- "),
        (r"(?<=\n) *(?:\d\d?\)|[\N{EN DASH}\N{EM DASH}→]) +|^ *[-*+] \[[ xX]\] +", "- "),
        (r"(?<![`\w])`([^`\s](?:[^`\n]{0,200}[^`\s])?)`(?!`)|~~([^~\n]{1,200})~~", r"\1\2"),
        (r"(?<=\w[:.!?])\*\*(?=\w)", "** "),
        # A line that stands by itself: one in bold, a headline in title case, or one with a label.
        (r"^(\*\*[^*\n]+\*\*|\A[A-Z][\w']*(?: [A-Z0-9][\w',-]*)+) *\n(?=[A-Z*])", r"\1\n\n"),
        (rf"^({_LABEL}.*)\n(?=[A-Z*])", r"\1\n\n"),
        (rf"(?<=[^\n])\n(?={_LABEL})", "\n\n"),
    ]
]
"""What language models write beyond the Markdown that the parser knows, and what it amounts to."""
_FLATTENED = re.compile(rf"\S +#{{2,6}} +\S|^#{{1,6}} .*\S +[-*] +\*\*|\w[ |]+{_RULE}|[.:] +[-*] +\*\*\w")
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
    written = _FENCE.sub("", text)
    text = "\n".join(map(_unflattened, written.split("\n")))
    for pattern, plain in _RESPELT:
        text = pattern.sub(plain, text)
    if text == written and not _MARKED_UP.search(text):
        return text
    paragraphs: list[list[str]] = []
    headings: list[str] = []
    row: list[str] = []
    for token, inline in pairwise(_PARSER.parse(text)):
        words = " ".join("".join(child.content for child in inline.children or ()).replace("**", "").split())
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


def _unflattened(line: str) -> str:
    """Markdown whose line breaks became spaces, so that it would fit on one line of a file."""
    if not _FLATTENED.search(line):
        return line
    line = re.sub(
        r" +(?=#{2,6} )", "\n\n", re.sub(r"(?<![\d|]) +(?=[-*] +[A-Z*])| +(?=[-*] +\*\*)", "\n", line)
    )
    if re.search(r"\| \|[ :]*---", line):
        line = re.sub(r"^([^|\n]+) (?=\|)", r"\1\n\n", line, flags=re.M).replace("| |", "|\n|")
        return re.sub(r"\| ([^|\n]+)$", r"|\n\n\1", line, flags=re.M)
    # Without outer bars, nothing shows where a row ends.
    return re.sub(r" *\| *", ", ", re.sub(rf" *{_RULE} *", "\n\n", line))


def _sentence(words: str) -> str:
    return words if re.search(r"""[.!?:]["'”’)]*$""", words) else f"{words}."
