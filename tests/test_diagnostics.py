from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

from linfit import diagnose, example_file, fit, load_dataset, read_table

TRIALS = 100


def kinds(x, y, **options):
    return [finding.kind for finding in diagnose(fit(x, y, **options))]


def some_x(rng, layout, n):
    return np.arange(n) if layout == "even" else np.sort(getattr(rng, layout)(size=n))


def carried(rng, n, share):
    """Errors that are each a share of the last, plus fresh noise."""
    return lfilter([1], [1, -share], rng.normal(size=n + 20))[20:]


def count(make, seed, trials=TRIALS):
    """How many simulated data sets get each kind of finding, or any."""
    rng, counts = np.random.default_rng(seed), Counter()
    for _ in range(trials):
        x, y, *options = make(rng)
        found = kinds(x, y, **dict(*options))
        counts.update([*found, "any"] if found else [])
    return counts


def test_anscombe():
    readings = [diagnose(fit(t["x"], t["y"])) for _, t in load_dataset("anscombe").groupby("set")]
    assert [[f.kind for f in found] for found in readings] == [
        [],
        ["curvature"],
        ["outlier"],
        ["leverage"],
    ]
    assert (readings[2][0].rows, readings[3][0].rows) == ([2], [7])


@pytest.mark.parametrize("layout", ["even", "uniform", "normal", "lognormal"])
def test_clean_data_seldom_gets_a_finding(layout):
    def make(rng):
        x = some_x(rng, layout, rng.choice([12, 30, 200, 1200]))
        x = rng.permutation(x) if rng.random() < 0.5 else x
        return x, 2 * x + rng.normal(size=len(x))

    assert count(make, 1, trials=300)["any"] <= 30


def test_a_small_skewed_sample_is_seldom_blamed_for_leverage():
    counts = count(lambda rng: (rng.lognormal(size=12), rng.normal(size=12)), 10, trials=300)
    assert counts["any"] <= 30


def whole_numbers(rng):
    x = np.arange(60)
    return x, np.round(rng.choice([2, 0.07]) * x + rng.normal(0, 0.25, 60))


def rare_yes(rng):
    yes = rng.permutation(60) < rng.integers(1, 4)
    x = np.column_stack([yes, rng.normal(size=60)])[:, : rng.integers(1, 3)]
    return x, x.sum(axis=1) + rng.normal(size=60)


def listed_by_y(rng):
    x = rng.integers(0, 12, 60)
    y = x + rng.normal(0, 3, 60)
    order = np.argsort(y) if rng.random() < 0.5 else np.lexsort([y, x])
    return x[order], y[order]


def right_error_bars(rng):
    x = np.arange(60)
    sigma = 0.1 + x**2 / 100
    return x, x + sigma * rng.normal(size=60), {"sigma": sigma}


@pytest.mark.parametrize("make", [whole_numbers, rare_yes, listed_by_y, right_error_bars])
def test_awkward_but_clean_data_is_no_worse(make):
    assert count(make, 2, trials=200)["any"] <= 20


def two_figures(rng, bend=0):
    """A line that passes 100, or 0.1, where its second figure is worth ten times as much."""
    x = np.linspace(0, 1, rng.choice([6, 8, 12, 25]))
    y = rng.uniform(20, 60) + rng.uniform(70, 120) * (x + bend * x * (1 - x))
    y = (y + rng.normal(0, 0.3, len(x))) * rng.choice([1, 1e-3])
    return x, [float(f"{value:.2g}") for value in y]


def test_rounding_to_two_figures_is_no_fault_and_hides_no_bend():
    assert kinds(range(0, 30, 5), [52, 65, 78, 90, 100, 110]) == []
    assert kinds(range(20), 1e7 + np.arange(20) ** 2 / 1e3) == ["curvature"]  # not 1.0×10⁷
    assert count(two_figures, 11, trials=200)["any"] <= 6
    assert count(lambda rng: two_figures(rng, bend=0.5), 12, trials=60)["curvature"] >= 48


@pytest.mark.parametrize("order", ["x", "x, with the rows shuffled", "rows"])
def test_dependence_is_found_and_is_not_called_a_bend(order):
    def make(rng):
        x = rng.uniform(size=50) if order == "rows" else np.arange(50)
        y = 2 * x + carried(rng, 50, 0.7)
        rows = rng.permutation(50) if "shuffled" in order else np.arange(50)
        return x[rows], y[rows]

    counts = count(make, 3)
    assert counts["dependence"] >= 90 and counts["curvature"] <= 10


