import subprocess
import sys
from pathlib import Path

import pytest

FULL = Path("/dev/full")


@pytest.mark.skipif(not FULL.exists(), reason="this system has no device that is always full")
@pytest.mark.parametrize("words", [["study", "cv", "1", "2"], ["settings"]], ids=["short", "long"])
def test_a_full_disk_on_standard_output_gets_one_message(words):
    with FULL.open("w") as full:
        ended = subprocess.run(
            [sys.executable, "-m", "t2tlib", *words], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert ended.returncode == 2
    assert ended.stderr == "t2t: the output: cannot be written (No space left on device)\n"
