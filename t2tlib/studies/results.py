"""The statistics of one set of answers, criterion by criterion."""

from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
import pandas as pd

from t2tlib.errors import InputError
from t2tlib.studies import statistics
from t2tlib.studies.span_agreement import SpanResults, span_results
from t2tlib.studies.statistics import Anova, ChiSquared, Level, Sample, TTest, mean_interval, share_interval

LEVELS: dict[str, Level] = {
    "scale": "ordinal",
    "count": "interval",
    "choice": "nominal",
    "preference": "nominal",
    "spans": "nominal",
}
COUNTED = ("count", "spans")
"""The kinds whose value is a number of things, from 0 up."""
_TEXT = ["item", "part", "system"]


@dataclass(frozen=True)
class Score:
    """A mean rating or count, a percentage of right choices, or a best-worst score from -100 to 100."""

    score: float
    n: int
    sd: float | None
    sd_of_raters: float | None
    """The deviation of the raters' own means."""
    ci_low: float | None
    ci_high: float | None


@dataclass(frozen=True)
class SystemPair:
    first: str
    second: str
    difference: float
    ci_low: float | None
    ci_high: float | None
    tukey_p: float | None
    paired_t: TTest | None
    """Paired by item."""


@dataclass(frozen=True)
class QuestionPair:
    """Two questions, paired by rater and text."""

    first: str
    second: str
    n: int
    difference: float
    paired_t: TTest | None
    pearson_r: float | None


@dataclass(frozen=True)
class Criterion:
    kind: str
    scale: tuple[float, float] | None
    systems: dict[str, Score]
    overall: Score | None
    """Over all systems. Best-worst scores have none: they cancel."""
    questions: dict[str, Score]
    """Filled only where several questions are combined."""
    anova: Anova
    pairs: list[SystemPair]
    alpha: float | None
    chi_squared: ChiSquared | None = None
    contingency: dict[str, dict[str, int]] = field(default_factory=dict)
    """For a choice: how often each option was guessed, by the expected option."""
    spans: SpanResults | None = None

    @property
    def scores(self) -> dict[str, float]:
        return {system: score.score for system, score in self.systems.items()}


@dataclass(frozen=True)
class Results:
    criteria: dict[str, Criterion]
    question_pairs: list[QuestionPair]

    def __getitem__(self, criterion: str) -> Criterion:
        return self.criteria[criterion]


@dataclass(frozen=True)
class _Limits:
    """The ends of the scale if they are `known`, and otherwise the lowest and highest score given."""

    low: float
    high: float
    known: bool

    def of_a_difference(self) -> "_Limits":
        return _Limits(self.low - self.high, self.high - self.low, self.known)

    def hold(self, end: float | None) -> float | None:
        """An interval ends with the scale at the latest. An end that may be off an unknown scale is None."""
        if end is None:
            return None
        held = float(np.clip(end, self.low, self.high))
        return held if self.known or np.isclose(held, end) else None


def compute(frame: pd.DataFrame) -> Results:
    """Leaves out a criterion that has no valid answer."""
    frame = frame[frame["kind"] != "comment"]
    frame = frame.assign(
        rater_code=pd.factorize(frame["rater"])[0],
        item_code=pd.factorize(frame["item"])[0],
        valid=frame["status"] == "ok",
    )
    criteria = {
        str(name): _criterion(str(name), rows)
        for name, rows in frame.groupby("criterion", sort=False)
        if rows["valid"].any()
    }
    return Results(criteria, _question_pairs(frame))


def _criterion(name: str, rows: pd.DataFrame) -> Criterion:
    (kind, low, high), *others = rows[["kind", "low", "high"]].drop_duplicates().to_numpy().tolist()
    if others:
        place = rows["place"][(rows[["kind", "low", "high"]] != [kind, low, high]).any(axis=1)].iloc[0]
        raise InputError(f"{place}: has another kind or scale than the first answer on {name!r}")
    valid = rows[rows["valid"]]
    if kind == "preference":
        # A comparison is a win for one side and a loss for the other. An invalid answer is neither, and
        # still counts, as in van Miltenburg et al.
        answered = rows[rows["status"] != "missing"]
        sides = [answered, answered.assign(system=answered["versus"], value=-answered["value"])]
        counted = pd.concat(sides).fillna({"value": 0})
        units = counted.groupby(_TEXT)["value"].sum()
    else:
        counted = valid
        units = counted.groupby(_TEXT)["value"].mean()
    bounds = {"preference": (-100.0, 100.0), "choice": (0.0, 100.0)}.get(kind)
    scale = (float(low), float(high)) if low and high else bounds
    if scale or kind in COUNTED:
        limits = _Limits(*(scale or (0, np.inf)), known=True)
    else:
        limits = _Limits(valid["value"].min(), valid["value"].max(), known=False)
    systems = {str(system): group for system, group in counted.groupby("system")}
    combined = kind != "preference" and valid["question"].nunique() > 1
    by_system = [units.xs(system, level="system").to_numpy() for system in systems]
    contingency = _contingency(valid) if kind == "choice" else pd.DataFrame()
    spans, alpha = span_results(valid) if kind == "spans" else (None, _alpha(valid, kind))
    return Criterion(
        kind=kind,
        scale=scale,
        systems={system: _score(group, kind, limits) for system, group in systems.items()},
        overall=None if kind == "preference" else _score(counted, kind, limits),
        questions={
            str(question): _score(group, kind, limits)
            for question, group in (valid.groupby("question") if combined else ())
        },
        anova=statistics.anova(by_system),
        pairs=_system_pairs(systems, units, statistics.tukey(by_system), _factor(kind), limits),
        alpha=alpha,
        chi_squared=statistics.chi_squared(contingency) if min(contingency.shape) > 1 else None,
        contingency={
            str(expected): {str(guess): int(count) for guess, count in row.items()}
            for expected, row in contingency.iterrows()
        },
        spans=spans,
    )


