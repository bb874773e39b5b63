"""A file, read as far as it can be, and where each row of its table came from."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..inputs import DataError
from ..support.languages import tr
from ..support.typed import read_ranges, write_rows
from .column import Column
from .doubts import the_table
from .files import find_file, open_file
from .grid import Grid
from .kinds import as_shown
from .labels import check_labels
from .layout import Layout
from .options import Doubt, Options
from .plain import read_plain
from .values import convert
from .workbook import to_read

Questions = dict[str, Doubt]  # by column that stayed as text


def _fingerprint(column: pd.Series) -> str:
    """A character for each value. pandas copies attrs at every step, and text is free to copy."""
    values = column.to_numpy()
    bits = values.view("u8") if values.dtype == float else pd.util.hash_array(values)
    return ((bits % 89).astype("u1") + 33).tobytes().decode()


def file_rows(table: pd.DataFrame, labels: Iterable[Any] | None = None) -> list[int] | None:
    """The file's own row numbers for these labels of the index, or else for all of the table's.

    None unless the table is from `read_table`, and its values show that each row kept its label.
    """
    prints = table.attrs.get("fingerprints", {})
    kept = {name: prints[name] for name in table if name in prints}
    if not kept or table.index.dtype.kind != "i" or table.columns.has_duplicates:
        return None
    runs = read_ranges(table.attrs["source"]["rows"], sys.maxsize)
    rows = np.concatenate([np.arange(run.start, run.stop) for run in runs])
    if not ((table.index >= 0) & (table.index < len(rows))).all():
        return None
    was = {name: np.frombuffer(text.encode(), "u1")[table.index] for name, text in kept.items()}
    same = [name for name in kept if was[name].tobytes().decode() == _fingerprint(table[name])]
    if len(same) < len(kept) and not any(table[name].is_unique for name in same):
        return None  # One column may have been changed, if another tells the rows apart.
    return rows[table.index if labels is None else list(labels)].tolist()


@dataclass
class Reading:
    """The stages that succeeded. If there is `trouble`, the table is empty."""

    table: pd.DataFrame = field(default_factory=pd.DataFrame)
    trouble: DataError | None = None  # A Doubt has answers.
    questions: Questions = field(default_factory=dict)
    other_sheets: Doubt | None = None  # if no sheet was named, and several have numbers
    grid: Grid | None = None  # of a long file of plain numbers, only the first rows

    @property
    def sheets(self) -> Sequence[str]:
        """A workbook's sheets that have numbers."""
        return self.grid.sheets if self.grid else ()

    def preview(self, top: int = 12, bottom: int = 4) -> list[tuple[int, str, list[str]]]:
        """The file's first and last rows: each one's number, its part, and its cells.

        The part is "header", "data" or "skipped", or "" while there is trouble.
        """
        if not self.grid:
            return []
        cells, source = self.grid.cells, self.table.attrs.get("source")
        data = read_ranges(source["rows"], sys.maxsize) if source else []
        top = min(max(top, data[0].start + 2), 100) if data else top
        ends = [row for row in range(1, len(cells)) if row <= top or row >= len(cells) - bottom]
        parts = {row: "data" for row in ends if any(row in run for run in data)}
        parts |= {source["header"]: "header"} if source else {}
        rest = "skipped" if source else ""
        typed = {row: [self.grid.lines[row]] for row in self.grid.comments if row not in parts}
        return [(n, parts.get(n, rest), [*map(as_shown, typed.get(n, cells[n]))]) for n in ends]


def _with_too_little_to_fit(table: pd.DataFrame, questions: Questions, options: Options) -> None:
    """Ask what is urgent now. Labels that all differ are no categories, so say how to use them."""
    for name, cells in table.items():
        if name in questions and questions[name].urgent:
            raise questions[name]
        if name not in questions and cells.dtype.kind == "O" and cells.is_unique:
            try:
                check_labels(Column(name, cells.dropna().astype(str), options))
            except Doubt as offer:
                questions[name] = offer


def _read_into(reading: Reading, name: str, options: Options) -> None:
    questions: Questions = {}
    if plain := read_plain(path := find_file(name), options):
        reading.grid, header, rows, table = plain
    else:
        grid = open_file(path, options)
        if len(grid.sheets) > 1 and not options.sheet:
            told = tr("The sheet {name!r} was read, but others have numbers too.", name=grid.sheet)
            reading.other_sheets = Doubt(told, to_read(grid.sheets))
        reading.grid = grid.transposed() if options.transpose else grid
        block = the_table(layout := Layout(reading.grid, options))
        table, questions = convert(layout, block)
        header, rows = int(block.header), write_rows(block.rows.tolist())
    if absent := [column for column in options.columns or [] if column not in table]:
        raise DataError(
            "There is no column {name!r}. There are {columns}.",
            name=absent[0],
            columns=", ".join(table),
        )
    table = table[list(options.columns)] if options.columns else table
    questions = {column: questions[column] for column in table if column in questions}
    if sum(dtype.kind != "O" for dtype in table.dtypes) < 2:
        _with_too_little_to_fit(table, questions, options)
    table.index = pd.RangeIndex(len(table))
    source = {"file": name, "sheet": reading.grid.sheet, "header": header or None, "rows": rows}
    table.attrs["source"] = source | ({"transposed": True} if options.transpose else {})
    measured = [name for name, dtype in table.dtypes.items() if dtype.kind != "O"] or list(table)
    table.attrs["fingerprints"] = {name: _fingerprint(table[name]) for name in measured[:3]}
    if questions:
        table.attrs["unreadable"] = {column: q.in_full(options) for column, q in questions.items()}
    reading.table, reading.questions = table, questions


def read(name: str, options: Options) -> Reading:
    """What `read_table` does, with any refusal kept as the reading's `trouble`."""
    reading = Reading()
    try:
        _read_into(reading, name, options)
    except DataError as error:
        reading.trouble = error
    except OSError as error:
        reading.trouble = DataError("{why}. Close any program that has the file open.", why=error)
    return reading
