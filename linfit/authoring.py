"""What exercises and questions are written with, in our lessons and in a teacher's own file.

docs/your-own.md shows how.
"""

# ruff: noqa: F401
from .checking.functions import Exercise, Function
from .checking.kinds import Choice, Value
from .checking.questions import (
    Question,
    added,
    arrays,
    choice,
    equation,
    factor,
    listed,
    num,
    number,
    pick,
    points,
    shuffled,
)
