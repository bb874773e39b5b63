"""marks.csv: a row for each student. Marking again keeps whatever the teacher has typed in it.

A row's last cell holds its paper's code and a checksum of each cell as marking wrote it. A cell
that no longer matches its checksum is the teacher's.
"""

import re
import zlib
from itertools import count, zip_longest
from pathlib import Path

from ..inputs import DataError
from .files import (
    BOM,
    as_id,
    as_text,
    csv_bytes,
    heading_row,
    local_separator,
    read_rows,
    write_private,
)
from .marking import Result

NAME, TAG = "marks.csv", "paper (do not change)"
MISSING = "No paper was found."
EARLIER = "No paper was found this time, so the earlier marks are kept."
Row = dict[str, str]


def _number(cell: str) -> float | None:
    plain = re.fullmatch(r"[-+]?\d*[.,]?\d+", cell.strip())
    return float(cell.replace(",", ".")) if plain else None


def _checksum(cell: str) -> str:
    """The same however a spreadsheet writes the number, or the letters outside ASCII."""
    number = _number(cell)
    essence = re.sub("[^A-Za-z0-9]", "", cell) if number is None else repr(number)
    return f"{zlib.crc32(essence.encode()) % 16**4:04x}"


class Table:
    """The file as the teacher left it, to be brought up to date."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / NAME
        self.headings: list[str] = []
        self.above: list[list[str]] = []  # any title that the teacher has put over the headings
        self.rows: list[Row] = []
        self.separator = local_separator()
        if self.path.exists():
            self._read()

    def _read(self) -> None:
        try:
            rows, self.separator = read_rows(self.path, {TAG})
        except DataError as error:
            raise DataError(f"{error} Or rename it, to start the marks afresh.") from None
        top = heading_row(rows, {TAG}) or 0
        self.above = rows[:top]
        for k, heading in zip_longest(range(max(map(len, rows))), rows[top], fillvalue=""):
            name = str(heading).strip()
            self.headings.append(name if name and name not in self.headings else f"{name} ({k})")
        self.rows = [dict(zip(self.headings, row)) for row in rows[top + 1 :] if any(row)]

    def _row_of(self, code: str) -> Row:
        for row in self.rows:
            if row.get(TAG, "").startswith(code):
                return row
        self.rows.append({})
        return self.rows[-1]

    def enter(self, result: Result) -> Row:
        """Put a result in its row, around the teacher's own cells, and add up the total."""
        paper, row = result.paper, self._row_of(result.paper.code)
        questions = [f"Q{number}" for number, _ in paper.numbered]
        columns = [*questions, "total", "notes"]
        written = dict(zip(columns, row.get(TAG, "").split(":")[1:]))
        typed = {
            column: cell
            for column in columns
            if (cell := row.get(column, "")).strip() and _checksum(cell) != written.get(column)
        }
        ours = {column: row.get(column, "") for column in questions}
        if result.file:
            ours = {q: str(int(judged.is_right)) for q, judged in zip(questions, result.judged)}
        else:
            was_marked = any(ours[column] for column in ours.keys() - typed.keys())
            result.notes.insert(0, EARLIER if was_marked else MISSING)

        marks = {
            column: (row | ours | typed).get(column, "") for column in [*questions, "conclusion"]
        }
        ours["total"] = self._total(marks, result.notes)
        if _checksum(typed.get("total", "")) == _checksum(ours["total"]):
            typed.pop("total", None)
        if "total" in typed:
            result.notes.append(
                f"The total that you typed is kept. The sum is {ours['total'] or 0}."
            )
        ours["notes"] = as_text(" ".join(result.notes)[:5000])

        sums = ["kept" if column in typed else _checksum(ours[column]) for column in columns]
        row |= ours | typed | {"out of": str(paper.out_of), TAG: ":".join([paper.code, *sums])}
        row |= {"id": paper.student.id, "name": paper.student.name}
        every = ["id", "name", "total", "out of", "conclusion", "comment", *questions, "notes", TAG]
        self.headings += [heading for heading in every if heading not in self.headings]
        return row

    def _total(self, marks: Row, notes: list[str]) -> str:
        numbers = {column: _number(cell) for column, cell in marks.items() if cell.strip()}
        for column, number in numbers.items():
            if number is None:
                notes.append(f"The mark in {column} is not a number, so it is not in the total.")
        total = f"{sum(filter(None, numbers.values())):g}" if numbers else ""
        has_commas = self.separator == ";" or any("," in cell for cell in marks.values())
        return total.replace(".", ",") if has_commas else total

    def save(self) -> None:
        """The file that this replaces goes to the folder earlier-marks."""
        rows = [[as_text(cell) for cell in row] for row in [*self.above, self.headings]]
        for row in self.rows:
            rows.append([(as_id if h == "id" else as_text)(row.get(h, "")) for h in self.headings])
        content = BOM + csv_bytes(rows, self.separator)
        if self.path.exists() and (before := self.path.read_bytes()) != content:
            store = self.path.parent / "earlier-marks"
            store.mkdir(exist_ok=True)
            copies = (store / f"marks-{k}.csv" for k in count(1))
            write_private(next(copy for copy in copies if not copy.exists()), before)
        write_private(self.path, content)
