"""marks.csv is the teacher's. We make it, read it by id, and add a late student's row to it."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..inputs import DataError
from .files import write_private
from .papers import Paper, Student
from .results import Result
from .roster import Register
from .sheets import ROUNDED, TextSheet, heading, local_separator, new_csv, number_in, text_sheets

NAME = "marks.csv"
HEADINGS = ["id", "name", "conclusion", "comment"]
WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers", ".et")
MOST_FAULTS = 20  # to show at once


def _new_row(paper: Paper, columns: list[str]) -> list[str]:
    cells = dict(zip(HEADINGS, paper.student.cells))
    return [cells.get(column, "") for column in columns]


def start(folder: Path, papers: list[Paper]) -> None:
    if not (folder / NAME).exists():
        rows = [HEADINGS, *(_new_row(paper, HEADINGS) for paper in papers)]
        write_private(folder / NAME, new_csv(rows, local_separator()))


def with_heading(path: Path, wanted: str) -> tuple[TextSheet, int] | None:
    """The table, and the row that has this heading."""
    for sheet in text_sheets(path):
        for top, row in enumerate(sheet.rows):
            if len(row) > 1 and heading(wanted) in map(heading, row):
                return sheet, top
    return None


def no_column(path: Path, name: str) -> DataError:
    return DataError(f"{path} has no column {name}. If you renamed it, put that name back.")


def _other_copies(path: Path) -> Iterator[str]:
    """A spreadsheet offers to save under another name or type, and then we do not see the marks."""
    for other in sorted(set(path.parent.glob(f"{path.stem}*")) - {path}):
        is_newer = other.stat().st_mtime >= path.stat().st_mtime
        if is_newer and other.stem == path.stem and other.suffix.lower() in WORKBOOKS:
            raise DataError(
                f'{other} is newer than {NAME}, and only {NAME} is read. Save it as "CSV UTF-8" '
                "under that name, or move it away."
            )
        yield f"{other.name} is not read. The marks that you typed were taken from {NAME}."


class Marks:
    """Reads the file into the results. Anything doubtful in it is refused, with its row."""

    def __init__(self, folder: Path, results: dict[str, Result]) -> None:
        papers = [result.own for result in results.values()]
        self.path, self.results, self.register = folder / NAME, results, Register(papers)
        self.remarks = list(_other_copies(self.path))
        if not (found := with_heading(self.path, "id")):
            raise no_column(self.path, "id")
        self.sheet, top = found
        self.most = {f"q{number}": 1.0 for number, _ in papers[0].numbered}
        self.most |= {"conclusion": papers[0].study.worth, "total": papers[0].out_of}
        self.columns = self._columns(top)
        self.decimal = "."  # as the teacher's spreadsheet writes it
        self._rows: dict[str, int] = {}  # by a paper's code
        faults = []
        for row in range(top + 1, len(self.sheet.rows)):
            try:
                self._read(row)
            except DataError as error:
                faults.append(f"Row {row + 1} of {self.path}: {error}")
        if faults:
            last = f"Nothing was marked. Rows to put right: {len(faults)}."
            raise DataError("\n".join([*faults[:MOST_FAULTS], last]))

    def _columns(self, top: int) -> list[str]:
        texts = self.sheet.rows[top]
        columns = [re.sub(r"^q(uestion)?0*(?=\d+$)", "q", heading(text)) for text in texts]
        used = {*HEADINGS, *self.most, "file"}
        if missing := [name for name in HEADINGS if name not in columns]:
            raise no_column(self.path, missing[0])
        for text, name in zip(texts, columns):
            if name in used and columns.count(name) > 1:
                raise DataError(f"{self.path} has two columns called {text}. Rename one.")
            if name not in used and re.fullmatch(r"q\d+", name):
                raise DataError(f"{self.path} has a column {text}, but there is no such question.")
        rows = range(top + 1, len(self.sheet.rows))
        unused = [
            texts[k].strip() or f"column {k + 1}"
            for k, name in enumerate(columns)
            if name not in used and any(self.sheet.cell(row, k) for row in rows)
        ]
        if unused:
            self.remarks.append(f"These columns of {NAME} count for nothing: {', '.join(unused)}.")
        return columns

    def _owner(self, an_id: str, name: str) -> Paper | None:
        namesakes = self.register.called(name)
        if ROUNDED.fullmatch(an_id):
            if len(namesakes) != 1:
                raise DataError(f"A spreadsheet has rounded the id to {an_id}. Type it again.")
            return namesakes[0]
        if not an_id and not namesakes:
            return None
        paper = self.register.paper_of(Student(an_id, name))
        if paper is None:
            raise DataError(
                f'No paper was set for the id "{an_id}". Correct it, or empty both id and name.'
            )
        if namesakes and paper not in namesakes:
            raise DataError(
                f"The id is that of {paper.student}, but the name is {name}. If you sorted some "
                "columns without the others, undo that."
            )
        return paper

    def _mark(self, column: str, cell: str) -> float:
        mark, most = number_in(cell), self.most[column]
        if mark is None or not 0 <= mark <= most:
            raise DataError(
                f'"{cell}" under {re.sub("^q", "Q", column)} is not a number from 0 to {most:g}. '
                "Words go under comment."
            )
        if "," in cell:
            self.decimal = ","
        return mark

    def _read(self, row: int) -> None:
        if len(self.sheet.rows[row]) > len(self.columns):
            raise DataError("It has more cells than there are headings. Put quotes around 2,5.")
        cells = {name: self.sheet.cell(row, k) for k, name in enumerate(self.columns)}
        typed = {column: cells[column] for column in self.most if cells.get(column)}
        paper = self._owner(cells["id"], cells["name"])
        if paper is None:
            if typed or cells["comment"]:
                self.remarks.append(f"Row {row + 1} of {NAME} has no id, so it is not used.")
            return
        if (first := self._rows.setdefault(paper.code, row)) != row:
            raise DataError(f"{paper.student} is in row {first + 1} too. Keep one of the two.")
        result = self.results[paper.code]
        result.typed = {column: self._mark(column, cell) for column, cell in typed.items()}
        result.comment, result.chosen = cells["comment"], cells.get("file", "")

    def add_late_students(self) -> None:
        late = [result.own for code, result in self.results.items() if code not in self._rows]
        if rows := [_new_row(paper, self.columns) for paper in late]:
            write_private(self.path, self.sheet.extended(rows))
