"""What the tuning of threads and memory buys (docs/speed.md): `python tests/measure_machine.py`.

Run it on a quiet machine with two cores. Each case trains in a process of its own."""

import os
import subprocess
import sys

_TRAIN = """
import contextlib, statistics, tempfile, time, t2tlib
from t2tlib.model import devices
from t2tlib.training import learner, machine
{change}
take, seconds = learner.Learner.take, []
def timed(*arguments):
    started = time.perf_counter()
    loss = take(*arguments)
    seconds.append(time.perf_counter() - started)
    return loss
learner.Learner.take = timed
games = t2tlib.simulated_splits().train[:97]
with tempfile.TemporaryDirectory() as out:
    config = t2tlib.make_config("faithful", "full", {{"max_steps": {steps}}})
    t2tlib.train(t2tlib.Splits(games[:96], games[96:]), out, config, device="cpu", progress=False)
print(statistics.median(seconds[1:]))
"""
CASES = {
    "as shipped": {},
    "torch imported first": {"first": "import torch"},
    "one thread": {"OMP_NUM_THREADS": "1"},
    "always two threads": {"change": "devices._free_cores = lambda period: 2", "steps": 6},
    "glibc's own allocation": {"change": "machine._reusing_memory = contextlib.nullcontext"},
}


def step_seconds(first="", change="", steps=12, **variables):
    program = first + _TRAIN.format(change=change, steps=steps)
    plain = {name: value for name, value in os.environ.items() if "OMP_" not in name}
    return float(subprocess.check_output([sys.executable, "-c", program], env=plain | variables))


if __name__ == "__main__":
    quiet = {name: step_seconds(**case) for name, case in CASES.items()}
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other:
        try:
            busy = {name: step_seconds(**case) for name, case in CASES.items()}
        finally:
            other.kill()
    for name in CASES:
        print(f"| {name} | " + " | ".join(f"{own[name] / quiet['as shipped']:.2f}" for own in (quiet, busy)))
