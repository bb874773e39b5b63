"""A straight line: reference values, awkward inputs, and properties."""

import subprocess
import sys
import tracemalloc
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.stats import linregress

import linfit
from linfit import DataError, fit, solve

X, Y = [1, 2, 3, 4], [2, 3, 5, 6]


@pytest.mark.parametrize(
    "wrap",
    [
        list,
        tuple,
        iter,
        pd.Series,
        pd.DataFrame,
        np.ma.array,
        lambda v: np.reshape(v, (4, 1)),
        lambda v: np.array(v, dtype=np.uint8),
        lambda v: np.array(v, dtype=np.float32),
        lambda v: pd.Series(v, dtype="Int64"),
        lambda v: pd.Series(v, dtype=object),
        lambda v: dict(enumerate(v)).values(),
        lambda v: [Fraction(k) for k in v],
        lambda v: [Decimal(k) for k in v],
    ],
)
def test_base_case_in_any_container(wrap):
    for result in (fit(wrap(X), wrap(Y)), fit(range(1, 5), wrap(Y))):
        assert (result.intercept, result.slope) == approx((0.5, 1.4))
        assert (result.sse, result.r_squared) == approx((0.2, 0.98))
        assert result.standard_errors[1] == approx(0.02**0.5)


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        (X, Y[:3], "4 rows and y has 3"),
        ([], [], "at least two"),
        ([1], [2], "at least two"),
        (1, 2, "at least two"),
        (["1", "2", "3", "4"], Y, "text '1'"),
        (X, [2, 3, "five", 6], "text 'five' in row 2"),
        (pd.Series(list("abcd")), Y, "text"),
        ([1, 2, np.inf, 4], Y, "infinite.*row 2"),
        (X, [2, -np.inf, 5, 6], "infinite.*row 1"),
        ([1e200, 2e200, 3e200, 4e200], Y, "larger units"),
        ([1e-200, 2e-200, 3e-200, 4e-200], Y, "smaller units"),
        ([0.1, 0.1, 0.1], [1, 2, 3], "constant"),
        ([0.1 + 0.2, 0.3, 0.3], [1, 2, 3], "constant"),
        ([2**60 + k for k in X], Y, "more digits"),
        ([10**20 + 10**4 * k for k in X], Y, "more digits"),
        ([1j, 2, 3, 4], Y, "real number"),
        (set(X), Y, "not set"),
        ([[1, 2], [3], [4], [5]], Y, "differ in length"),
        (X, np.ones((4, 2)), "single column"),
        (pd.Series(X), pd.Series(Y)[::-1], "indexes"),
        (pd.DataFrame({"a": X}), pd.Series(Y, index=[4, 5, 6, 7]), "indexes"),
        (pd.to_timedelta(X, unit="s"), Y, "durations"),
    ],
)
def test_refusals_name_the_cause(x, y, cause):
    with pytest.raises(DataError, match=cause):
        fit(x, y)


@pytest.mark.parametrize(
    "dates",
    [
        pd.Series(pd.date_range("2024-01-01", periods=4)),
        pd.Series(pd.date_range("2024-01-01", periods=4, tz="UTC")),
        np.arange("2024-01-01", "2024-01-05", dtype="datetime64[D]"),
        [date(2024, 1, day) for day in X],
        [datetime(2024, 1, day, 12) for day in X],
    ],
)
def test_dates_are_refused_with_a_line_that_works(dates):
    with pytest.raises(DataError, match="dates") as refusal:
        fit(dates, Y)
    _, conversion, for_lists = str(refusal.value).splitlines()
    names = {"np": np, "dates": dates}
    if isinstance(dates, list):
        exec(for_lists.partition("begin with ")[2].rstrip("."), names)
    exec(conversion.strip(), names)
    assert fit(names["days"], Y).slope == approx(1.4)


@pytest.mark.parametrize(
    "x",
    [
        [1, 2, np.nan, 3, 4],
        [1, 2, None, 3, 4],
        [1, 2, np.ma.masked, 3, 4],
        np.ma.array([1, 2, 99, 3, 4], mask=[0, 0, 1, 0, 0]),
        pd.Series([1, 2, pd.NA, 3, 4], dtype="Int64"),
    ],
)
def test_missing_values(x):
    y = [2, 3, 100, 5, 6]
    for pair in ((x, y), (y, x)):
        with pytest.raises(DataError, match="row 2.*drop_missing"):
            fit(*pair)
    result = fit(x, y, drop_missing=True)
    assert result.slope == approx(1.4)
    assert "1 row left out" in repr(result) and "1 row left out" in result._repr_html_()


def test_constant_y():
    result = fit([1, 2, 4], [0.1, 0.1, 0.1])
    assert (result.intercept, result.slope) == (0.1, 0)
    assert np.isnan([result.r_squared, result.f_p_value, *result.t_values, *result.p_values]).all()
    assert "y is constant" in repr(result)


def test_two_points():
    result = fit([1, 3], [2, 8])
    assert (result.intercept, result.slope) == approx((-1, 3))
    assert np.isnan([*result.standard_errors, *result.p_values, *result.prediction_band(2)]).all()
    assert "No degrees of freedom" in repr(result)


@pytest.mark.parametrize("n", [3, 200, 5000])
def test_an_exact_line_reports_no_rounding_noise(n):
    x = np.linspace(0, 10, n)
    result = fit(x, 0.7 * x)
    assert "y = 0 + 0.7 × x" in repr(result)
    assert np.isnan(result.p_values[0]) and result.p_values[1] == 0


