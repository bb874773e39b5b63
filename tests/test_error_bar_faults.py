"""Error bars that belong to other rows, that are only rounding, or that outweigh the rest."""

import pickle

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from linfit import DataError, diagnose, fit, read_table

X, Y = np.arange(1.0, 7), np.array([1.2, 2.1, 3.3, 3.9, 5.2, 5.8])


def with_third(sigma):
    return np.array([0.2, 0.2, sigma, 0.2, 0.2, 0.2])


@pytest.mark.parametrize("method", ["prediction_band", "read_back"])
@pytest.mark.parametrize("of_fit, of_new", [("sigma", "sigma"), ("weights", "weight")])
def test_new_points_and_their_error_bars_must_share_an_index(method, of_fit, of_new):
    call = getattr(fit(X, Y, **{of_fit: 0.2}), method)
    values, bars = pd.Series([2.0, 4.0], ["a", "b"]), pd.Series([0.1, 0.5], ["a", "b"])
    assert np.ravel(call(values, **{of_new: bars})) == approx(
        np.ravel(call([2, 4], **{of_new: [0.1, 0.5]}))
    )
    for points in (values, values.to_frame("x")):
        with pytest.raises(DataError, match=rf"different pandas indexes.*{of_new}\.loc"):
            call(points, **{of_new: bars[::-1]})


@pytest.mark.parametrize("y", [Y, Y - 3.3, Y - 3.29, 1e6 * Y])
def test_a_sigma_that_is_only_rounding_is_refused(y):
    for bars in ({"sigma": with_third(6e-16)}, {"weights": with_third(6e-16) ** -2}):
        with pytest.raises(DataError, match="rounding, in row 2 .*readings that are all equal"):
            fit(X, y, **bars)
    with pytest.raises(DataError, match="rounding, in row 2 "):
        fit(X, [np.nan, *y[1:]], sigma=with_third(6e-16), drop_missing=True)


def test_the_spread_of_equal_readings_is_always_refused():
    rng = np.random.default_rng(0)
    for value, m in zip(rng.uniform(0.1, 500, 300).round(1), rng.integers(3, 30, 300)):
        readings = np.full(m, value)
        with pytest.raises(DataError, match="in row 2 "):
            fit(X, Y - Y[2] + readings.mean(), sigma=with_third(readings.std(ddof=1)))
    with pytest.raises(DataError, match="rounding"):
        fit(X, Y, sigma=0.2).read_back([3.3] * 3, sigma=np.std([3.3] * 3))


def test_error_bars_typed_in_percent_are_refused_with_a_way_out_that_works(tmp_path):
    rows = [f"{x},{y},3%,{10 * y}%\n" for x, y in zip(X, Y)]
    (tmp_path / "bars.csv").write_text("x,y,error,yield\n" + "".join(rows))
    table = read_table(tmp_path / "bars.csv")
    x, y, sigma, y_in_percent = (column for _, column in table.items())
    for given in (sigma, sigma.to_frame(), sigma.rename("% error"), sigma.rename("误差／％")):
        with pytest.raises(DataError, match="in %") as refusal:
            fit(x, y, sigma=given)
    advice = str(refusal.value).split("pass ")[1].partition(". ")[0]
    assert fit(x, y, sigma=eval(advice)).sigma == approx(0.03 * Y)
    for method in (fit(x, y, sigma=0.2).prediction_band, fit(x, y, sigma=0.2).read_back):
        with pytest.raises(DataError, match="in %"):
            method(y, sigma=sigma)
    assert fit(x, y_in_percent, sigma=sigma).sigma == approx(3)
    assert fit(x, y, sigma=sigma.rename("68% interval")).sigma == approx(3)


def test_error_bars_that_are_small_for_a_reason_are_accepted():
    decades = 10.0 ** (-4 * X)
    assert fit(decades, 2 * decades, sigma=decades / 100).slope == approx(2)
    assert fit(X, 1e-20 * Y, sigma=2e-21).slope == approx(1e-20 * np.polyfit(X, Y, 1)[0], abs=0)
    assert fit(X, 1.7e9 + Y, sigma=1e-5).slope == approx(np.polyfit(X, Y, 1)[0])


@pytest.mark.parametrize(
    "sigma, rows",
    [
        (with_third(0.002), [[2]]),
        (with_third(1e-7), [[2]]),
        ([0.2, 0.001, 0.2, 0.2, 0.002, 0.2], [[1, 4]]),
        (with_third(0.05), []),
        (0.01 * X**3, []),
    ],
)
def test_diagnose_names_the_rows_that_hold_nearly_all_the_weight(sigma, rows):
    found = diagnose(fit(X, Y, sigma=sigma))
    assert [finding.rows for finding in found if "all the weight" in finding.message] == rows


def test_a_heavy_row_is_named_in_a_short_table_by_its_place_in_the_data():
    short = fit(X[:5], [np.nan, *Y[1:5]], sigma=with_third(0.001)[:5], drop_missing=True)
    assert [finding.rows for finding in diagnose(short)] == [[2]]


def test_what_is_read_back_has_a_standard_error():
    (slope, intercept), covariance = np.polyfit(X, Y, 1, cov=True)
    s_squared = np.sum((Y - intercept - slope * X) ** 2) / 4
    x, low, high = unknown = pickle.loads(pickle.dumps(fit(X, Y).read_back([4.4, 4.6], 0.9)))
    variance = s_squared / 2 + np.array([x, 1]) @ covariance @ [x, 1]
    assert unknown.standard_error == approx(np.sqrt(variance) / slope)
    assert unknown == (x, low, high)
