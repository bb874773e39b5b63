"""What a learner has solved, read from the verdicts in their saved notebooks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..support.files import read_notebook
from ..support.languages import listing, tr, tr_as
from .cells import CHECK
from .verdict import Status

# A heading of one word, in any language, and a number or a letter: "### Exercise 3: …"
EXERCISE = re.compile(r"^##+ \S+ ([A-Z]?\d\w*|[A-Z])\b", re.MULTILINE)
TITLE = re.compile(r"^# +(.+)", re.MULTILINE)
USE = re.compile(r"^(\w+\.)*use\(", re.MULTILINE)
# Editions 1 and 2 saved a verdict as words alone, which began in one of these ways.
OLD_OPENINGS = {
    "Not attempted yet": "BLANK",
    "Not fixed yet": "UNFIXED",
    "Not yet": "WRONG",
    "Correct": "RIGHT",
}


@dataclass(frozen=True)
class Lesson:
    title: str
    file: str
    optional: bool
    solved: list[str]  # the numbers of exercises
    unsolved: list[str]


def _sources(notebook: dict[str, Any], cell_type: str) -> str:
    return "\n".join(cell["source"] for cell in notebook["cells"] if cell["cell_type"] == cell_type)


def _title(notebook: dict[str, Any], path: Path) -> str:
    heading = TITLE.search(_sources(notebook, "markdown"))
    return heading[1].strip() if heading else path.stem


def _outcome(output: dict[str, Any]) -> str:
    """The name of a verdict's Status. Nothing, for any other output."""
    if outcome := output.get("metadata", {}).get("linfit", {}).get("outcome"):
        return outcome
    text = "".join(output.get("data", {}).get("text/plain", ""))  # whole, or a list of lines
    return next((name for words, name in OLD_OPENINGS.items() if text.startswith(words)), "")


def _solved(notebook: dict[str, Any]) -> Iterator[str]:
    for cell in notebook["cells"]:
        outcomes = filter(None, map(_outcome, cell.get("outputs", [])))
        for name, outcome in zip(CHECK.findall(cell["source"]), outcomes):
            if outcome == Status.RIGHT.name:
                yield name


def _exercises(notebook: dict[str, Any]) -> dict[str, str]:
    """Each exercise's name, and its number in the lesson."""
    found: dict[str, str] = {}
    heading = ""
    for cell in notebook["cells"]:
        source = cell["source"]
        if cell["cell_type"] == "markdown" and (numbers := EXERCISE.findall(source)):
            heading = numbers[-1]
        elif cell["cell_type"] == "code":
            for name in CHECK.findall(source):
                found.setdefault(name, heading or name)
    return found


@dataclass(frozen=True, repr=False)
class Progress:
    lessons: list[Lesson]
    unreadable: list[str]

    @property
    def next_step(self) -> str:
        """The first thing left undone. An optional lesson never holds the learner up."""
        for lesson in self.lessons:
            if lesson.unsolved and not lesson.optional:
                return tr(
                    "Next: exercise {number} of “{title}”.",
                    number=lesson.unsolved[0],
                    title=lesson.title,
                )
        return tr("Every exercise on the main path is solved. Next: practice() mixes the lessons.")

    def _rows(self) -> Iterator[tuple[str, str, str]]:
        for lesson in self.lessons:
            total = len(lesson.solved) + len(lesson.unsolved)
            count = tr("{solved} of {total}", solved=len(lesson.solved), total=total)
            left = listing(lesson.unsolved) if lesson.solved else tr_as("exercises to do", "all")
            title = (
                tr("{title} (optional)", title=lesson.title) if lesson.optional else lesson.title
            )
            yield title, count, left or tr_as("exercises to do", "none")

    def _notes(self) -> list[str]:
        return [
            *(tr("{name} could not be read.", name=name) for name in self.unreadable),
            tr("This counts what has been saved. To bring it up to date, run this cell again."),
        ]

    def __repr__(self) -> str:
        rows = [
            tr("{title}: {count} solved; to do: {left}", title=title, count=count, left=left)
            for title, count, left in self._rows()
        ]
        return "\n".join([*rows, self.next_step, *self._notes()])

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left;padding:1px 12px">{}</td>'
        headings = tr("Lesson"), tr("Solved"), tr("To do")
        rows = ["".join(cell.format(f"<b>{name}</b>") for name in headings)]
        for lesson, (title, *rest) in zip(self.lessons, self._rows()):
            link = f'<a href="{quote(lesson.file)}">{escape(title)}</a>'
            rows.append("".join(map(cell.format, [link, *map(escape, rest)])))
        table = "".join(f"<tr>{row}</tr>" for row in rows)
        return (
            f'<div class="mathjax_ignore"><b>{escape(self.next_step)}</b>'
            f'<table style="margin:6px 0;table-layout:auto">{table}</table>'
            f"{'<br>'.join(map(escape, self._notes()))}</div>"
        )


def read_progress(folder: Path, course: Sequence[Path]) -> Progress:
    """An exercise solved in any copy counts, a renamed one or an earlier edition's included.

    The `course` is the lessons as they are shipped, in the learner's language.
    A notebook that calls `use` is a teacher's. It takes its place among the lessons by its name.
    """
    solved: set[str] = set()
    exercises_in, teachers, unreadable = {}, {}, []
    for path in [*sorted(folder.glob("*.ipynb")), *sorted(folder.glob("edition-*/*.ipynb"))]:
        try:
            notebook = read_notebook(path)
            solved.update(_solved(notebook))
            exercises_in[path] = _exercises(notebook)
            if path.parent == folder and USE.search(_sources(notebook, "code")):
                teachers[path] = _title(notebook, path)
        except (LookupError, TypeError, AttributeError):  # It has no cells, or damaged ones.
            unreadable.append(path.relative_to(folder).as_posix())

    lessons: list[Lesson] = []
    listed: set[str] = set()

    def add(title: str, path: Path, optional: bool, exercises: dict[str, str]) -> None:
        done = [number for name, number in exercises.items() if name in solved]
        left = [number for name, number in exercises.items() if name not in solved]
        lessons.append(Lesson(title, path.name, optional, done, left))
        listed.update(exercises)

    for path in course:
        shipped = read_notebook(path)
        if exercises := exercises_in.get(folder / path.name) or _exercises(shipped):
            optional = shipped["metadata"]["linfit"].get("optional", False)
            add(_title(shipped, path), path, optional, exercises)
    for path in sorted(teachers, key=lambda path: len(path.name)):  # A copy has a longer name.
        if exercises_in[path].keys() - listed:
            add(teachers[path], path, False, exercises_in[path])
    return Progress(sorted(lessons, key=lambda lesson: lesson.file), unreadable)
