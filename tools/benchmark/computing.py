"""A fit beside its peers: its speed, its digits, and the time to import it."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm
from scipy.special import stdtr
from scipy.stats import linregress
from sklearn.linear_model import LinearRegression

import linfit
from linfit.inputs import Array

from .. import nist
from .timing import best_times, peak_bytes

Rows = Iterator[list[str]]


# Each way gives the intercept and the slope, R², both standard errors and both p-values.


def with_linfit(x: Array, y: Array) -> Any:
    fit = linfit.fit(x, y)
    return (fit.intercept, fit.slope), fit.r_squared, fit.standard_errors, fit.p_values


def p_values(t: Any, n: int) -> Any:
    """For peers that leave them to the user, by the quickest route that SciPy has."""
    return 2 * stdtr(n - 2, -np.abs(t))


def with_linregress(x: Array, y: Array) -> Any:
    fit = linregress(x, y)
    p = p_values(fit.intercept / fit.intercept_stderr, len(x)), fit.pvalue
    return (fit.intercept, fit.slope), fit.rvalue**2, (fit.intercept_stderr, fit.stderr), p


def with_polyfit(x: Array, y: Array) -> Any:
    b, covariance = np.polyfit(x, y, 1, cov=True)
    errors = np.sqrt(covariance.diagonal())
    t = b / errors
    r_squared = t[0] ** 2 / (t[0] ** 2 + len(x) - 2)  # This spares it a pass over the data.
    return b[::-1], r_squared, errors[::-1], p_values(t, len(x))[::-1]


def with_statsmodels(x: Array, y: Array) -> Any:
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    return fit.params, fit.rsquared, fit.bse, fit.pvalues


def with_sklearn(x: Array, y: Array) -> Any:
    fit, n = LinearRegression().fit(x[:, None], y), len(x)
    b, r_squared = np.array([fit.intercept_, fit.coef_[0]]), fit.score(x[:, None], y)
    slope_error = abs(b[1]) * np.sqrt((1 / r_squared - 1) / (n - 2))
    errors = slope_error * np.array([np.sqrt(x @ x / n), 1])
    return b, r_squared, errors, p_values(b / errors, n)


def fitting() -> Rows:
    yield ["Points", "linregress", "polyfit", "statsmodels", "scikit-learn", "Our extra arrays"]
    ways = with_linfit, with_linregress, with_polyfit, with_statsmodels, with_sklearn
    for n in (20, 10**4, 10**6):
        x, y = linfit.noisy_line(n)
        tasks: list[Callable[[], Any]] = [partial(way, x, y) for way in ways]
        answers = [np.hstack(task()) for task in tasks]
        np.testing.assert_allclose(answers, [answers[0]] * len(ways), rtol=1e-8, atol=1e-100)
        ours, *theirs = best_times(tasks, 7, {20: 200, 10**4: 20}.get(n, 1))
        memory = f"{peak_bytes(tasks[0]) / x.nbytes:.1f}" if n > 20 else "–"
        yield [f"{n:,}", *(f"{time / ours:.1f}" for time in theirs), memory]


def importing() -> Rows:
    yield ["What", "Against", "Ratio"]
    commands = [[sys.executable, "-c", f"import {name}"] for name in ("linfit", "numpy")]
    ours, numpy = best_times([partial(subprocess.check_call, c) for c in commands], 15)
    yield ["`import linfit`", "`import numpy`", f"{ours / numpy:.2f}"]


def digits() -> Rows:
    if not nist.FOLDER.is_dir():
        yield ["Skipped: set LINFIT_NIST to the folder of NIST problems."]
        return
    scores = {name: nist.scores(name) for name in nist.NAMES}
    methods = list(scores["Norris"])
    yield ["Problem", *methods]
    for name, row in scores.items():
        yield [name, *(f"{row[method]:.1f}" if method in row else "–" for method in methods)]
