"""Measures the figures of reports/football.json on a folder of real matches.

PYTHONPATH=tests python -m football.measure FOLDER > reports/football.json
"""

import json
import sys
import time
import warnings
from collections import Counter, defaultdict
from itertools import pairwise, product
from pathlib import Path

from football.fact_checker import check
from football.source_facts import read_facts

from t2tlib.football import Reporter, load_matches

LANGUAGES, AUDIENCES, SEEDS = ("en", "nl"), ("home", "away", "neutral"), (0, 1, 2)


def read_twice(folder):
    """Each match as t2tlib reads it, and as the checker does."""
    files = sorted(path for path in Path(folder).rglob("*") if path.suffix in (".xml", ".json"))
    with warnings.catch_warnings(action="ignore"):
        return [pair for file in files for pair in zip(load_matches(file), read_facts(file), strict=True)]


def repeats(reports):
    """For each sentence whose template the report before had used: whether another would have fitted."""
    for earlier, later in pairwise(reports):
        used = {(sentence.topic, sentence.template) for sentence in earlier.sentences}
        for sentence in later.sentences:
            if (sentence.topic, sentence.template) in used:
                yield sentence.fitting > sum(topic == sentence.topic for topic, _ in used)


def largest_shares(reports):
    """For each competition, the percentage of its sentences that its most used template fills."""
    used = defaultdict(Counter)
    for report in reports:
        used[report.match.competition].update(sentence.template for sentence in report.sentences)
    return {name: 100 * max(counts.values()) / counts.total() for name, counts in used.items()}


def measure(folder):
    pairs = read_twice(folder)
    totals, shares, seconds = Counter(), Counter(), []
    for seed, language, audience in product(SEEDS, LANGUAGES, AUDIENCES):
        reporter, reports = Reporter(language, seed), []
        for match, facts in pairs:
            start = time.process_time()
            report = reporter.write(match, audience)
            text = report.text
            seconds.append(time.process_time() - start)
            faults = check(report.headline, text, facts, audience, language)
            for fault in faults:
                print(f"{match.source}: {fault}", file=sys.stderr)
            totals.update(reports=1, sentences=len(report.sentences), reports_with_a_fault=bool(faults))
            reports.append(report)
        repeated = list(repeats(reports))
        totals.update(repeats_of_last_report=len(repeated), avoidable_repeats=sum(repeated))
        shares |= Counter(largest_shares(reports))
    seconds.sort()
    return {
        "format": 1,
        "seeds": SEEDS,
        "matches": len(pairs),
        "matches_whose_goals_do_not_add_up": sum(not match.complete for match, _ in pairs),
        **{name: int(total) for name, total in totals.items()},
        "largest_template_share_percent": {name: round(share, 2) for name, share in sorted(shares.items())},
        "cpu_ms_per_report": {
            "mean": round(1000 * sum(seconds) / len(seconds), 2),
            "99th_percentile": round(1000 * seconds[int(0.99 * len(seconds))], 2),
        },
    }


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1]), indent=2))
