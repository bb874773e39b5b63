"""The `linfit-homework` command. Each of its three parts returns what to tell the teacher."""

import argparse
import io
import os
import re
import sys
from pathlib import Path

from ..checking import teachers_file
from ..inputs import DataError
from ..starting.remembered import lesson_numbers
from ..support.languages import available
from .catalogue import list_questions
from .plans import QUESTIONS
from .returning import mark_homework
from .setting import set_homework


def names(text: str) -> list[str]:
    if not (found := text.replace(",", " ").split()):
        raise argparse.ArgumentTypeError("write the names as NAME,NAME")
    return found


def title(text: str) -> str | None:
    return " ".join(text.split()) or None


def marks(text: str) -> float:
    if not re.fullmatch(r"\d{1,3}(\.\d{1,2})?", text):
        raise argparse.ArgumentTypeError("write a number from 0 to 999, such as 5 or 2.5")
    return float(text)


def path(text: str) -> Path:
    return Path(text).expanduser()


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("linfit-homework", description="Set and mark homework.")
    commands = parser.add_subparsers(dest="command", required=True)
    listing = commands.add_parser("questions", help="list the short questions, with samples")
    listing.add_argument("--lessons", type=lesson_numbers, help="such as 1-3,6 (default: all)")
    setting = commands.add_parser("set", help="write a paper for each student, and a private key")
    setting.add_argument(
        "roster", type=path, help="your platform's file, or a table of id and name"
    )
    setting.add_argument("folder", type=path, help="a folder for this homework alone")
    setting.add_argument("--lessons", type=lesson_numbers, help="such as 1-3,6 (default: 1-5)")
    short = setting.add_mutually_exclusive_group()
    short.add_argument(
        "--questions", type=int, help=f"how many of ours, taken at random (default: {QUESTIONS})"
    )
    short.add_argument("--choose", type=names, metavar="NAME,NAME", help="ask these, in this order")
    for command in (listing, setting):
        command.add_argument("--extra", type=path, metavar="FILE", help="your own questions")
        command.add_argument("--language", choices=available(), help="the students' (default: en)")
    setting.add_argument("--title", type=title, metavar="TEXT", help="the heading of each paper")
    setting.add_argument(
        "--conclusion", type=marks, metavar="MARKS", help="what the written conclusion is worth"
    )
    marking = commands.add_parser("mark", help="mark returned notebooks, without running them")
    marking.add_argument("folder", type=path, help="the folder that holds key.csv")
    marking.add_argument("submissions", type=path, help="a folder or zip file of notebooks")
    marking.add_argument("--gradebook", type=path, metavar="FILE", help="a file to fill in")
    marking.add_argument("--column", metavar="NAME", help="the gradebook's column for the marks")
    marking.add_argument(
        "--ignore-names", action="store_true", help="mark each paper for its owner, whoever sent it"
    )
    for command in (setting, marking):
        command.add_argument("--id-column", metavar="HEADING", help="if you are asked for it")
        command.add_argument("--name-column", metavar="HEADING", help="if you are asked for it")
    listing.set_defaults(run=list_questions)
    setting.set_defaults(run=set_homework)
    marking.set_defaults(run=mark_homework, extra=None)
    options = parser.parse_args(arguments)
    if options.command == "mark" and options.column and not options.gradebook:
        marking.error("--column needs --gradebook")
    options.extra = options.extra and teachers_file.load(options.extra)
    if options.extra and not options.extra.questions:
        name = options.extra.path.name
        raise DataError(f"{name} has no QUESTIONS. Its EXERCISES are only for notebooks.")
    return options


def printable(line: str) -> str:
    """A file's name, or a cell, could steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line)


def main(arguments: list[str] | None = None) -> None:
    try:
        options = parse(arguments)
        lines = options.run(options)
    except (DataError, OSError) as error:
        sys.exit("\n".join(map(printable, str(error).split("\n"))))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has every script.
    try:
        print(*map(printable, lines), sep="\n", flush=True)
    except BrokenPipeError:  # The reader has stopped. Python would try once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if __name__ == "__main__":
    main()
