"""Known uncertainties, relative weights, covariance and reading back."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

from linfit import DataError, fit

X, Y = [1, 2, 3, 4], [2, 3, 5, 6]
SIGMA, WEIGHTS = [0.1, 0.1, 0.2, 0.4], np.array([100, 100, 25, 6.25])


def test_known_sigma():
    result = fit(X, Y, sigma=SIGMA)
    assert result.coefficients == approx([0.53807107, 1.34517766])
    assert result.standard_errors == approx([0.16371326, 0.08667578])
    assert (result.chi_squared, result.chi_squared_p_value) == approx((11.1675127, 0.00375842))
    assert result.sigma == approx(SIGMA) and result.weights == approx(WEIGHTS)
    for shown in (repr(result), result._repr_html_()):
        assert "known standard deviations" in shown and "error bars are too small" in shown


def test_the_display_judges_the_error_bars():
    assert "error bars are too" not in repr(fit(X, Y, sigma=0.3))
    assert "error bars are too large" in repr(fit(X, Y, sigma=30))


@pytest.mark.parametrize("multiple", [1, 1e-60, 7, 1e60])
def test_relative_weights(multiple):
    result = fit(X, Y, weights=multiple * WEIGHTS)
    assert result.coefficients == approx([0.53807107, 1.34517766])
    assert result.standard_errors == approx([0.38685399, 0.20481463])
    assert result.r_squared == approx(0.95568923)
    assert result.sigma is None and "proportional to 1/σ²" in repr(result)
    curve = fit(X, [2, 3, 5, 9], degree=2, weights=multiple * WEIGHTS)
    assert curve.t_values == approx(fit(X, [2, 3, 5, 9], degree=2, weights=WEIGHTS).t_values)


@pytest.mark.parametrize("name", ["sigma", "weights"])
@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ([1, 0, 1, 1], "above 0.*row 1"),
        ([1, 1, -1, 1], "above 0.*row 2"),
        (0, "above 0"),
        ([1, 1, 1, None], "missing in row 3"),
        ([1, np.inf, 1, 1], "infinite.*row 1"),
        ([1, 1e-200, 1, 1], "units"),
        ([1, 1, 1], "length 3"),
        ([1], "length 1"),
        ([1, "big", 1, 1], "text 'big'"),
        (np.ones((2, 4)), "single column"),
        (pd.Series(SIGMA)[::-1], "indexes"),
    ],
)
def test_refusals(name, values, cause):
    with pytest.raises(DataError, match=cause):
        fit(X, pd.Series(Y), **{name: values})


def test_questions_with_no_answer():
    with pytest.raises(DataError, match="not both"):
        fit(X, Y, sigma=SIGMA, weights=WEIGHTS)
    for result in (fit(X, Y), fit(X, Y, weights=WEIGHTS)):
        with pytest.raises(DataError, match="sigma="):
            _ = result.chi_squared


def test_a_dropped_row_takes_its_sigma_with_it():
    x, y = [1, 9, 2, 3, 8, 4], [2, None, 3, 5, 8, 6]
    result = fit(x, y, sigma=[0.1, 0, 0.1, 0.2, None, 0.4], drop_missing=True)
    assert result.sigma == approx(SIGMA) and result.left_out.tolist() == [1, 4]
    assert result.chi_squared == approx(11.1675127)
    with pytest.raises(DataError, match="above 0.*row 3"):
        fit(x, y, sigma=[1, 1, 1, 0, 1, 1], drop_missing=True)


def test_known_sigma_needs_no_residuals():
    for x, y in [([1, 3], [2, 8]), ([1, 2, 3], [2, 4, 6]), ([1, 2, 3], [5, 5, 5])]:
        result = fit(x, y, sigma=0.5)
        assert result.standard_errors[1] == approx(0.5 / 2**0.5)
        assert np.isfinite(result.p_values).all() and result.chi_squared == 0
        assert "standard errors are" not in repr(result)
    assert np.isnan(fit([1, 3], [2, 8], sigma=0.5).chi_squared_p_value)


def test_covariance_and_a_test_against_theory():
    result = fit(X, Y)
    assert result.covariance == approx(np.array([[0.15, -0.05], [-0.05, 0.02]]))
    t = (result.slope - 1) / result.standard_errors[1]
    assert (t, 2 * stats.t.sf(t, result.degrees_of_freedom)) == approx((2.8284271, 0.1055728))
    assert result.sigma is None and result.weights is None


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    ("n", "width", "degree"), [(30, 1, 1), (2500, 1, 1), (30, 1, 3), (30, 3, 1), (30, 2, 2)]
)
def test_agrees_with_statsmodels(n, width, degree, intercept, known):
    rng = np.random.default_rng([n, width, degree])
    x, new = rng.normal(1, 2, (n, width)), rng.normal(1, 3, (7, width))
    sigma, new_sigma = rng.lognormal(size=n), rng.lognormal(size=7)
    y = 0.1 * x.sum(axis=1) + sigma * rng.normal(size=n)

    def matrix(x):
        powers = [column**k for column in x.T for k in range(1, degree + 1)]
        return np.column_stack([np.ones(len(x))] * intercept + powers)

    stated = {"sigma": sigma} if known else {"weights": sigma**-2}
    ours = fit(x, y, degree=degree, intercept=intercept, **stated)
    model = sm.WLS(y, matrix(x), weights=sigma**-2)
    theirs = model.fit(cov_type="fixed scale") if known else model.fit()
    influence = sm.OLS(model.wendog, model.wexog).fit().get_influence()
    prediction = theirs.get_prediction(matrix(new), weights=new_sigma**-2)
    if known:  # statsmodels rescales a new point's variance, even with a fixed scale.
        margin = stats.norm.ppf(0.975) * np.hypot(prediction.se_mean, new_sigma)
        band = prediction.predicted_mean + np.outer([-1, 1], margin)
        assert ours.prediction_band(new, sigma=new_sigma) == approx(band, rel=1e-8)
        assert ours.chi_squared_p_value == approx(stats.chi2.sf(theirs.ssr, theirs.df_resid))
    else:
        band = prediction.conf_int(obs=True).T
        assert ours.prediction_band(new, weight=new_sigma**-2) == approx(band, rel=1e-8)
    slopes = theirs.wald_test(np.eye(len(theirs.params))[int(intercept) :], scalar=True)
    for got, wanted in [
        (ours.coefficients, theirs.params),
        (ours.residuals, theirs.resid),
        (ours.covariance, theirs.cov_params()),
        (ours.standard_errors, theirs.bse),
        (ours.p_values, theirs.pvalues),
        (ours.sse, theirs.ssr),
        (ours.r_squared, theirs.rsquared),
        (ours.adjusted_r_squared, theirs.rsquared_adj),
        (ours.f_p_value, slopes.pvalue),
        (ours.leverage, influence.hat_matrix_diag),
        (ours.cooks_distance, influence.cooks_distance[0] * (theirs.mse_resid if known else 1)),
        (ours.coefficient_intervals(0.9), theirs.conf_int(0.1)),
        (ours.confidence_band(new), prediction.conf_int().T),
    ]:
        np.testing.assert_allclose(got, wanted, rtol=1e-8)


@pytest.mark.parametrize("offset", [1e6, -1.7e9, 1e15])
@pytest.mark.parametrize("n", [12, 2100])
def test_digits_are_kept_far_from_zero(offset, n):
    rng = np.random.default_rng(n)
    x, w = rng.integers(0, 500, n), rng.integers(1, 1000, n)
    y = 3 * x + rng.integers(-40, 40, n)
    total, sx, sy, sxx, sxy = (int(np.sum(w * v)) for v in (1, x, y, x * x, x * y))
    slope = Fraction(total * sxy - sx * sy, total * sxx - sx * sx)
    far, near = fit(x + offset, y + offset, weights=w), fit(x, y, weights=w)
    assert far.slope == approx(float(slope), rel=1e-13)
    assert far.standard_errors[1] == approx(near.standard_errors[1], rel=1e-12)
    assert far.leverage == approx(near.leverage, rel=1e-11)
    assert far.read_back(offset + 700, weight=5) == approx(
        offset + np.array(near.read_back(700, weight=5)), rel=1e-15
    )
    far, near = (fit(x + shift, y, degree=2, sigma=w) for shift in (offset, 0))
    assert far.chi_squared == approx(near.chi_squared, rel=1e-11)
    assert far.standard_errors[2] == approx(near.standard_errors[2], rel=1e-11)


@pytest.mark.parametrize(("readings", "error"), [(4.7, 0.2575394), ([4.6, 4.7, 4.8], 0.1797580)])
@pytest.mark.parametrize("sign", [1, -1])
def test_read_back(readings, error, sign):
    margin = stats.t.ppf(0.975, 2) * error
    answer = fit(X, sign * np.array(Y)).read_back(sign * np.array(readings))
    assert answer == approx((3, 3 - margin, 3 + margin))


def test_read_back_through_the_origin_with_unequal_readings():
    result = fit([1, 2], [2, 4], intercept=False, sigma=0.1)
    x, _, high = result.read_back([3, 8], sigma=[0.1, 0.2])  # Their weighted mean is 4.
    assert (x, high - x) == approx((2, 1.959964 * np.sqrt(1 / 125 + 4 / 500) / 2))


@pytest.mark.parametrize(
    ("result", "readings", "cause"),
    [
        (fit(X, [2, 5, 1, 4]), 3, "cannot be told from 0"),
        (fit(X, [2, 2, 2, 2]), 2, "cannot be told from 0"),
        (fit(X, Y, degree=2), 3, "straight line"),
        (fit(X, Y), [], "no readings"),
        (fit(X, Y), [3, None], "missing"),
    ],
)
def test_what_cannot_be_read_back(result, readings, cause):
    with pytest.raises(DataError, match=cause):
        result.read_back(readings)


@pytest.mark.parametrize("method", ["prediction_band", "read_back"])
@pytest.mark.parametrize(
    ("stated", "new", "cause"),
    [
        ({"sigma": SIGMA}, {}, "sigma="),
        ({"sigma": SIGMA}, {"weight": 1}, "sigma="),
        ({"sigma": SIGMA}, {"sigma": 0}, "above 0"),
        ({"sigma": SIGMA}, {"sigma": np.nan}, "above 0"),
        ({"sigma": SIGMA}, {"sigma": [1, 2]}, "length 2"),
        ({"weights": WEIGHTS}, {}, "weight="),
        ({"weights": WEIGHTS}, {"sigma": 1}, "weight="),
        ({}, {"sigma": 1}, "no sigma or weights"),
    ],
)
def test_a_new_point_has_no_invented_uncertainty(method, stated, new, cause):
    with pytest.raises(DataError, match=cause):
        getattr(fit(X, Y, **stated), method)(3, **new)


@pytest.mark.parametrize("way", ["plain", "sigma", "weights"])
def test_intervals_and_read_backs_cover_as_promised(way):
    rng, x, caught = np.random.default_rng(11), np.arange(8.0), []
    sigma, new_sigma = (np.full(8, 0.4), 0.4) if way == "plain" else (0.1 + 0.02 * x**2, 0.5)
    stated, new = {
        "plain": ({}, {}),
        "sigma": ({"sigma": sigma}, {"sigma": new_sigma}),
        "weights": ({"weights": 9 / sigma**2}, {"weight": 9 / new_sigma**2}),
    }[way]
    for _ in range(1500):
        result = fit(x, 1 + 2 * x + sigma * rng.normal(size=8), **stated)
        readings = 13 + new_sigma * rng.normal(size=3)
        ranges = (
            *result.coefficient_intervals(),
            result.confidence_band(6),
            result.prediction_band(6, **new),
            result.read_back(readings[0], **new)[1:],
            result.read_back(readings, **new)[1:],
        )
        truths = (1, 2, 13, readings[0], 6, 6)
        caught.append([low < truth < high for (low, high), truth in zip(ranges, truths)])
    assert np.mean(caught, axis=0) == approx(0.95, abs=0.018)


def test_what_explorers_need_runs_without_scipy():
    code = f"""
import sys
sys.modules["scipy"] = None
import linfit
plain, known = linfit.fit({X}, {Y}), linfit.fit({X}, {Y}, sigma={SIGMA})
plain.standard_errors, plain.covariance, plain.predict(2), plain.leverage
known.chi_squared, known.p_values, known.confidence_band(2), known.read_back(4, sigma=0.1)
print(known.coefficient_intervals()[1, 1])
"""
    high = float(subprocess.check_output([sys.executable, "-c", code]))
    assert high == approx(1.34517766 + 1.959964 * 0.08667578)
