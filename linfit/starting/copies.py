"""The learner's own copies of the lessons."""

from pathlib import Path


def lessons() -> list[Path]:
    """The notebooks: inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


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
