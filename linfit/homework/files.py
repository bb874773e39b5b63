"""Writing in a homework's folder: privately, one command at a time, and losing nothing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..inputs import DataError
from ..support.files import free_name, write_whole

EARLIER, LOCK = "earlier-marks", ".in-use"
PRIVATE = [
    *("key.csv", "marks.*", "results.csv", ".results.csv", "report.html"),
    *("hand-out", "print", "feedback", "upload", "extra-as-set.py", EARLIER, LOCK),
]


def write_private(path: Path, content: bytes) -> None:
    """Write a file whole or not at all, for its owner alone to read."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    try:
        write_whole(path, content, 0o600)
    except OSError as error:
        raise DataError(
            f"{path} could not be written ({error.strerror}). If it is open, close it."
        ) from None


def set_aside(path: Path, folder: Path) -> Path:
    """Keep a copy of a file that is about to be replaced. Returns where it is."""
    copy = free_name(folder / EARLIER / path.name)
    write_private(copy, path.read_bytes())
    return copy


def keep_out_of_git(folder: Path) -> None:
    """A .gitignore that is the teacher's own gains only the names of our files."""
    path = folder / ".gitignore"
    lines = path.read_bytes().splitlines() if path.exists() else []
    wanted = [f"/{name}".encode() for name in PRIVATE] if lines else [b"*"]
    if b"*" not in lines and (missing := [line for line in wanted if line not in lines]):
        with path.open("ab") as file:
            file.write(b"\n".join([b"", b"# The key and the marks are private.", *missing, b""]))


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Refuse if another command is at work in this folder.

    SQLite's lock works on every system, and ends with its process, however that is stopped.
    """
    (folder / LOCK).touch(0o600)
    with closing(sqlite3.connect(folder / LOCK, timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise DataError(
                f"Another command is at work in {folder} ({error}). Wait for it."
            ) from None
        yield
