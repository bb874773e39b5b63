"""check(name, answer): instant feedback on the lessons' exercises.

Learners' copies of the lessons call these exercises by name, so a name, and the question that
it stands for, never changes.
"""

from typing import Any

from IPython.display import display

from . import core, further
from .kinds import Exercise, Verdict

EXERCISES: dict[str, Exercise] = core.EXERCISES | further.EXERCISES


def judge(name: str, answer: Any) -> Verdict:
    if name not in EXERCISES:
        return Verdict("Not yet", f"No exercise is called {name!r}. Put the original name back.")
    return EXERCISES[name].judge(answer)


def check(name: str, answer: Any) -> None:
    """Show the verdict on an answer. A wrong answer, even one that raises, stops nothing."""
    display(judge(name, answer))
