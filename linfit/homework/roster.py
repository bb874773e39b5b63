"""The class list, in a learning platform's own file or in a plain table."""

import re
import sys
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from ..inputs import DataError
from .papers import Paper, Student, identity
from .sheets import ROUNDED, Place, Sheet, heading, number_in, sheets_in

MOST_STUDENTS, LONGEST, LOWEST_HEADINGS = 2000, 200, 30

# Headings, as sheets.heading gives them.
IDS = {
    *("id", "studentid", "studentnumber", "studentno", "idnumber", "sisuserid"),
    *("学号", "學號", "学生学号", "学生id"),
}
LOGINS = {"username", "sisloginid", "login", "用户名"}
NAMES = {"name", "studentname", "fullname", "student", "姓名", "学生姓名", "全名"}
GIVEN_NAMES = {"firstname", "givenname", "名", "名字"}
FAMILY_NAMES = {"lastname", "familyname", "surname", "姓", "姓氏"}
# The pretend students with which a teacher previews a course.
CANVAS_PREVIEW, BLACKBOARD_PREVIEW = ("Student, Test", "Test Student"), "_previewuser"


def _block_width(headings: list[str]) -> int:
    """After how many columns the headings repeat, if a list is in blocks side by side."""
    words = "|".join(map(heading, headings)).rstrip("|").split("|")
    for width in range(2, len(words)):
        is_whole = not any(words[(len(words) - 1) % width + 1 : width])
        if is_whole and words[width:] == words[:-width]:
            return width
    return sys.maxsize


class Table:
    """The lines below a row of headings. Each is known by the place where it starts."""

    def __init__(self, sheet: Sheet, top: int, headings: list[str]) -> None:
        self.sheet, self.top, self.width = sheet, top, _block_width(headings)
        self.starts = range(0, len(headings), self.width)
        self.headings = [cell.strip() for cell in headings[: self.width]]

    @cached_property
    def body(self) -> list[Place]:
        rows = range(self.top + 1, len(self.sheet.rows))
        return [(row, start) for start in self.starts for row in rows if self.text((row, start))]

    def text(self, line: Place, first: int = 0) -> str:
        row, start = line
        return "".join(self.sheet.rows[row][start + first : start + self.width]).strip()

    def cell(self, line: Place, column: int) -> str:
        return self.sheet.cell(line[0], line[1] + column)

    def where(self, line: Place) -> str:
        return f"Row {line[0] + 1} of {self.sheet.path}"

    def headed(self, wanted: Iterable[str]) -> list[int]:
        words = set(map(heading, wanted))
        return [k for k, cell in enumerate(self.headings) if heading(cell) in words]

    def column(self, column: int) -> list[str]:
        return [self.cell(line, column) for line in self.body]

    @property
    def canvas_column(self) -> int | None:
        """Where Canvas has its own number for each student."""
        found = self.headed(["ID"])
        return found[0] if found and self.headed(["SIS Login ID"]) else None

    @property
    def moodle_maximum(self) -> int | None:
        """The column of the maximum grade, if this is Moodle's worksheet, in any language.

        Its rows start with "Participant 731" and the name. The maximum is the same in every row,
        and follows the grade, with two dates after it. A scale stands there as a list of lines.
        """
        if len(self.headings) < 8 or self.headed(["name"]):
            return None
        starts = {re.sub(r"(?<=\D{3})\d+$", "#", cell) for cell in self.column(0)}
        if len(starts) != 1 or not starts.pop().endswith("#"):
            return None
        columns = {k: set(self.column(k)) for k in range(4, len(self.headings) - 2)}
        same = {k: cells.pop() for k, cells in columns.items() if len(cells) == 1}
        return max((k for k, cell in same.items() if number_in(cell) or "\n" in cell), default=None)


def _id_columns(table: Table, options: Namespace) -> list[int]:
    """A student's id is the first of these that is not empty, and the others are aliases."""
    if options.id_column:
        ids = table.headed([options.id_column])
    elif table.headed(["id"]) and table.headed(["name"]):
        ids = table.headed(["id"])
    else:
        platforms_own = 0 if table.moodle_maximum else table.canvas_column
        ids = [k for k in table.headed(IDS) if k != platforms_own]
    if len(ids) > 1 or options.id_column and not ids:
        return []
    emails = [
        k
        for k in range(len(table.headings))
        if 2 * sum(bool(re.fullmatch(r"\S+@\S+", cell)) for cell in table.column(k))
        > len(table.body)
    ]
    return [*ids, *table.headed(LOGINS), *emails[:1]]


def _name_columns(table: Table, options: Namespace) -> list[int]:
    if named := options.name_column:
        parts = [table.headed([part]) for part in named.split(",")]
        return table.headed([named])[:1] or ([part[0] for part in parts] if all(parts) else [])
    whole = table.headed(["name"]) or table.headed(NAMES)
    given, family = table.headed(GIVEN_NAMES), table.headed(FAMILY_NAMES)
    if len(whole) == 1:
        return whole
    if len(given) == len(family) == 1:
        return given + family
    return [1] if table.moodle_maximum else []


