"""What a paper's cells run. Papers that were given out call it, so its arguments never change.

An answer is recorded in its cell's output, which is saved with the notebook.
"""

import time
from collections.abc import Callable
from functools import cache
from html import escape
from importlib import import_module
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display

from ..checking.numbers import floats, is_blank, show
from ..support.languages import listing, sentences, tr
from ..support.typed import Unreadable
from .answers import MIME, Record, answers, read_answer
from .live import Journal

GOOD, BAD, PLAIN = "#0072B2", "#D55E00", "#888888"


def _as_text(parts: tuple[Any, ...]) -> str:
    """What was passed, as it would be typed."""
    if len(parts) > 1:
        raise Unreadable(tr('Give one answer. A decimal comma needs quotes, as in "2,5".'))
    if not parts or is_blank(parts[0]):
        return ""
    if isinstance(parts[0], str):
        return parts[0].strip()
    value = floats(parts[0])
    if value is None or value.size != 1:
        raise Unreadable(
            tr("That gives {value}, which is not one number or one letter.", value=show(parts[0]))
        )
    return repr(value.item())


def _shown(value: float | str) -> str:
    return value if isinstance(value, str) else show(value)


def tell(words: str, colour: str, record: Record | None = None) -> None:
    style = f"border-left:5px solid {colour};padding:4px 10px;white-space:pre-line"
    html = f'<div class="mathjax_ignore" style="{style}">{escape(words)}</div>'
    display({"text/plain": words, "text/html": html} | ({MIME: record} if record else {}), raw=True)


@cache
class OpenPaper:
    """A paper in its student's kernel. There is one, however often its first cell is run."""

    def __init__(self, shell: Any, code: str, forms: str) -> None:
        self.log, self.forms = Journal(shell, code), forms.split()
        self.replaced: dict[int, str] = {}  # what a question's answer was before it last changed

    def record(self, question: Any, *answer: Any) -> None:
        """Record an answer, as in record(3, "2.5"). It does not say whether that is right."""
        if not isinstance(question, int) or not 1 <= question <= len(self.forms):
            advice = tr('Put the number of the question first, as in record(3, "2.5").')
            return tell(sentences(tr("Not recorded."), advice), BAD)
        try:
            if not (text := _as_text(answer)):
                return tell(self._standing(question), PLAIN)
            value = read_answer(text, self.forms[question - 1])
        except Unreadable as error:
            named = any(
                isinstance(part, str) and part.split(".")[0].isidentifier() for part in answer
            )
            advice = tr("To use a variable, leave out the quotes.") if named else ""
            why = sentences(tr("Not recorded."), str(error), advice)
            return tell(f"{why}\n{self._standing(question)}", BAD)
        run = self.log.running
        facts = {"paper": self.log.code, "question": question, "answer": str(value)}
        run.records.append(facts | {"cell": run.source, "time": round(time.time())})
        words = tr(
            "Recorded for question {number}: {answer}. It will be marked after you hand in.",
            number=question,
            answer=_shown(value),
        )
        earlier = self.log.recorded.get(question, str(value))
        self.log.recorded[question] = str(value)
        if (was := _shown(read_answer(earlier, self.forms[question - 1]))) != _shown(value):
            self.replaced[question] = tr("It was {answer} before.", answer=was)
            words = sentences(words, self.replaced[question])
        tell(words, GOOD, run.records[-1])

    def _standing(self, question: int) -> str:
        """What marking will find for a question to which this cell has given nothing."""
        found = answers(self.log.now()[1], self.log.code, self.forms).get(question)
        if found is None or found.value is None:
            return tr("Question {number} has no answer yet.", number=question)
        return tr(
            "As the notebook stands, question {number} is answered: {answer}.",
            number=question,
            answer=_shown(found.value),
        )

    def summary(self) -> None:
        path, cells = self.log.now()
        found = answers(cells, self.log.code, self.forms)
        given = {k: answer.value for k, answer in sorted(found.items()) if answer.value is not None}
        missing = [k for k in range(1, len(self.forms) + 1) if k not in given]
        count = {"given": len(given), "asked": len(self.forms)}
        lines = [tr("Answers that will be marked: {given} of {asked}.", **count)]
        for number, value in given.items():
            line = tr("Question {number}: {answer}", number=number, answer=_shown(value))
            lines.append(f"{line}  ({self.replaced[number]})" if number in self.replaced else line)
        if missing:
            lines.append(
                tr("Questions with no recorded answer: {numbers}.", numbers=listing(missing))
            )
        if unwritten := any(cell.is_unfilled for cell in cells):
            lines.append(
                tr("When the notebook was last saved, the conclusion's box was not filled in.")
            )
        lines.append(
            tr(
                "If you change anything, run this cell again. Then save, and hand in {file}.",
                file=path.name,
            )
            if path
            else tr(
                "The notebook's file was not found, so this lists only the cells that you have "
                "run since the kernel started."
            )
        )
        tell("\n".join(lines), BAD if missing or unwritten else GOOD)


def recorder(paper: str, forms: str) -> Callable[..., None]:
    """The `record` function of one paper. `forms` has a word for each question: see Item.form."""
    shell = InteractiveShell.instance()
    # The first papers did not import it.
    shell.user_ns.setdefault("plt", import_module("matplotlib.pyplot"))
    return OpenPaper(shell, paper, forms).record


def summary(paper: str, forms: str) -> None:
    """Show what marking will find in the notebook, and which questions have no answer."""
    OpenPaper(InteractiveShell.instance(), paper, forms).summary()
