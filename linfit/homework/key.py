"""The teacher's private key: a row for each question of each paper, and one for its conclusion.

A spreadsheet may change the separator, the encoding, the order of rows and anything that looks like
a number. So each row ends in a packed copy of itself, in ASCII, and only that copy is read.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from ..inputs import DataError
from .files import write_private
from .migration import record_from_format_1
from .papers import Column, Item, Paper, Student, Study
from .sheets import SEPARATORS, as_text, csv_text, local_separator, new_csv

NAME = "key.csv"
# To change a field in papers.py, raise this and go on reading every earlier version.
VERSION = 3  # which added Item.is_working, and the data's columns to Item.follows
PACKED = re.compile(rb"linfit-key-(\d+):([\w=-]*)")
HEADINGS = [
    *("id", "name", "question", "lesson", "text", "answer", "tolerance", "solution"),
    "record (marking reads only this column)",
]


def _pack(paper: Paper, part: int, content: dict[str, Any]) -> str:
    record = json.dumps({"paper": paper.code, "part": part, "content": content})
    return f"linfit-key-{VERSION}:{urlsafe_b64encode(zlib.compress(record.encode())).decode()}"


def _rows(paper: Paper) -> Iterator[list[str]]:
    who, study = paper.student.cells, paper.study
    for number, item in paper.numbered:
        text = " ".join([item.text, *(f"({letter}) {words}" for letter, words in item.lettered)])
        answer = [item.shown_answer.replace("−", "-"), f"{item.tolerance:.2g}"]
        shown = [str(number), str("" if item.lesson is None else item.lesson), text, *answer]
        yield [*who, *map(as_text, [*shown, item.solution]), _pack(paper, number, vars(item))]
    about = asdict(replace(paper, items=[])) | {"questions": len(paper.items)}
    del about["code"], about["items"]
    yield [*who, "conclusion", "", study.task, "", "", study.model, _pack(paper, 0, about)]


def add(folder: Path, papers: list[Paper]) -> None:
    """Put these papers after whatever the key holds, which stays byte for byte."""
    if not papers:
        return
    path = folder / NAME
    before = path.read_bytes() if path.exists() else new_csv([HEADINGS], local_separator())
    separator = max(SEPARATORS, key=lambda mark: before.splitlines()[0].count(mark.encode()))
    rows = csv_text((row for paper in papers for row in _rows(paper)), separator).encode()
    write_private(path, before + (b"" if before.endswith(b"\n") else b"\r\n") + rows)


def _paper(code: str, parts: dict[int, Any]) -> Paper:
    about = parts[0]
    items = [Item(**parts[number]) for number in range(1, about.pop("questions") + 1)]
    columns = [Column(**column) for column in about["study"]["columns"]]
    student, study = Student(**about["student"]), Study(**about["study"] | {"columns": columns})
    return Paper(code, **about | {"student": student, "items": items, "study": study})


def read(folder: Path) -> list[Paper]:
    path = folder / NAME
    if not path.is_file():
        raise DataError(f"There is no {NAME} in {folder}. Name the folder that you gave to set.")
    papers: dict[str, dict[int, Any]] = defaultdict(dict)
    records = PACKED.findall(path.read_bytes())
    if not records:
        raise DataError(f"{path} has no record column. Save it as CSV, or put back your copy.")
    if (version := max(int(version) for version, _ in records)) > VERSION:
        raise DataError(f"{path} has format {version}. Upgrade the course to read it.")
    try:
        for written_as, packed in records:
            record = json.loads(zlib.decompress(urlsafe_b64decode(packed)))
            part, content = record["part"], record["content"]
            if written_as == b"1":
                content = record_from_format_1(part, content)
            papers[record["paper"]][part] = content
        return [_paper(code, parts) for code, parts in papers.items()]
    except (ValueError, zlib.error, KeyError):
        raise DataError(
            f"{path} is damaged: a row is missing, or its record was changed. Put back your copy."
        ) from None