def _joined(parts: list[str]) -> str:
    """A name in Chinese characters has the family name first, and no space."""
    is_chinese = re.fullmatch("[\u3400-\u9fff]+", "".join(parts))
    return "".join(parts[::-1]) if is_chinese else " ".join(parts).strip()


def _student(table: Table, line: Place, ids: list[int], names: list[int]) -> Student | None:
    """None if this line is not a student."""

    def text(column: int) -> str:
        return " ".join(normalize("NFC", table.cell(line, column)).split())

    where, name = table.where(line), _joined([text(k) for k in names])
    known_as, canvas_id = list(dict.fromkeys(filter(None, map(text, ids)))), ""
    if (column := table.canvas_column) is not None:
        if not (canvas_id := text(column)) or name in CANVAS_PREVIEW:
            return None
        known_as = known_as or [f"canvas-{canvas_id}"]
    if any(an_id.endswith(BLACKBOARD_PREVIEW) for an_id in known_as):
        return None
    if not (known_as or name) and table.text(line).isdigit():
        return None  # a numbered line that nobody has filled
    if table.text(line, len(table.headings)):
        raise DataError(f"{where} has too many cells. Put quotes around a name with a comma.")
    if not (known_as and name) or max(map(len, [name, *known_as])) > LONGEST:
        raise DataError(f"{where} needs an id and a name, of up to {LONGEST} characters each.")
    if ROUNDED.fullmatch(known_as[0]):
        raise DataError(f"{where} has the id {known_as[0]}, which a spreadsheet has rounded.")
    return Student(known_as[0], name, known_as[1:], canvas_id)


def _students(table: Table, ids: list[int], names: list[int]) -> dict[Place, Student]:
    path = table.sheet.path
    found = {line: one for line in table.body if (one := _student(table, line, ids, names))}
    if not 0 < len(found) <= MOST_STUDENTS:
        raise DataError(f"{path} has {len(found)} students. It needs 1 to {MOST_STUDENTS}.")
    first: dict[str, Student] = {}
    for line, student in found.items():
        if (other := first.setdefault(identity(student.id), student)) is not student:
            raise DataError(f"{table.where(line)} gives {student} the id of {other}.")
    uses = Counter(an_id for student in found.values() for an_id in set(student.identities))
    return {
        line: replace(student, aliases=[a for a in student.aliases if uses[identity(a)] == 1])
        for line, student in found.items()
    }


def _is_a_student(cells: list[str]) -> bool:
    """Is this row just a number and a name, or a username and a whole name?"""
    an_id, name, *others = cells
    is_username = an_id.islower() and " " in name
    is_id = " " not in an_id and (is_username or any(map(str.isdigit, an_id)))
    return is_id and name[:1].isalpha() and not any(others)


def read_class_list(path: Path, options: Namespace) -> tuple[Table, dict[Place, Student]]:
    """The table in a file, and the student in each of its lines."""
    tables = [
        Table(sheet, top, row)
        for sheet in sheets_in(path)
        for top, row in enumerate(sheet.rows[:LOWEST_HEADINGS])
        if sum(bool(cell.strip()) for cell in row) > 1
    ]
    if not tables:
        raise DataError(f"{path} needs a row of headings, with a column each for id and name.")
    # The first row that has a heading for the name. A later one could do so only by chance.
    headed = [table for table in tables if _name_columns(table, options)]
    headed += [table for table in tables if table.headed(IDS | LOGINS)]
    table = (headed or tables)[0]
    if not headed and _is_a_student(table.headings):
        table = Table(table.sheet, -1, ["id", "name"])
    ids, names = _id_columns(table, options), _name_columns(table, options)
    if ids and names:
        return table, _students(table, ids, names)
    asks = [f"The columns of {path} are: {', '.join(filter(None, table.headings))}."]
    if not ids:
        asks.append("Which holds each student's id? Name it with --id-column HEADING.")
    if not names:
        asks.append("Which holds the name? Name it with --name-column HEADING, or FIRST,LAST.")
    asks.append("If those are not headings, first add a row of them at the top, such as id,name.")
    raise DataError(" ".join(asks))


class Register:
    """Whose paper is whose, for a student in another list of the same class."""

    def __init__(self, papers: list[Paper]) -> None:
        self._by_canvas_id = {p.student.canvas_id: p for p in papers if p.student.canvas_id}
        self.by_id = {alias: paper for paper in papers for alias in paper.student.identities}
        self.by_id |= {identity(paper.student.id): paper for paper in papers}
        self._by_name: dict[str, list[Paper]] = defaultdict(list)
        for paper in papers:
            self._by_name[heading(paper.student.name)].append(paper)

    def paper_of(self, student: Student) -> Paper | None:
        by_id = next(filter(None, map(self.by_id.get, student.identities)), None)
        return self._by_canvas_id.get(student.canvas_id, by_id)

    def called(self, name: str) -> list[Paper]:
        return self._by_name.get(heading(name), []) if heading(name) else []
