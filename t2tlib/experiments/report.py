"""A sweep's report: its tables beside the published ones, the spread over seeds, and the verdicts."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from t2tlib.experiments.claims import Contrast, Verdict, judge
from t2tlib.experiments.differences import estimate
from t2tlib.experiments.experiment import RELEXICALISED, SIMULATED, Result
from t2tlib.experiments.finer_report import finer_sections
from t2tlib.experiments.markdown import MARKS, plain, table, with_margin
from t2tlib.experiments.standings import Standings, on_other_split
from t2tlib.experiments.sweep_file import Sweep
from t2tlib.io.files import PathLike, write_atomically, write_json
from t2tlib.io.output_folder import OutputFolder
from t2tlib.metrics.evaluation import QUALITY

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_METRICS = (
    "rg_precision",
    "rg_count",
    "cs_precision",
    "cs_recall",
    "cs_f1",
    "co",
    "bleu",
)  # the paper's order
_SCORINGS = {
    "test": "test games",
    "valid": "development games",
    "test" + RELEXICALISED: "test games, relexicalised",
    "valid" + RELEXICALISED: "development games, relexicalised",
}
_FIGURE = "scores.png"
FILES = ("report.md", _FIGURE, "verdicts.json")


def report_folder(path: PathLike) -> OutputFolder:
    return OutputFolder(path, "sweep-report", "report.md", b"![Each system's scores](")


class Report:
    """As the value of a notebook cell it shows the text; `figure()` is the figure."""

    def __init__(self, sweep: Sweep, results: Mapping[str, Result]) -> None:
        self.sweep, self.results = sweep, results
        self.labels = {entry.variant: entry.label for entry in sweep.entries}
        finished = [entry for entry in sweep.entries if entry.name in results]
        self.standings = Standings(
            {v: [results[entry.name] for entry in finished if entry.variant == v] for v in self.labels}
        )
        self.simulated = any(result.data == SIMULATED for result in results.values())
        self.games = {
            scoring: result.scores[scoring]["games"]
            for scoring in _SCORINGS
            for result in results.values()
            if scoring in result.scores
        }

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return [judge(claim, self.standings) for claim in self.sweep.claims]

    @cached_property
    def verdicts_on_these_runs(self) -> list[Verdict]:
        """With only the games as chance: other seeds may come out otherwise."""
        return [judge(claim, self.standings, over_seeds=False) for claim in self.sweep.claims]

    @property
    def _shown(self) -> list[Verdict]:
        return self.verdicts if self.standings.has_seeds else self.verdicts_on_these_runs

    def published(self, variant: str, scoring: str) -> tuple[str, Mapping[str, float]]:
        """The published scores on that split or else the other, and which it was. A simulation has none."""
        for each in () if self.simulated else (scoring, on_other_split(scoring)):
            if scores := self.sweep.published.get(each, {}).get(variant):
                return each, scores
        return scoring, {}

    def to_frame(self) -> pd.DataFrame:
        """A line for each run and scoring."""
        import pandas as pd

        return pd.DataFrame(
            {"run": name, "scoring": scoring, "seed": result.settings["seed"], **part["scores"]}
            for name, result in self.results.items()
            for scoring, part in result.scores.items()
        )

    def figure(self) -> Figure | None:
        """Of the first table; None while no run has finished."""
        from t2tlib.experiments.figure import sweep_figure

        return sweep_figure(self, next(iter(self.games))) if self.games else None

    def markdown(self, figure: str | None = None) -> str:
        parts = [f"# {plain(self.sweep.title)}", *self._conditions(), *self._verdicts()]
        if figure:
            parts += [
                f"![Each system's scores]({figure})",
                "Bars are 95% intervals over games and, if any system has several seeds, over seeds too.",
            ]
        for scoring in self.games:
            parts += self._scores(scoring)
        finer = finer_sections(self.standings, self.labels, self.sweep.claims, next(iter(self.games), "test"))
        return "\n\n".join([*parts, *self._seeds(), *self._contrasts(), *finer, *self._runs()]) + "\n"

    def save(self, folder: PathLike) -> Path:
        """Writes the page, its figure and the verdicts as JSON, and returns the page."""
        with report_folder(folder).writing(FILES):
            return self._write(Path(folder) / "report.md")

    def _write(self, page: Path) -> Path:
        figure = self.figure()
        if figure is not None:
            figure.savefig(image := BytesIO(), format="png")
            write_atomically(page.with_name(_FIGURE), image.getvalue())
        write_json(
            page.with_name("verdicts.json"),
            [
                _as_json(verdict) | {"on_these_runs": _as_json(own)}
                for verdict, own in zip(self.verdicts, self.verdicts_on_these_runs, strict=True)
            ],
        )
        write_atomically(page, self.markdown(None if figure is None else _FIGURE))
        return page

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def __repr__(self) -> str:
        return f"<Report of {len(self.results)} runs of {self.sweep.title!r}>"

    def _conditions(self) -> Iterator[str]:
        if self.simulated:
            yield "**These runs are on the simulated league.** They say nothing about real games."
        elif self.sweep.note:
            yield plain(self.sweep.note)
        trained = [result for result in self.results.values() if result.training]
        budgets = Counter((r.preset, r.training["steps"], r.training["games"]) for r in trained)
        for (preset, steps, games), count in budgets.items():
            runs = "One run" if count == 1 else f"{count} runs"
            yield f"{runs} trained at the `{preset}` preset, for {steps:,} steps on {games:,} games."
        if missing := [entry.name for entry in self.sweep.entries if entry.name not in self.results]:
            yield f"No result yet: {plain(', '.join(missing))}."

    def _verdicts(self) -> Iterator[str]:
        if not self.verdicts:
            return

        def row(verdict: Verdict, shown: Verdict) -> list[str]:
            sides = Counter(contrast.side() for contrast in shown.contrasts if contrast.lead)
            alone = [f"**{shown.outcome}**"] * has_one_seed
            counts = [str(sides[side]) if sides else "" for side in (1, -1, 0)]
            return [plain(verdict.claim.says), f"**{verdict.outcome}**", *alone, *counts]

        has_one_seed = not self.standings.has_seeds
        yield "## Claims"
        yield (
            "A claim is one or more comparisons, [listed below](#comparisons). It holds if the 95% interval "
            "of each lies on the claimed side. It does not hold if one lies on the other side, even when "
            "widened for their number. The verdict counts the sampling of games and the noise between seeds."
        )
        if has_one_seed:
            yield (
                "No system has two seeds, so that noise is unknown. Every interval on this page counts the "
                "games alone, and so speaks of these very runs."
            )
        header = ["claim", "verdict", *["on these runs"] * has_one_seed, "for", "against", "open"]
        yield table(header, map(row, self.verdicts, self._shown))

    def _scores(self, scoring: str) -> Iterator[str]:
        rows = []
        for variant, label in self.labels.items():
            samples = [self.standings.sample(variant, scoring, metric) for metric in _METRICS]
            if not (known := list(filter(None, samples))):
                continue
            seeds = f" ({len(known[0].scores)} seeds)" if len(known[0].scores) > 1 else ""
            rows.append(
                [f"**{plain(label)}**{seeds}", *(with_margin(estimate(s)) if s else "" for s in samples)]
            )
            source, scores = self.published(variant, scoring)
            if scores:
                where = "" if source == scoring else f", {_SCORINGS[source].split()[0]}"
                rows.append(
                    [f"*paper{where}*", *(f"*{scores[m]:.2f}*" if m in scores else "" for m in _METRICS)]
                )
        compared = self.sweep.published and not self.simulated
        number = f"Table {1 + scoring.endswith(RELEXICALISED)}" if compared else "Scores"
        yield f"## {number}: {self.games[scoring]} {_SCORINGS[scoring]}"
        yield "Means over seeds, with 95% intervals for the sampling of games alone."
        yield table(["system", *(QUALITY[metric] for metric in _METRICS)], rows)

    def _seeds(self) -> Iterator[str]:
        scoring, rows = next(iter(self.games), ""), []
        for variant, label in self.labels.items():
            samples = [self.standings.sample(variant, scoring, metric) for metric in _METRICS]
            if any(sample and len(sample.scores) > 1 for sample in samples):
                cells = (", ".join(f"{score:.1f}" for score in s.scores) if s else "" for s in samples)
                rows.append([plain(label), *cells])
        if not rows:
            return
        pooled = [self.standings.seed_variance(scoring, metric) for metric in _METRICS]
        rows.append(
            ["pooled standard deviation", *(f"{v.value**0.5:.2f}" if v.freedom else "" for v in pooled)]
        )
        yield "## Spread over seeds"
        yield f"Each seed's score on the {_SCORINGS[scoring]}."
        yield table(["system", *(QUALITY[metric] for metric in _METRICS)], rows)

    def _contrasts(self) -> Iterator[str]:
        rows = []
        for verdict in self._shown:
            for higher, lower in verdict.claim.pairs:
                own = {c.metric: c for c in verdict.contrasts if c[:2] == (higher, lower) and c.lead}
                if own.keys() & _METRICS:
                    cells = (self._lead(own[m], verdict.claim.scoring) if m in own else "" for m in _METRICS)
                    split = _SCORINGS[next(iter(own.values())).scoring].replace(" games", "")
                    rows.append([plain(f"{self.labels[higher]} − {self.labels[lower]}"), split, *cells])
        if rows:
            yield "## Comparisons"
            yield (
                "The lead of the system that is claimed to be higher, with any published lead in brackets. "
                "✓ marks an interval above zero, and ✗ one below."
            )
            yield table(["systems", "games", *(QUALITY[metric] for metric in _METRICS)], rows)

    def _lead(self, contrast: Contrast, claimed_on: str) -> str:
        assert contrast.lead is not None
        tables = {} if self.simulated else self.sweep.published.get(claimed_on, {})
        first, second = (tables.get(variant, {}).get(contrast.metric) for variant in contrast[:2])
        published = "" if first is None or second is None else f" (*{first - second:+.2f}*)"
        return with_margin(contrast.lead, "+") + MARKS[contrast.side()] + published

    def _runs(self) -> Iterator[str]:
        rows = []
        for name, result in self.results.items():
            if done := result.training:
                tokens = next((f"{part['scores']['tokens']:.0f}" for part in result.scores.values()), "")
                figures = f"{done['steps']:,}", f"{done['seconds'] / 60:.1f}", f"{done['valid_loss']:.3f}"
                fall = "" if done.get("last_fall") is None else f"{done['last_fall']:.3f}"
                rows.append([plain(name), *figures, fall, tokens])
        if rows:
            yield "## Runs"
            yield (
                "Minutes are wall time in training. A run has converged if its last epoch no longer lowered "
                "the validation loss. The losses of NCP and DEL include their second task's."
            )
            yield table(
                ["run", "steps", "minutes", "validation loss", "fall in the last epoch", "tokens a summary"],
                rows,
            )


def _as_json(verdict: Verdict) -> dict[str, Any]:
    def described(contrast: Contrast) -> dict[str, Any]:
        lead = contrast.lead
        margin = round(lead.margin(), 4) if lead and math.isfinite(lead.margin()) else None
        return contrast._asdict() | {"lead": lead and round(lead.value, 4), "margin": margin}

    comparisons = list(map(described, verdict.contrasts))
    return {"claim": verdict.claim.says, "verdict": verdict.outcome, "comparisons": comparisons}
