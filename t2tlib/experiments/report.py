"""A sweep's report: the verdicts, its tables beside the published ones, and what the runs cost."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from t2tlib.config.groups import LEVEL_LOSS
from t2tlib.experiments.claims import UNTOLD, Contrast, Standings, Verdict, contrast, judge, on_other_split
from t2tlib.experiments.differences import POWER, Sample, estimate
from t2tlib.experiments.experiment import DEFAULT_SEARCH, RELEXICALISED, SIMULATED, SPLITS, UNSEEN
from t2tlib.experiments.result import Result
from t2tlib.experiments.scoring import LIKELIHOOD, PAST
from t2tlib.experiments.sweep_file import Sweep
from t2tlib.io.files import PathLike, write_atomically, write_json
from t2tlib.io.markdown import table
from t2tlib.io.output_folder import OutputFolder
from t2tlib.metrics.evaluation import QUALITY

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

# In the paper's order.
_METRICS = ("rg_precision", "rg_count", "cs_precision", "cs_recall", "cs_f1", "co", "bleu")
_HEADINGS = [QUALITY[metric] for metric in _METRICS]
_LABELS = QUALITY | {key: key.replace("_", " ") for key in LIKELIHOOD | PAST}
_SPLITS = {"valid": "development", "test": "test"}
_FORMS = {"": "", RELEXICALISED: ", relexicalised", UNSEEN: ", without a write-up in training"}
_SCORINGS = {split + form: name + _FORMS[form] for form in _FORMS for split, name in _SPLITS.items()}
_MARKS = {1: " ✓", 0: "", -1: " ✗"}  # for an interval above zero, around it, and below it
_FIGURE = "scores.png"
FILES = ("report.md", _FIGURE, "verdicts.json")
_FINER = (
    (
        "Likelihood of the references",
        "Nats per word, so higher is better. Copied figures, copied names and generated words make up all "
        "words. A lead is paired by game, and shows where the second system loses.",
        LIKELIHOOD,
        3,
    ),
    (
        "Claims about earlier games",
        "Streaks, recent results, totals, averages and highs in the texts, as the checker judges them.",
        PAST,
        2,
    ),
)


def report_folder(path: PathLike) -> OutputFolder:
    return OutputFolder(path, "sweep-report", "report.md", b"![Each system's scores](")


class Report:
    """As the value of a notebook cell it shows its whole text."""

    def __init__(self, sweep: Sweep, results: Mapping[str, Result]) -> None:
        self.sweep, self.results = sweep, results
        self.labels = {entry.variant: entry.label for entry in sweep.entries}
        self.simulated = any(result.data == SIMULATED for result in results.values())
        runs = {v: [r for name, r in results.items() if sweep.variant_of(name) == v] for v in self.labels}
        found = [search for result in results.values() for search, parts in result.scores.items() if parts]
        wanted = list(sweep.searches) or [DEFAULT_SEARCH]
        searches = [search for search in wanted if search in found] or found or wanted[:1]
        self.by_search = {search: Standings(runs, search) for search in searches}
        self.standings = self.by_search[searches[0]]  # on which the claims are judged
        self.games = {
            scoring: part["games"]
            for result in results.values()
            for parts in result.scores.values()
            for scoring, part in parts.items()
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

    def published(self, variant: str, scoring: str) -> Mapping[str, float]:
        """A simulation has nothing to compare with."""
        return {} if self.simulated else self.sweep.published.get(scoring, {}).get(variant, {})

    def to_frame(self) -> pd.DataFrame:
        """A line for each run, search and scoring."""
        import pandas as pd

        return pd.DataFrame(
            {"run": name, "search": search, "scoring": scoring, "seed": result.settings["seed"]}
            | part["scores"]
            for name, result in self.results.items()
            for search, parts in result.scores.items()
            for scoring, part in parts.items()
        )

    def table(self, search: str | None = None) -> pd.DataFrame:
        """Each system's mean scores beside the paper's, by default under the search of the verdicts."""
        import pandas as pd

        standings = Standings(self.standings.runs, search) if search else self.standings
        rows = {}
        for split in SPLITS:
            for variant, label in self.labels.items():
                ours = {m: s.mean for m in _METRICS if (s := standings.sample(variant, split, m))}
                sources = {"ours": ours, "paper": self.published(variant, split)}
                if ours or sources["paper"]:
                    rows[_SCORINGS[split], label] = {
                        (QUALITY[metric], source): scores.get(metric, math.nan)
                        for metric in _METRICS
                        for source, scores in sources.items()
                        if source == "ours" or (self.sweep.published and not self.simulated)
                    }
        return pd.DataFrame.from_dict(rows, orient="index")

    def figure(self) -> Figure | None:
        """Beside trained systems the others are left out: they stretch the axes. None without any score."""
        from t2tlib.experiments.figure import PANELS, Point, sweep_figure

        def points(variant: str, split: str) -> Iterator[tuple[str, Point]]:
            for metric in PANELS:
                published = self.published(variant, split).get(metric)
                if sample := self.standings.sample(variant, split, metric):
                    seeds = self.standings.seed_variance(split, metric)
                    margin = estimate(sample, seeds=seeds if seeds.freedom else None).margin()
                    yield metric, Point(sample.scores, margin, published)
                elif published is not None:
                    yield metric, Point((), 0, published)

        trained = {entry.variant for entry in self.sweep.entries if entry.experiment.config.is_trained}
        title = "Simulated league" if self.simulated else self.sweep.searches.get(self.standings.search, "")
        for variants in ([variant for variant in self.labels if variant in trained], list(self.labels)):
            blocks = {
                f"{_SCORINGS[split].capitalize()} games": block
                for split in SPLITS
                if (block := [(self.labels[v], own) for v in variants if (own := dict(points(v, split)))])
            }
            if blocks:
                return sweep_figure(blocks, title)
        return None

    def summary(self) -> str:
        """The report's beginning, in Markdown: what was run, the conclusion and the verdicts."""
        return "\n\n".join([*self._conditions(), *self._verdicts()]) + "\n"

    def markdown(self, figure: str | None = None) -> str:
        parts = [f"# {_plain(self.sweep.title)}", self.summary().rstrip()]
        if figure:
            parts += [
                f"![Each system's scores]({figure})",
                "Bars are 95% intervals over games and, if any system has several seeds, over seeds too.",
            ]
        for standings in self.by_search.values():
            parts += self._scores(standings)
        return "\n\n".join([*parts, *self._seeds(), *self._contrasts(), *self._finer(), *self._runs()]) + "\n"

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
                _as_json(verdict) | {"search": self.standings.search, "on_these_runs": _as_json(own)}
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
            yield _plain(self.sweep.note)
        trained = {name: result for name, result in self.results.items() if result.training}
        for (preset, games), count in Counter(
            (r.preset, r.training["games"]) for r in trained.values()
        ).items():
            runs = "One run" if count == 1 else f"{count} runs"
            yield f"{runs} trained at the `{preset}` preset, on {games:,} games."
        if unsettled := [name for name, result in trained.items() if not result.converged]:
            yield f"**Not known to have converged:** {_plain(', '.join(unsettled))}."
        elif trained:
            yield "Every trained run has converged."
        if missing := [entry.name for entry in self.sweep.entries if entry.name not in self.results]:
            yield f"No result yet: {_plain(', '.join(missing))}."
        if self.sweep.conclusion:
            yield "## Conclusion"
            yield from map(_plain, self.sweep.conclusion.strip().split("\n\n"))

    def _verdicts(self) -> Iterator[str]:
        if not self.verdicts:
            return
        has_one_seed = not self.standings.has_seeds and any(r.training for r in self.results.values())

        def row(verdict: Verdict, shown: Verdict) -> list[str]:
            sides = Counter(each.side() for each in shown.contrasts if each.lead)
            alone = [f"**{shown.outcome}**"] * has_one_seed
            counts = [str(sides[side]) if sides else "" for side in (1, -1, 0)]
            return [
                _plain(verdict.claim.says),
                f"**{verdict.outcome}**",
                *alone,
                *counts,
                _told(verdict, shown),
            ]

        search = self.sweep.searches.get(self.standings.search)
        yield "## Claims"
        yield (
            "A claim is one or more comparisons. It holds if the 95% interval of each lies on the claimed "
            "side. It does not hold if one lies on the other side, even when widened for their number. The "
            "verdict counts the sampling of games and the noise between seeds. Where it stays open, the last "
            f"column has the true lead that would have been told with a chance of {POWER:.0%}."
            + (
                f" The verdicts, the figure and all comparisons rest on: **{_plain(search)}**."
                if search
                else ""
            )
        )
        if has_one_seed:
            yield (
                "No system has two seeds, so that noise is unknown. Every interval on this page counts the "
                "games alone, and so speaks of these very runs. Across seeds it takes a larger lead."
            )
        header = ["claim", "verdict", *["on these runs"] * has_one_seed, "for", "against", "open"]
        yield table([*header, "a lead that could be told"], map(row, self.verdicts, self._shown))

    def _scores(self, standings: Standings) -> Iterator[str]:
        """A table for each split and form. The published figures stand under the search of the verdicts."""
        search, compared = standings.search, standings is self.standings
        yield f"## {_plain(self.sweep.searches.get(search, 'Scores'))}"
        yield (
            "Means over seeds, with 95% intervals for the sampling of games alone."
            + self._search_settings(search)
        )
        for scoring in (each for each in _SCORINGS if not each.endswith(UNSEEN)):
            rows = []
            for variant, label in self.labels.items():
                ours = self._row(standings, variant, scoring)
                published = self.published(variant, scoring) if compared else {}
                if ours:
                    count = len(ours[0].scores)
                    rows.append([f"**{_plain(label)}**" + f" ({count} seeds)" * (count > 1), *ours[1]])
                    if unseen := self._row(standings, variant, scoring + UNSEEN):
                        rows.append(["unseen games", *unseen[1]])
                source = "*paper*" if ours else f"{_plain(label)}: *paper*"
                if ours and compared and not published:
                    published = self.published(variant, other := on_other_split(scoring))
                    source = f"*paper, {_SCORINGS[other].partition(',')[0]}*"
                if published:
                    rows.append(
                        [source, *(f"*{published[m]:.2f}*" if m in published else "" for m in _METRICS)]
                    )
            if rows:
                split, comma, form = _SCORINGS[scoring].partition(",")
                heading = f"{self.games.get(scoring, '')} {split} games{comma}{form}"
                yield f"### {heading.strip().capitalize()}"
                if count := self.games.get(scoring + UNSEEN, 0):
                    yield f"The unseen games are the {count} that have no write-up among the training games."
                yield table(["system", *_HEADINGS], rows)

    def _row(self, standings: Standings, variant: str, scoring: str) -> tuple[Sample, list[str]] | None:
        samples = [standings.sample(variant, scoring, metric) for metric in _METRICS]
        first = next(filter(None, samples), None)
        return first and (first, [estimate(sample).text() if sample else "" for sample in samples])

    def _search_settings(self, search: str) -> str:
        """The settings that have an effect, are switched on, and are the same in every trained run."""
        own = [r.searches[search] for r in self.results.values() if r.training and search in r.searches]
        configs = [entry.experiment.config for entry in self.sweep.entries]
        shared = [
            f"{name}={str(value).lower()}"
            for name, value in (own[0] if own else {}).items()
            if value and all(each.get(name) == value for each in own)
            if any(config.affected_by(name) for config in configs)
        ]
        return f" The search has `{' '.join(shared)}`." if shared else ""

    def _seeds(self) -> Iterator[str]:
        rows = []
        for split in SPLITS:
            for variant, label in self.labels.items():
                samples = [self.standings.sample(variant, split, metric) for metric in _METRICS]
                if any(sample and len(sample.scores) > 1 for sample in samples):
                    cells = (", ".join(f"{score:.1f}" for score in s.scores) if s else "" for s in samples)
                    rows.append([_plain(label), _SCORINGS[split], *cells])
            pooled = [self.standings.seed_variance(split, metric) for metric in _METRICS]
            if any(each.freedom for each in pooled):
                cells = (f"{each.value**0.5:.2f}" if each.freedom else "" for each in pooled)
                rows.append(["pooled standard deviation", _SCORINGS[split], *cells])
        if rows:
            yield from ("## Spread over seeds", table(["system", "games", *_HEADINGS], rows))

    def _contrasts(self) -> Iterator[str]:
        rows = []
        for verdict in self._shown:
            for pair in verdict.claim.pairs:
                own = {c.metric: c for c in verdict.contrasts if c[:2] == pair and c.lead}
                if own.keys() & _METRICS:
                    cells = (self._lead(own[m], verdict.claim.scoring) if m in own else "" for m in _METRICS)
                    rows.append([self._pair(*pair), _SCORINGS[next(iter(own.values())).scoring], *cells])
        if rows:
            yield "## Comparisons"
            yield (
                "The lead of the system that is claimed to be higher, with any published lead in brackets. "
                "✓ marks an interval above zero, and ✗ one below."
            )
            yield table(["systems", "games", *_HEADINGS], rows)

    def _pair(self, higher: str, lower: str) -> str:
        return _plain(f"{self.labels[higher]} − {self.labels[lower]}")

    def _lead(self, each: Contrast, claimed_on: str) -> str:
        first, second = (self.published(variant, claimed_on).get(each.metric) for variant in each[:2])
        return _marked(each) + ("" if first is None or second is None else f" (*{first - second:+.2f}*)")

    def _finer(self) -> Iterator[str]:
        """Each system's scores, then the lead within each pair of systems that a claim names."""
        standings = self.standings
        pairs = {pair: c.scoring.partition("-")[0] for c in self.sweep.claims for pair in c.pairs}
        for title, note, metrics, digits in _FINER:
            rows = []
            for split in SPLITS:
                for variant, label in self.labels.items():
                    samples = [standings.sample(variant, split, metric) for metric in metrics]
                    cells = (estimate(sample).text("", digits) if sample else "" for sample in samples)
                    rows.append([f"**{_plain(label)}**", _SCORINGS[split], *cells])
            for pair, split in pairs.items():
                leads = [contrast(*pair, m, split, standings, standings.has_seeds) for m in metrics]
                cells = (_marked(lead, digits) for lead in leads)
                rows.append([self._pair(*pair), _SCORINGS[leads[0].scoring], *cells])
            if rows := [row for row in rows if any(row[2:])]:
                yield from (f"## {title}", note, table(["system", "games", *metrics.values()], rows))

    def _runs(self) -> Iterator[str]:
        rows = []
        for name, result in self.results.items():
            if done := result.training:
                figures = f"{done['steps']:,}", f"{done['seconds'] / 60:.1f}", f"{done['valid_loss']:.3f}"
                fall = "" if result.converged is None else f"{done['last_fall']:.4f}"
                converged = {True: "yes", False: "no", None: "not known"}[result.converged]
                firsts = (
                    next(iter(result.scores.get(search, {}).values()), None) for search in self.by_search
                )
                tokens = (f"{part['scores']['tokens']:.0f}" if part else "" for part in firsts)
                rows.append([_plain(name), *figures, fall, converged, *tokens])
        if rows:
            yield "## Runs"
            yield (
                "Minutes are wall time in training. A run has converged if its last epoch lowered the "
                f"validation loss by less than {LEVEL_LOSS}. The losses of NCP and DEL include their second "
                "task's."
            )
            lengths = ["tokens a summary" + f" ({_plain(s)})" * (s != DEFAULT_SEARCH) for s in self.by_search]
            header = ["run", "steps", "minutes", "validation loss", "fall in the last epoch", "converged"]
            yield table([*header, *lengths], rows)


