"""The `linfit-homework` command."""

import argparse
import io
import re
import sys
from pathlib import Path

from ..inputs import DataError
from . import key, marks, reports
from .files import counted, write_private
from .marking import mark
from .roster import read_roster
from .setting import QUESTIONS, set_homework
from .submissions import find_files

MOST_SHOWN = 30  # problems, on the screen


def lesson_numbers(text: str) -> list[int]:
    """1-3,6 is 1, 2, 3 and 6."""
    lessons: set[int] = set()
    for part in text.split(","):
        ends = re.fullmatch(r" *(\d\d?)(?: *[-–] *(\d\d?))? *", part)
        span = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else None
        if not span:
            raise argparse.ArgumentTypeError("write the lessons as 3, or 1-5, or 1-3,6")
        lessons.update(span)
    return sorted(lessons)


def path(text: str) -> Path:
    return Path(text).expanduser()


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("linfit-homework", description="Set and mark homework.")
    commands = parser.add_subparsers(dest="command", required=True)
    setting = commands.add_parser("set", help="write a paper for each student, and a private key")
    setting.add_argument("roster", type=path, help="a CSV or xlsx table with id and name")
    setting.add_argument("folder", type=path, help="a folder for this homework alone")
    setting.add_argument("--lessons", type=lesson_numbers, help="such as 1-3,6 (default: 1-5)")
    setting.add_argument(
        "--questions", type=int, help=f"how many come before the analysis (default: {QUESTIONS})"
    )
    marking = commands.add_parser("mark", help="mark returned notebooks, without running them")
    marking.add_argument("folder", type=path, help="the folder that holds key.csv")
    marking.add_argument("submissions", type=path, help="a folder or zip file of notebooks")
    return parser.parse_args(arguments)


def mark_homework(folder: Path, submissions: Path) -> list[str]:
    """Write the marks, the feedback and the report. Returns what to tell the teacher."""
    papers, table = key.read(folder), marks.Table(folder)
    if (folder / "hand-out").resolve().is_relative_to(submissions.resolve()):
        raise DataError(f"{submissions} holds the blank papers. Name the folder of returned ones.")
    results, strays = mark(papers, find_files(submissions))
    rows = [table.enter(result) for result in results]
    table.save()
    marked = [(result, row) for result, row in zip(results, rows) if result.file]
    (folder / "feedback").mkdir(exist_ok=True)
    for result, row in counted(marked, "Writing feedback"):
        name = f"{result.paper.stem}.html"
        (folder / "feedback" / name).write_text(reports.feedback(result, row), "utf-8")
    write_private(folder / "report.html", reports.report(results, strays).encode())

    problems = reports.problems(results, strays)
    if len(problems) > MOST_SHOWN:
        problems[MOST_SHOWN:] = [f"The report lists all {len(problems)} things to check."]
    hardest = reports.hardest([result for result, _ in marked])[:3]
    return [
        *problems,
        f"Papers marked: {len(marked)} of {len(papers)}.",
        *(f"{name}: {wrong} wrong. {mistake}" for name, wrong, mistake in hardest if wrong),
        f"The marks are in {table.path}",
        f"The summary and the conclusions to read are in {folder / 'report.html'}",
        f"Give each student their own page from {folder / 'feedback'}",
    ]


def main(arguments: list[str] | None = None) -> None:
    options = parse(arguments)
    try:
        if options.command == "set":
            roster = read_roster(options.roster)
            lines = set_homework(roster, options.folder, options.lessons, options.questions)
        else:
            lines = mark_homework(options.folder, options.submissions)
    except (DataError, OSError) as error:
        sys.exit(str(error))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has every script.
    for line in lines:
        print(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line))  # A file's name could steer the terminal.


if __name__ == "__main__":
    main()
