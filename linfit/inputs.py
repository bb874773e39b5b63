"""Two names that every file uses: for the numbers it is given, and for those it must refuse."""

import numpy as np
from numpy.typing import NDArray

from .support.languages import DataError

__all__ = ["Array", "DataError"]

Array = NDArray[np.float64]
