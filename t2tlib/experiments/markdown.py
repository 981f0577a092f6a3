"""Markdown for the reports."""

import math
import re
from collections.abc import Iterable, Sequence

from t2tlib.experiments.differences import Estimate


def plain(text: str) -> str:
    """`text` on one line, with whatever Markdown or HTML would act on spelled as an entity."""
    return re.sub(r"[&<>|*_`\[\]\\$#~]", lambda found: f"&#{ord(found[0])};", " ".join(text.split()))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def with_margin(estimate: Estimate, sign: str = "", digits: int = 2) -> str:
    margin = estimate.margin()
    return f"{estimate.value:{sign}.{digits}f} ±{f'{margin:.{digits}f}' if math.isfinite(margin) else '?'}"
