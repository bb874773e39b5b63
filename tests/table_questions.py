"""Use the reader as a student does: read a file, and add to the call what a question shows."""

import atexit
import re
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from linfit import DataError, fit, read_table

FOLDER = TemporaryDirectory()
atexit.register(FOLDER.cleanup)


def saved(content):
    """Save bytes, or text in which " / " starts a new line, over the last such file."""
    path = Path(FOLDER.name, "Ann's data.csv")
    path.write_bytes(content.replace(" / ", "\n").encode() if isinstance(content, str) else content)
    return path


@dataclass
class Question:
    text: str
    path: Path
    options: dict

    @property
    def answers(self):
        """The options of each call that the question leads to."""
        shown = re.findall(r"(?m)^    (\w+=.*)$", self.text)
        return [self.options | eval(f"dict({line})") for line in shown]

    def tables(self):
        return [read_table(self.path, **options) for options in self.answers]


def question(path, **options):
    """The refusal of a file, or else of a fit that uses its unreadable column."""
    with pytest.raises(DataError) as refusal:
        table = read_table(path, **options)
        fit(range(len(table)), table[next(iter(table.attrs["unreadable"]))])
    assert path.name not in str(refusal.value)
    return Question(str(refusal.value), path, options)
