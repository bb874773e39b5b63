"""Set a homework: a paper for each student who has none yet."""

import secrets
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from ..checking import teachers_file
from ..inputs import DataError
from ..support.files import numbered
from ..support.languages import speaking
from . import class_file, key, marks, notebook, pages
from .analyses import draw_analysis
from .files import alone_in, counted, keep_out_of_git, write_private
from .papers import Item, Paper, Student, file_name
from .plans import Plan, Wishes, fulfils, new_plan, own_topics, plan_of
from .roster import Register

EXTRA = "extra-as-set.py"  # a copy of the teacher's file, for students who join late


def file_stem(student: Student, taken: set[str]) -> str:
    """A name that differs from the others in more than case."""
    names = numbered(Path(f"homework-{file_name(f'{student.id} {student.name}')}"))
    stem = next(path.name for path in names if path.name.casefold() not in taken)
    taken.add(stem.casefold())
    return stem


def draw_paper(rng: Generator, student: Student, stem: str, plan: Plan) -> Paper:
    with speaking(plan.language):
        items = [Item.drawn(kind, lesson, rng) for lesson, kind in plan.kinds]
        study, steps = draw_analysis(rng, plan.analysis, plan.analysed, len(items) + 1, plan.steps)
    if plan.worth is not None:
        study = replace(study, worth=plan.worth)
    code = f"paper-{secrets.token_hex(6)}"
    return Paper(code, student, stem, plan.title, plan.lessons, items + steps, study, plan.language)


def earlier_papers(folder: Path) -> list[Paper]:
    if (folder / key.NAME).exists():
        return key.read(folder)
    if any((folder / "hand-out").glob("*.ipynb")):
        raise DataError(
            f"{folder} has papers but no {key.NAME}, and a new key would not fit them. "
            "Put the key back, or name a new folder."
        )
    return []


def _same_plan(paper: Paper, folder: Path, wishes: Wishes) -> Plan:
    if not fulfils(paper, wishes):
        raise DataError(
            f'{folder} already holds "{paper.title}", with {len(paper.short_questions)} short '
            "questions. To add students, leave out the options. For another homework, name a new "
            "folder."
        )
    if wishes.extra or not own_topics(paper):
        return plan_of(paper, wishes.own_kinds)
    try:
        return plan_of(paper, teachers_file.load(folder / EXTRA).questions)
    except teachers_file.FileError as error:  # The copy has none of the files beside the original.
        raise DataError(
            f"This homework has your question {min(own_topics(paper))}. Give --extra the file that "
            f"holds it, since our copy does not run. {error}"
        ) from None


def _ask_about_a_count(roster: list[Student]) -> None:
    *others, last = roster
    if last.name[0].isdigit() and others and not any(s.name[0].isdigit() for s in others):
        raise DataError(
            f"Is the roster's last row, {last}, a student? If it is a count, delete the row. "
            "Otherwise start the name with a letter."
        )


def set_homework(roster: list[Student], folder: Path, wishes: Wishes) -> list[str]:
    """Write the key, and then whatever is missing. Returns what to tell the teacher."""
    _ask_about_a_count(roster)
    rng = np.random.default_rng(secrets.randbits(128))  # The seed is kept nowhere.
    folder.mkdir(parents=True, exist_ok=True)
    with alone_in(folder):
        if earlier := earlier_papers(folder):
            plan = _same_plan(earlier[0], folder, wishes)
        else:
            plan = new_plan(rng, wishes)
        register = Register(earlier)
        known = [(student, register.paper_of(student)) for student in roster]
        taken = {paper.stem.casefold() for paper in earlier}
        taken |= {path.stem.casefold() for path in (folder / "hand-out").glob("*.ipynb")}
        new = [
            draw_paper(rng, student, file_stem(student, taken), plan)
            for student in counted([s for s, paper in known if not paper], "Setting papers")
        ]
        keep_out_of_git(folder)
        if wishes.extra and new:
            write_private(folder / EXTRA, wishes.extra.path.read_bytes())
        key.add(folder, new)
        for_the_class = _write_papers(folder, earlier + new)
        marks.start(folder, earlier + new)

    told = [
        f"{student} has the id of {paper.student}, whose paper stays as it is."
        for student, paper in known
        if paper and paper.student.name != student.name
    ]
    if earlier and own_topics(earlier[0]):
        told.append(
            "The papers that were set before keep your questions as they were then. To give the "
            "class a corrected question, set the homework in a new folder."
        )
    return [
        *told,
        f"Students in the roster: {len(roster)}, from {roster[0]} to {roster[-1]}.",
        f"New papers: {len(new)}. Set before, and not changed: {len(earlier)}.",
        f"Give the whole class this one file: {for_the_class}",
        f"Each student gets their paper from it by their id, such as {roster[0].id}.",
        f"To use paper instead, print the pages in {folder / 'print'}",
        f"Keep {folder / key.NAME} private, and keep a copy: marking needs it.",
    ]


def _write_papers(folder: Path, papers: list[Paper]) -> Path:
    """Returns the file for the whole class."""
    for paper in papers:
        if not (path := folder / "hand-out" / f"{paper.stem}.ipynb").exists():
            write_private(path, notebook.write(paper).encode())
    homework = class_file.short_name(folder)
    printed = {"key.html": pages.render("key.html", papers=papers)}
    with speaking(papers[0].language):
        for name in ("worksheets.html", "formulas.html"):
            printed[name] = pages.render(name, papers=papers)
        for_the_class = class_file.write(papers, homework)
    for name, page in printed.items():
        write_private(folder / "print" / name, page.encode())
    path = folder / f"get-{homework}.ipynb"
    path.write_text(for_the_class, "utf-8")
    return path
