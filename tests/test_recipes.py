"""Every recipe for a ± that a lesson teaches covers 92 to 97%."""

import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy import optimize

import linfit
from linfit.exercises import mystery
from linfit.starting.copies import lessons

RUNS = 1000


def is_honest(hits):
    return 0.92 <= np.mean(hits) <= 0.97


def catches(fit, truth):
    low, high = fit.coefficient_intervals()[1]
    return low < truth < high


def lesson_recipes(rng):
    """For each recipe that no lesson simulates: did its interval catch the truth in one sample?"""
    x = np.arange(1.0, 9)
    rounded = np.round(rng.uniform(0, 1) + (slope := rng.uniform(1, 3)) * x, 1)
    bars = np.array([1.5, 2])
    mean = np.average(rng.normal(20, bars), weights=bars**-2)
    a, b = (linfit.fit(x, 2 * x + rng.normal(0, noise, 8)) for noise in (0.25, 0.35))
    mass, side = rng.normal([1000, 5], [40, 0.05])
    density = mass / side**3
    origin = linfit.fit(x, 2 * x + rng.normal(0, 0.3, 8), intercept=False)
    height = 2.447 * a.residual_sd * np.sqrt(1 / 8 + x.mean() ** 2 / 42)
    _, low, high = a.read_back(rng.normal(2 * 6, 0.25, 2))
    means = 2 * x + rng.normal(0, 0.5, 8) + rng.normal(0, 0.5, (3, 8)).mean(axis=0)
    return {
        "reading back": low < 6 < high,
        "means of trials that share an error": catches(linfit.fit(x, means), 2),
        "resolution": catches(linfit.fit(x, rounded, sigma=0.1 / 12**0.5), slope),
        "relative weights": catches(linfit.fit(x, rng.normal(2 * x, x), weights=x**-2), 2),
        "weighted mean": abs(mean - 20) < 1.96 / np.sum(bars**-2) ** 0.5,
        "two slopes": abs(a.slope - b.slope)
        < 2.18 * np.hypot(a.standard_errors[1], b.standard_errors[1]),
        "quotient": abs(density - 8) < 1.96 * density * np.hypot(40 / mass, 3 * 0.05 / side),
        "through the origin": abs(origin.slope - 2) < 2.365 * origin.standard_errors[0],
        "intercept": abs(a.intercept) < height,
    }


def test_the_lessons_other_recipes_cover():
    rng = np.random.default_rng(0)
    runs = pd.DataFrame([lesson_recipes(rng) for _ in range(2 * RUNS)])
    assert [name for name in runs if not is_honest(runs[name])] == []


def test_each_analysis_that_a_mystery_accepts_covers():
    hits = {}
    for case in map(mystery, range(3 * RUNS)):
        for which, fit in enumerate(case._suitable):
            hits.setdefault((case._fault, which), []).append(catches(fit, case._truth))
    assert {name: np.mean(found) for name, found in hits.items() if not is_honest(found)} == {}


def test_in_each_lessons_simulation_the_tempting_recipe_fails_and_then_the_taught_one_holds():
    """nbval keeps these stored outputs true."""
    verdicts = {}
    for path in lessons()[11:]:
        cells = nbformat.read(path, as_version=4).cells
        printed = "".join(o.get("text", "") for c in cells for o in c.get("outputs", []))
        found = re.findall(r"(\d+)%", " ".join(re.findall(r"coverage.*", printed)))
        verdicts[path.name[:2]] = [
            "holds" if 92 <= int(share) <= 97 else "fails" if int(share) < 90 else share
            for share in found
        ]
    assert verdicts == {
        "11": ["fails", "holds", "holds", "fails", "holds"],
        "12": ["holds", "fails", "holds", "fails", "holds"],
        "13": ["fails", "holds", "holds"],
        "14": ["fails", "holds"],
    }


def test_the_subtracted_background_in_lesson_13s_fold_covers_about_two_in_three():
    cells = nbformat.read(lessons()[13], as_version=4).cells
    setting = next(cell.source for cell in cells if "truth = decay(" in cell.source)
    fold = next(cell.source for cell in cells if "Why not subtract" in cell.source)
    names = {"np": np, "linfit": linfit, "rng": np.random.default_rng(0)}
    exec(setting + "\n" + re.search(r"```python\n(.*?)```", fold, re.DOTALL)[1], names)
    assert 600 < names["hits"] < 720


def test_curve_fit_returns_its_start_as_lesson_13_says():
    t = np.arange(100.0, 901, 100)
    with pytest.warns(optimize.OptimizeWarning):
        best, _ = optimize.curve_fit(lambda t, A, k: A * np.exp(-k * t), t, 900 * 0.5 ** (t / 200))
    assert best.tolist() == [1, 1]
