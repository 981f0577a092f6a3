"""The parts of a sweep's report that go beyond the paper's metrics."""

from collections.abc import Iterator, Mapping, Sequence

from t2tlib.experiments.claims import Claim, contrast
from t2tlib.experiments.differences import estimate
from t2tlib.experiments.finer_scores import LIKELIHOOD, PAST
from t2tlib.experiments.markdown import MARKS, plain, table, with_margin
from t2tlib.experiments.standings import Standings

_SECTIONS = (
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


def finer_sections(
    standings: Standings, labels: Mapping[str, str], claims: Sequence[Claim], scoring: str
) -> Iterator[str]:
    """Each system's scores, then the lead within each pair of systems that a claim names."""
    pairs = dict.fromkeys(pair for claim in claims for pair in claim.pairs)
    for title, note, metrics, digits in _SECTIONS:
        rows = []
        for variant, label in labels.items():
            samples = [standings.sample(variant, scoring, metric) for metric in metrics]
            rows.append(
                [f"**{plain(label)}**", *(with_margin(estimate(s), "", digits) if s else "" for s in samples)]
            )
        for higher, lower in pairs:
            leads = (contrast(higher, lower, m, scoring, standings, standings.has_seeds) for m in metrics)
            cells = (with_margin(c.lead, "+", digits) + MARKS[c.side()] if c.lead else "" for c in leads)
            rows.append([plain(f"{labels[higher]} − {labels[lower]}"), *cells])
        if rows := [row for row in rows if any(row[1:])]:
            yield from (f"## {title}", note, table(["system", *metrics.values()], rows))