def _plain(text: str) -> str:
    """`text` on one line, with whatever Markdown or HTML would act on spelled as an entity."""
    return re.sub(r"[&<>|*_`\[\]\\$#~]", lambda found: f"&#{ord(found[0])};", " ".join(text.split()))


def _marked(each: Contrast, digits: int = 2) -> str:
    return each.lead.text("+", digits) + _MARKS[each.side()] if each.lead else ""


def _told(verdict: Verdict, shown: Verdict) -> str:
    """For each metric that leaves the verdict open, the largest lead that one of its comparisons needs."""
    needed: dict[str, float] = {}
    for judged, each in zip(verdict.contrasts, shown.contrasts, strict=True):
        if verdict.outcome == UNTOLD and judged.side() <= 0 and each.lead:
            needed[each.metric] = max(needed.get(each.metric, 0), each.lead.detectable)
    return ", ".join(
        f"{_LABELS[metric]} {f'{lead:.{3 if metric in LIKELIHOOD else 2}f}' if math.isfinite(lead) else '?'}"
        for metric, lead in needed.items()
    )


def _as_json(verdict: Verdict) -> dict[str, Any]:
    def described(each: Contrast) -> dict[str, Any]:
        lead = each.lead
        known = lead is not None and math.isfinite(lead.margin())
        return each._asdict() | {
            "lead": lead and round(lead.value, 4),
            "margin": round(lead.margin(), 4) if lead and known else None,
            "detectable": round(lead.detectable, 4) if lead and known else None,
        }

    comparisons = list(map(described, verdict.contrasts))
    return {"claim": verdict.claim.says, "verdict": verdict.outcome, "comparisons": comparisons}
