"""What a folder of lessons remembers from one start to the next, in one small file."""

import argparse
import json
import re
from pathlib import Path
from typing import Any

from ..inputs import DataError
from ..support.files import write_whole
from . import copies

NAME = "linfit.json"


def lesson_numbers(text: str) -> list[int]:
    """The value of --lessons: 1-3,6 is 1, 2, 3 and 6."""
    lessons: set[int] = set()
    for part in text.split(","):
        ends = re.fullmatch(r" *(\d\d?)(?: *[-–] *(\d\d?))? *", part)
        span = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else None
        if not span:
            raise argparse.ArgumentTypeError("write the lessons as 3, or 1-5, or 1-3,6")
        lessons.update(span)
    return sorted(lessons)


def _damaged(folder: Path) -> DataError:
    return DataError(
        "{file} is damaged. Delete it, and choose again with --lessons.", file=folder / NAME
    )


def recall(folder: Path) -> dict[str, Any]:
    try:
        choices = json.loads((folder / NAME).read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError:
        raise _damaged(folder) from None
    if not isinstance(choices, dict):
        raise _damaged(folder)
    return choices


def remember(folder: Path, **choices: Any) -> None:
    """Change these choices, and keep the others."""
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / NAME, json.dumps(recall(folder) | choices).encode() + b"\n")


def chosen_lessons(folder: Path) -> list[int]:
    """The numbers that were given to --lessons. An empty list stands for the whole course."""
    numbers = recall(folder).get("lessons", [])
    if not isinstance(numbers, list) or not all(k in copies.numbers() for k in numbers):
        raise _damaged(folder)
    return numbers
