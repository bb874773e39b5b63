"""Score linfit and its peers on NIST's reference regressions.

The problems are not part of the project. docs/benchmark.md gives their format.
"""

import json
import os
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

import linfit

FOLDER = Path(os.environ.get("LINFIT_NIST", "nist"))
NAMES = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NAMES += [f"Wampler{k}" for k in range(1, 6)]


def load(name: str) -> dict[str, Any]:
    problem = json.loads((FOLDER / f"{name}.json").read_text())
    for key in ("x", "y", "coefficients", "standard_errors", "residual_sd", "r_squared"):
        problem[key] = np.array(problem[key], dtype=float)
    return problem | {
        "model": {"degree": problem["degree"] or 1, "intercept": problem["intercept"]}
    }


def digits(ours: Any, certified: Any) -> float:
    """Correct digits in the worst coefficient, from 0 to 15."""
    error = np.max(np.abs((np.array(ours, dtype=float) - certified) / certified))
    return float(np.clip(-np.log10(max(error, 1e-15)), 0, 15))


def scores(name: str) -> dict[str, float]:
    """Every peer runs with its default settings."""
    problem = load(name)
    x, y, model = problem["x"], problem["y"], problem["model"]
    columns = x if x.ndim > 1 else x[:, None] ** np.arange(1, model["degree"] + 1)
    matrix = sm.add_constant(columns) if model["intercept"] else columns
    answers: dict[str, Any] = {
        "fit": linfit.fit(x, y, **model).coefficients,
        "exact_coefficients": linfit.exact_coefficients(x, y, **model),
    }
    with warnings.catch_warnings(action="ignore"):
        learned = LinearRegression(fit_intercept=model["intercept"]).fit(columns, y)
        answers["lstsq"] = np.linalg.lstsq(matrix, y, rcond=None)[0]
        answers["statsmodels"] = sm.OLS(y, matrix).fit().params
        answers["scikit-learn"] = [learned.intercept_] * model["intercept"] + list(learned.coef_)
        if x.ndim == 1 and model["intercept"]:
            answers["Polynomial.fit"] = (
                np.polynomial.Polynomial.fit(x, y, model["degree"]).convert().coef
            )
    return {method: digits(b, problem["coefficients"]) for method, b in answers.items()}
