"""Set a homework: a paper for each student who has none yet."""

import re
import secrets
from itertools import zip_longest
from pathlib import Path

import numpy as np
from numpy.random import Generator

from .. import course
from ..checking.questions import Kind, ask, shuffled
from ..inputs import DataError
from . import formulas, key, notebook, printing
from .analysis import draw_analysis
from .files import counted, write_private
from .papers import Item, Paper, Student

LESSONS, QUESTIONS = [1, 2, 3, 4, 5], 10  # unless the teacher chooses
Plan = list[tuple[int, Kind]]  # the lesson and kind of each question, the same for the whole class


def new_plan(rng: Generator, lessons: list[int], count: int | None) -> Plan:
    """Kinds of question at random, taken from each lesson in turn."""
    kinds = course.questions(lessons)
    if max(lessons) == 0:
        raise DataError("The warm-up alone has no line to analyse. Try --lessons 0-1.")
    piles = [shuffled(rng, [(lesson, kind) for kind in kinds[lesson]]) for lesson in lessons]
    dealt = [entry for turn in zip_longest(*shuffled(rng, piles)) for entry in turn if entry]
    if count is not None and not 0 <= count <= len(dealt):
        raise DataError(f"For these lessons, --questions can be from 0 to {len(dealt)}.")
    chosen = dealt[: max(QUESTIONS, len(lessons)) if count is None else count]
    return [
        (lesson, kind) for lesson in lessons for kind in kinds[lesson] if (lesson, kind) in chosen
    ]


def plan_of(paper: Paper) -> Plan:
    """The plan of an earlier paper. A kind that the course has lost gives way to another."""
    items, plan = paper.items[: paper.study.first - 1], []
    used = {item.topic for item in items}
    for item in items:
        kinds = {kind.__name__: kind for kind in course.questions([item.lesson])[item.lesson]}
        topic = item.topic if item.topic in kinds else min(kinds, key=used.__contains__)
        used.add(topic)
        plan.append((item.lesson, kinds[topic]))
    return plan


def file_stem(student: Student, taken: set[str]) -> str:
    """A name that every system allows, and that differs from the others in more than case."""
    words = re.sub(r"""[\s\x00-\x1f/\\:*?"'<>|.,#%&$=+@;-]+""", "-", f"{student.id} {student.name}")
    stem = plain = f"homework-{words[:50].strip('-')}"
    copies = 1
    while stem.casefold() in taken:
        copies += 1
        stem = f"{plain}-{copies}"
    taken.add(stem.casefold())
    return stem


def draw_paper(
    rng: Generator, student: Student, stem: str, lessons: list[int], plan: Plan
) -> Paper:
    items = [Item.of(ask(kind, rng), lesson, kind.__name__) for lesson, kind in plan]
    study, steps = draw_analysis(rng, max(lessons), len(items) + 1)
    return Paper(f"paper-{secrets.token_hex(6)}", student, stem, lessons, items + steps, study)


def earlier_papers(folder: Path) -> list[Paper]:
    if (folder / key.NAME).exists():
        return key.read(folder)
    if any((folder / "hand-out").glob("*.ipynb")):
        raise DataError(
            f"{folder} has papers but no {key.NAME}, and a new key would not fit them. "
            "Put the key back, or name a new folder."
        )
    return []


def set_homework(
    roster: list[Student], folder: Path, lessons: list[int] | None = None, count: int | None = None
) -> list[str]:
    """Write the key, and then whatever is missing. Returns what to tell the teacher."""
    rng = np.random.default_rng(secrets.randbits(128))  # The seed is kept nowhere.
    earlier = earlier_papers(folder)
    if earlier:
        plan = plan_of(earlier[0])
        if lessons not in (None, earlier[0].lessons) or count not in (None, len(plan)):
            raise DataError(
                f'{folder} already holds "{earlier[0].title}", with {len(plan)} short questions. '
                "To add students, leave out the options. For another homework, name a new folder."
            )
        lessons = earlier[0].lessons
    else:
        lessons = lessons or LESSONS
        plan = new_plan(rng, lessons, count)

    known = {paper.student.identity: paper.student for paper in earlier}
    taken = {paper.stem.casefold() for paper in earlier}
    taken |= {path.stem.casefold() for path in (folder / "hand-out").glob("*.ipynb")}
    joining = [student for student in roster if student.identity not in known]
    new = [
        draw_paper(rng, student, file_stem(student, taken), lessons, plan)
        for student in counted(joining, "Setting papers")
    ]
    if not folder.exists():
        folder.mkdir(parents=True)
        (folder / ".gitignore").write_text("# The key and the marks are private.\n*\n")
    key.add(folder, new)
    _write_papers(folder, earlier + new)

    renamed = [
        f"{student} has the id of {before}, whose paper stays as it is."
        for student in roster
        if (before := known.get(student.identity, student)).name != student.name
    ]
    return [
        *renamed,
        f"New papers: {len(new)}. Set before, and not changed: {len(earlier)}.",
        f"Give each student their own notebook from {folder / 'hand-out'}",
        f"To use paper instead, print the pages in {folder / 'print'}",
        f"Keep {folder / key.NAME} private, and keep a copy: marking needs it.",
    ]


def _write_papers(folder: Path, papers: list[Paper]) -> None:
    hand_out, to_print = folder / "hand-out", folder / "print"
    hand_out.mkdir(exist_ok=True)
    to_print.mkdir(exist_ok=True)
    for paper in papers:
        if not (path := hand_out / f"{paper.stem}.ipynb").exists():
            draft = path.with_suffix(".part")  # Half a paper would never be replaced.
            draft.write_text(notebook.write(paper), "utf-8")
            draft.rename(path)
    (to_print / "worksheets.html").write_text(printing.worksheets(papers), "utf-8")
    (to_print / "formulas.html").write_text(formulas.sheet(max(papers[0].lessons)), "utf-8")
    write_private(to_print / "key.html", printing.solutions(papers).encode())
