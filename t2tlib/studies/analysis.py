"""Quality checks and results together, for all raters and for those who remain after exclusions."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import pandas as pd

from t2tlib.errors import InputError, located
from t2tlib.studies.answers import Answers
from t2tlib.studies.results import Results, compute
from t2tlib.studies.study import check_known

ONE_VALUE_FROM = {"ratings": 5, "preferences": 8, "spans": 5}
"""From this many answers on, one value throughout is suspect: eight tosses agree once in 128."""

_QUESTION = ["rater", "item", "part", "criterion", "question", "system", "versus"]


@dataclass(frozen=True, repr=False, eq=False)
class Analysis:
    answers: Answers
    problems: pd.DataFrame
    flagged: dict[str, str]
    excluded: dict[str, str]
    """Each rater whom `after_exclusions` leaves out, with the reason."""
    all_raters: Results
    after_exclusions: Results | None
    """None if nobody is excluded."""
    notes: tuple[str, ...]
    absent: tuple[str, ...]
    """The raters who were asked and sent nothing."""

    @property
    def overview(self) -> str:
        """The size of the study, and what the checks found."""
        asked = self.answers.frame.query("kind != 'comment'")
        origin = "simulated " if self.answers.simulated else ""
        raters, items = asked["rater"].nunique(), asked["item"].nunique()
        faults = ", ".join(f"{n} {kind}" for kind, n in self.problems["problem"].value_counts().items())
        flagged = _some(list(self.flagged))
        invited = raters + len(self.absent)
        silent = f"{len(self.absent)} of {invited} raters sent nothing: {_some(self.absent)}. "
        given = (asked["status"] != "missing").sum()
        questions = f" to {len(asked):,} questions" if given < len(asked) else ""
        return (
            f"{given:,} {origin}answers{questions}; raters: {raters}; items: {items}. "
            f"{silent if self.absent else ''}"
            f"Faulty answers: {faults or 'none'}. Raters who gave one value throughout: {flagged or 'none'}."
        )

    def to_dict(self) -> dict[str, Any]:
        """All raters' results by criterion. In each, `after_exclusions` repeats the statistics."""
        kept, problems = self.after_exclusions or {}, self.problems.set_index("criterion")
        return {
            name: {
                **asdict(criterion),
                "simulated": self.answers.simulated,
                "problems": problems[problems.index == name].to_dict("records"),
                "flagged": self.flagged,
                "excluded": self.excluded,
                "absent": list(self.absent),
                "after_exclusions": asdict(kept[name]) if name in kept else None,
                "notes": list(self.notes),
            }
            for name, criterion in self.all_raters.items()
        }

    def __repr__(self) -> str:
        return f"<Analysis of {', '.join(self.all_raters)}: {self.answers!r}>"


def _some(raters: Sequence[str]) -> str:
    return ", ".join(raters[:10]) + ", ..." * (len(raters) > 10)


def analyse(
    answers: Answers, exclude: Iterable[str] = (), keep: Iterable[str] = (), invited: Sequence[str] = ()
) -> Analysis:
    """The exclusions are the flagged raters, plus `exclude`, less `keep`.

    `invited` are the study's raters, for answers that do not record who sent nothing.
    """
    frame = answers.frame
    exclude, keep = ([names] if isinstance(names, str) else list(names) for names in (exclude, keep))
    raters = set(frame["rater"].unique())
    with located(answers.source):
        check_known("rater", [*exclude, *keep], raters)
    for rater in set(exclude) & set(keep):
        raise InputError(f"the rater {rater!r} cannot be both excluded and kept")
    problems, flagged = _problems(frame), _flag_raters(frame)
    everyone = compute(frame)
    if not everyone:
        first = "".join(f"{row.place}: {row.answer!r} {row.cause}; " for row in problems.head(1).itertuples())
        raise InputError(f"{first}there is no valid answer in {answers.source}")
    excluded = dict.fromkeys(exclude, "excluded by the analyst") | flagged
    excluded = {rater: reason for rater, reason in excluded.items() if rater not in keep}
    kept = compute(frame[~frame["rater"].isin(excluded)]) if excluded else None
    notes = (*answers.notes, *_notes(frame, everyone, kept))
    absent = answers.absent or tuple(r for r in invited if r not in raters and raters <= set(invited))
    return Analysis(answers, problems, flagged, excluded, everyone, kept, notes, absent)


