"""A paper as the notebook that a student fills in. It holds nothing that marking needs hidden."""

import json
import re
from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from ..support.languages import ENGLISH, chosen, deferred, speaking, tr
from .papers import Item, Paper, Study
from .svg import image

# Marking looks for these, which are the same in every language.
METADATA = "linfit_homework"
CONCLUSION = "<!-- conclusion -->"  # stands above its heading, and is not shown
PLACEHOLDER = "linfit_placeholder"  # in a cell's metadata: the words that it held at first
CLOSING = "from linfit.homework import summary"

INSTRUCTIONS = deferred("""\
Your numbers are your own. Each question is worth one mark.

1. Run the cell below with Shift+Enter. Run it again whenever you come back to this notebook.
2. Type each answer between its quotes, as in `record(1, "2.75")` or `record(2, "b")`, and run the \
cell. It says what was recorded, but not whether that is right.
3. Give at least three significant figures, with no units. A calculation such as `"11 / 4"` is \
fine. For a Python variable, leave out the quotes: `record(1, slope)`.
4. To change an answer, edit its cell and run it again. You may add cells for your working. If two \
cells answer one question, the lower one counts.
5. At the end, save the notebook and run the cell below your conclusion. It lists the answers \
that will be marked. Then save again, and hand in this `.ipynb` file.""")


IMPORTS = """\
import matplotlib.pyplot as plt
import numpy as np

import linfit
from linfit import plot
from linfit.homework import recorder
"""


def _as_entities(signs: str, text: str) -> str:
    return text.translate({ord(sign): f"&#{ord(sign)};" for sign in signs})


def verbatim(text: str) -> str:
    """Markdown that shows this text as it is, with no emphasis, link, HTML or mathematics."""
    text = _as_entities("\\$`*_[]<>&#|~", text)
    return f'<span class="mathjax_ignore">{text}</span>'.replace("\n", "<br>")


def words(name: str, *paragraphs: str, fixed: bool = True) -> dict[str, Any]:
    metadata = {"editable": not fixed, "deletable": False}
    source = "\n\n".join(filter(None, paragraphs))
    return {"cell_type": "markdown", "id": name, "metadata": metadata, "source": source}


def code(name: str, *lines: str, fixed: bool = False) -> dict[str, Any]:
    cell = words(name, "\n".join(lines), fixed=fixed)
    return cell | {"cell_type": "code", "execution_count": None, "outputs": []}


def opening(*imports: str) -> list[str]:
    """The first lines of a cell that may be the first to run. They choose the language."""
    if chosen() == ENGLISH:
        return [*imports, ""]
    ours = [] if "import linfit" in imports else ["import linfit"]
    return [*ours, *imports, "", f'linfit.language("{chosen()}")']


def _question(number: int, item: Item) -> Iterator[dict[str, Any]]:
    options = [f"**({letter})** {verbatim(option)}" for letter, option in item.lettered]
    text = tr("**Question {number}.** {text}", number=number, text=verbatim(item.shown_text))
    yield words(f"question-{number}", text, image(item.picture), *options)
    wanted = tr("one letter") if options else tr("a number")
    answer = code(f"answer-{number}", f'record({number}, "")  # {wanted}')
    # Run All passes an error here. After one in the working, it would record old values.
    answer["metadata"]["tags"] = ["raises-exception"]
    yield answer


def _study(study: Study) -> Iterator[dict[str, Any]]:
    heading = f"## {tr('A whole analysis')}"
    yield words("study", heading, verbatim(study.story), image(study.picture))
    yield code(
        "data",
        f"# {tr('Run this cell before you use the data.')}",
        *(f"{c.name} = np.array({c.values})  # {c.label}" for c in study.columns),
        fixed=True,
    )
    yield code("working", f"# {tr('Your working')}")


def _box(placeholder: str) -> dict[str, Any]:
    """A raw cell, to type in. A Markdown cell must be opened first, which beginners miss."""
    cell = words("conclusion", placeholder, fixed=False)
    cell["metadata"][PLACEHOLDER] = placeholder
    return cell | {"cell_type": "raw"}


def _cells(paper: Paper) -> Iterator[dict[str, Any]]:
    owner = tr("For: {student}", student=verbatim(str(paper.student)))
    yield words("title", f"# {verbatim(paper.title)}", owner, tr(INSTRUCTIONS))
    forms = "".join(f'    "{line} "\n' for line in wrap(" ".join(paper.forms), 60))
    arguments = f'(\n    "{paper.code}",\n{forms})'
    yield code(
        "start", *opening(*IMPORTS.splitlines()), f"record = recorder{arguments}", fixed=True
    )
    for number, item in paper.numbered:
        if number == paper.study.first:
            yield from _study(paper.study)
        yield from _question(number, item)
    heading = tr("Your conclusion ({marks})", marks=paper.study.shown_worth)
    yield words("task", CONCLUSION, f"## {heading}", paper.study.task)
    yield _box(tr("Replace this line with your conclusion."))
    advice = tr("Before you hand in: save, and run this cell to see what will be marked.")
    yield code("closing", f"# {advice}", *opening(CLOSING), f"summary{arguments}", fixed=True)


def as_json(cells: list[dict[str, Any]], ours: dict[str, Any]) -> str:
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        **ours,
    }
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def holding(page: str) -> str:
    """A notebook that shows one of our pages. Markdown leaves HTML alone if it is on one line."""
    body = page.partition("<body>")[2].rpartition("</body>")[0].strip()
    body = _as_entities("\\$`", re.sub(r">\n\s*<", "><", body)).replace("\n", "<br>")
    return as_json([words("page", f'<div class="mathjax_ignore">{body}</div>')], {})


def write(paper: Paper) -> str:
    with speaking(paper.language):
        cells = list(_cells(paper))
    return as_json(cells, {METADATA: {"paper": paper.code, "language": paper.language}})
