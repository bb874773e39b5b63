"""Opening what the first release wrote: its key, of format 1, and its marks.csv.

That marks.csv mixed the program's cells with the teacher's. A row's last cell held its paper's
code and a checksum of each cell as marking wrote it. A cell that does not match is the teacher's.
"""

import re
import zlib
from pathlib import Path
from typing import Any

from .files import set_aside, write_private
from .marks import HEADINGS, NAME, no_column, with_heading
from .papers import Paper, Student, title_for
from .roster import Register
from .sheets import as_id, new_csv, number_in, unguarded

TAG = "paper (do not change)"


def record_from_format_1(part: int, content: dict[str, Any]) -> dict[str, Any]:
    """One row of the key. Its steps follow from nothing, so it marks as it always did."""
    if part:
        pairs = content["mistakes"].items()
        return content | {"mistakes": [[a, b] if content["options"] else [b, a] for a, b in pairs]}
    study, reached = dict(content["study"]), min(max(content["lessons"]), 6)
    columns = [{"name": k, "label": study.pop(f"{k}_label"), "values": study.pop(k)} for k in "xy"]
    study |= {
        "analysis": "line" if reached > 1 else "given line",
        "lessons": list(range(1, reached + 1)),
        "columns": columns,
        "worth": len(study["rubric"]),
    }
    return content | {"study": study, "title": title_for(content["lessons"])}


def _checksum(cell: str) -> str:
    number = number_in(cell) if cell.isascii() else None
    essence = re.sub("[^A-Za-z0-9]", "", cell) if number is None else repr(number)
    return f"{zlib.crc32(essence.encode()) % 16**4:04x}"


def hand_over_marks(folder: Path, papers: list[Paper], handed_in: set[str]) -> list[str]:
    """Leave only the teacher's cells in an old marks.csv. Returns what to tell them.

    The marks of a paper that is not among those `handed_in` cannot be made again, so they stay.
    """
    path = folder / NAME
    if not (found := with_heading(path, TAG)):
        return []
    sheet, top = found
    width = max(map(len, sheet.rows))
    headings, *rows = [row + [""] * (width - len(row)) for row in sheet.rows[top:]]
    place = {text.strip(): k for k, text in reversed(list(enumerate(headings)))}
    if missing := [column for column in [*HEADINGS, TAG] if column not in place]:
        raise no_column(path, missing[0])
    checksums = {code: sums for code, *sums in (row[place[TAG]].split(":") for row in rows)}
    questions = [f"Q{number}" for number, _ in papers[0].numbered]
    ours = [*questions, "total", "notes"]

    register = Register(papers)
    for row in rows:
        # A row goes by its id. Its last cell tells only if a spreadsheet has spoiled the id.
        an_id, name, tag = (unguarded(row[place[column]]) for column in ("id", "name", TAG))
        tagged = (paper for paper in register.called(name) if tag.startswith(paper.code))
        if not (paper := register.paper_of(Student(an_id, name)) or next(tagged, None)):
            continue
        row[place["id"]] = as_id(paper.student.id)
        for column, written in zip(ours, checksums.get(paper.code, [])):
            stays = column in questions and paper.code not in handed_in
            if column in place and not stays and _checksum(row[place[column]]) == written:
                row[place[column]] = ""

    emptied = [c for c in ours if c in place and not any(row[place[c]].strip() for row in rows)]
    dropped = {place.get(column) for column in [TAG, "out of", *emptied]}
    first = [place[column] for column in HEADINGS]
    kept = first + [k for k in range(width) if k not in dropped and k not in first]
    table = [*sheet.rows[:top], *([row[k] for k in kept] for row in [headings, *rows])]
    copy = set_aside(path, folder)
    write_private(path, new_csv(table, sheet.separator))
    return [
        f"{NAME} now holds only what you typed, and the marks of papers that were not found this "
        f"time. The totals are in results.csv, and the old file is {copy}."
    ]