def _notes(frame: pd.DataFrame, everyone: Results, kept: Results | None) -> Iterable[str]:
    for name, rows in frame[frame["kind"] != "comment"].groupby("criterion", sort=False):
        criterion = everyone.get(str(name))
        if criterion is None:
            yield f"{name}: has no valid answer, so it has no results"
            continue
        if kept is not None and name not in kept:
            yield f"{name}: no valid answer remains after exclusions"
        for system in sorted(set(rows["system"].unique()) - set(criterion.systems)):
            yield f"{name}: {system} has no valid answer, so it has no score"
        if criterion.kind == "scale" and criterion.scale is None:
            span = f"{rows['value'].min():g} to {rows['value'].max():g}"
            yield (
                f"{name}: no scale was given to check the scores against; they run from {span}, "
                "and an interval's end beyond that range is left out"
            )
        if criterion.kind == "preference":
            odd = rows["answer"][rows["status"] == "invalid"].value_counts().head(3)
            for answer, count in odd[odd >= max(3, len(rows) / 50)].items():
                yield (
                    f"{name}: alpha leaves out the {count} answers {answer!r}; "
                    "if they mean A, B or a tie, say so with --label ANSWER=tie"
                )
        if criterion.anova.f is None:
            cause = "one system" if len(criterion.systems) < 2 else "no variation between a system's texts"
            yield f"{name}: no ANOVA, since there is {cause}"
        elif criterion.pairs[0].tukey_p is None:
            yield f"{name}: no Tukey's test, since a system has only one text"
        if criterion.alpha is None:
            yield f"{name}: no alpha, since no text has two raters or all answers are the same"


def _problems(frame: pd.DataFrame) -> pd.DataFrame:
    """A row for each faulty answer. Missing, double and invalid ones cannot count; repeated ones do."""
    found = frame.copy()
    valid = (frame["status"] == "ok") & (frame["kind"] != "comment")
    again = frame[valid].duplicated(_QUESTION).reindex(frame.index, fill_value=False)
    repeated = again & (frame["rater"] != "")
    found.loc[repeated, ["status", "cause"]] = ["repeated", "the rater has answered this before; both count"]
    found = found[found["status"] != "ok"].rename(columns={"status": "problem"})
    return found[["rater", "place", "criterion", "problem", "answer", "cause"]].reset_index(drop=True)


def _flag_raters(frame: pd.DataFrame) -> dict[str, str]:
    """The raters who gave one value throughout, each with the reason."""
    valid = frame[(frame["status"] == "ok") & (frame["rater"] != "")]
    flagged = {}
    for what, kinds in (("ratings", ("scale", "count")), ("preferences", ("preference",))):
        given = valid[valid["kind"].isin(kinds)].groupby("rater")["value"].agg(["size", "min", "max"])
        given = given[(given["size"] >= ONE_VALUE_FROM[what]) & (given["min"] == given["max"])]
        for rater, size, value in zip(given.index, given["size"], given["min"], strict=True):
            shown = f"{value:g}" if what == "ratings" else {1: "A", -1: "B", 0: "a tie"}[int(value)]
            flagged[str(rater)] = f"answered {shown} all {size} times"
    spans = valid[valid["kind"] == "spans"]
    faulty = spans.groupby(["item", "part", "system"])["value"].transform("median") > 0
    for rater, rows in spans.groupby("rater"):
        if not rows["value"].any() and faulty[rows.index].sum() >= ONE_VALUE_FROM["spans"]:
            flagged[str(rater)] = f"marked nothing in all {len(rows)} texts, unlike the others"
    return flagged
