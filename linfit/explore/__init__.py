"""The lessons' explorers. Each function returns a new widget with a state of its own."""

from .beat import beat_the_line
from .degree import choose_the_degree
from .digits import shift_the_data
from .downhill import walk_downhill
from .intervals import hundred_intervals
from .noise import noise_and_slope
from .own import your_own_data
from .points import move_the_points
from .samples import many_samples
from .slices import two_slices
from .squares import two_sets_of_squares

__all__ = [
    "beat_the_line",
    "choose_the_degree",
    "hundred_intervals",
    "many_samples",
    "move_the_points",
    "noise_and_slope",
    "shift_the_data",
    "two_sets_of_squares",
    "two_slices",
    "walk_downhill",
    "your_own_data",
]
