"""What marking writes to be read: the totals, the feedback, and what the class got wrong."""

import re
import zipfile
from collections import Counter, defaultdict
from io import BytesIO
from pathlib import Path

from ..support.languages import speaking
from . import notebook
from .files import set_aside, write_private
from .judging import Judged
from .pages import render
from .results import Result
from .sheets import as_text, new_csv, number_text

TOTALS = "results.csv"


def write_totals(folder: Path, results: list[Result], separator: str, decimal: str) -> list[str]:
    """A hidden twin shows whether someone has edited the last one. Returns what to tell them."""
    path, twin, told = folder / TOTALS, folder / f".{TOTALS}", []
    if path.exists() and not (twin.exists() and twin.read_bytes() == path.read_bytes()):
        told.append(
            f"{TOTALS} had been edited, and is made afresh, so those edits count for nothing. Type "
            f"marks in marks.csv. The edited file is {set_aside(path, folder)}."
        )
    questions = [f"Q{number}" for number, _ in results[0].own.numbered]
    rows = [["id", "name", "total", "out of", *questions, "conclusion", "notes"]]
    for result in results:
        numbers = [result.total, result.own.out_of, *result.questions, result.conclusion]
        cells = ["" if number is None else number_text(number, decimal) for number in numbers]
        rows.append([*result.own.student.cells, *cells, as_text(" ".join(result.notes)[:5000])])
    for file in (path, twin):
        write_private(file, new_csv(rows, separator))
    return told


def write_feedback(folder: Path, results: list[Result]) -> bytes:
    """A page for each paper that was marked, and no other. Returns them as a zip file."""
    packed, prefixes = BytesIO(), set()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for result in results:
            path = folder / "feedback" / f"{result.own.stem}.html"
            if not (marked := result.marked):
                path.unlink(missing_ok=True)
                continue
            with speaking(marked.paper.language):
                page = render("feedback.html", result=result, marked=marked)
            write_private(path, page.encode())
            # The platform will give the file to whoever handed the paper in.
            sender, name = marked.sender, path.name
            is_theirs = result.own.code in sender.codes or not sender.codes
            if sender.prefix and is_theirs and sender.prefix not in prefixes:
                prefixes.add(sender.prefix)
                name = f"{sender.prefix}feedback.{'ipynb' if sender.needs_notebook else 'html'}"
            archive.writestr(name, notebook.holding(page) if name.endswith(".ipynb") else page)
    return packed.getvalue()


def hardest(results: list[Result]) -> list[tuple[str, int, str]]:
    """Each question, how many lost marks on it, and its commonest named mistake. Worst first."""
    questions: dict[str, list[Judged]] = defaultdict(list)
    for result in results:
        if marked := result.marked:
            for k, (item, mark) in enumerate(zip(marked.paper.items, result.questions)):
                lesson = "" if item.lesson is None else f" (lesson {item.lesson})"
                name = f"Q{k + 1}, {item.topic.replace('_', ' ')}{lesson}"
                questions[name] += [] if mark == 1 else [marked.judged[k]]
    rows = []
    for name, wrong in questions.items():
        # One mistake is worded with each student's own numbers.
        kinds = [re.sub(r"[−\d.]+", "", judged.mistake) for judged in wrong]
        said = [
            f"{wrong[kinds.index(kind)].mistake} ({times} of {len(wrong)})"
            for kind, times in Counter(filter(None, kinds)).most_common(1)
        ]
        if blank := sum(not judged.given for judged in wrong):
            said.append(f"{blank} left it blank.")
        rows.append((name, len(wrong), " ".join(said)))
    return sorted(rows, key=lambda row: -row[1])
