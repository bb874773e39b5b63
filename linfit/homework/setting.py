"""Set a homework: a paper for each student who has none yet."""

import secrets
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..checking import teachers_file
from ..checking.questions import Kind
from ..inputs import DataError
from ..support.files import numbered
from ..support.languages import ENGLISH, speaking
from . import class_file, key, marks, notebook, pages
from .files import alone_in, keep_out_of_git, write_private
from .papers import Paper, Student, file_name
from .plans import fulfils, new_model, own_topics, paper_like
from .roster import Register, read_class_list

EXTRA = "extra-as-set.py"  # a copy of the teacher's file, for students who join late


def file_stem(student: Student, taken: set[str]) -> str:
    """A name that differs from the others in more than case."""
    names = numbered(Path(f"homework-{file_name(f'{student.id} {student.name}')}"))
    stem = next(path.name for path in names if path.name.casefold() not in taken)
    taken.add(stem.casefold())
    return stem


def earlier_papers(folder: Path) -> list[Paper]:
    if (folder / key.NAME).exists():
        return key.read(folder)
    if any((folder / "hand-out").glob("*.ipynb")):
        raise DataError(
            f"{folder} has papers but no {key.NAME}, and a new key would not fit them. "
            "Put the key back, or name a new folder."
        )
    return []


def _own_kinds(model: Paper, options: Namespace) -> list[Kind]:
    if not own_topics(model):
        return []
    try:
        return (options.extra or teachers_file.load(options.folder / EXTRA)).questions
    except teachers_file.FileError as error:  # The copy has none of the files beside the original.
        raise DataError(
            f"This homework has your question {min(own_topics(model))}. Give --extra the file that "
            f"holds it, since our copy does not run. {error}"
        ) from None


def _ask_about_a_count(roster: list[Student]) -> None:
    *others, last = roster
    if last.name[0].isdigit() and others and not any(s.name[0].isdigit() for s in others):
        raise DataError(
            f"Is the roster's last row, {last}, a student? If it is a count, delete the row. "
            "Otherwise start the name with a letter."
        )


def set_homework(options: Namespace) -> list[str]:
    """Write the key, and then whatever is missing."""
    roster, folder = list(read_class_list(options.roster, options)[1].values()), options.folder
    _ask_about_a_count(roster)
    rng = np.random.default_rng(secrets.randbits(128))  # The seed is kept nowhere.
    folder.mkdir(parents=True, exist_ok=True)
    with alone_in(folder):
        earlier = earlier_papers(folder)
        model = earlier[0] if earlier else new_model(rng, options)
        if not fulfils(model, options):
            raise DataError(
                f'{folder} already holds "{model.title}", with {len(model.short_questions)} short '
                "questions. To add students, leave out the options. For another homework, name a "
                "new folder."
            )
        register, own = Register(earlier), _own_kinds(model, options)
        taken = {paper.stem.casefold() for paper in earlier}
        taken |= {path.stem.casefold() for path in (folder / "hand-out").glob("*.ipynb")}
        new = [
            replace(paper_like(rng, model, own), student=student, stem=file_stem(student, taken))
            for student in roster
            if not register.paper_of(student)
        ]
        keep_out_of_git(folder)
        if options.extra and new:
            write_private(folder / EXTRA, options.extra.path.read_bytes())
        key.add(folder, new)
        for_the_class = _write_papers(folder, earlier + new)
        marks.start(folder, earlier + new)

    told = [
        f"{student} has the id of {paper.student}, whose paper stays as it is."
        for student, paper in zip(roster, map(register.paper_of, roster))
        if paper and paper.student.name != student.name
    ]
    if earlier and own:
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
    homework = file_name(folder.resolve().name) or "homework"  # such as week1
    path, language = folder / f"get-{homework}.ipynb", papers[0].language
    for name in ("worksheets.html", "formulas.html", "key.html"):
        with speaking(ENGLISH if name == "key.html" else language):
            write_private(folder / "print" / name, pages.render(name, papers=papers).encode())
    with speaking(language):
        path.write_text(class_file.write(papers, homework), "utf-8")
    return path
