"""Mark a homework: read what came in, and write all that goes back."""

import zipfile
from io import BytesIO
from pathlib import Path

from ..inputs import DataError
from . import key, marks, migration, notebook, reports, results
from .files import alone_in, counted, keep_out_of_git, set_aside, write_private
from .gradebook import Gradebook
from .marking import Inbox
from .papers import Paper
from .results import Score
from .roster import Named
from .senders import Senders
from .submissions import find_files

MOST_SHOWN = 20  # notes about files, on the screen
FEEDBACK = "feedback.zip"


def _inbox(submissions: Path, papers: list[Paper], book: Gradebook | None) -> Inbox:
    """Refuses what could hide the work of the whole class."""
    students = [(paper.code, paper.student) for paper in papers]
    students += book.students.items() if book else []
    senders = Senders(students, book.participants if book else {})
    inbox = Inbox(papers, find_files(submissions), senders)
    if fatal := [
        f"{file.name}: {file.problem}"
        for file, sender in inbox.unusable
        if not inbox.versions or file.may_hold_the_class and not (sender.codes or sender.prefix)
    ]:
        advice = "Nothing was marked or changed. Download the papers again, or move these away."
        raise DataError("\n".join([*fatal[:MOST_SHOWN], advice]))
    numbered = [sender for sender in inbox.platforms if sender.is_listed]
    if book and len(numbered) > 1 and not any(sender.codes for sender in numbered):
        raise DataError(
            f"The numbers in the files' names are not those in {book.path}. Moodle has a worksheet "
            "for each assignment: download the one for this assignment."
        )
    return inbox


def _write_feedback(folder: Path, scores: list[Score]) -> bytes:
    """A page for each paper that was marked, and no other. Returns them as a zip file."""
    packed, prefixes = BytesIO(), set()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for score in counted(scores, "Writing feedback"):
            path = folder / "feedback" / f"{score.result.own.stem}.html"
            if not (marked := score.result.marked):
                path.unlink(missing_ok=True)
                continue
            page = reports.feedback(score, marked)
            write_private(path, page.encode())
            # The platform will give the file to whoever handed the paper in.
            sender, name = marked.sender, path.name
            is_theirs = score.result.own.code in sender.codes or not sender.codes
            if sender.prefix and is_theirs and sender.prefix not in prefixes:
                prefixes.add(sender.prefix)
                name = f"{sender.prefix}feedback.{'ipynb' if sender.needs_notebook else 'html'}"
            archive.writestr(name, notebook.holding(page) if name.endswith(".ipynb") else page)
    return packed.getvalue()


def _write_upload(folder: Path, files: dict[str, bytes]) -> list[str]:
    """A gradebook from an earlier marking would be out of date. Returns what to tell them."""
    told = []
    for path in (folder / "upload").glob("[!.]*"):
        if path.is_file() and path.name != FEEDBACK and path.read_bytes() != files.get(path.name):
            copy = set_aside(path, folder)
            path.unlink()
            if path.name not in files:
                told.append(
                    f"{path} may be out of date, so it is now {copy}. To make it again, "
                    "give --gradebook."
                )
    for name, content in files.items():
        write_private(folder / "upload" / name, content)
    return told


def _summary(folder: Path, scores: list[Score], upload: list[str]) -> list[str]:
    marked = sum(bool(score.result.marked) for score in scores)
    lines = [f"Papers marked: {marked} of {len(scores)}."]
    lines += [f"{name}: {n} wrong. {why}" for name, n, why in reports.hardest(scores)[:3] if n]
    lines.append(f"The summary and the conclusions to read are in {folder / 'report.html'}")
    if unread := sum(score.awaits_reading for score in scores):
        lines.append(
            f"Conclusions with no mark yet: {unread}. Those totals go to no gradebook until you "
            f"type the marks in {folder / marks.NAME}, and run mark again."
        )
    lines.append(f"The totals are in {folder / results.NAME}")
    return [*lines, f"To upload, from {folder / 'upload'}: {', and then '.join(upload)}"]


def mark_homework(
    folder: Path,
    submissions: Path,
    gradebook: Path | None,
    column: str | None,
    named: Named,
    ignore_names: bool,
) -> list[str]:
    """Returns what to tell the teacher."""
    papers = key.read(folder)
    if (folder / "hand-out").resolve().is_relative_to(submissions.resolve()):
        raise DataError(f"{submissions} holds the blank papers. Name the folder of returned ones.")
    if gradebook and gradebook.resolve().parent == (folder / "upload").resolve():
        raise DataError(f"{gradebook} is made afresh. Name the file that you downloaded.")
    book = Gradebook(gradebook, column, named, papers) if gradebook else None
    inbox = _inbox(submissions, papers, book)
    with alone_in(folder):
        keep_out_of_git(folder)
        marks.start(folder, papers)
        told = migration.hand_over_marks(folder, papers, {v.paper.code for v in inbox.versions})
        try:
            typed = marks.Marks(folder, papers)
        except DataError as error:
            raise DataError("\n".join([*told, str(error)])) from None
        choices = {code: entry.file for code, entry in typed.entries.items() if entry.file}
        found, strays = inbox.results(choices, ignore_names)
        typed.add_late_students()
        scores = [Score(result, typed.entries[result.own.code]) for result in found]

        told += results.write(folder, scores, typed.sheet.separator, typed.decimal)
        told += [*typed.remarks, *reports.doubts(scores)]
        upload = {}  # The marks go first: after new feedback, Moodle skips them as out of date.
        if book:
            upload[book.path.name], on_the_gradebook = book.filled(scores, typed.decimal)
            told += on_the_gradebook
        upload[FEEDBACK] = _write_feedback(folder, scores)
        told += _write_upload(folder, upload)
        notes = [*strays, *reports.notes(scores)]
        write_private(folder / "report.html", reports.report(scores, told + notes).encode())

    if len(notes) > MOST_SHOWN:
        notes[MOST_SHOWN:] = [f"The report lists all {len(notes)} notes about the files."]
    return [*notes, *told, *_summary(folder, scores, list(upload))]
