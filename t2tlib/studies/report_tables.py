"""Lays an analysis or a comparison out as the tables of a paper."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, replace

import pandas as pd

from t2tlib.studies.analysis import Analysis
from t2tlib.studies.reproducibility import Comparison
from t2tlib.studies.results import COUNTED, LEVELS, Results, Score
from t2tlib.studies.statistics import TTest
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
Row = Mapping[str, object]


def tabulate(subject: Analysis | Comparison) -> dict[str, Table]:
    """By name. A table that would be empty is left out."""
    if isinstance(subject, Comparison):
        found, simulated = list(_comparison(subject)), subject.simulated
    else:
        found, simulated = list(_quality(subject)), subject.answers.simulated
        if subject.after_exclusions is None:
            found += _results(subject.all_raters)
        else:
            for before, after in zip(
                _results(subject.all_raters), _results(subject.after_exclusions), strict=True
            ):
                found.append(replace(before, title=f"{before.title}, all raters"))
                title = f"{after.title}, after excluding {len(subject.excluded)} of the raters"
                found.append(replace(after, name=after.name + AFTER_EXCLUSIONS, title=title))
    return {table.name: replace(table, simulated=simulated) for table in found if not table.frame.empty}


def _table(name: str, title: str, rows: Sequence[Row], note: str = "") -> Table:
    return Table(name, title, pd.DataFrame(rows).dropna(axis=1, how="all"), _FORMATS, note)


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
    numeric = kind in ("scale", *COUNTED)
    return {
        "Score": score.score,
        "Low": score.ci_low,
        "High": score.ci_high,
        "SD": score.sd if numeric else None,
        "Rater SD": score.sd_of_raters if numeric else None,
        "n": score.n,
    }


def _t(test: TTest | None, p: str) -> Row:
    return {"t": test and test.t, "df": test and test.df, p: test and test.p}


def _results(results: Results) -> Iterator[Table]:
    criteria = results.criteria.items()
    measures = "; ".join(
        f"{', '.join(name for name, criterion in criteria if criterion.kind == kind)}: {MEASURES[kind]}"
        for kind in dict.fromkeys(criterion.kind for _, criterion in criteria)
    )
    interval = "Low and High bound a 95% interval over raters and items."
    rows: list[Row] = [
        {"Criterion": name, "System": system, **_score(score, criterion.kind)}
        for name, criterion in criteria
        for system, score in [*criterion.systems.items(), ("(all)", criterion.overall)]
        if score and (system != "(all)" or len(criterion.systems) > 1)
    ]
    yield _table("scores", "Scores", rows, f"{measures}. {interval}")
    rows = [
        {"Criterion": name, "Question": question, **_score(score, criterion.kind)}
        for name, criterion in criteria
        for question, score in criterion.questions.items()
    ]
    yield _table("questions", "Scores of the single questions", rows, interval)
    rows = [
        {
            "Criterion": name,
            **dict(zip(("F", "p", "df1", "df2"), vars(criterion.anova).values(), strict=True)),
            "Alpha": criterion.alpha,
            "Level": None if criterion.alpha is None else LEVELS[criterion.kind],
            "Chi-squared": criterion.chi_squared and criterion.chi_squared.statistic,
            "Chi-squared p": criterion.chi_squared and criterion.chi_squared.p,
        }
        for name, criterion in criteria
    ]
    note = "F is a one-way ANOVA between systems, with one value for each text. Alpha is Krippendorff's."
    yield _table("tests", "Tests and agreement", rows, note)
    rows = [
        {
            **{"Criterion": name, "First": pair.first, "Second": pair.second, "Difference": pair.difference},
            **{"Low": pair.ci_low, "High": pair.ci_high, "Tukey p": pair.tukey_p},
            **_t(pair.paired_t, "Paired p"),
        }
        for name, criterion in criteria
        for pair in criterion.pairs
    ]
    note = f"{interval} Both tests take the raters as given; only Tukey's corrects for the number of pairs."
    yield _table("differences", "Differences between systems", rows, note)
    rows = [
        {
            **{"First": pair.first, "Second": pair.second, "Difference": pair.difference},
            **_t(pair.paired_t, "p"),
            "Pearson r": pair.pearson_r,
        }
        for pair in results.question_pairs
    ]
    yield _table("correlations", "Questions compared", rows, "Paired by rater and text; p is not corrected.")
    yield from _spans(results)


def _spans(results: Results) -> Iterator[Table]:
    found = [(each.spans, each.alpha) for each in results.criteria.values() if each.spans]
    rows: list[Row] = [
        {"System": system, **{kind.capitalize(): mean for kind, mean in means.items()}}
        for spans, _ in found
        for system, means in spans.kinds.items()
    ]
    yield _table("kinds", "Errors in a text, by kind", rows, "Means over raters and texts.")
    rows = [{"Alpha": alpha, "F1": spans.rater_f1, "Same kind": spans.same_kind} for spans, alpha in found]
    note = (
        "Alpha is Krippendorff's, over each word's kind of error. F1 is the share of a rater's spans that "
        "overlap one of another rater's, and Same kind the share of those on whose kind the two agree."
    )
    yield _table("agreement", "Agreement between raters", rows, note)
    headings = ("Raters", "Checker", "Both", "Recall", "Precision")
    rows = [
        {"Kind": kind, **dict(zip(headings, astuple(overlap), strict=True))}
        for spans, _ in found
        for kind, overlap in spans.checker.items()
    ]
    note = "An error counts if more than half of the text's raters marked it, and has the kind they gave it."
    yield _table("checker", "Agreement with the checker", rows, note)
    rows = [
        {
            **{"Item": error.item, "System": error.system, "At": error.start, "Words": error.words},
            **{"Kind": error.kind, "Correction": error.correction or None},
            "Raters": f"{error.marked_by} of {error.read_by}",
            "Checker": {True: "yes", False: "no", None: None}[error.checker],
        }
        for spans, _ in found
        for error in spans.errors
    ]
    yield _table("errors", "Every marked place", rows, "At counts the text's words from 0.")


def _comparison(comparison: Comparison) -> Iterator[Table]:
    names = [study.name for study in comparison.studies]
    rows: list[Row] = []
    for figure, found in comparison.figures.items():
        row: dict[str, object] = {"Figure": figure}
        row |= {f"{number}: {name}": found.values.get(name) for number, name in enumerate(names, 1)}
        for number, name in enumerate(names[1:], 2):
            row["Change %" if len(names) == 2 else f"Change % to {number}"] = found.changes.get(name)
        if cv := found.variation:
            row |= {"CV*": cv.cv_star, "Mean": cv.mean, "SD*": cv.sd}
            row |= {"SD* low": cv.ci_low, "SD* high": cv.ci_high}
        rows.append(row)
    note = (
        "Change, CV* and Mean are on scales shifted to start at 0; a lower CV* reproduces better. "
        "SD* is the unbiased deviation, with its 95% interval."
    )
    values = {f"{number}: {name}": ".3f" for number, name in enumerate(names, 1)}
    yield replace(_table("reproducibility", "Reproducibility", rows, note), formats=_FORMATS | values)
    rows = [
        {
            "Property": title,
            "Verdict": comparison.properties[key],
            **{
                f"{number}: {study.name}": study.properties.get(key) or study.derived.get(key)
                for number, study in enumerate(comparison.studies, 1)
            },
        }
        for key, title in PROPERTIES.items()
        if any(study.properties or study.derived for study in comparison.studies)
    ]
    yield _table("properties", "Properties of the studies", rows)
