"""The class list: a table with the columns id and name, read as text."""

import re
import unicodedata
from contextlib import closing
from pathlib import Path
from typing import Any

from ..inputs import DataError
from .files import heading_row, read_rows
from .papers import Student

HEADINGS = {"id", "name"}
MOST_STUDENTS, MOST_BYTES, LONGEST = 2000, 5_000_000, 200


def _shown(cell: Any) -> str:
    """A workbook's cell as it looks: 7 in the format 000 is 007."""
    if isinstance(cell.value, int) and re.fullmatch("0+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return "" if cell.value is None else str(cell.value)


def _workbook_rows(path: Path) -> list[list[str]]:
    """The first sheet that has the headings."""
    from openpyxl import load_workbook

    try:
        with closing(load_workbook(path, read_only=True, data_only=True)) as book:
            limits = {"max_row": 10 * MOST_STUDENTS, "max_col": 100}
            sheets = [[list(map(_shown, row)) for row in page.iter_rows(**limits)] for page in book]
    except Exception:  # A damaged workbook fails in many ways.
        raise DataError(f"{path} cannot be opened as a workbook. Save it again.") from None
    for rows in sheets:
        if heading_row(rows, HEADINGS) is not None:
            return rows
    raise DataError(f"No sheet of {path} has the headings id and name.")


def read_roster(path: Path) -> list[Student]:
    if not path.is_file():
        raise DataError(f"There is no file {path}. The current folder is {Path.cwd()}.")
    if path.stat().st_size > MOST_BYTES:
        raise DataError(f"{path} is over {MOST_BYTES // 10**6} MB. Keep only id and name.")
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise DataError(f"{path.suffix} files cannot be read. Save the roster as xlsx or CSV.")
    rows = _workbook_rows(path) if path.suffix.lower() == ".xlsx" else read_rows(path, HEADINGS)[0]
    top = heading_row(rows, HEADINGS) or 0
    headings = [cell.strip().casefold() for cell in rows[top]]
    students: dict[str, Student] = {}
    for number, row in enumerate(rows[top + 1 :], top + 2):
        cells = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in row]
        if not any(cells):
            continue
        where = f"Row {number} of {path}"
        if any(cells[len(headings) :]):
            raise DataError(f"{where} has too many cells. Put quotes around a name with a comma.")
        named = dict(zip(headings, cells))
        student = Student(named.get("id", ""), named.get("name", ""))
        if not (0 < len(student.id) <= LONGEST and 0 < len(student.name) <= LONGEST):
            raise DataError(f"{where} needs an id and a name, of up to {LONGEST} characters each.")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id):
            raise DataError(f"{where} has the id {student.id}, which a spreadsheet has rounded.")
        if student.identity in students:
            raise DataError(f"{where} gives {student} the id of {students[student.identity]}.")
        students[student.identity] = student
    if not 0 < len(students) <= MOST_STUDENTS:
        raise DataError(f"{path} has {len(students)} students. It needs 1 to {MOST_STUDENTS}.")
    return list(students.values())
