"""Many lines at once."""

import numpy as np

from ..inputs import Array


def fit_each(x: Array, ys: Array) -> tuple[Array, Array]:
    """The intercept and slope for every column of ys at once."""
    dx = x - x.mean()
    slopes = np.einsum("i,ij->j", dx, ys) / (dx @ dx)
    return ys.mean(axis=0) - slopes * x.mean(), slopes
