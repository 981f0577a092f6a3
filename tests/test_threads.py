"""Idle threads must sleep, or one busy core stalls every operation. measure_machine.py times it."""

import os
import subprocess
import sys

import psutil
import pytest
import torch

from t2tlib.model import devices

PROGRAM = "import t2tlib, torch"


@pytest.mark.skipif(sys.platform != "linux", reason="reads GNU OpenMP's report")
@pytest.mark.parametrize(("given", "spins"), [({}, "'3000'"), ({"OMP_WAIT_POLICY": "PASSIVE"}, "'0'")])
def test_openmp_spins_briefly_unless_the_user_chose(given, spins):
    plain = {name: value for name, value in os.environ.items() if "MP_" not in name}
    variables = plain | given | {"OMP_DISPLAY_ENV": "VERBOSE"}
    report = subprocess.run([sys.executable, "-c", PROGRAM], env=variables, capture_output=True, text=True)
    if "GOMP_SPINCOUNT" not in report.stderr:
        pytest.skip("this torch has another OpenMP")
    assert f"GOMP_SPINCOUNT = {spins}" in report.stderr


@pytest.mark.parametrize(("loads", "used"), [([0, 10], 2), ([100, 0], 1), ([100, 100], 1)])
def test_a_taken_core_is_given_up(monkeypatch, loads, used):
    chosen = []
    monkeypatch.setattr(psutil, "cpu_percent", lambda *_, **__: loads)
    monkeypatch.setattr(devices, "_LOOK_EVERY", 1e-9)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 2)
    monkeypatch.setattr(torch, "set_num_threads", chosen.append)
    with devices.threads(torch.device("cpu")):
        assert chosen == [used]
    assert chosen == [used, 2]
