"""Time and memory, measured in the same way for every part."""

import timeit
import tracemalloc
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from linfit.inputs import Array


def best_times(tasks: Sequence[Callable[[], Any]], rounds: int, calls: int = 1) -> Array:
    """The tasks take turns, so that a busy moment on the machine does not fall on one alone."""
    return np.min([[timeit.timeit(task, number=calls) for task in tasks] for _ in range(rounds)], 0)


def peak_bytes(task: Callable[[], Any]) -> int:
    tracemalloc.start()
    task()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
