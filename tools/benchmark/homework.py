"""Setting and marking homework for a large class, as whole commands."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from linfit.homework import key

STUDENTS = 300
COPY = """import nbformat, pathlib, sys
for path in pathlib.Path(sys.argv[1]).iterdir():
    nbformat.writes(nbformat.read(path, as_version=4))"""


def _seconds(*arguments: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def _row(command: str, *paths: Path, papers: Path) -> list[str]:
    ours = _seconds("-m", "linfit.homework", command, *paths)
    return [f"`{command}`", f"{ours / _seconds('-c', COPY, papers):.1f}", f"{ours:.0f}"]


def table() -> Iterator[list[str]]:
    """Lessons 1 to 5. Every number is answered wrongly, so that its mistake must be looked for."""
    yield [f"Homework for {STUDENTS} students", "÷ nbformat on the same papers", "Seconds"]
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        roster = "".join(f"{k},Student {k}\n" for k in range(STUDENTS))
        (folder / "roster.csv").write_text(f"id,name\n{roster}")
        yield _row("set", folder / "roster.csv", folder / "week", papers=folder / "week/hand-out")
        (folder / "returned").mkdir()
        for paper in key.read(folder / "week"):
            name = f"{paper.stem}.ipynb"
            text = (folder / "week" / "hand-out" / name).read_text("utf-8")
            for number, item in paper.numbered:
                answer = "'a'" if item.options else "12345"
                text = text.replace(f'record({number}, \\"\\")', f"record({number}, {answer})")
            (folder / "returned" / name).write_text(text, "utf-8")
        yield _row("mark", folder / "week", folder / "returned", papers=folder / "returned")
