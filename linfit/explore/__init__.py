"""The lessons' explorers. Each function returns a new widget with a state of its own."""

from .beat import beat_the_line
from .noise import noise_and_slope
from .points import move_the_points
from .samples import many_samples
from .slices import two_slices
from .squares import two_sets_of_squares

__all__ = [
    "beat_the_line",
    "many_samples",
    "move_the_points",
    "noise_and_slope",
    "two_sets_of_squares",
    "two_slices",
]
