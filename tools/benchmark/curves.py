"""lab.report beside curve_fit and lmfit, on simulated sheets and on NIST's curves."""

import json
import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import lmfit
import numpy as np
import pandas as pd
from scipy.optimize import curve_fit

from linfit import lab
from linfit.inputs import Array

from .timing import best_times

NIST = Path(os.environ.get("LINFIT_NIST_CURVES", "nist-curves"))
SEED = int(os.environ.get("LINFIT_SEED", "0"))
CURVES = [name for name, model in lab.MODELS.items() if not model.powers]
Rows = Iterator[list[str]]


class Sheet(NamedTuple):
    name: str
    function: Callable[..., Any]
    x: Array
    y: Array
    truth: Array


def simulated(name: str, rng: np.random.Generator, n: int = 0) -> Sheet:
    """Even or random x, noise of 0.5 to 5% of the signal, and units from 10⁻⁹ to 10⁹."""
    u, (across, up) = rng.uniform, 10 ** rng.uniform(-9, 9, 2)
    n = n or int(u(30, 120) if "sine" in name or name == "peak" else u(10, 40))
    x = across * (np.linspace(0.02, 1, n) if u() < 0.5 else np.sort(u(0.02, 1, n)))
    sign, level, period = rng.choice([-1, 1]), up * u(-2, 2), across / u(1.5, min(n / 6, 200))
    truth = {
        "exponential": [sign * up, across * u(0.1, 0.6), level],
        "power": [up / across ** (k := sign * u(0.3, 2) ** (1 if sign > 0 else 0.3)), k],
        "saturation": [up, across * u(0.05, 0.5)],
        "sine": [up, period, u(-3, 3), level],
        "damped sine": [up, period, across * u(0.25, 1), u(-3, 3), level],
        "peak": [sign * up, across * u(0.25, 0.75), across * u(0.1, 0.35), level],
    }[name]
    clean = (function := lab.MODELS[name].function)(x, *truth)
    y = clean + np.ptp(clean) * 0.005 * 10 ** u() * rng.standard_normal(n)
    return Sheet(name, function, x, y, np.array(truth))


def started(function: Callable[..., Any], start: Any) -> Callable[..., Any]:
    """The same function, as a learner would write it: with the start as its defaults."""
    return type(function)(function.__code__, function.__globals__, "f", tuple(start))  # type: ignore


# Each way gives the parameters and their standard errors. `start` is None if none is given.


def with_lab(sheet: Sheet, start: Any) -> Any:
    model = sheet.name if start is None else started(sheet.function, start)
    report = lab.report(pd.DataFrame({"x": sheet.x, "y": sheet.y}), "x", "y", model=model)
    return np.transpose([(p.value, p.uncertainty) for p in report.parameters.values()])


def with_curve_fit(sheet: Sheet, start: Any) -> Any:
    best, covariance = curve_fit(sheet.function, sheet.x, sheet.y, start)
    if not np.isfinite(covariance).all():
        raise RuntimeError("It warned that it has no covariance.")
    return best, np.sqrt(np.diag(covariance))


def with_lmfit(sheet: Sheet, start: Any) -> Any:
    model = lmfit.Model(sheet.function)
    guess = _lmfits_guess(sheet) if start is None else start
    found = model.fit(sheet.y, x=sheet.x, **dict(zip(model.param_names, guess)))
    if not (found.success and found.errorbars):
        raise RuntimeError("It failed, or has no errors.")
    return np.transpose([(p.value, p.stderr) for p in found.params.values()])


def _lmfits_guess(sheet: Sheet) -> Any:
    """From lmfit's nearest model, above a background. It has none for a saturation."""
    x, y, models = sheet.x, sheet.y, lmfit.models
    if sheet.name == "saturation":
        return y.max(), np.median(x)
    if sheet.name == "power":
        return list(models.PowerLawModel().guess(y, x=x).valuesdict().values())
    if sheet.name == "exponential":
        p = models.ExponentialModel().guess(y - y[-1], x=x)
        return np.sign(y[0] - y[-1]) * p["amplitude"].value, p["decay"].value, y[-1]
    if sheet.name == "peak":
        dip = bool(y.mean() < (level := np.median(y)))
        p = models.GaussianModel().guess(y - level, x=x, negative=dip)
        return p["height"].value, p["center"].value, p["fwhm"].value, level
    p = models.SineModel().guess(y, x=x)
    decay = [np.ptp(x)] if sheet.name == "damped sine" else []
    return (
        p["amplitude"].value,
        2 * np.pi / p["frequency"].value,
        *decay,
        p["shift"].value,
        y.mean(),
    )


