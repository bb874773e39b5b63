"""Everything that can be measured without a browser."""

import subprocess
import sys
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import numpy as np
import statsmodels.api as sm
from nbclient import NotebookClient
from scipy.special import stdtr
from scipy.stats import linregress
from sklearn.linear_model import LinearRegression

import linfit
from linfit.inputs import Array
from linfit.starting.copies import lessons

from .. import nist

Rows = Iterator[list[str]]


def best_times(tasks: list[Callable[[], Any]], rounds: int, calls: int = 1) -> Array:
    """The tasks take turns, so that a busy moment on the machine does not fall on one alone."""
    return np.min([[timeit.timeit(task, number=calls) for task in tasks] for _ in range(rounds)], 0)


def peak_bytes(task: Callable[[], Any]) -> int:
    tracemalloc.start()
    task()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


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
    yield [
        "Points",
        "linregress",
        "polyfit",
        "statsmodels",
        "scikit-learn",
        "linfit's extra arrays",
    ]
    ways = with_linfit, with_linregress, with_polyfit, with_statsmodels, with_sklearn
    for n in (20, 10**4, 10**6, 10**7):
        x, y = linfit.noisy_line(n)
        tasks: list[Callable[[], Any]] = [partial(way, x, y) for way in ways]
        answers = [np.hstack(task()) for task in tasks]
        np.testing.assert_allclose(answers, [answers[0]] * len(ways), rtol=1e-8, atol=1e-100)
        ours, *theirs = best_times(tasks, 7, {20: 200, 10**4: 20}.get(n, 1))
        memory = f"{peak_bytes(tasks[0]) / x.nbytes:.1f}" if n > 20 else "–"
        yield [f"{n:,}", *(f"{time / ours:.1f}" for time in theirs), memory]


def diagnosing() -> Rows:
    """What ten times the rows cost, as a multiple."""
    import pandas as pd

    yield ["Model", "Rows", "Time", "Peak memory"]
    rng = np.random.default_rng(0)
    for model, levels, n in (("a line", 0, 50_000), ("x and a 100-level category", 100, 5000)):
        tasks: list[Callable[[], Any]] = []
        for rows in (n, 10 * n):
            x, y = linfit.noisy_line(rows)
            table = pd.DataFrame({"x": x})
            if levels:
                table["group"] = pd.Categorical(rng.integers(levels, size=rows))
            tasks.append(partial(linfit.diagnose, linfit.fit(table, y)))
        small, large = best_times(tasks, 2)
        memory = peak_bytes(tasks[1]) / peak_bytes(tasks[0])
        yield [model, f"{10 * n:,} against {n:,}", f"{large / small:.1f}", f"{memory:.1f}"]


def starting() -> Rows:
    yield ["What", "Against", "Ratio"]
    commands = [[sys.executable, "-c", f"import {name}"] for name in ("linfit", "numpy")]
    ours, numpy = best_times([partial(subprocess.check_call, c) for c in commands], 15)
    yield ["`import linfit`", "`import numpy`", f"{ours / numpy:.2f}"]

    def run(notebook: Any) -> None:
        NotebookClient(notebook).execute(stderr=subprocess.DEVNULL)

    empty = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("pass")])
    notebooks = [empty, *(nbformat.read(path, as_version=4) for path in lessons())]
    kernel, *times = best_times([partial(run, notebook) for notebook in notebooks], 2)
    for path, time in zip(lessons(), times):
        yield [f"`{path.stem}`", "an empty kernel", f"{time / kernel:.1f}"]


def reading() -> Rows:
    import pandas as pd

    yield ["File", "Rows", "Time", "Peak memory"]
    with TemporaryDirectory() as folder:
        for suffix, n in (("csv", 100_000), ("xlsx", 10_000)):
            tasks: list[Callable[[], Any]] = []
            for rows in (n, 10 * n):
                table = pd.DataFrame(dict(zip("xy", linfit.noisy_line(rows)))).round(5)
                path = Path(folder, f"{rows}.{suffix}")
                (table.to_csv if suffix == "csv" else table.to_excel)(path, index=False)
                tasks.append(partial(linfit.read_table, path))
            small, large = best_times(tasks, 2)
            memory = peak_bytes(tasks[1]) / peak_bytes(tasks[0])
            yield [suffix, f"{10 * n:,} against {n:,}", f"{large / small:.1f}", f"{memory:.1f}"]


def digits() -> Rows:
    if not nist.FOLDER.is_dir():
        yield ["Skipped: set LINFIT_NIST to the folder of NIST problems."]
        return
    scores = {name: nist.scores(name) for name in nist.NAMES}
    methods = list(scores["Norris"])
    yield ["Problem", *methods]
    for name, row in scores.items():
        yield [name, *(f"{row[method]:.1f}" if method in row else "–" for method in methods)]
