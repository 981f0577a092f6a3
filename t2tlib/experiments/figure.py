"""The figure of a sweep's report."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from matplotlib.figure import Figure

from t2tlib.experiments.differences import estimate
from t2tlib.metrics.evaluation import QUALITY
from t2tlib.widgets.theme import SERIES_COLOURS, themed_figure

if TYPE_CHECKING:
    from t2tlib.experiments.report import Report

_PANELS = ("rg_precision", "cs_f1", "co", "bleu")
_OURS, _PUBLISHED = SERIES_COLOURS[:2]


def sweep_figure(report: Report, scoring: str) -> Figure:
    """A panel for each metric. Beside trained systems the others are left out: they stretch the axes."""
    standings = report.standings
    samples = {(v, m): s for v in report.labels for m in _PANELS if (s := standings.sample(v, scoring, m))}
    samples = {key: sample for key, sample in samples.items() if sample.trained} or samples
    variants = list(dict.fromkeys(variant for variant, _ in samples))
    metrics = [metric for metric in _PANELS if any(metric == key[1] for key in samples)]
    with themed_figure(10, 1.3 + 0.27 * len(variants)) as figure:
        panels = figure.subplots(1, len(metrics), sharey=True, squeeze=False)[0]
        marks = {}
        for axes, metric in zip(panels, metrics, strict=True):
            seeds = standings.seed_variance(scoring, metric)
            for place, variant in enumerate(variants):
                sample = samples[variant, metric]
                margin = estimate(sample, seeds=seeds if seeds.freedom else None).margin()
                marks["ours, with its 95% interval"] = axes.errorbar(
                    sample.mean, place, xerr=margin if math.isfinite(margin) else 0, fmt="o", ms=4, c=_OURS
                )[0]
                if len(sample.scores) > 1:
                    places = [place] * len(sample.scores)
                    [marks["one seed"]] = axes.plot(sample.scores, places, "|", ms=9, c="black")
                if (score := report.published(variant, scoring)[1].get(metric)) is not None:
                    [marks["the paper"]] = axes.plot(score, place, "D", ms=4, mfc="none", c=_PUBLISHED)
            axes.set_xlabel(QUALITY[metric] + ("" if metric == "bleu" else " (%)"))
            axes.set_yticks(range(len(variants)), [report.labels[variant] for variant in variants])
            axes.set_ylim(len(variants) - 0.5, -0.5)
            axes.grid(axis="y", color="0.92")
        title = "Simulated league" if report.simulated else None
        figure.legend(marks.values(), marks, loc="outside upper center", ncols=3, frameon=False, title=title)
    return figure
