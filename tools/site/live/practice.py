"""Practice and progress, for static/practice.js and static/progress.js."""

from dataclasses import dataclass
from typing import Any

from linfit import course
from linfit.checking.practice import Practice
from linfit.checking.progress import Lesson, Progress
from linfit.drawing.frames import board_data, scene_data

from .exercises import as_data


@dataclass
class _Round:
    practice: Practice
    steps_taken: int = 0
    feedback: dict[str, str] | None = None

    def take(self, step: dict[str, str]) -> None:
        self.steps_taken += 1
        match step:
            case {"do": "answer", "text": text}:
                self.feedback = as_data(self.practice.answer(text))
            case {"do": "solve"}:
                self.feedback = {"status": "Solution", "message": self.practice.solution()}
            case _:
                self.practice.another()
                self.feedback = None


_rounds: dict[int, _Round] = {}


def question(lessons: list[int], seed: int, steps: list[dict[str, str]]) -> dict[str, Any]:
    """Where the reader stands after these steps. The seed and the steps are all that is stored."""
    if seed not in _rounds:
        _rounds[seed] = _Round(Practice(course.questions(lessons), seed))
    current = _rounds[seed]
    for step in steps[current.steps_taken :]:
        current.take(step)
    practice, scene = current.practice, current.practice.question.picture
    return {
        "lesson": practice.lesson,
        "text": practice.question.text,
        "options": practice.question.lettered,
        "board": scene and board_data(scene.board),
        "frame": scene and scene_data(scene) | {"title": "The question's picture", "lines": 0},
        "prompt": practice.prompt,
        "feedback": current.feedback,
        "tally": practice.tally,
    }


class _OnThisDevice(Progress):
    def _notes(self) -> list[str]:
        return ["This counts the answers that you have checked on this site, in this browser."]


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
