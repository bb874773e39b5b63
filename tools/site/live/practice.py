"""Practice and progress, for static/practice.js and static/progress.js."""

from typing import Any

from linfit import course
from linfit.checking.practice import Practice
from linfit.checking.progress import Lesson, Progress
from linfit.checking.questions import ARRAYS, Kind
from linfit.support.languages import ENGLISH, chosen, speaking

from . import format1
from .exercises import as_data
from .explorers import still
from .words import tr

Step = dict[str, str]


class _Round(Practice):
    """Practice that remembers its steps, so that one more need not repeat them all."""

    def __init__(self, kinds: dict[int, list[Kind]], seed: int) -> None:
        super().__init__(kinds, seed)
        self.steps: list[Step] = []
        self.scores = [{"right": 0, "tried": 0}]  # after each number of steps
        self.feedback: dict[str, str] | None = None

    def take(self, step: Step) -> None:
        match step:
            case {"do": "answer", "text": text}:
                self.feedback = as_data(self.answer(text))
            case {"do": "solve"}:
                self.feedback = {"status": tr("Solution"), "message": self.solution()}
            case _:
                self.another()
                self.feedback = None
        self.steps.append(step)
        self.scores.append({"right": self.right_at_once, "tried": self.tried})


_rounds: dict[tuple[int, str], _Round] = {}  # by seed and language


def _by_lesson(names: list[str], in_format_1: bool) -> dict[int, list[Kind]]:
    """The kinds with these names, under the numbers that their lessons have now."""
    known = {
        kind.__name__: (number, kind)
        for number, kinds in course.all_questions().items()
        for kind in kinds
    }
    known |= format1.KINDS if in_format_1 else {}
    found: dict[int, list[Kind]] = {}
    for number, kind in (known[name] for name in names if name in known):
        found.setdefault(number, []).append(kind)
    return found


def _replayed(kinds: dict[int, list[Kind]], seed: int, steps: list[Step]) -> _Round:
    current = _rounds.get((seed, chosen()))
    if not current or current.steps != steps[: len(current.steps)]:
        current = _rounds[seed, chosen()] = _Round(kinds, seed)
    for step in steps[len(current.steps) :]:
        current.take(step)
    return current


def question(
    kinds: list[str], seed: int, steps: list[Step], in_format_1: bool
) -> dict[str, Any] | None:
    """Where the reader stands after these steps, or None if one of the kinds is no longer asked."""
    found = _by_lesson(kinds, in_format_1)
    if sum(map(len, found.values())) < len(kinds):
        return None
    with speaking(ENGLISH):
        english = _replayed(found, seed, steps).question.text
    current, arrays = _replayed(found, seed, steps), ARRAYS.search(english)
    scene = current.question.picture
    return {
        "lesson": current.lesson,
        "text": current.question.text,
        "english": english,  # by which a stored round knows its question, in any language
        "data": arrays[0].replace("; ", "\n") + "\n" if arrays else "",
        "options": current.question.lettered,
        "pictures": [still(scene, title=tr("The question's picture"))] if scene else [],
        "feedback": current.feedback,
        "scores": current.scores,
    }


class _OnThisDevice(Progress):
    @property
    def next_step(self) -> str:
        if any(lesson.unsolved and not lesson.optional for lesson in self.lessons):
            return super().next_step
        return tr("Every exercise on the main path is solved. Next: the mixed practice below.")

    def _notes(self) -> list[str]:
        return [tr("This counts the answers that you have checked on this site, in this browser.")]


def progress(lessons: list[dict[str, Any]], solved: list[str]) -> str:
    """The notebook's table of progress, as HTML."""
    rows = [
        Lesson(
            title=lesson["title"],
            file=lesson["file"],
            optional=lesson["optional"],
            solved=[number for name, number in lesson["numbers"].items() if name in solved],
            unsolved=[number for name, number in lesson["numbers"].items() if name not in solved],
        )
        for lesson in lessons
    ]
    return _OnThisDevice(rows, [])._repr_html_()
