"""Markdown for the reports."""

import math
import re

from t2tlib.experiments.differences import Estimate
from t2tlib.io.markdown import table as table

MARKS = {1: " ✓", 0: "", -1: " ✗"}
"""For an interval above zero, around it, and below it."""


def plain(text: str) -> str:
    """`text` on one line, with whatever Markdown or HTML would act on spelled as an entity."""
    return re.sub(r"[&<>|*_`\[\]\\$#~]", lambda found: f"&#{ord(found[0])};", " ".join(text.split()))


def with_margin(estimate: Estimate, sign: str = "", digits: int = 2) -> str:
    margin = estimate.margin()
    return f"{estimate.value:{sign}.{digits}f} ±{f'{margin:.{digits}f}' if math.isfinite(margin) else '?'}"