@pytest.mark.parametrize("offset", [1_700_000_000, 10**15])
def test_timestamps(offset):
    result = fit(offset + np.array([0, 60, 120, 180]), Y)
    assert (result.slope, result.r_squared) == approx((7 / 300, 0.98), rel=1e-12)
    assert result.predict(offset + 90) == approx(4, rel=1e-12)


def test_the_displayed_equation_predicts():
    equation = repr(fit(1_700_000_000 + np.array([0, 60, 120, 180]), Y)).splitlines()[0]
    formula = equation.partition("=")[2].replace("×", "*").replace("−", "-")
    assert eval(formula, {"x": 1_700_000_090}) == approx(4, abs=0.02)


def test_nearly_exact_line():
    result = fit(X, [1.000000001, 1.999999999, 2.999999999, 4.000000001])
    assert result.standard_errors[1] == approx(6.3246e-10, rel=1e-4, abs=0)


@pytest.mark.parametrize("seed", range(25))
def test_properties(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.choice([3, 10, 100, 20_000]))
    x, y = rng.normal(size=(2, n))
    y += rng.normal() * x
    result = fit(x, y)
    assert result.coefficients == approx(np.polyfit(x, y, 1)[::-1])
    assert result.r_squared == approx(np.corrcoef(x, y)[0, 1] ** 2)
    assert (result.residuals.sum(), result.residuals @ x) == approx((0, 0), abs=1e-9)
    a, b = result.coefficients + rng.normal(size=2) * 1e-3
    assert np.sum((y - a - b * x) ** 2) > result.sse
    p, q = 10.0 ** rng.uniform(-40, 40, 2)
    order = rng.permutation(n)
    moved = fit(p * (x[order] + 1000), q * (y[order] - 50))
    assert (moved.slope * p / q, moved.t_values[1]) == approx((result.slope, result.t_values[1]))


@pytest.mark.parametrize("power", range(0, 15, 2))
def test_far_from_zero_against_fractions(power):
    rng = np.random.default_rng(power)
    x, y = 10.0**power + rng.uniform(0, 20, (2, 30))
    assert fit(x, y).slope == approx(float(linfit.exact_coefficients(x, y)[1]), rel=1e-12)


def test_a_fit_never_changes():
    x, y = np.array(X, dtype=float), np.array(Y, dtype=float)
    result = fit(x, y)
    x[0] = y[0] = 100
    assert (result.slope, result.sse) == approx((1.4, 0.2))
    with pytest.raises(AttributeError):
        result.sse = 0
    for array in (result.coefficients, result.residuals, result.fitted, result.leverage):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_import_and_a_line_load_only_numpy():
    code = "import linfit, sys; linfit.fit([1, 2], [3, 5]).slope; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "scipy", "matplotlib", "ipywidgets", "IPython"} & set(loaded)


@pytest.mark.parametrize(
    ("kind", "mean", "sd"),
    [("normal", 0, 2), ("uniform", 0, 2), ("heavy-tailed", 0, 2), ("off-centre", 1, 2 / 12**0.5)],
)
def test_kinds_of_noise(kind, mean, sd):
    x, y = linfit.noisy_line(100_000, intercept=3, slope=-1, noise=2, kind=kind)
    assert np.mean(y - 3 + x) == approx(mean, abs=0.03)
    assert np.std(y - 3 + x) == approx(sd, rel=0.05)


def test_unknown_names_list_the_known_ones():
    with pytest.raises(DataError, match="galton"):
        linfit.load_dataset("iris")
    with pytest.raises(DataError, match="uniform"):
        linfit.noisy_line(kind="pink")


@pytest.mark.parametrize("layout", ["sorted", "shuffled", "two values"])
@pytest.mark.parametrize("n", [2001, 40_001])
def test_long_data_is_joined_from_its_blocks(layout, n):
    rng = np.random.default_rng(n)
    x = {
        "sorted": np.linspace(-3, 8, n),
        "shuffled": rng.lognormal(size=n),
        "two values": np.where(np.arange(n) < 0.6 * n, 0.1, 0.7),
    }[layout]
    y = 4 - 0.3 * x + rng.normal(size=n)
    ours, theirs = fit(x, y), linregress(x, y)
    assert (ours.intercept, ours.slope, ours.r_squared, *ours.standard_errors) == approx(
        (theirs.intercept, theirs.slope, theirs.rvalue**2, theirs.intercept_stderr, theirs.stderr),
        rel=1e-11,
    )
    assert all(fit(x, a + b * x).is_exact for a, b in [(4, -0.3), *rng.normal(size=(20, 2))])
    assert not fit(x, 4 - 0.3 * x + 1e-10 * rng.normal(size=n)).is_exact


@pytest.mark.parametrize("n", [10_000, 200_000])
def test_a_line_takes_at_most_four_extra_arrays(n):
    x, y = linfit.noisy_line(n, x_range=(5, 9))
    tracemalloc.start()
    _ = fit(x, y).p_values
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak <= 4 * x.nbytes


def test_many_samples_at_once():
    rng = np.random.default_rng(0)
    x, ys = rng.normal(size=9), rng.normal(size=(9, 5))
    wanted = [(r.intercept, r.slope, r.stderr) for r in (linregress(x, y) for y in ys.T)]
    assert np.transpose(solve.lines(x, ys)) == approx(np.array(wanted))
