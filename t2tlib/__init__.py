"""A laboratory for table-to-text generation.

The public names are listed in `__init__.pyi`. Each is imported on first use, so that only those that need
torch wait for it.
"""

import os
from pathlib import Path

import lazy_loader

# An idle thread of torch's spins for milliseconds. Where another program has one of the cores, each tiny
# operation then waits that long. These keep the waits short until `model/devices.py` gives that core up.
# OpenMP reads them as torch is imported.
if "OMP_WAIT_POLICY" not in os.environ:
    os.environ.setdefault("GOMP_SPINCOUNT", "3000")
    os.environ.setdefault("KMP_BLOCKTIME", "0")

# In a checkout that was never installed, `widgets` and `notebooks` lie beside this package, not in it.
if (Path(__file__).parents[1] / "widgets" / "view.py").is_file():
    __path__.append(str(Path(__file__).parents[1]))

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

from t2tlib import built_in as built_in
