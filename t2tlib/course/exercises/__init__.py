"""One module for each lesson. Each has `exercise`, with the solution and the mistakes that it recognises."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
