"""A sweep's report: the verdicts, its tables beside the published ones, and what the runs cost.

The page's wording and order are in report.md.jinja. The tables in it are made here.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from pathlib import Path

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from t2tlib.config.groups import LEVEL_LOSS
from t2tlib.experiments.claims import Contrast, Standings, on_other_split
from t2tlib.experiments.differences import POWER, estimate
from t2tlib.experiments.experiment import DEFAULT_SEARCH, RELEXICALISED, SIMULATED, UNSEEN
from t2tlib.experiments.result import Result
from t2tlib.experiments.scoring import LIKELIHOOD, PAST
from t2tlib.experiments.sweep_file import Sweep
from t2tlib.io.files import PathLike, write_atomically, write_json
from t2tlib.io.markdown import table
from t2tlib.io.output_folder import OutputFolder
from t2tlib.metrics.evaluation import QUALITY
from t2tlib.widgets.scores import sweep_figure
from t2tlib.widgets.theme import Chart

# In the paper's order.
_METRICS = ("rg_precision", "rg_count", "cs_precision", "cs_recall", "cs_f1", "co", "bleu")
_HEADINGS = [QUALITY[metric] for metric in _METRICS]
_LABELS = QUALITY | {key: key.replace("_", " ") for key in LIKELIHOOD | PAST}
_SPLITS = {"valid": "development", "test": "test"}
_FORMS = {"": "", RELEXICALISED: ", relexicalised", UNSEEN: ", without a write-up in training"}
_SCORINGS = {split + form: name + _FORMS[form] for form in _FORMS for split, name in _SPLITS.items()}
FILES = _PAGE, _FIGURE, _VERDICTS = "report.md", "scores.png", "verdicts.json"


def report_folder(path: PathLike) -> OutputFolder:
    return OutputFolder(path, "sweep-report", _PAGE, b"![Each system's scores](")


class Report:
    """As the value of a notebook cell it shows its whole text."""

    def __init__(self, sweep: Sweep, results: Mapping[str, Result]) -> None:
        self.sweep, self.results = sweep, results
        self.labels = {entry.variant: entry.label for entry in sweep.entries}
        self.simulated = any(result.data == SIMULATED for result in results.values())
        self.trained = {name: result for name, result in results.items() if result.training}
        runs = {v: [r for name, r in results.items() if sweep.variant_of(name) == v] for v in self.labels}
        found = [search for result in results.values() for search, parts in result.scores.items() if parts]
        wanted = list(sweep.searches) or [DEFAULT_SEARCH]
        searches = [search for search in wanted if search in found] or found or wanted[:1]
        self.by_search = {search: Standings(runs, search) for search in searches}
        self.standings = self.by_search[searches[0]]  # on which the claims are judged
        self.has_one_seed = bool(self.trained) and not self.standings.has_seeds
        self.verdicts = [self.standings.judge(claim) for claim in sweep.claims]
        self.verdicts_on_these_runs = [self.standings.judge(c, over_seeds=False) for c in sweep.claims]
        self._shown = self.verdicts_on_these_runs if self.has_one_seed else self.verdicts

    def published(self, variant: str, scoring: str) -> Mapping[str, float]:
        """A simulation has nothing to compare with."""
        return {} if self.simulated else self.sweep.published.get(scoring, {}).get(variant, {})

    def to_frame(self) -> pd.DataFrame:
        """A line for each run, search and scoring."""
        return pd.DataFrame(
            {"run": name, "search": search, "scoring": scoring, "seed": result.settings["seed"]}
            | part["scores"]
            for name, result in self.results.items()
            for search, scoring, part in result.parts
        )

    def table(self, search: str | None = None) -> pd.DataFrame:
        """Each system's mean scores beside the paper's, by default under the search of the verdicts."""
        points = self._points(Standings(self.standings.runs, search or self.standings.search))
        wide = points.pivot_table(["ours", "paper"], ["games", "variant"], "metric", sort=False)
        columns = [(source, m) for m in _METRICS for source in ("ours", "paper") if (source, m) in wide]
        named = wide[columns].swaplevel(axis=1).rename(columns=QUALITY).rename(index=self.labels, level=1)
        return named.rename_axis(index=["games", "system"])

    def figure(self) -> Chart | None:
        """Beside trained systems the others are left out: they stretch the axes. None without any score."""
        points = self._points(self.standings)
        trained = points.variant.isin(e.variant for e in self.sweep.entries if e.experiment.config.is_trained)
        title = "Simulated league" if self.simulated else self.sweep.searches.get(self.standings.search, "")
        return None if points.empty else sweep_figure(points[trained] if trained.any() else points, title)

    def markdown(self, figure: str | None = None, brief: bool = False) -> str:
        """A `brief` page ends after the verdicts."""
        loader = PackageLoader("t2tlib.experiments", "")
        templates = Environment(loader=loader, trim_blocks=True, undefined=StrictUndefined)
        templates.filters["plain"] = _plain
        templates.globals.update(power=POWER, level_loss=LEVEL_LOSS, likelihood=LIKELIHOOD, past=PAST)
        done = {(self.sweep.variant_of(name), r.settings["seed"]) for name, r in self.results.items()}
        page = templates.get_template("report.md.jinja").render(
            report=self,
            sweep=self.sweep,
            figure=figure,
            brief=brief,
            splits=_SPLITS,
            games={scoring: part["games"] for r in self.results.values() for _, scoring, part in r.parts},
            trainings=Counter((result.preset, result.training["games"]) for result in self.trained.values()),
            unsettled=[name for name, result in self.trained.items() if not result.converged],
            missing=[e.name for e in self.sweep.entries if (e.variant, e.experiment.config.seed) not in done],
        )
        return re.sub(r"\n{3,}", "\n\n", page).strip() + "\n"

    def save(self, folder: PathLike) -> Path:
        """Writes the page, its figure and the verdicts as JSON, and returns the page."""
        verdicts = [
            verdict.to_dict() | {"search": self.standings.search, "on_these_runs": own.to_dict()}
            for verdict, own in zip(self.verdicts, self.verdicts_on_these_runs, strict=True)
        ]
        with report_folder(folder).writing(FILES):
            if figure := self.figure():
                write_atomically(Path(folder, _FIGURE), figure.content("png"))
            write_json(Path(folder, _VERDICTS), verdicts)
            write_atomically(Path(folder, _PAGE), self.markdown(_FIGURE if figure else None))
        return Path(folder, _PAGE)

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def __repr__(self) -> str:
        return f"<Report of {len(self.results)} runs of {self.sweep.title!r}>"

    def _points(self, standings: Standings) -> pd.DataFrame:
        """A line for each split, system and metric that has a score of ours or a published one."""
        rows = []
        for (split, games), (variant, label), m in product(_SPLITS.items(), self.labels.items(), _METRICS):
            row = [games, variant, label, m, self.published(variant, split).get(m, math.nan)]
            if sample := standings.sample(variant, split, m):
                seeds = standings.seed_variance(split, m)
                margin = estimate(sample, seeds=seeds if seeds.freedom else None).margin()
                rows.append([*row, sample.mean, margin, sample.scores])
            elif m in self.published(variant, split):
                rows.append([*row, math.nan, math.nan, []])
        columns = ["games", "variant", "system", "metric", "paper", "ours", "margin", "seeds"]
        return pd.DataFrame(rows, columns=columns)

    def _verdicts(self) -> str:
        rows = []
        for verdict, shown in zip(self.verdicts, self._shown, strict=True):
            sides = Counter(each.side() for each in shown.contrasts if each.lead)
            outcomes = [f"**{each.outcome}**" for each in (verdict, shown)[: 1 + self.has_one_seed]]
            counts = [str(sides[side]) if sides else "" for side in (1, -1, 0)]
            needed = ", ".join(
                f"{_LABELS[metric]} {lead:.{3 if metric in LIKELIHOOD else 2}f}".replace("inf", "?")
                for metric, lead in verdict.leads_needed(shown).items()
            )
            rows.append([_plain(verdict.claim.says), *outcomes, *counts, needed])
        header = ["claim", "verdict", *["on these runs"] * self.has_one_seed, "for", "against", "open"]
        return table([*header, "a lead that could be told"], rows)

    def _scores(self, search: str, scoring: str) -> str:
        """The published figures stand under the search of the verdicts, if need be from the other split."""
        standings, rows = self.by_search[search], []
        for variant, label in self.labels.items():
            ours = standings.texts(variant, scoring, _METRICS)
            count = len(standings.parts(variant, scoring))
            rows.append([f"**{_plain(label)}**" + f" ({count} seeds)" * (count > 1), *ours])
            rows.append(["unseen games", *standings.texts(variant, scoring + UNSEEN, _METRICS)])
            published = self.published(variant, scoring)
            source = "*paper*" if any(ours) else f"{_plain(label)}: *paper*"
            if any(ours) and not published:
                published = self.published(variant, other := on_other_split(scoring))
                source = f"*paper, {_SPLITS[other.partition('-')[0]]}*"
            if standings is self.standings:
                rows.append([source, *(f"*{published[m]:.2f}*" if m in published else "" for m in _METRICS)])
        return _table(["system"], _HEADINGS, rows)

    def _search_settings(self, search: str) -> str:
        """The settings that have an effect, are switched on, and are the same in every trained run."""
        own = [result.searches[search] for result in self.trained.values() if search in result.searches]
        configs = [entry.experiment.config for entry in self.sweep.entries]
        return " ".join(
            f"{name}={str(value).lower()}"
            for name, value in (own[0] if own else {}).items()
            if value and all(each.get(name) == value for each in own)
            if any(config.affected_by(name) for config in configs)
        )

    def _seeds(self) -> str:
        rows = []
        for split, games in _SPLITS.items():
            repeated = [variant for variant in self.labels if len(self.standings.parts(variant, split)) > 1]
            for variant in repeated:
                samples = (self.standings.sample(variant, split, metric) for metric in _METRICS)
                cells = (", ".join(f"{score:.1f}" for score in s.scores) if s else "" for s in samples)
                rows.append([_plain(self.labels[variant]), games, *cells])
            pooled = (self.standings.seed_variance(split, metric) for metric in _METRICS)
            cells = (f"{each.value**0.5:.2f}" if repeated and each.freedom else "" for each in pooled)
            rows.append(["pooled standard deviation", games, *cells])
        return _table(["system", "games"], _HEADINGS, rows)

    def _comparisons(self) -> str:
        rows = []
        for claim, _, contrasts in self._shown:
            for pair in claim.pairs:
                cells, own = {}, [each for each in contrasts if each[:2] == pair and each.lead]
                for each in own:
                    first, second = (self.published(v, claim.scoring).get(each.metric) for v in pair)
                    theirs = "" if first is None or second is None else f" (*{first - second:+.2f}*)"
                    cells[each.metric] = each.text() + theirs
                if own:
                    rows.append([*self._named(own[0]), *(cells.get(metric, "") for metric in _METRICS)])
        return _table(["systems", "games"], _HEADINGS, rows)

    def _finer(self, metrics: Mapping[str, str], digits: int) -> str:
        """Each system's scores, then the lead within each pair of systems that a claim names."""
        rows = [
            [f"**{_plain(label)}**", games, *self.standings.texts(variant, split, metrics, digits)]
            for (split, games), (variant, label) in product(_SPLITS.items(), self.labels.items())
        ]
        pairs = {pair: claim.scoring.partition("-")[0] for claim in self.sweep.claims for pair in claim.pairs}
        for pair, split in pairs.items():
            leads = [self.standings.contrast(*pair, m, split, not self.has_one_seed) for m in metrics]
            rows.append([*self._named(leads[0]), *(lead.text(digits) for lead in leads)])
        return _table(["system", "games"], metrics.values(), rows)

    def _named(self, each: Contrast) -> tuple[str, str]:
        return _plain(f"{self.labels[each.higher]} − {self.labels[each.lower]}"), _SCORINGS[each.scoring]

    def _runs(self) -> str:
        rows = []
        for name, result in self.trained.items():
            done = result.training
            figures = f"{done['steps']:,}", f"{done['seconds'] / 60:.1f}", f"{done['valid_loss']:.3f}"
            fall = "" if result.converged is None else f"{done['last_fall']:.4f}"
            converged = {True: "yes", False: "no", None: "not known"}[result.converged]
            firsts = (next(iter(result.scores.get(search, {}).values()), None) for search in self.by_search)
            tokens = (f"{part['scores']['tokens']:.0f}" if part else "" for part in firsts)
            rows.append([_plain(name), *figures, fall, converged, *tokens])
        lengths = ["tokens a summary" + f" ({_plain(s)})" * (s != DEFAULT_SEARCH) for s in self.by_search]
        header = ["steps", "minutes", "validation loss", "fall in the last epoch", "converged", *lengths]
        return _table(["run"], header, rows)


def _table(names: Sequence[str], headings: Iterable[str], rows: Iterable[Sequence[str]]) -> str:
    """Of the rows that hold more than their names; empty if there is none."""
    filled = [row for row in rows if any(row[len(names) :])]
    return table([*names, *headings], filled) if filled else ""


def _plain(text: str) -> str:
    """`text` on one line, with whatever Markdown or HTML would act on spelled as an entity."""
    return re.sub(r"[&<>|*_`\[\]\\$#~]", lambda found: f"&#{ord(found[0])};", " ".join(text.split()))
