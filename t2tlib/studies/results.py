"""The statistics of one set of answers, criterion by criterion."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from t2tlib.errors import InputError
from t2tlib.studies import statistics
from t2tlib.studies.span_agreement import SpanResults, span_results
from t2tlib.studies.statistics import Anova, ChiSquared, Interval, Level, Sample, TTest

COUNTED = ("count", "spans")
"""The kinds whose value is a number of things, from 0 up."""
_PERCENTAGES = {"preference": (-100.0, 100.0), "choice": (0.0, 100.0)}
_LEVELS: dict[str, Level] = {"scale": "ordinal", "count": "interval"}
_TEXT = ["item", "part", "system"]


@dataclass(frozen=True)
class Score:
    """A mean rating or count, a percentage of right choices, or a best-worst score from -100 to 100."""

    score: float
    n: int
    sd: float | None
    sd_of_raters: float | None  # of the raters' own means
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
    paired_t: TTest | None  # by item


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
    """The fields are the keys of `t2t study analyse --json`, which docs/studies.md explains."""

    scores: dict[str, float]
    kind: str
    scale: tuple[float, float] | None
    systems: dict[str, Score]
    overall: Score | None  # best-worst scores have none: they cancel
    questions: dict[str, Score]  # only where several are combined
    anova: Anova
    pairs: list[SystemPair]
    alpha: float | None
    chi_squared: ChiSquared | None
    contingency: dict[str, dict[str, int]]  # how often each option was guessed, by the expected option
    spans: SpanResults | None
    alpha_level: Level
    question_pairs: list[QuestionPair]


Results = dict[str, Criterion]


def compute(frame: pd.DataFrame) -> Results:
    """Leaves out a criterion that has no valid answer."""
    frame = frame.query("kind != 'comment'")
    frame = frame.assign(rater_code=pd.factorize(frame["rater"])[0], item_code=pd.factorize(frame["item"])[0])
    question_pairs = _question_pairs(frame.query("status == 'ok' and kind == 'scale'"))
    return {
        str(name): _criterion(str(name), rows, question_pairs[str(name)])
        for name, rows in frame.groupby("criterion", sort=False)
        if (rows["status"] == "ok").any()
    }


def _criterion(name: str, rows: pd.DataFrame, question_pairs: list[QuestionPair]) -> Criterion:
    (kind, low, high, _), *others = (
        rows[["kind", "low", "high", "place"]].drop_duplicates(["kind", "low", "high"]).to_numpy().tolist()
    )
    for *_, place in others:
        raise InputError(f"{place}: has another kind or scale than the first answer on {name!r}")
    counted = valid = rows[rows["status"] == "ok"]
    if is_pair := kind == "preference":
        # A comparison is a win for one side and a loss for the other. An invalid answer is neither, and
        # still counts, as in van Miltenburg et al.
        answered = rows[rows["status"] != "missing"].fillna({"value": 0})
        counted = pd.concat([answered, answered.assign(system=answered["versus"], value=-answered["value"])])
    units = counted.groupby(_TEXT)["value"].agg("sum" if is_pair else "mean")
    if kind in _PERCENTAGES:
        counted = counted.assign(value=100 * counted["value"])
    scale = (float(low), float(high)) if low and high else _PERCENTAGES.get(kind)
    known = scale or ((0, np.inf) if kind in COUNTED else None)
    bottom, top = known or (valid["value"].min(), valid["value"].max())

    def score(rows: pd.DataFrame) -> Score:
        sample = _sample(rows)
        interval = (statistics.percent_interval if kind == "choice" else statistics.mean_interval)(sample)
        rater_means = rows.groupby("rater_code")["value"].mean()
        sd, of_raters = (
            float(each.std()) if len(each) > 1 else None for each in (rows["value"], rater_means)
        )
        ends = _within(interval, bottom, top, bool(known))
        return Score(float(sample.values.mean()), len(rows), sd, of_raters, *ends)

    systems = {str(system): group for system, group in counted.groupby("system")}
    scores = {system: score(group) for system, group in systems.items()}
    questions = counted.groupby("question") if not is_pair and valid["question"].nunique() > 1 else ()
    level = _LEVELS.get(kind, "nominal")
    guesses = _contingency(valid) if kind == "choice" else pd.DataFrame()
    spans, alpha = span_results(valid) if kind == "spans" else (None, _alpha(valid, kind, level))
    return Criterion(
        scores={system: each.score for system, each in scores.items()},
        kind=kind,
        scale=scale,
        systems=scores,
        overall=None if is_pair else score(counted),
        questions={str(question): score(group) for question, group in questions},
        anova=statistics.anova(_by_system(units)),
        pairs=list(
            _pairs(systems, units, lambda ends: _within(ends, bottom - top, top - bottom, bool(known)))
        ),
        alpha=alpha,
        chi_squared=statistics.chi_squared(guesses) if min(guesses.shape) > 1 else None,
        contingency=guesses.to_dict("index"),  # type: ignore[arg-type]
        spans=spans,
        alpha_level=level,
        question_pairs=question_pairs,
    )


def _within(interval: Interval, low: float, high: float, known: bool) -> Interval:
    """An interval ends with a `known` scale. An end that may be off an unknown one is None."""

    def hold(end: float | None) -> float | None:
        if end is None:
            return None
        held = float(np.clip(end, low, high))
        return held if known or np.isclose(held, end) else None

    return hold(interval[0]), hold(interval[1])


def _sample(rows: pd.DataFrame) -> Sample:
    return Sample(*(rows[column].to_numpy() for column in ("value", "rater_code", "item_code")))


def _by_system(units: "pd.Series[float]") -> list[statistics.Values]:
    return [np.asarray(group, np.float64) for _, group in units.groupby("system")]


def _pairs(
    systems: dict[str, pd.DataFrame], units: "pd.Series[float]", within: Callable[[Interval], Interval]
) -> Iterator[SystemPair]:
    by_item, tukey = units.groupby(["item", "system"]).mean().unstack(), statistics.tukey(_by_system(units))
    for (a, first), (b, second) in combinations(enumerate(systems), 2):
        one, two = _sample(systems[first]), _sample(systems[second])
        test = statistics.paired_t(*by_item[[first, second]].dropna().to_numpy().T)
        ends = within(statistics.mean_interval(one, minus=two))
        yield SystemPair(
            first, second, float(one.values.mean() - two.values.mean()), *ends, tukey.get((a, b)), test
        )


def _alpha(valid: pd.DataFrame, kind: str, level: Level) -> float | None:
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
    return statistics.krippendorff_alpha(once.groupby(unit).ngroup(), values, level)


def _contingency(valid: pd.DataFrame) -> pd.DataFrame:
    keys = (key.strip() for options in set(valid["options"]) for key in options.split("|"))
    return pd.crosstab(valid["expected"], valid["answer"].str.casefold().map({k.casefold(): k for k in keys}))


def _question_pairs(ratings: pd.DataFrame) -> dict[str, list[QuestionPair]]:
    """By criterion. Only between ratings on the same scale: a difference between others means nothing."""
    pairs = defaultdict(list)
    for _, rows in ratings.groupby(["low", "high"]):
        # The same name may be used under two criteria.
        shared = rows.groupby("question")["criterion"].transform("nunique") > 1
        rows = rows.assign(
            question=rows["question"].where(~shared, rows["criterion"] + " " + rows["question"])
        )
        criteria = rows.groupby("question")["criterion"].first()
        if len(criteria) < 2:
            continue
        table = rows.groupby(["rater", *_TEXT, "question"])["value"].mean().unstack()
        for first, second in combinations(table.columns, 2):
            one, two = table[[first, second]].dropna().to_numpy().T
            tests = statistics.paired_t(one, two), statistics.pearson(one, two)
            for name in {criteria[first], criteria[second]} if len(one) > 1 else ():
                pairs[name].append(QuestionPair(first, second, len(one), float((one - two).mean()), *tests))
    return pairs
