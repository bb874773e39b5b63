"""Read a saved notebook's answers and conclusion, as text. None of its code is run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..support.files import read_notebook
from ..support.keyboard import plain
from ..support.languages import deferred, listing, tr
from ..support.typed import Unreadable, read_letter, read_number
from .notebook import CLOSING, CONCLUSION, METADATA, PLACEHOLDER
from .papers import Paper

MIME = "application/vnd.linfit.answer+json"
CODE = re.compile(r"paper-[0-9a-f]{12}")
# A call as it is meant, even if Python could not run it. Look for it in plain(source).
CALL = re.compile(
    r"""^[^\S\n]*record\s*\(\s*([0-9]{1,3})\s*(?:,\s*(?=["'])|,|(?=["']))([^#\n]{0,300})""",
    re.M | re.I,
)
QUOTES = "\"'“”‘’„"
# Earlier papers have nothing but these English words to show where the conclusion is.
OLD_HEADING, OLD_PLACEHOLDER = "## Your conclusion", "Replace this line with your conclusion."
HEADING = re.compile(rf"^({CONCLUSION}\s*|{OLD_HEADING}).*", re.MULTILINE)

# The teacher reads these as they are, and a student in the language of the paper.
UNRUN = deferred("The cell has no saved result, so the answer was read from what is typed in it.")
RETYPED = deferred("The cell was changed after it ran. What is typed in it now was marked.")
STALE = deferred("The cell was changed after it ran. The answer that it had recorded was marked.")
UNRECORDED = deferred("Nothing was recorded, and what is typed in the cell is not a plain answer.")
TWICE = deferred(
    "Cells give different answers to this question. The lowest in the notebook was marked."
)

Record = dict[str, Any]  # what `record` leaves in a cell's output


@dataclass(frozen=True)
class Cell:
    id: str
    is_code: bool
    source: str
    records: list[Record]
    placeholder: str = OLD_PLACEHOLDER

    @property
    def is_unfilled(self) -> bool:
        return self.source.strip() == self.placeholder


@dataclass(frozen=True)
class Answer:
    typed: str
    value: float | str | None  # None if it cannot be read
    note: str = ""


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    codes: list[str]  # of the papers that it names, the most reliable first

    @property
    def last_run(self) -> int:
        return max((record["time"] for cell in self.cells for record in cell.records), default=0)


def _clean(text: str) -> str:
    """JSON can hold half of a character, which no file can."""
    return str(text).encode(errors="replace").decode().replace("\r\n", "\n")


def _cell(saved: dict[str, Any]) -> Cell:
    shown = [output.get("data", {}) for output in saved.get("outputs", [])]
    records = [
        {name: _clean(data[MIME][name]) for name in ("paper", "answer", "cell")}
        | {name: int(data[MIME][name]) for name in ("question", "time")}
        for data in shown
        if MIME in data
    ]
    is_code = saved["cell_type"] == "code"
    placeholder = _clean((saved.get("metadata") or {}).get(PLACEHOLDER) or OLD_PLACEHOLDER)
    return Cell(str(saved.get("id", "")), is_code, _clean(saved["source"]), records, placeholder)


def parse(content: bytes) -> Notebook:
    """It has no cells if the file is not a whole notebook."""
    try:
        saved = read_notebook(content)
        cells = [_cell(cell) for cell in saved["cells"]]
        places = [
            str(saved["metadata"].get(METADATA)),
            *(cell.source for cell in cells if cell.is_code),
            *(record["paper"] for cell in cells for record in cell.records),
        ]
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        return Notebook([], [])
    return Notebook(cells, list(dict.fromkeys(CODE.findall("\n".join(places)))))


def typed_in(source: str) -> dict[int, str]:
    """What stands after the comma in each record(3, ...), without its quotes."""
    found = CALL.findall(plain(source))
    calls = {int(number): rest.strip(" \t;").removesuffix(")") for number, rest in found}
    return {number: text.strip(f" {QUOTES}") for number, text in calls.items()}


def read_answer(text: str, form: str) -> float | str:
    """The number or the letter in an answer of this form."""
    if form in ("number", "percent"):
        return read_number(text, form == "percent")
    letter = read_letter(text)
    if letter not in list(form):
        raise Unreadable(
            tr(
                "Give just one of the letters {letters}, between the quotes.",
                letters=listing(form),
            )
        )
    return letter


def _value(text: str, form: str) -> float | str | None:
    try:
        return read_answer(text, form)
    except Unreadable:
        return None


def _answers_in(cell: Cell, code: str, forms: list[str]) -> Iterator[tuple[int, Answer]]:
    now = typed_in(cell.source)
    # A cell that ended in an error keeps its earlier records, beside any new one.
    in_order = sorted(cell.records, key=lambda record: record["time"])
    records = {record["question"]: record for record in in_order if record["paper"] == code}
    for number, form in enumerate(forms, 1):
        typed, record = now.get(number), records.get(number)
        readable = _value(typed, form) if typed else None
        if record is None:
            if typed and typed != "...":
                yield number, Answer(typed, readable, UNRECORDED if readable is None else UNRUN)
            continue
        recorded = _value(record["answer"], form)
        ran = record["cell"] or cell.source  # Not every kernel tells which cell is running.
        if typed == typed_in(ran).get(number):
            same = ran.split() == cell.source.split() or readable == recorded
            yield number, Answer(record["answer"], recorded, "" if same else STALE)
        elif typed and readable is not None:
            yield number, Answer(typed, readable, RETYPED)
        elif typed:  # Otherwise the answer was deleted, or the cell now serves another question.
            yield number, Answer(record["answer"], recorded, STALE)


def answers(cells: list[Cell], code: str, forms: list[str]) -> dict[int, Answer]:
    """The answer to each question that has one. A code cell counts before any other."""
    found: dict[int, Answer] = {}
    in_words: dict[int, Answer] = {}  # One key turns a cell into Markdown, by accident or not.
    for cell in cells:
        for number, answer in _answers_in(cell, code, forms):
            above = found.get(number)
            if not cell.is_code:
                in_words[number] = answer
            elif above is None or above.value is None:
                found[number] = answer
            elif answer.value not in (None, above.value):
                found[number] = Answer(answer.typed, answer.value, TWICE)
    return in_words | found


def conclusion(notebook: Notebook, paper: Paper) -> str:
    """Whatever the student wrote below the heading or, if that is gone, below the last answer."""
    sources = [
        c.source.replace(c.placeholder, "") for c in notebook.cells if CLOSING not in c.source
    ]
    headings = [k for k, source in enumerate(sources) if HEADING.match(source)]
    calls = [k for k, source in enumerate(sources) if typed_in(source)]
    start = min(headings, default=max(calls, default=len(sources)))
    text = "\n\n".join(source for source in sources[start:] if not typed_in(source))
    return HEADING.sub("", text).replace(paper.study.task, "").strip()
