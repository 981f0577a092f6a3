"""Prints reports/studies.json: `python tests/studies/measure.py > reports/studies.json`."""

import json
import platform
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from crossed import rates

from t2tlib.studies import Spread, power

TRIALS, ANSWERS = 2000, 100_000


def calibration():
    return [
        {
            "raters": raters,
            "items": items,
            **rates(raters, items, 0.5, TRIALS),
            "predicted_power": round(power(0.5, Spread.assumed(1), raters, items), 3),
        }
        for raters, items in ((3, 30), (5, 10), (20, 10), (20, 50))
    ]


def cpu_seconds(*words):
    """User and system time of the whole command, start-up included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, "-m", "t2tlib", "study", *map(str, words)], check=True, capture_output=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return round(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, 1)


def speed(folder):
    """Five systems, three criteria, 500 raters and 1,000 items. A flagged rater doubles the work."""
    rng = np.random.default_rng(0)
    common = pd.DataFrame(
        {
            name: rng.integers(size, size=ANSWERS)
            for name, size in (("rater", 500), ("item", 1000), ("criterion", 3))
        }
    )
    first, careless = rng.integers(5, size=ANSWERS), common["rater"] == 0
    ratings = common.assign(system=first, score=np.where(careless, 7, rng.integers(1, 8, ANSWERS)))
    second = (first + rng.integers(1, 5, ANSWERS)) % 5
    chosen = np.where(careless, "a", rng.choice(["a", "b"], ANSWERS))
    ratings.to_csv(folder / "ratings.csv", index=False)
    ratings.to_excel(folder / "ratings.xlsx", index=False)
    common.assign(system_a=first, system_b=second, chosen=chosen).to_csv(folder / "pairs.csv", index=False)
    return {
        "ratings_csv": cpu_seconds("analyse", folder / "ratings.csv", "--json"),
        "best_worst_csv": cpu_seconds("analyse", folder / "pairs.csv", "--json"),
        "ratings_csv_with_report": cpu_seconds("analyse", folder / "ratings.csv", "--out", folder / "report"),
        "ratings_xlsx": cpu_seconds("analyse", folder / "ratings.xlsx", "--json"),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measured = {
            "format": 1,
            "data": "simulated",
            "machine": f"one {platform.machine()} core, Python {platform.python_version()}",
            "cpu_seconds": {"answers": ANSWERS, **speed(Path(scratch))},
            "trials": TRIALS,
            "calibration": calibration(),
        }
    print(json.dumps(measured, indent=2))
