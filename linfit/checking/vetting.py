"""What can be wrong with an exercise or a question itself. Each fault raises a DataError."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

import numpy as np

from ..drawing.scenes import Scene
from ..inputs import DataError
from .functions import Exercise, Function
from .kinds import Choice, Value
from .numbers import floats, show
from .questions import TOO_SMALL, Question, vet_answer


def _vet_texts(*texts: Any) -> None:
    for text in texts:
        if not isinstance(text, str):
            raise DataError(
                f"{text!r:.60} stands where a text is needed. Check the quotes, and the order of "
                "the arguments."
            )


def _vet_value(value: Value) -> None:
    vet_answer(value.right)
    tolerance = floats(value.tolerance)
    if tolerance is None or not np.all(np.isfinite(tolerance) & (tolerance >= 0)):
        raise DataError(f"The tolerance is {show(value.tolerance)}. Give a number, 0 or more.")
    for why, wrong in value.mistakes.items():
        if floats(wrong) is None or np.shape(wrong) != np.shape(value.right):
            raise DataError(
                f'The mistake "{why}" gives {show(wrong)}. It must give as many numbers as the '
                "answer has."
            )


def _vet_choice(choice: Choice) -> None:
    if not set(choice.letters) <= set(ascii_lowercase):
        raise DataError(
            'Write Choice("b", why, {"a": "What is wrong with a."}), with small letters.'
        )
    if not choice.mistakes:
        raise DataError("It has no wrong option. Give each one, with its explanation.")
    _vet_texts(*choice.mistakes.values())


def vet_exercise(exercise: Any) -> None:
    if not isinstance(exercise, Exercise):
        raise DataError(f"It is {show(exercise)}. Make it with Value, Choice or Function.")
    if not isinstance(exercise.mistakes, dict):
        raise DataError('Write the mistakes as a dictionary, as in {"That is the slope.": 0.04}.')
    _vet_texts(exercise.why, *exercise.mistakes)
    wrong_answers: dict[str, Any] = exercise.mistakes
    if isinstance(exercise, Value):
        _vet_value(exercise)
    elif isinstance(exercise, Choice):
        _vet_choice(exercise)
        wrong_answers = {why: letter for letter, why in exercise.mistakes.items()}
    elif isinstance(exercise, Function):
        vet_answer(exercise.results(exercise.right)[0])
        for mistake in exercise.mistakes.values():
            exercise.results(mistake)  # An error here would otherwise reach a student.
    for why, wrong in wrong_answers.items():
        if exercise.judge(wrong).is_right:
            raise DataError(f'The mistake "{why}" cannot be told from the right answer.')


def vet_question(question: Any) -> Question:
    if not isinstance(question, Question):
        raise DataError(
            f"It returns {show(question)}. End it with return number(...) or return choice(...)."
        )
    answer = question.answer
    _vet_texts(question.text, question.solution, *question.options, *answer.mistakes)
    if not isinstance(question.picture, Scene | None):
        raise DataError("Its picture is not one of the course's own. Leave picture= out.")
    if isinstance(answer, Value):
        _vet_value(answer)
    else:
        _vet_choice(answer)
    return question


def vet_together(questions: Sequence[Question]) -> None:
    """Faults that show only in many draws of one kind."""
    numeric = [(q, q.answer) for q in questions if isinstance(q.answer, Value)]
    if numeric and all(0 < abs(answer.right) <= answer.tolerance for _, answer in numeric):
        raise DataError(TOO_SMALL.format(answer=show(numeric[0][1].right)))
    first_answers: dict[str, float] = {}
    for question, answer in numeric:
        first = first_answers.setdefault(question.text, answer.right)
        if not question.picture and abs(first - answer.right) > 2 * answer.tolerance:
            raise DataError(
                f"The same text has the answers {show(first)} and {show(answer.right)}. Put every "
                'random number in the text, and f before its quotes, as in f"x is {x}."'
            )
