"""What a paper's cells run. Papers that were given out call it, so its arguments never change.

An answer is recorded in its cell's output, which is saved with the notebook.
"""

import sys
import time
from collections.abc import Callable
from html import escape
from typing import Any

from ..checking.numbers import floats, is_blank, show
from ..checking.typed import Unreadable, read_letter, read_number

MIME = "application/vnd.linfit.answer+json"


def read_answer(text: str, form: str) -> float | str:
    """The number or the letter in an answer of this form."""
    if form in ("number", "percent"):
        return read_number(text, form == "percent")
    letter = read_letter(text)
    if letter not in list(form):
        raise Unreadable(f"Give just one of the letters {', '.join(form)}, between the quotes.")
    return letter


def _as_text(parts: tuple[Any, ...]) -> str:
    """What was passed, as it would be typed."""
    if len(parts) > 1:
        raise Unreadable('Give one answer. A decimal comma needs quotes, as in "2,5".')
    if not parts or is_blank(parts[0]):
        return ""
    if isinstance(parts[0], str):
        return parts[0].strip()
    value = floats(parts[0])
    if value is None or value.size != 1:
        raise Unreadable(f"That gives {show(parts[0])}, which is not one number or one letter.")
    return repr(value.item())


def _running_cell() -> str:
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    return shell.history_manager.input_hist_raw[-1] if shell else ""


def _tell(words: str, colour: str, record: dict[str, Any] | None = None) -> None:
    from IPython.display import display

    style = f"border-left:5px solid {colour};padding:4px 10px"
    html = f'<div class="mathjax_ignore" style="{style}">{escape(words)}</div>'
    display({"text/plain": words, "text/html": html} | ({MIME: record} if record else {}), raw=True)


def recorder(paper: str, forms: str) -> Callable[..., None]:
    """The `record` function of one paper. `forms` has a word for each question: see Item.form."""
    form_of = dict(enumerate(forms.split(), 1))

    def record(question: Any, *answer: Any) -> None:
        """Record an answer, as in record(3, "2.5"). It does not say whether that is right."""
        try:
            if not isinstance(question, int) or question not in form_of:
                raise Unreadable('Put the number of the question first, as in record(3, "2.5").')
            if not (text := _as_text(answer)):
                return _tell(f"Question {question} has no answer yet.", "#888888")
            value = read_answer(text, form_of[question])
        except Unreadable as error:
            named = any(
                isinstance(part, str) and part.split(".")[0].isidentifier() for part in answer
            )
            advice = " To use a variable, leave out the quotes." if named else ""
            return _tell(f"Not recorded. {error}{advice}", "#D55E00")
        shown = value if isinstance(value, str) else show(value)
        facts = {"paper": paper, "question": question, "answer": str(value)}
        _tell(
            f"Recorded for question {question}: {shown}. It will be marked after you hand in.",
            "#0072B2",
            facts | {"cell": _running_cell(), "time": round(time.time())},
        )

    return record
