"""Practice without end: the state of one learner's run of questions, apart from what shows it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..support.languages import sentences, tr
from ..support.typed import Unreadable, read_number
from .kinds import Choice
from .questions import Kind, Question, ask, shuffled
from .verdict import Status, Verdict

Source = int | str  # a lesson's number, or the name of a teacher's file


class Practice:
    """Every kind of question comes once, in a random order, before any comes again."""

    question: Question
    lesson: Source

    def __init__(self, kinds: Mapping[Any, Sequence[Kind]], seed: int | None = None) -> None:
        self._kinds = [(lesson, kind) for lesson, found in kinds.items() for kind in found]
        self._waiting: list[tuple[Source, Kind]] = []
        self._rng = np.random.default_rng(seed)
        self.tried = self.right_at_once = 0
        self.another()

    def another(self) -> None:
        self._waiting = self._waiting or shuffled(self._rng, self._kinds)
        self.lesson, kind = self._waiting.pop()
        self.question, self._untouched = ask(kind, self._rng), True

    def answer(self, typed: str) -> Verdict:
        if not typed.strip():
            return Verdict(Status.BLANK, tr("Type your answer first."))
        verdict = self.question.answer.judge(typed)
        if self._is_readable(typed):  # A slip in typing does not use up the first try.
            self._count(verdict.is_right)
        return verdict

    def solution(self) -> str:
        self._count(False)
        question = self.question
        if isinstance(question.answer, Choice):
            return sentences(
                tr("The answer is {letter}.", letter=question.answer.right), question.solution
            )
        return question.solution

    @property
    def prompt(self) -> str:
        """What to type."""
        if self.question.options:
            return tr("one letter")
        return tr("a number (3 significant figures) or a calculation")

    @property
    def tally(self) -> str:
        if not self.tried:
            return ""
        return tr(
            "Right at the first try: {right} of {tried}.",
            right=self.right_at_once,
            tried=self.tried,
        )

    def _is_readable(self, typed: str) -> bool:
        if isinstance(self.question.answer, Choice):
            return bool(self.question.answer.letter_in(typed))
        try:
            read_number(typed)
        except Unreadable:
            return False
        return True

    def _count(self, right: bool) -> None:
        if self._untouched:
            self.tried += 1
            self.right_at_once += right
            self._untouched = False