def _factor(kind: str) -> int:
    return 100 if kind in ("choice", "preference") else 1


def _sample(rows: pd.DataFrame, factor: int = 1) -> Sample:
    return Sample(
        factor * rows["value"].to_numpy(), rows["rater_code"].to_numpy(), rows["item_code"].to_numpy()
    )


def _score(rows: pd.DataFrame, kind: str, limits: _Limits) -> Score:
    sample = _sample(rows, _factor(kind))
    if kind == "choice":
        ends = [None if end is None else 100 * end for end in share_interval(_sample(rows))]
    else:
        ends = list(mean_interval(sample))
    low, high = map(limits.hold, ends)
    rater_means = pd.Series(sample.values).groupby(sample.raters).mean().to_numpy()
    sd, sd_of_raters = (
        float(values.std(ddof=1)) if len(values) > 1 else None for values in (sample.values, rater_means)
    )
    return Score(float(sample.values.mean()), len(rows), sd, sd_of_raters, low, high)


def _system_pairs(
    systems: dict[str, pd.DataFrame],
    units: "pd.Series[float]",
    tukey: dict[tuple[int, int], float],
    factor: int,
    limits: _Limits,
) -> list[SystemPair]:
    by_item = units.groupby(["item", "system"]).mean().unstack()
    samples = {system: _sample(rows, factor) for system, rows in systems.items()}
    pairs = []
    for (a, first), (b, second) in combinations(enumerate(systems), 2):
        difference = float(samples[first].values.mean() - samples[second].values.mean())
        test = statistics.paired_t(*by_item[[first, second]].dropna().to_numpy().T)
        low, high = map(limits.of_a_difference().hold, mean_interval(samples[first], minus=samples[second]))
        pairs.append(SystemPair(first, second, difference, low, high, tukey.get((a, b)), test))
    return pairs


def _alpha(valid: pd.DataFrame, kind: str) -> float | None:
    unit = [*_TEXT, "versus", "question"]
    if kind == "preference":
        # Raters may have seen a pair either way round. Turn it as the first of them saw it.
        turned = valid["system"] > valid["versus"]
        valid = valid.assign(
            system=valid["system"].where(~turned, valid["versus"]),
            versus=valid["versus"].where(~turned, valid["system"]),
            turn=np.where(turned, -1, 1),
        ).sort_values("rater", kind="stable")
        valid["value"] *= valid["turn"] * valid.groupby(unit)["turn"].transform("first")
    once = valid.drop_duplicates([*unit, "rater"])
    values = pd.factorize(once["answer"].str.casefold())[0] if kind == "choice" else once["value"]
    return statistics.krippendorff_alpha(once.groupby(unit).ngroup(), values, LEVELS[kind])


def _contingency(valid: pd.DataFrame) -> pd.DataFrame:
    spelling = {
        key.strip().casefold(): key.strip() for keys in set(valid["options"]) for key in keys.split("|")
    }
    return pd.crosstab(valid["expected"], valid["answer"].str.casefold().map(spelling))


def _question_pairs(frame: pd.DataFrame) -> list[QuestionPair]:
    """Only between ratings on the same scale: a difference between others means nothing."""
    pairs = []
    for _, rows in frame[frame["valid"] & (frame["kind"] == "scale")].groupby(["low", "high"]):
        if rows["question"].nunique() < 2:
            continue
        # The same name may be used under two criteria.
        shared = rows.groupby("question")["criterion"].transform("nunique") > 1
        names = rows["question"].where(~shared, rows["criterion"] + " " + rows["question"])
        table = rows.assign(question=names).groupby(["rater", *_TEXT, "question"])["value"].mean().unstack()
        for first, second in combinations(table.columns, 2):
            one, two = table[[first, second]].dropna().to_numpy().T
            if len(one) > 1:
                tests = statistics.paired_t(one, two), statistics.pearson(one, two)
                pairs.append(QuestionPair(first, second, len(one), float((one - two).mean()), *tests))
    return pairs