def test_a_wave_and_a_random_walk_are_dependence():
    x = np.arange(100)
    waves = count(lambda rng: (x, np.sin(x / rng.uniform(1.5, 7)) + rng.normal(0, 0.3, 100)), 4, 40)
    walks = count(lambda rng: (x, carried(rng, 100, 1)), 5, 40)
    x = np.arange(60)
    slow = count(lambda rng: (x, np.sin(x / rng.uniform(2.5, 6)) + rng.normal(0, 0.03, 60)), 4, 20)
    assert slow["dependence"] >= 18 and walks["unequal spread"] <= 2
    assert waves["dependence"] >= 38 and waves["curvature"] <= 2
    assert walks["dependence"] >= 36 and walks["curvature"] <= 10


@pytest.mark.parametrize("bend", [np.square, np.sqrt, np.exp, np.reciprocal])
def test_a_plain_bend_is_not_dependence(bend):
    x = np.linspace(0.2, 5, 80)
    size = fit(x, bend(x)).residual_sd

    def make(rng):
        return x, bend(x) + size * rng.choice([0.01, 0.1, 0.5]) * rng.normal(size=80)

    counts = count(make, 6, 40)
    assert counts["curvature"] == 40 and counts["dependence"] <= 4


@pytest.mark.parametrize("noise", [0, 1])
@pytest.mark.parametrize("code", [-999, 0, 1e9])
@pytest.mark.parametrize(
    "rows", [range(3, 100, 7), range(0, 100, 5), range(40, 60), range(80, 100)]
)
def test_many_rows_with_one_bad_code(rows, code, noise):
    x = np.arange(10.0, 110)
    y = 1 + 2 * x + noise * np.random.default_rng(7).normal(size=100)
    y[rows] = code
    (finding,) = diagnose(fit(x, y))
    assert (finding.kind, finding.rows) == ("outlier", list(rows))
    assert f"y is {code:.0f} in rows" in finding.message


def test_an_outlier_is_judged_by_its_own_error_bar():
    x, sigma = np.arange(30.0), np.tile([0.1, 5], 15)
    y = x + sigma * np.random.default_rng(8).normal(size=30)
    y[10] += 2
    assert [(f.kind, f.rows) for f in diagnose(fit(x, y, sigma=sigma))] == [("outlier", [10])]


def test_advice_on_unequal_spread():
    x = np.linspace(1, 10, 200)
    y = 5 * x + 0.5 * x * np.random.default_rng(9).normal(size=200)

    def advice(name, **options):
        (finding,) = diagnose(fit(x, pd.Series(y, name=name), **options))
        assert finding.kind == "unequal spread"
        return finding.message

    for name in ("mass", "biology mark"):
        assert f"logarithm of {name}" in advice(name) and "weights" in advice(name)
    for name in ("ln(mass)", "ln mass", "log_mass", "log10 mass"):
        assert "logarithm" not in advice(name) and "weights" in advice(name)
    assert "do not account for this" in advice("mass", weights=x**-0.5)
    assert kinds(x, y, weights=x**-2) == []


def test_the_pendulum_file():
    table = read_table(example_file())
    length, period = table.iloc[:, 0], table.iloc[:, 1]
    bend, slip = diagnose(fit(length, period, drop_missing=True))
    assert (bend.kind, slip.kind, slip.rows) == ("curvature", "outlier", [12])
    (slip,) = diagnose(fit(np.log(length), np.log(period), drop_missing=True))
    assert (slip.kind, slip.rows) == ("outlier", [12])
    assert kinds(np.log(length), np.log(period.mask(table.index == 12)), drop_missing=True) == []


def test_galton_is_not_blamed_for_the_order_of_his_table():
    galton = load_dataset("galton")
    assert kinds(galton["parent"], galton["child"]) == []


def test_a_caller_can_name_the_rows():
    sets = load_dataset("anscombe").rename(columns={"x": "{rows}"}).groupby("set")
    slip, far = (diagnose(fit(t["{rows}"], t["y"]))[0] for t in map(sets.get_group, ["III", "IV"]))
    assert "in line 4, where {rows} is 13;" in slip.worded(lambda rows: f"line {rows[0] + 2}")
    assert slip.spoils_intervals and not far.spoils_intervals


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
    for x in (np.arange(1.0, n) for n in range(9, 60, 4)):
        for bend in (np.sqrt, np.log, np.reciprocal):
            assert "outlier" not in kinds(x, bend(x)) + kinds(x, bend(x).round(3))
    x = np.linspace(0, 5, 30)
    levelling = count(lambda rng: (x, np.minimum(x, 4) + rng.normal(0, 0.01, 30)), 13, 20)
    assert levelling["outlier"] <= 2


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
