import numpy as np
import pandas as pd
import pytest

from linfit import diagnose, fit, load_dataset

TRIALS = 200


def kinds(x, y, **options):
    return [finding.kind for finding in diagnose(fit(x, y, **options))]


def test_anscombe():
    readings = [diagnose(fit(t["x"], t["y"])) for _, t in load_dataset("anscombe").groupby("set")]
    assert [[f.kind for f in found] for found in readings] == [
        [],
        ["curvature"],
        ["outlier"],
        ["leverage"],
    ]
    assert (readings[2][0].rows, readings[3][0].rows) == ([2], [7])


@pytest.mark.parametrize("n", [12, 30, 200, 3000])
@pytest.mark.parametrize("layout", ["even", "uniform", "normal"])
def test_clean_data_seldom_gets_a_finding(layout, n):
    rng, flagged = np.random.default_rng(n), 0
    for _ in range(TRIALS):
        x = np.arange(n) if layout == "even" else getattr(rng, layout)(size=n)
        flagged += bool(kinds(x, 2 * x + rng.normal(size=n)))
    assert flagged <= TRIALS / 10


@pytest.mark.parametrize(
    ("kind", "n"),
    [(kind, n) for kind in ("curvature", "outlier", "leverage") for n in (12, 50, 1000)]
    + [("unequal spread", 60), ("unequal spread", 1000)],
)
def test_planted_faults_are_found(kind, n):
    rng, found = np.random.default_rng(n), 0
    for _ in range(TRIALS):
        x, noise, row = np.linspace(0, 10, n), rng.normal(size=n), rng.integers(n)
        if kind == "curvature":
            noise += 0.3 * (x - 5) ** 2
        elif kind == "outlier":
            noise[row] += 8
        elif kind == "leverage":
            x[row] = 30
        else:
            noise *= 0.2 + x
        hits = [f for f in diagnose(fit(x, 2 * x + noise)) if f.kind == kind]
        found += bool(hits) and (kind in ("curvature", "unequal spread") or row in hits[0].rows)
    assert found >= 0.9 * TRIALS


def test_exact_fits_and_tiny_ones_get_nothing():
    x = np.array([0.1, 0.2, 0.3, 0.5, 0.7, 1.1, 1.3, 90])
    for y in (0.3 * x + 0.1, x / 3 + 1e9, np.full(8, 0.1)):
        assert kinds(x, y) == []
    assert kinds([1, 2, 3], [1, 9, 2]) == []


def test_one_fault_on_exact_data_is_one_finding():
    x = np.arange(20.0)
    assert kinds(x, x**2) == ["curvature"]
    assert kinds(x, (x - 9.5) ** 3) == ["curvature"]
    assert kinds(x, x + 5 * (x == 19)) == ["outlier"]


def test_a_steep_curve_is_not_blamed_on_its_end_points():
    x = np.arange(1.0, 21)
    assert "outlier" not in kinds(x, np.sqrt(x)) + kinds(x, 1 / x)


def test_a_forced_origin_is_named():
    x = np.arange(30.0)
    y = 20 + x + np.random.default_rng(0).normal(size=30)
    (finding,) = diagnose(fit(x, y, intercept=False))
    assert "allow an intercept" in finding.message


def test_rows_count_the_ones_left_out():
    x = np.arange(30.0)
    y = x + np.random.default_rng(1).normal(size=30) + 15 * np.isin(x, [10, 20])
    y[[0, 15]] = np.nan
    (finding,) = diagnose(fit(x, y, drop_missing=True))
    assert finding.rows == [10, 20] and "rows 10, 20" in finding.message


def test_several_predictors():
    rng = np.random.default_rng(0)
    x = pd.DataFrame({"a": rng.uniform(size=80), "b": rng.uniform(size=80), "g": ["u", "v"] * 40})
    y = x["a"] + 4 * x["b"] ** 2 + (x["g"] == "v") + rng.normal(0, 0.1, 80)
    assert kinds(x, y) == ["curvature"]
    assert kinds(x, y, degree=2) == []
