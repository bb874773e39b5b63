"""Each student's marks, from their paper and from what the teacher has typed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ..support.languages import speaking
from .answers import Answer, answers, conclusion
from .judging import Judged, judge_paper
from .papers import Paper
from .senders import Sender
from .submissions import File

MISSING = "No paper was found."
UNREAD = "The conclusion has no mark yet."


@dataclass(frozen=True)
class Version:
    """One of the files that hold a paper."""

    file: File
    paper: Paper
    sender: Sender

    @cached_property
    def found(self) -> dict[int, Answer]:
        return answers(self.file.notebook.cells, self.paper.code, self.paper.forms)

    @cached_property
    def conclusion(self) -> str:
        return conclusion(self.file.notebook, self.paper)

    @cached_property
    def judged(self) -> list[Judged]:
        with speaking(self.paper.language):
            return judge_paper(self.paper, self.found)

    @property
    def progress(self) -> tuple[float, ...]:
        """The signs that it is the later of two with the same time, the surest first."""
        notes = [answer.note for answer in self.found.values() if answer.note]
        typed_since = len(notes) if self.file.notebook.last_run else 0
        has_conclusion = bool(self.conclusion)
        return len(self.found), has_conclusion, typed_since, self.file.time, len(self.conclusion)


@dataclass
class Result:
    own: Paper  # that was set for this student
    # marks.py fills in what the teacher has typed:
    typed: dict[str, float] = field(default_factory=dict)  # by column: q3, conclusion or total
    comment: str = ""
    chosen: str = ""  # the name of the file to mark
    # marking.py fills in the rest:
    marked: Version | None = None
    on_files: list[str] = field(default_factory=list)  # notes, for the teacher alone
    disputes: list[str] = field(default_factory=list)  # over who handed in a file

    @property
    def earned(self) -> dict[str, float]:
        """What the paper earns, by the column of marks.csv that could override it."""
        if not (marked := self.marked):
            return {}
        marks = {f"q{k}": float(judged.is_right) for k, judged in enumerate(marked.judged, 1)}
        return marks if marked.conclusion else marks | {"conclusion": 0}

    @property
    def questions(self) -> list[float | None]:
        marks = self.earned | self.typed
        return [marks.get(f"q{number}") for number, _ in self.own.numbered]

    @property
    def conclusion(self) -> float | None:
        if not self.own.study.worth:
            return 0
        return (self.earned | self.typed).get("conclusion")

    @property
    def _sum(self) -> float | None:
        if all(mark is None for mark in self.questions):
            return None
        return sum(mark or 0 for mark in [*self.questions, self.conclusion])

    @property
    def total(self) -> float | None:
        return self.typed.get("total", self._sum)

    @property
    def is_complete(self) -> bool:
        """Only such a total goes to the gradebook."""
        return "total" in self.typed or None not in [*self.questions, self.conclusion]

    @property
    def awaits_reading(self) -> bool:
        return bool(self.marked) and not self.is_complete

    def doubts(self) -> Iterator[str]:
        """What the teacher must settle, or may not have meant."""
        yield from self.disputes
        typed, marked = self.typed, self.marked
        lowered = [c.upper() for c, mark in self.earned.items() if typed.get(c, mark) < mark]
        if lowered:
            yield f"marks.csv gives less than the paper earns, and counts: {', '.join(lowered)}."
        if marked and marked.conclusion and typed.get("conclusion") == 0:
            yield "The conclusion has the mark 0, and something is written there."
        if self._sum is not None and abs(typed.get("total", self._sum) - self._sum) > 1e-9:
            yield f"The total that you typed counts. The marks add up to {self._sum:g}."
        if typed and not marked and not self.is_complete:
            yield "There is no paper, and some marks are empty. Fill them in, or type a total."

    @property
    def notes(self) -> list[str]:
        state = [UNREAD] if self.awaits_reading else [] if self.marked else [MISSING]
        return [*state, *self.doubts(), *self.on_files]
