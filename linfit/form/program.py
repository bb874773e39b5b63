"""The code that a learner's choices stand for. Their text enters it only through repr."""

from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd

from ..drawing.explorer import Settings
from ..inputs import DataError
from ..support.keyboard import plain
from ..support.languages import tr
from ..support.typed import Unreadable, read_number, read_numbers, read_rows, write_rows
from ..tables import file_rows
from .controls import for_fitting

IMPORTS = "import numpy as np\n\nimport linfit\nfrom linfit import lab\n"
BARS = {"y": "sigma", "x": "sigma_x"}  # the setting for the uncertainty of each


def _typed(now: Settings, box: str, read: Callable[[str], Any] = read_number) -> Any:
    """What a box holds, or None if it is empty."""
    text = now[box].strip()
    try:
        return read(text) if text else None
    except Unreadable as error:
        label = for_fitting()[box].label
        raise DataError("In the box “{label}”: {error}", label=label, error=error) from None


def _error_bar(text: str) -> float | str:
    size = read_number(text, percent=True)
    return f"{size:g}%" if plain(text).endswith("%") else size


def _call(function: str, *values: Any, **options: Any) -> str:
    """Code for a call. Its values are code already, and an option of None is left out."""
    given = [f"{name}={value!r}" for name, value in options.items() if value is not None]
    return f"{function}({', '.join([*values, *given])})"


def uncertainty_of(column: str, columns: list[str]) -> str:
    """The column that the reader made from the ± in this one's cells, if there is any."""
    after = dict(zip(columns, columns[1:])).get(column, "")
    return after if after.replace(" uncertainty", "", 1) == column else ""


def _trials(table: pd.DataFrame, now: Settings) -> list[str]:
    """The columns from y to the last trial, without any that has another part in the fit."""
    names, ends = list(table), [now["y"], now["last_trial"] or now["y"]]
    first, last = sorted(map(names.index, ends))
    between = names[first : last + 1]
    others = [now["x"], now["sigma"], now["sigma_x"], *(uncertainty_of(n, names) for n in between)]
    return [name for name in between if name in ends or name not in others]


def fitted_name(now: Settings, axis: str, column: str) -> str:
    return f"ln({column})" if now[f"log_{axis}"] else column


def _leave_out(table: pd.DataFrame, now: Settings) -> Iterator[str]:
    if not now["leave_out"].strip():
        return
    rows = pd.Index(file_rows(table) or [])
    chosen = rows.isin(_typed(now, "leave_out", lambda text: read_rows(text, rows.max())))
    if not chosen.any():
        raise DataError(
            "To leave rows out, list their numbers in the file, from {first} to {last}.",
            first=rows.min(),
            last=rows.max(),
        )
    comment = tr("in the file: {rows}", rows=write_rows(rows[chosen]))
    yield f"table = table.drop({table.index[chosen].tolist()})  # {comment}"


def _logarithm(table: pd.DataFrame, name: str, new_name: str, has_bars: bool) -> str:
    if table[name].dtype.kind not in "fi":
        raise DataError("{name} does not hold numbers, so it has no logarithm.", name=name)
    if has_bars:
        raise DataError(
            "The uncertainties are those of {name}, and not of its logarithm. Clear the "
            "logarithm, and choose the model exponential or power. Or clear the uncertainties, "
            "in the lab tab.",
            name=name,
        )
    column = f"table[{name!r}]"
    return f"table[{new_name!r}] = np.log({column}.where({column} > 0))"


def _model(now: Settings) -> str:
    if now["model"] != "line":
        return repr(now["model"])
    named = {(1, False): "line", (1, True): "proportional", (2, False): "quadratic"}
    if name := named.get((now["degree"], now["origin"])):
        return repr(name)
    return _call("lab.polynomial", str(now["degree"]), intercept=False if now["origin"] else None)


def _results(now: Settings, model: str) -> Iterator[str]:
    if (expected := _typed(now, "expected")) is not None:
        if model not in ("'line'", "'proportional'"):
            raise DataError("To compare slopes, the fit must be a straight line.")
        yield _call("report.result", "lambda slope: slope", "'slope'", accepted=expected)
    if readings := _typed(now, "readings", read_numbers):
        sigma = _typed(now, "reading_sigma", _error_bar)
        if now["log_y"] and (min(readings) <= 0 or sigma is not None):
            raise DataError("With log y, give readings above 0, and leave their uncertainty empty.")
        values = f"np.log({readings})" if now["log_y"] else repr(readings)
        yield f"unknown = {_call('report.read_back', values, sigma=sigma)}"
        if now["log_x"]:
            yield f"report.result(lambda ln_x: np.exp(ln_x), {now['x']!r}, ln_x=unknown)"


def steps(table: pd.DataFrame, now: Settings) -> Iterator[str]:
    """The lines that follow read_table. A choice that cannot be met is refused in its turn."""
    yield from _leave_out(table, now)
    bars = {name: now[name] or _typed(now, f"typed_{name}", _error_bar) for name in BARS.values()}
    columns = {"x": [now["x"]], "y": _trials(table, now)}
    fitted = {axis: [fitted_name(now, axis, name) for name in columns[axis]] for axis in "xy"}
    for axis in "xy":
        for name, new_name in zip(columns[axis], fitted[axis]):
            if new_name != name:
                yield _logarithm(table, name, new_name, bars[BARS[axis]] is not None)
    x, y = (names if len(names) > 1 else names[0] for names in fitted.values())
    model = _model(now)
    labels = {f"{a}label": fitted_name(now, a, text) for a in "xy" if (text := now[f"{a}label"])}
    call = _call("lab.report", "table", f"x={x!r}, y={y!r}, model={model}", **bars, **labels)
    yield f"report = {call}"
    yield from _results(now, model)
