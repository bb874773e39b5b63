"""The `linfit` command: copy the lessons to the learner's folder, and open JupyterLab there."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from .inputs import DataError
from .starting import copies, editions, lab, remembered
from .support import languages
from .support.languages import deferred, tr


def lessons_or_all(text: str) -> list[int]:
    if text == "all":
        return []
    chosen, known = remembered.lesson_numbers(text), copies.numbers()
    if not set(chosen) <= set(known):
        raise argparse.ArgumentTypeError(f"the lessons go from {known[0]} to {known[-1]}")
    return chosen


def parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Our own options, and those for JupyterLab."""
    parser = argparse.ArgumentParser(
        prog="linfit",
        description="Open the least-squares course.",
        epilog="Other options, such as --no-browser or --port 9999, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", nargs="?", type=Path, help="default: my-lessons")
    parser.add_argument("--default-folder", type=Path, default="my-lessons", help=argparse.SUPPRESS)
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    parser.add_argument(
        "--update",
        action="store_true",
        help="move your copies of an earlier edition to a subfolder, and take the new edition",
    )
    parser.add_argument(
        "--lessons",
        type=lessons_or_all,
        help="take only these from now on, such as 1-6,10; all brings back every lesson",
    )
    parser.add_argument(
        "--language", choices=languages.available(), help="take the course in this from now on"
    )
    our_options = {"--copy-only", "--update", "--lessons", "--language", "--help"}
    ours, for_jupyter = lab.take_options(arguments, our_options)
    options, others = parser.parse_known_args(ours)
    if strays := [other for other in others if not other.startswith("-")]:
        parser.error(f"{strays[0]} is a second folder. Put quotes around a name with a space.")
    for_jupyter += others
    if any(option.partition("=")[0] in lab.FOLDER_OPTIONS for option in for_jupyter):
        parser.error("name the folder for your lessons without an option: linfit FOLDER")
    return options, for_jupyter


def describe_choice(folder: Path, chosen: list[int]) -> Iterator[str]:
    yield tr(
        "The lessons chosen for this folder: {numbers}. To get all of them back, run the same "
        "command with --lessons all.",
        numbers=", ".join(map(str, chosen)),
    )
    left_out = [path for path in copies.lessons() if copies.number_of(path) not in chosen]
    if still_here := [lesson.name for lesson in left_out if (folder / lesson.name).exists()]:
        yield tr(
            "Not chosen, but still in the folder: {files}. If you delete them, they stay away.",
            files=", ".join(still_here),
        )


def describe_copies(folder: Path, chosen: list[int], copied: int) -> Iterator[str]:
    kept = len(copies.notebooks(chosen)) - copied
    yield tr(
        "Notebooks in {folder}: {copied} copied, {kept} already there and left alone.",
        folder=folder,
        copied=copied,
        kept=kept,
    )
    if chosen:
        yield from describe_choice(folder, chosen)
    elif copied and kept:
        yield tr("To keep a lesson out of this folder, choose the others, as in --lessons 1-6,10.")
    earlier = editions.earlier_copies(folder)
    report = folder / copies.LAB_REPORT
    if set(earlier) - {report}:
        yield tr(
            "Some of your copies are from an earlier edition. They still work. For the new "
            "edition, run the same command with --update. It moves your copies, with your "
            "answers, to a subfolder."
        )
    if report in earlier and editions.edition(report) < 4:
        yield tr(
            "Do not use your {file} for another experiment, nor any copy of it. That edition "
            "could show another experiment's number or figure, and a wrong curve with a confident "
            "±. For the new one, run the same command with --update. It keeps yours in a "
            "subfolder.",
            file=report.name,
        )
    for copy in editions.unreadable_copies(folder):
        yield tr(
            "{file} is damaged. For a fresh copy, rename it and run the command again.",
            file=copy.name,
        )
    for own in editions.namesakes(folder):
        yield tr(
            "{file} is a notebook of your own. For the course's notebook of that name, rename "
            "yours and run the command again.",
            file=own.name,
        )


def prepare(folder: Path, update: bool, new_language: str | None = None) -> None:
    """Put the lessons in the folder, and say what is there."""
    subfolders = editions.set_aside(folder) if update else []
    if new_language:
        subfolders += editions.change_language(folder, new_language)
        remembered.remember(folder, language=new_language)
    for subfolder in subfolders:
        message = deferred("Your earlier copies are now in {folder}, with a copy of your files.")
        print(tr(message, folder=subfolder))
    chosen = remembered.chosen_lessons(folder)
    copied = len(copies.copy_lessons(folder, chosen, languages.chosen()))
    print(*describe_copies(folder, chosen, copied), sep="\n")


def main(arguments: list[str] | None = None) -> None:
    options, for_jupyter = parse(sys.argv[1:] if arguments is None else arguments)
    folder = (options.folder or options.default_folder).expanduser().resolve()
    try:
        if options.lessons is not None:
            remembered.remember(folder, lessons=options.lessons)
        its_language = remembered.recall(folder).get("language", languages.ENGLISH)
        languages.language(options.language or its_language)
        prepare(folder, options.update, options.language)
    except DataError as error:
        sys.exit(str(error))
    except OSError as error:
        message = deferred("Could not copy the lessons to {folder}: {cause}. Name another folder.")
        sys.exit(tr(message, folder=folder, cause=error))
    if not options.copy_only:
        opening = tr(
            "Opening JupyterLab. If no browser opens, copy the address below that begins with "
            "http, and paste it into your browser."
        )
        print(opening, flush=True)
        first = copies.first_lesson(remembered.chosen_lessons(folder))
        lab.launch(folder, first.name, for_jupyter)


if __name__ == "__main__":
    main()
