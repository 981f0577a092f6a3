"""Lays an analysis or a comparison out as the tables of a paper."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from t2tlib.studies.analysis import Analysis
from t2tlib.studies.reproducibility import Comparison
from t2tlib.studies.results import COUNTED, Results, Score
from t2tlib.studies.study import PROPERTIES
from t2tlib.studies.tables import P_VALUE, Table

MEASURES = {
    "scale": "mean rating",
    "count": "mean count",
    "choice": "percent right",
    "preference": "wins minus losses, in percent of comparisons",
    "spans": "errors marked in a text",
}
SECTIONS = {
    "Results": ("scores", "questions", "tests", "differences", "correlations"),
    "Marked errors": ("kinds", "agreement", "checker", "errors"),
    "Quality": ("raters", "problems", "comments"),
    "Reproducibility": ("reproducibility", "properties"),
}
"""The name of every table. Those of the results come twice if anyone is excluded."""
AFTER_EXCLUSIONS = "-after-exclusions"

_FORMATS = {
    **dict.fromkeys(("p", "Tukey p", "Paired p", "Chi-squared p"), P_VALUE),
    **dict.fromkeys(("df", "df1", "df2", "n"), ".0f"),
    **dict.fromkeys(("Alpha", "F", "CV*", "Mean", "SD*", "SD* low", "SD* high"), ".3f"),
}
Row = dict[str, Any]


def tabulate(subject: Analysis | Comparison) -> dict[str, Table]:
    """By name. A table that would be empty is left out."""
    if isinstance(subject, Comparison):
        found, simulated = list(_comparison(subject)), subject.simulated
    else:
        found, simulated = list(_quality(subject)), subject.answers.simulated
        if subject.after_exclusions is None:
            found += _results(subject.all_raters)
        else:
            both = _results(subject.all_raters), _results(subject.after_exclusions)
            for before, after in zip(*both, strict=True):
                found.append(replace(before, title=f"{before.title}, all raters"))
                title = f"{after.title}, after excluding {len(subject.excluded)} of the raters"
                found.append(replace(after, name=after.name + AFTER_EXCLUSIONS, title=title))
    return {table.name: replace(table, simulated=simulated) for table in found if not table.frame.empty}


def _table(name: str, title: str, rows: Iterable[Row], note: str = "") -> Table:
    return Table(name, title, pd.DataFrame(list(rows)).dropna(axis=1, how="all"), _FORMATS, note)


def _cells(record: Any, *headings: str) -> Row:
    """A dataclass's fields, in their order, under `headings`. An empty heading skips one."""
    values = vars(record).values() if record else [None] * len(headings)
    return {heading: value for heading, value in zip(headings, values, strict=False) if heading}


def _quality(analysis: Analysis) -> Iterator[Table]:
    counts = pd.crosstab(analysis.problems["rater"], analysis.problems["problem"])
    asked = analysis.answers.frame.query("kind != 'comment'")["rater"].value_counts().to_dict()
    rows = [
        {
            "Rater": rater,
            "Asked": asked.get(rater, 0),
            **{str(kind).capitalize(): int(counts[kind].get(rater, 0)) for kind in counts.columns},
            "Flag": analysis.excluded.get(rater) or analysis.flagged.get(rater),
            "Excluded": ("yes" if rater in analysis.excluded else "no") if analysis.excluded else None,
        }
        for rater in dict.fromkeys([*analysis.excluded, *analysis.flagged, *counts.index])
    ]
    yield _table("raters", "Raters with a flag or a faulty answer", rows)
    note = "A missing, double or invalid answer gives no score. In best-worst, the last two count as ties."
    yield Table("problems", "Faulty answers", analysis.problems.rename(columns=str.capitalize), note=note)
    yield Table("comments", "Remarks", analysis.answers.comments.rename(columns=str.capitalize))


def _score(score: Score, kind: str) -> Row:
    deviations = {"SD": score.sd, "Rater SD": score.sd_of_raters}
    shown = deviations if kind in ("scale", *COUNTED) else dict.fromkeys(deviations)
    return {"Score": score.score, "Low": score.ci_low, "High": score.ci_high, **shown, "n": score.n}


