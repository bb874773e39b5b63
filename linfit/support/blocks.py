"""The same line for long data, with care for speed and memory."""

import numpy as np

from ..inputs import Array
from ..solve import Line, line

BLOCK = 10_000  # the most points that a line takes at once


def line_from(x_origin: float, y_origin: float, x: Array, y: Array, w: Array | None = None) -> Line:
    """line(x − x_origin, y − y_origin, w). Long data is quicker to take in blocks."""
    if len(x) <= 2000:
        return line(_minus(x, x_origin), _minus(y, y_origin), w)
    size = min(len(x) // 4 + 1, BLOCK)  # A block's working arrays are then small beside x.
    parts = []
    for start in range(0, len(x), size):
        rows = slice(start, start + size)
        weights = None if w is None else w[rows]
        parts.append(line(_minus(x[rows], x_origin), _minus(y[rows], y_origin), weights))
    return _join(parts)


def _minus(values: Array, origin: float) -> Array:
    return values - origin if origin else values


def _join(parts: list[Line]) -> Line:
    """The line of all the blocks together.

    Two points on a block's own line, one on each side of its mean, can stand in for the block:
    they have the same n, means, Sxx and Sxy. Only the block's SSE is left to add.
    """
    _, slope, sse, sxx, x_mean, y_mean, n = np.array(parts).T
    step = np.sqrt(sxx / n)
    x = np.concatenate([x_mean - step, x_mean + step])
    y = np.concatenate([y_mean - slope * step, y_mean + slope * step])
    whole = line(x, y, np.concatenate([n, n]) / 2)
    return whole._replace(sse=whole.sse + float(sse.sum()))
