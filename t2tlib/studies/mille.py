"""Tables 1 and 2 of Mille et al. (2021), and which of their figures follow from the means printed there."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

import pandas as pd

from t2tlib.studies.findings import Findings
from t2tlib.studies.reproducibility import cv_star, percent_change
from t2tlib.studies.statistics import chi_squared
from t2tlib.studies.tables import Table

_Formula = Callable[..., float]

# As printed, because the number of decimals says how far a figure was rounded: original, repeat, CV*.
_MEANS = {
    "Stance": ("91", "96.75", "6.107"),
    "Clarity": ("5.64", "6.2975", "13.193"),
    "Fluency": ("5.36", "6.14", "16.372"),
    "Clarity S3": ("5.75", "6.36", "12.031"),
    "Clarity S4": ("5.52", "6.23", "14.605"),
    "Fluency S1": ("5.34", "6.22", "18.303"),
    "Fluency S2": ("5.41", "6.06", "13.711"),
}
_CHANGES = {"Stance": "6.32", "Clarity": "11.17", "Fluency": "14.18"}
_DEVIATIONS = {"Clarity": ("0.88", "0.627", "-28.75"), "Fluency": ("0.79", "0.616", "-22.03")}
_INTERVALS = {"Clarity": ("0.583", "-2.7502", "3.916"), "Fluency": ("0.691", "-3.263", "4.645")}
_SCALE_MIN = {figure: 0.0 if figure == "Stance" else 1.0 for figure in _MEANS}
_SAME = {
    "measurand": "stance, Fluency and Clarity",
    "modes": "absolute, text alone",
    "elicitation": "a choice of team; agreement from 1 to 7",
    "aggregation": "means over statements and texts",
    "test_set": "ten pairs of PASS reports",
    "preparation": "as in the original",
    "procedure": "fixed order, 20 raters on each page",
}
_DIFFERENT = {
    "code": ("the original authors'", "written anew"),
    "collection": ("paper form", "online form"),
    "quality_assurance": ("none", "completeness checked; one-value raters excluded"),
    "instructions": ("in the form", "the same in the form, with more by email"),
    "interface": ("printed pages", "spreadsheet"),
}


def _findings(name: str, index: int) -> Findings:
    properties = _SAME | {key: both[index] for key, both in _DIFFERENT.items()}
    figures = {figure: float(row[index]) for figure, row in _MEANS.items()}
    return Findings(name, figures, _SCALE_MIN, properties)


ORIGINAL = _findings("van der Lee et al. 2017", 0)
REPRODUCTION = _findings("Mille et al. 2021", 1)


def recompute() -> Table:
    """Every figure that can be derived. "By rounding" means that some unrounded means would give it."""
    rows = []

    def check(
        table: int, figure: str, printed: str, formula: _Formula, inputs: Sequence[str], remark: str = ""
    ) -> None:
        value, slack = formula(*map(float, inputs)), _half_unit(printed) + 1e-9
        ends = ((float(text) - _half_unit(text), float(text) + _half_unit(text)) for text in inputs)
        possible = [formula(*corner) for corner in product(*ends)]
        rounding = "by rounding" if min(possible) - slack <= float(printed) <= max(possible) + slack else "NO"
        verdict = "yes" if abs(value - float(printed)) <= slack else rounding
        decimals = max(3, len(printed.partition(".")[2]))
        rows.append((table, figure, printed, f"{value:.{decimals}f}", verdict, remark))

    for figure, printed in _CHANGES.items():
        low, (*means, cv) = _SCALE_MIN[figure], _MEANS[figure]
        remark = f"{percent_change(*map(float, means)):.2f} on the unshifted scale" if low else ""
        check(1, f"{figure}, change in %", printed, partial(percent_change, scale_min=low), means, remark)
        check(1, f"{figure}, CV*", cv, _part("cv_star", low), means)
    for figure, (*deviations, printed) in _DEVIATIONS.items():
        check(1, f"{figure}, change of the deviation in %", printed, percent_change, deviations)
    names = {"sd": "unbiased deviation", "ci_low": "its interval from", "ci_high": "its interval to"}
    for figure, parts in _INTERVALS.items():
        for (part, name), printed in zip(names.items(), parts, strict=True):
            check(1, f"{figure}, {name}", printed, _part(part, 1), _MEANS[figure][:2], "in the text")
    remark = "if the 13 wrong guesses of 400 split as 5 and 8; the table is not printed"
    statistic = chi_squared([[195, 5], [8, 192]]).statistic
    check(1, "Stance, chi-squared of the repeat", "349.77", lambda: statistic, (), remark)

    statements = {figure: row for figure, row in _MEANS.items() if " " in figure}
    for figure, (*means, printed) in statements.items():
        check(2, f"{figure}, CV*", printed, _part("cv_star", 1), means)
    for criterion, (index, study) in product(_DEVIATIONS, enumerate(("original", "repeat"))):
        means = [row[index] for figure, row in statements.items() if figure.startswith(criterion)]
        remark = "the paper blames missing values" if (criterion, index) == ("Fluency", 0) else ""
        label = f"{criterion}, mean of both in the {study}"
        check(2, label, _MEANS[criterion][index], lambda one, two: (one + two) / 2, means, remark)
    frame = pd.DataFrame(rows, columns=["Table", "Figure", "Printed", "Recomputed", "Follows", "Remark"])
    return Table("mille", "The figures of Mille et al. (2021), recomputed from their means", frame)


def _part(name: str, low: float) -> _Formula:
    return lambda *means: float(getattr(cv_star(means, low), name))


def _half_unit(printed: str) -> float:
    return 0.5 / math.pow(10, len(printed.partition(".")[2]))
