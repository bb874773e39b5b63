"""The teacher's own gradebook file, to be given back with one column filled in."""

import re
from argparse import Namespace
from dataclasses import dataclass

from ..inputs import DataError
from .papers import Paper, Student
from .results import Result
from .roster import Register, Table, read_class_list
from .sheets import Place, heading, number_in

CANVAS = re.compile(r"(?P<title>.+) \(\d+\)")
BLACKBOARD = re.compile(r"(?P<title>.+) \[[^]:]*: *(?P<most>[\d.,]+) *(?P<shown>[^]]*)\] *\|\d+")
NOT_POINTS = {"Percentage", "Letter", "Text", "Complete/Incomplete"}  # Blackboard's other displays
KEPT = {  # Canvas's cells that must stay as they are
    "EX": "is excused in the gradebook, and stays so.",
    "N/A": "has N/A in the gradebook, where Canvas takes no mark. If the assignment is anonymous, "
    "post its grades, and download the gradebook again.",
}


@dataclass(frozen=True)
class Target:
    """A column that could take the marks."""

    column: int
    title: str
    maximum: str = ""  # as the file writes it
    shown_as: str = ""


def _assignments(table: Table) -> list[Target]:
    """The columns that a platform has made for marks."""
    headings = list(enumerate(table.headings))
    if (most := table.moodle_maximum) is not None:
        return [Target(most - 1, table.headings[most - 1], table.column(most)[0])]
    if table.canvas_column is not None:
        # The row Points Possible, in any language, is nobody's and holds numbers.
        nobodys = [line for line in table.body if not table.cell(line, table.canvas_column)]
        points = [line for line in nobodys if re.search(r"\d", table.text(line))]
        return [
            Target(k, found["title"], table.cell(points[0], k) if points else "")
            for k, text in headings
            if (found := CANVAS.fullmatch(text))
        ]
    return [
        Target(k, found["title"], found["most"], found["shown"])
        for k, text in headings
        if (found := BLACKBOARD.fullmatch(text))
    ]


def _target(table: Table, wanted: str | None) -> Target:
    path, headings, assignments = table.sheet.path, table.headings, _assignments(table)
    choices = assignments or [Target(k, text) for k, text in enumerate(headings) if text]
    fitting = assignments
    if wanted is not None:
        fitting = [t for t in choices if wanted.strip() in (t.title, headings[t.column])] or [
            t for t in choices if heading(wanted) == heading(t.title)
        ]
    if len(fitting) != 1:
        names = "; ".join(headings[target.column] for target in choices)
        raise DataError(
            f"Which column of {path} takes the marks? Name it with --column. There are: {names}. "
            "If it is not among them, make it first."
        )
    (target,) = fitting
    if assignments and not target.maximum:
        raise DataError(
            f"{path} does not say what {headings[target.column]} is out of. Download the file "
            "again, and keep its row Points Possible."
        )
    if target.shown_as in NOT_POINTS or assignments and not number_in(target.maximum):
        raise DataError(
            f"The column {headings[target.column]} of {path} is not for points. Give it a maximum, "
            "have it shown as a score, and download the file again."
        )
    return target


class Gradebook:
    def __init__(self, options: Namespace, papers: list[Paper]) -> None:
        self.path = path = options.gradebook
        self.table, students = read_class_list(path, options)
        self.target, register = _target(self.table, options.column), Register(papers)
        self.rows: dict[str, Place] = {}  # by a paper's code
        self.students: dict[str, Student] = {}  # as this file has them, by the same
        self.strangers: list[Student] = []
        for line, student in students.items():
            if (paper := register.paper_of(student)) is None:
                self.strangers.append(student)
                continue
            where, namesakes = self.table.where(line), register.called(student.name)
            if paper.code in self.rows or namesakes and paper not in namesakes:
                raise DataError(f"{where} gives {student.name} an id of {paper.student}.")
            self.rows[paper.code], self.students[paper.code] = line, student
        if not self.rows:
            raise DataError(
                f"No student in {path} has a paper in this homework. If it is the right file, "
                "name the column that holds the roster's ids with --id-column HEADING."
            )
        cell, column_of_marks = self.table.cell, self.target.column
        if all(cell(row, column_of_marks) in (s.id, s.name) for row, s in students.items()):
            raise DataError(f"The column {self.target.title} says who is who. Name another.")

    @property
    def participants(self) -> dict[str, str]:
        """Moodle's number for each student in this one assignment, by their paper's code."""
        if self.table.moodle_maximum is None:
            return {}
        cells = {code: self.table.cell(row, 0) for code, row in self.rows.items()}
        return {code: re.findall(r"\d+", cell)[-1] for code, cell in cells.items()}

    def filled(self, results: list[Result], decimal: str) -> tuple[bytes, list[str]]:
        """The file with every total that is complete, and what to tell the teacher."""
        target, numbers = self.target, {}
        most = number_in(target.maximum)
        told = [f"{student} is in the gradebook, but has no paper." for student in self.strangers]
        for result in results:
            own, row = result.own, self.rows.get(result.own.code)
            if result.total is None or not result.is_complete:
                continue
            if row is None:
                told.append(f"{own.student} has a total, but no row in the gradebook.")
            elif (before := self.table.cell(row, target.column)) in KEPT:
                told.append(f"{own.student} {KEPT[before]}")
            else:
                mark = round(result.total * (most or own.out_of) / own.out_of, 2)
                numbers[row[0], row[1] + target.column] = mark
                if number_in(before) not in (None, mark):
                    told.append(f"{own.student} had {before} in the gradebook, and gets {mark:g}.")
        out_of = most or results[0].own.out_of
        told.append(
            f'Marks filled in under "{self.table.headings[target.column]}", out of {out_of:g}: '
            f"{len(numbers)}. Students left as they were: {len(self.rows) - len(numbers)}."
        )
        if self.participants:
            told.append(
                "Moodle skips a mark that has changed there since this worksheet was downloaded. "
                'So upload the worksheet before any feedback, or tick "Allow updating records that '
                'have been modified more recently in Moodle than in the spreadsheet".'
            )
        if not most:
            told.append(f"{self.path} gives no maximum, so the totals were not scaled.")
        else:  # A platform reads numbers as it writes them.
            decimal = "," if "," in target.maximum else "."
        return self.table.sheet.filled(numbers, decimal), told
