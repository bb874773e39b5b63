"""Lesson 10's analysis, without its widgets: choices in; a fit, words and code out."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ...diagnostics import Finding, diagnose
from ...inputs import DataError
from ...regression import Fit, fit
from ...support import display
from ...support.languages import sentences, tr, tr_n
from ...tables.options import Doubt, parse_rows
from . import lab, wording
from .files import UPLOADS
from .source import Source, file_rows
from .variables import Choices, Variable, prepare, prepare_sigma


@dataclass(frozen=True)
class Analysis:
    fit: Fit
    findings: list[Finding]
    trusted: bool  # Do the usual intervals hold, as far as can be seen?
    words: list[str]
    lab_words: list[str]  # the shorter account that goes with the lab's controls
    rows_note: str  # which rows were left out, and why
    code: str


def _rows_to_leave_out(source: Source, typed: str) -> list[int]:
    index = source.table.index
    try:
        rows = parse_rows(typed, index[-1])
    except DataError:
        rows = [0]
    if rows and index.intersection(rows).empty:
        raise DataError(
            "To leave rows out, list their numbers in the file, from {first} to {last}.",
            first=index[0],
            last=index[-1],
        )
    return index.intersection(rows).tolist()


def _program(source: Source, lines: list[str]) -> str:
    imports = [
        line
        for name, line in (("np", "import numpy as np"), ("stats", "from scipy import stats"))
        if any(f"{name}." in used for used in lines)
    ]
    return "\n".join([*imports, "import linfit", "", f"table = {source.call}", *lines])


def _lab_answers(model: Fit, choices: Choices, x: Variable, trusted: bool) -> list[lab.Answer]:
    """A question that cannot be answered says why, and leaves the fit as it is."""
    questions = [
        (choices.expected, partial(lab.compare_slope, model, choices, trusted)),
        (choices.readings, partial(lab.read_unknown, model, choices, x, trusted)),
    ]
    answers = []
    for typed, answer in questions:
        try:
            if typed.strip():
                answers.append(answer())
        except DataError as error:
            answers.append((str(error), []))
    return answers


def analyse(source: Source, choices: Choices) -> Analysis:
    if choices.x == choices.y:
        raise DataError("x and y are the same column. Choose two different ones.")
    for name in (choices.x, choices.y, choices.sigma):
        if question := (source.questions | source.offers).get(name):
            if Path(source.path).parent == UPLOADS:
                cure = tr(
                    "You can also choose another column, or correct the file and upload it again."
                )
            else:
                cure = tr(
                    "You can also choose another column, or correct the file and press reload."
                )
            raise Doubt(sentences(str(question), cure), question.answers)
    table, notes, code = source.table, [], []
    if unread := source.layout.left_out if source.layout else []:
        notes.append(tr("Left out when the file was read: {rows}.", rows=file_rows(unread)))
    if dropped := _rows_to_leave_out(source, choices.leave_out):
        positions, table = table.index.get_indexer(dropped).tolist(), table.drop(dropped)
        notes.append(tr("Left out by choice: {rows}.", rows=file_rows(dropped)))
        comment = tr("{rows} of the file", rows=file_rows(dropped))
        code.append(f"table = table.drop({positions})  # {comment}")
    x = prepare(table[choices.x], "x", choices.log_x)
    y = prepare(table[choices.y], "y", choices.log_y)
    sigma = prepare_sigma(table[choices.sigma], y, choices.log_y) if choices.sigma else None
    variables = [x, y, sigma] if sigma else [x, y]
    notes += [note for variable in variables for note in variable.notes]
    code += [line for variable in variables for line in variable.code]

    options: dict[str, Any] = {"degree": choices.degree} if choices.degree > 1 else {}
    options |= {"intercept": False} if choices.origin else {}
    options |= {"drop_missing": True} if any(v.values.hasnans for v in variables) else {}
    arguments = ["x", "y", *(f"{name}={value}" for name, value in options.items())]
    try:
        model = fit(x.values, y.values, sigma=sigma.values if sigma else None, **options)
    except DataError as error:
        raise DataError(sentences(str(error), *notes)) from None
    code += [
        f"fit = linfit.fit({', '.join([*arguments, 'sigma=sigma'] if sigma else arguments)})",
        "linfit.plot.report(fit)",
        "print(fit, *linfit.diagnose(fit), sep='\\n')",
    ]

    findings = diagnose(model)
    bars_too_small = bool(sigma) and model.chi_squared_p_value < display.UNLIKELY
    spoiled = any(finding.spoils_intervals for finding in findings)
    trusted = not (bars_too_small or spoiled)
    found = [f.worded(lambda rows: file_rows(table.index[rows].tolist())) for f in findings]
    equation = wording.equation(model, choices, x, y)
    quality = wording.chi_squared(model) if sigma else wording.r_squared(model)
    answers = _lab_answers(model, choices, x, trusted)
    answered = [sentence for sentence, _ in answers]
    code += [line for _, lines in answers for line in lines]
    used = tr_n(
        "{n:,} row used, {left_out:,} left out.",
        "{n:,} rows used, {left_out:,} left out.",
        model.n,
        left_out=len(source.table) + len(unread) - model.n,
    )
    rows_note = sentences(used, *notes)
    slope = wording.slope(model, choices, x, y, trusted)
    words = [equation, *(found or [wording.no_findings(model)]), slope, quality, *answered]
    lab_words = [equation, *([lab.slope_and_error(model)] if model.is_line else [])]
    lab_words += [quality, *answered] if sigma else answered
    if spoiled:
        lab_words.append(tr("The standard error cannot be trusted here: the fit tab says why."))
    return Analysis(model, findings, trusted, words, lab_words, rows_note, _program(source, code))
