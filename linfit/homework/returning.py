"""Mark a homework: read what came in, and write all that goes back."""

from argparse import Namespace
from pathlib import Path

from ..inputs import DataError
from . import key, marks, migration, reports
from .files import alone_in, keep_out_of_git, set_aside, write_private
from .gradebook import Gradebook
from .marking import MOST_SHOWN, Inbox
from .pages import render
from .results import Result

FEEDBACK = "feedback.zip"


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


def _summary(folder: Path, results: list[Result], upload: list[str]) -> list[str]:
    lines = [f"Papers marked: {sum(bool(result.marked) for result in results)} of {len(results)}."]
    lines += [f"{name}: {n} wrong. {why}" for name, n, why in reports.hardest(results)[:3] if n]
    lines.append(f"The summary and the conclusions to read are in {folder / 'report.html'}")
    if unread := sum(result.awaits_reading for result in results):
        lines.append(
            f"Conclusions with no mark yet: {unread}. Those totals go to no gradebook until you "
            f"type the marks in {folder / marks.NAME}, and run mark again."
        )
    lines.append(f"The totals are in {folder / reports.TOTALS}")
    return [*lines, f"To upload, from {folder / 'upload'}: {', and then '.join(upload)}"]


def mark_homework(options: Namespace) -> list[str]:
    folder, submissions, gradebook = options.folder, options.submissions, options.gradebook
    papers = key.read(folder)
    if (folder / "hand-out").resolve().is_relative_to(submissions.resolve()):
        raise DataError(f"{submissions} holds the blank papers. Name the folder of returned ones.")
    if gradebook and gradebook.resolve().parent == (folder / "upload").resolve():
        raise DataError(f"{gradebook} is made afresh. Name the file that you downloaded.")
    book = Gradebook(options, papers) if gradebook else None
    inbox = Inbox(submissions, papers, book)
    by_code = {paper.code: Result(paper) for paper in papers}
    with alone_in(folder):
        keep_out_of_git(folder)
        marks.start(folder, papers)
        told = migration.hand_over_marks(folder, papers, {v.paper.code for v in inbox.versions})
        try:
            typed = marks.Marks(folder, by_code)
        except DataError as error:
            raise DataError("\n".join([*told, str(error)])) from None
        notes, results = inbox.deal(by_code, options.ignore_names), list(by_code.values())
        typed.add_late_students()

        told += reports.write_totals(folder, results, typed.sheet.separator, typed.decimal)
        told += typed.remarks
        told += [f"{r.own.student}: {doubt}" for r in results for doubt in r.doubts()]
        upload = {}  # The marks go first: after new feedback, Moodle skips them as out of date.
        if book:
            upload[book.path.name], on_the_gradebook = book.filled(results, typed.decimal)
            told += on_the_gradebook
        upload[FEEDBACK] = reports.write_feedback(folder, results)
        told += _write_upload(folder, upload)
        if missing := "; ".join(str(r.own.student) for r in results if not r.marked):
            notes.append(f"No paper was marked for: {missing}.")
        notes += [f"{r.own.student}: {note}" for r in results for note in r.on_files]
        hardest = reports.hardest(results)
        report = render("report.html", results=results, to_check=told + notes, hardest=hardest)
        write_private(folder / "report.html", report.encode())

    if len(notes) > MOST_SHOWN:
        notes[MOST_SHOWN:] = [f"The report lists all {len(notes)} notes about the files."]
    return [*notes, *told, *_summary(folder, results, list(upload))]