WAYS = {"lab.report": with_lab, "curve_fit": with_curve_fit, "lmfit": with_lmfit}


def verdict(way: Any, sheet: Sheet, start: Any, is_right: Callable[..., bool]) -> str:
    with warnings.catch_warnings(action="ignore"):
        try:
            found = way(sheet, start)
        except (ValueError, RuntimeError, TypeError):  # A DataError is a ValueError.
            return "refused"
        return "right" if is_right(sheet, *found) else "wrong"


def is_the_minimum(sheet: Sheet, values: Array, _: Array) -> bool:
    """Compared with a descent from the truth: is SSE as low, and is the curve the same between?"""
    f, x, y, truth = sheet[1:]
    scaled = lambda x, *q: f(x, *(truth * q)) / np.ptp(y)  # noqa: E731
    best = truth * curve_fit(scaled, x, y / np.ptp(y), np.ones(len(truth)), maxfev=20_000)[0]
    ours, least = (np.sum((y - f(x, *p)) ** 2) for p in (values, best))
    between = (x[1:] + x[:-1]) / 2
    return ours <= 1.001 * least and np.ptp(f(between, *values) - f(between, *best)) < np.ptp(y) / 4


def nist_problems() -> Iterator[tuple[Sheet, Any, Callable[..., bool]]]:
    """Each problem, from each start. docs/benchmark.md gives the files' format."""
    for path in sorted(NIST.glob("*.json")):
        problem = json.loads(path.read_text())
        x, y, truth = (np.array(problem[key]) for key in ("x", "y", "certified"))
        names = ", ".join(f"b{k + 1}" for k in range(len(truth)))
        sheet = Sheet(
            path.stem, eval(f"lambda x, {names}: {problem['formula']}", dict(vars(np))), x, y, truth
        )
        for start in problem["starts"]:
            yield sheet, start, partial(is_certified, np.array(problem["standard_errors"]))


def is_certified(certified: Array, sheet: Sheet, values: Array, errors: Array) -> bool:
    """Like terms may change places, and signs. Errors that are only rounding are not compared."""

    def near(ours: Array, theirs: Array, share: float) -> bool:
        return np.allclose(np.sort(np.abs(ours)), np.sort(np.abs(theirs)), rtol=share, atol=0)

    is_exact = np.abs(certified / sheet.truth).max() < 1e-8
    return near(values, sheet.truth, 1e-3) and (is_exact or near(errors, certified, 1e-2))


def sheets(count: int, off: float | None, seed: int = SEED) -> Iterator[tuple[Sheet, Any, Any]]:
    rng = np.random.default_rng(seed)
    for k in range(count):
        sheet = simulated(CURVES[k % len(CURVES)], rng)
        start = off and sheet.truth * rng.uniform(1 - off, 1 + off, len(sheet.truth))
        yield sheet, start, is_the_minimum


def table() -> Rows:
    yield ["Right / refused / wrong in silence", *WAYS]
    for title, cases in {
        "Named curves, with no start": list(sheets(600, None)),
        "A function, each start up to 40% off": list(sheets(300, 0.4)),
        "NIST's curves, from both starts": list(nist_problems()),
    }.items():
        counts = [Counter(verdict(way, *case) for case in cases) for way in WAYS.values()]
        cells = [f"{c['right']} / {c['refused']} / {c['wrong']}" for c in counts]
        yield [title, *(cells if cases else [f"skipped: there is no folder {NIST}", "", ""])]


def times() -> Rows:
    """The peers are given the true parameters as their start, and make no checks."""
    yield ["A damped sine, to the numbers", *WAYS]
    for n in (60, 100_000):
        sheet = simulated("damped sine", np.random.default_rng(SEED), n)
        tasks = [partial(w, sheet, None if w is with_lab else sheet.truth) for w in WAYS.values()]
        yield [f"{n:,} points", *(f"{1000 * t:,.1f} ms" for t in best_times(tasks, 3))]
