"""The `linfit` command: copy the lessons to the learner's folder, and open JupyterLab there."""

import argparse
import os
import sys
from pathlib import Path


def lessons() -> list[Path]:
    """The notebooks: inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parent
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("*.ipynb"))


def copy_lessons(folder: Path) -> list[Path]:
    """Copy the lessons that the folder lacks, and return the copies. Nothing is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    copies = []
    for lesson in lessons():
        copy, content = folder / lesson.name, lesson.read_bytes()
        try:
            with copy.open("xb") as file:
                file.write(content)
        except FileExistsError:
            continue
        except OSError:
            copy.unlink(missing_ok=True)  # Half a lesson would be kept as the learner's own.
            raise
        copies.append(copy)
    return copies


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
