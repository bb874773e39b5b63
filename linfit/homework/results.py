"""Each student's marks, from their paper and the teacher's entries, and results.csv."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .files import set_aside, write_private
from .marking import Result
from .marks import Entry
from .sheets import BOM, as_id, as_text, csv_text, number_text

NAME = "results.csv"
MISSING = "No paper was found."
UNREAD = "The conclusion has no mark yet."


@dataclass(frozen=True)
class Score:
    result: Result
    entry: Entry

    @cached_property
    def earned(self) -> dict[str, float]:
        """What the paper earns, by the column of marks.csv that could override it."""
        if not (marked := self.result.marked):
            return {}
        marks = {f"q{k}": float(judged.is_right) for k, judged in enumerate(marked.judged, 1)}
        return marks if marked.conclusion else marks | {"conclusion": 0}

    @cached_property
    def questions(self) -> list[float | None]:
        marks = self.earned | self.entry.marks
        return [marks.get(f"q{number}") for number, _ in self.result.own.numbered]

    @property
    def conclusion(self) -> float | None:
        if not self.result.own.study.worth:
            return 0
        return (self.earned | self.entry.marks).get("conclusion")

    @property
    def _sum(self) -> float | None:
        if all(mark is None for mark in self.questions):
            return None
        return sum(mark or 0 for mark in [*self.questions, self.conclusion])

    @property
    def total(self) -> float | None:
        return self.entry.marks.get("total", self._sum)

    @property
    def is_complete(self) -> bool:
        """Only such a total goes to the gradebook."""
        return "total" in self.entry.marks or None not in [*self.questions, self.conclusion]

    @property
    def awaits_reading(self) -> bool:
        return bool(self.result.marked) and not self.is_complete

    @property
    def doubts(self) -> list[str]:
        """What the teacher may not have meant."""
        return [*self.result.doubts, *self._conflicts()]

    def _conflicts(self) -> Iterator[str]:
        typed, marked = self.entry.marks, self.result.marked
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
        state = [UNREAD] if self.awaits_reading else [] if self.result.marked else [MISSING]
        return [*state, *self.doubts, *self.result.notes]


def _row(score: Score, decimal: str) -> list[str]:
    paper = score.result.own
    numbers = [score.total, paper.out_of, *score.questions, score.conclusion]
    return [
        as_id(paper.student.id),
        as_text(paper.student.name),
        *("" if number is None else number_text(number, decimal) for number in numbers),
        as_text(" ".join(score.notes)[:5000]),
    ]


def write(folder: Path, scores: list[Score], separator: str, decimal: str) -> list[str]:
    """A hidden twin shows whether someone has edited the last one. Returns what to tell them."""
    path, twin, told = folder / NAME, folder / f".{NAME}", []
    if path.exists() and not (twin.exists() and twin.read_bytes() == path.read_bytes()):
        told.append(
            f"{NAME} had been edited, and is made afresh, so those edits count for nothing. Type "
            f"marks in marks.csv. The edited file is {set_aside(path, folder)}."
        )
    questions = [f"Q{number}" for number, _ in scores[0].result.own.numbered]
    headings = ["id", "name", "total", "out of", *questions, "conclusion", "notes"]
    content = (BOM + csv_text([headings, *(_row(s, decimal) for s in scores)], separator)).encode()
    write_private(path, content)
    write_private(twin, content)
    return told
