"""Setting and marking homework for a large class, as whole commands."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from linfit.homework import key

STUDENTS = 300


def seconds(folder: Path, *arguments: str) -> str:
    start = time.perf_counter()
    paths = [str(folder / name) for name in arguments[1:]]
    command = [sys.executable, "-m", "linfit.homework", arguments[0], *paths]
    subprocess.run(command, check=True, capture_output=True)
    return f"{time.perf_counter() - start:.1f}"


def table() -> Iterator[list[str]]:
    """Lessons 1 to 5. Every number is answered wrongly, so that its mistake must be looked for."""
    yield [f"Homework for {STUDENTS} students", "Seconds"]
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        roster = "".join(f"{k},Student {k}\n" for k in range(STUDENTS))
        (folder / "roster.csv").write_text(f"id,name\n{roster}")
        yield ["set", seconds(folder, "set", "roster.csv", "week")]
        (folder / "returned").mkdir()
        for paper in key.read(folder / "week"):
            name = f"{paper.stem}.ipynb"
            text = (folder / "week" / "hand-out" / name).read_text("utf-8")
            for number, item in paper.numbered:
                answer = "'a'" if item.options else "12345"
                text = text.replace(f'record({number}, \\"\\")', f"record({number}, {answer})")
            (folder / "returned" / name).write_text(text, "utf-8")
        yield ["mark", seconds(folder, "mark", "week", "returned")]