def _results(results: Results) -> Iterator[Table]:
    criteria = results.items()
    measures = "; ".join(
        f"{', '.join(name for name, criterion in criteria if criterion.kind == kind)}: {MEASURES[kind]}"
        for kind in dict.fromkeys(criterion.kind for _, criterion in criteria)
    )
    scores, questions, tests, differences = [], [], [], []
    for name, criterion in criteria:
        head, kind = {"Criterion": name}, criterion.kind
        overall = {"(all)": criterion.overall} if criterion.overall and len(criterion.systems) > 1 else {}
        scores += [
            {**head, "System": s, **_score(each, kind)} for s, each in (criterion.systems | overall).items()
        ]
        questions += [
            {**head, "Question": q, **_score(each, kind)} for q, each in criterion.questions.items()
        ]
        anova = _cells(criterion.anova, "F", "p", "df1", "df2")
        alpha = {
            "Alpha": criterion.alpha,
            "Level": None if criterion.alpha is None else criterion.alpha_level,
        }
        tests.append(head | anova | alpha | _cells(criterion.chi_squared, "Chi-squared", "", "Chi-squared p"))
        for pair in criterion.pairs:
            cells = _cells(pair, "First", "Second", "Difference", "Low", "High", "Tukey p")
            differences.append(head | cells | _cells(pair.paired_t, "t", "df", "Paired p"))
    interval = "Low and High bound a 95% interval over raters and items."
    yield _table("scores", "Scores", scores, f"{measures}. {interval}")
    yield _table("questions", "Scores of the single questions", questions, interval)
    note = "F is a one-way ANOVA between systems, with one value for each text. Alpha is Krippendorff's."
    yield _table("tests", "Tests and agreement", tests, note)
    note = f"{interval} Both tests take the raters as given; only Tukey's corrects for the number of pairs."
    yield _table("differences", "Differences between systems", differences, note)
    pairs = {
        (pair.first, pair.second): pair for _, criterion in criteria for pair in criterion.question_pairs
    }
    rows = (
        _cells(pair, "First", "Second", "", "Difference")
        | _cells(pair.paired_t, "t", "df", "p")
        | {"Pearson r": pair.pearson_r}
        for _, pair in sorted(pairs.items())
    )
    yield _table("correlations", "Questions compared", rows, "Paired by rater and text; p is not corrected.")
    yield from _spans(results)


def _spans(results: Results) -> Iterator[Table]:
    kinds, agreement, checker, errors = [], [], [], []
    for spans, alpha in ((each.spans, each.alpha) for each in results.values() if each.spans):
        for system, means in spans.kinds.items():
            kinds.append({"System": system, **{kind.capitalize(): mean for kind, mean in means.items()}})
        agreement.append({"Alpha": alpha, "F1": spans.rater_f1, "Same kind": spans.same_kind})
        for kind, overlap in spans.checker.items():
            checker.append(
                {"Kind": kind} | _cells(overlap, "Raters", "Checker", "Both", "Recall", "Precision")
            )
        for error in spans.errors:
            cells = _cells(error, "Item", "System", "At", "", "Words", "Kind")
            cells |= {
                "Correction": error.correction or None,
                "Raters": f"{error.marked_by} of {error.read_by}",
            }
            errors.append(cells | {"Checker": {True: "yes", False: "no", None: None}[error.checker]})
    yield _table("kinds", "Errors in a text, by kind", kinds, "Means over raters and texts.")
    note = (
        "Alpha is Krippendorff's, over each word's kind of error. F1 is the share of a rater's spans that "
        "overlap one of another rater's, and Same kind the share of those on whose kind the two agree."
    )
    yield _table("agreement", "Agreement between raters", agreement, note)
    note = "An error counts if more than half of the text's raters marked it, and has the kind they gave it."
    yield _table("checker", "Agreement with the checker", checker, note)
    yield _table("errors", "Every marked place", errors, "At counts the text's words from 0.")


def _comparison(comparison: Comparison) -> Iterator[Table]:
    studies = {f"{number}: {study.name}": study for number, study in enumerate(comparison.studies, 1)}
    rows = []
    for figure, found in comparison.figures.items():
        row: Row = {"Figure": figure} | {title: found.values.get(s.name) for title, s in studies.items()}
        for number, study in enumerate(comparison.studies[1:], 2):
            row["Change %" if len(studies) == 2 else f"Change % to {number}"] = found.changes.get(study.name)
        rows.append(row | _cells(found.variation, "CV*", "Mean", "SD*", "SD* low", "SD* high"))
    note = (
        "Change, CV* and Mean are on scales shifted to start at 0; a lower CV* reproduces better. "
        "SD* is the unbiased deviation, with its 95% interval."
    )
    table = _table("reproducibility", "Reproducibility", rows, note)
    yield replace(table, formats=_FORMATS | dict.fromkeys(studies, ".3f"))
    rows = [
        {"Property": name, "Verdict": comparison.properties[key]}
        | {title: study.properties.get(key) or study.derived.get(key) for title, study in studies.items()}
        for key, name in PROPERTIES.items()
        if any(study.properties or study.derived for study in comparison.studies)
    ]
    yield _table("properties", "Properties of the studies", rows)
