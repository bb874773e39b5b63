"""A made-up class and its teacher, for the tests of homework."""

import atexit
import csv
import json
import zipfile
from contextlib import redirect_stdout
from io import StringIO
from unittest.mock import patch

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from linfit.homework import key
from linfit.homework.__main__ import main

ROSTER = "id,name\n007,Zoë O'Neil\n12,李伟\nx-3,=1+1 <b>Bob</b> $a$\n"


def run(*arguments):
    """Run the command where decimals have points, and return what it says."""
    with patch.dict("os.environ", LC_ALL="C"), redirect_stdout(StringIO()) as said:
        main([str(argument) for argument in arguments])
    return said.getvalue()


def new_shell():
    """An IPython with nothing in it, as after a restart."""
    InteractiveShell.clear_instance()
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    atexit.unregister(shell.atexit_operations)  # Each would collect all the garbage again.
    return shell


def read_csv(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


def save_csv(path, rows, separator=",", encoding="utf-8"):
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)


class Work:
    """A student's notebook, with a real IPython to run its cells."""

    def __init__(self, path, shell=None):
        self.saved, self.shell = json.loads(path.read_text("utf-8")), shell
        if shell:
            self.run(self.cell("start"))

    def cell(self, name):
        return next(cell for cell in self.saved["cells"] if cell["id"] == name)

    def run(self, cell):
        with capture_output() as shown:
            self.shell.run_cell(
                "".join(cell["source"]), store_history=True, cell_id=cell["id"]
            ).raise_error()
        cell["outputs"] = [{"output_type": "display_data", "data": o.data} for o in shown.outputs]
        return " ".join(output.data["text/plain"] for output in shown.outputs)

    def type(self, number, text):
        cell = self.cell(f"answer-{number}")
        cell["source"] = f"record({number}, {text})  # a number"
        return cell

    def answer(self, number, text):
        return self.run(self.type(number, text))

    def hand_in(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(self.saved))


class Class:
    def __init__(self, root, roster=ROSTER, *options, shell=None):
        self.root, self.folder, self.inbox = root, root / "week1", root / "inbox"
        self.roster, self.marks, self.shell = root / "roster.csv", self.folder / "marks.csv", shell
        self.roster.write_bytes(roster if isinstance(roster, bytes) else roster.encode())
        self.inbox.mkdir()
        run("set", self.roster, self.folder, *options)
        self.papers = key.read(self.folder)

    def work(self, k, solved=False):
        work = Work(self.folder / "hand-out" / f"{self.papers[k].stem}.ipynb", self.shell)
        for number, item in self.papers[k].numbered if solved else []:
            work.answer(number, repr(item.right))
        return work

    def hand_in(self, k, name, wrong=(), conclusion=""):
        """A paper that is typed and not run, and is right but for these questions."""
        work = Work(self.folder / "hand-out" / f"{self.papers[k].stem}.ipynb")
        for number, item in self.papers[k].numbered:
            slip = item.mistakes[0][0] if item.options else -98765
            work.type(number, repr(slip if number in wrong else item.right))
        work.cell("conclusion")["source"] = conclusion
        work.hand_in(self.inbox / name)

    def type_marks(self, *typed, separator=","):
        """Add these cells to the first rows of marks.csv."""
        rows = read_csv(self.marks)
        empty = {column: "" for cells in typed for column in cells}
        rows = [empty | row | cells for row, cells in zip(rows, [*typed, *[{}] * len(rows)])]
        save_csv(
            self.marks,
            [{c: row[c] for c in [*read_csv(self.marks)[0], *empty]} for row in rows],
            separator,
        )

    def mark(self, *options, separator=","):
        self.told = run("mark", self.folder, self.inbox, *options)
        return read_csv(self.folder / "results.csv", separator)

    def feedback(self, k):
        return (self.folder / "feedback" / f"{self.papers[k].stem}.html").read_text("utf-8")

    def zipped(self):
        with zipfile.ZipFile(self.folder / "upload" / "feedback.zip") as archive:
            return archive.namelist()
