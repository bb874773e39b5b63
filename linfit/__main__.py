"""The `linfit` command: copy the lessons to the learner's folder, and open JupyterLab there."""

import argparse
import os
import sys
from pathlib import Path

from .starting.copies import copy_lessons, lessons


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="linfit",
        description="Open the least-squares course.",
        epilog="Other options, such as --no-browser or --port=9999, go to JupyterLab.",
    )
    parser.add_argument(
        "folder", nargs="?", type=Path, default="my-lessons", help="default: my-lessons"
    )
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    options, for_jupyter = parser.parse_known_args(arguments)
    folder = options.folder.expanduser().resolve()
    try:
        copied = len(copy_lessons(folder))
    except OSError as error:
        sys.exit(f"Could not copy the lessons to {folder}: {error.strerror}. Name another folder.")
    kept = len(lessons()) - copied
    print(f"Lessons in {folder}: {copied} copied, {kept} already there and left alone.", flush=True)
    if not options.copy_only:
        from jupyterlab.labapp import LabApp

        os.chdir(folder)
        LabApp.launch_instance(
            [f"--LabApp.default_url=/lab/tree/{lessons()[0].name}", *for_jupyter]
        )


if __name__ == "__main__":
    main()
