"""Inference, several predictors, categories and curves."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx

from linfit import DataError, exact_coefficients, fit, load_dataset, noisy_line

X = [1, 2, 3, 4]
GROUPS = pd.DataFrame({"a": [1, 2, 3, 4, 5, 7], "g": list("vuwvuw")})
GROUP_Y = 1 + 2 * GROUPS["a"] + GROUPS["g"].map({"u": 0, "v": 10, "w": 20})


@pytest.mark.parametrize(
    ("data", "x", "y", "from_r"),
    [
        (
            "anscombe",
            ["x"],
            "y",
            [3.00009090909, 0.500090909091, 1.12474679081, 0.117905500596, 0.666542459509],
        ),
        (
            "galton",
            ["parent"],
            "child",
            [23.9415301804, 0.646290581994, 2.81087834315, 0.0411358822379, 0.210462910562],
        ),
        (
            "penguins",
            ["flipper_length_mm"],
            "body_mass_g",
            [-5780.83135808, 49.6855664061, 305.814503661, 1.51840386384, 0.758992519357],
        ),
        (
            "penguins",
            ["bill_length_mm"],
            "bill_depth_mm",
            [20.8854683185, -0.0850212807772, 0.843883208331, 0.0190669448256, 0.0552498518624],
        ),
        (
            "penguins",
            ["bill_length_mm", "species"],
            "bill_depth_mm",
            [10.5921804590, 0.199894280955, 0.683023318483, 0.0174936464347, 0.768995804398],
        ),
    ],
)
def test_agrees_with_r(data, x, y, from_r):
    table = load_dataset(data)
    table = table[table["set"] == "I"] if data == "anscombe" else table
    result = fit(table[x], table[y], drop_missing=True)
    ours = [*result.coefficients[:2], *result.standard_errors[:2], result.r_squared]
    assert ours == approx(from_r, rel=1e-10)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("width", "degree"), [(1, 1), (1, 3), (3, 1), (2, 2)])
@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_statsmodels(seed, width, degree, intercept):
    rng = np.random.default_rng(seed)
    x, new = rng.normal(1, 2, (30, width)), rng.normal(1, 3, (5, width))
    y = x.sum(axis=1) + rng.normal(2, 3, 30)

    def matrix(x):
        powers = [column**k for column in x.T for k in range(1, degree + 1)]
        return np.column_stack([np.ones(len(x))] * intercept + powers)

    ours, theirs = fit(x, y, degree=degree, intercept=intercept), sm.OLS(y, matrix(x)).fit()
    influence, prediction = theirs.get_influence(), theirs.get_prediction(matrix(new))
    for got, wanted in [
        (ours.coefficients, theirs.params),
        (ours.fitted, theirs.fittedvalues),
        (ours.standard_errors, theirs.bse),
        (ours.t_values, theirs.tvalues),
        (ours.p_values, theirs.pvalues),
        (ours.r_squared, theirs.rsquared),
        (ours.adjusted_r_squared, theirs.rsquared_adj),
        (ours.residual_sd**2, theirs.scale),
        (ours.f_statistic, theirs.fvalue),
        (ours.f_p_value, theirs.f_pvalue),
        (ours.leverage, influence.hat_matrix_diag),
        (ours.cooks_distance, influence.cooks_distance[0]),
        (ours.coefficient_intervals(0.9), theirs.conf_int(0.1)),
        (ours.predict(new), prediction.predicted_mean),
        (ours.confidence_band(new), prediction.conf_int().T),
        (ours.prediction_band(new, 0.8), prediction.conf_int(obs=True, alpha=0.2).T),
    ]:
        np.testing.assert_allclose(got, wanted, rtol=1e-8)


def test_intervals_cover_as_promised():
    caught = []
    for seed in range(2000):
        x, y = noisy_line(7, seed=seed)
        result = fit(x[:-1], y[:-1])
        ranges = (
            *result.coefficient_intervals(),
            result.confidence_band(4),
            result.prediction_band(19),
        )
        caught.append([low < v < high for (low, high), v in zip(ranges, (1.5, 2.5, 11.5, y[-1]))])
    assert np.mean(caught, axis=0) == approx(0.95, abs=0.015)


def test_integer_powers_do_not_overflow():
    x = np.arange(1, 6, dtype=np.int32) * 10_000
    result = fit(x, [1, 4, 9, 16, 25], degree=2)
    assert result.coefficients * [1, 1e4, 1e8] == approx([0, 0, 1], abs=1e-12)
    assert exact_coefficients(x, [1, 4, 9, 16, 25], degree=2) == [0, 0, Fraction(1, 10**8)]


def test_no_intercept():
    result = fit(X, [11, 10, 12, 11], intercept=False)
    assert (result.intercept, result.slope, result.r_squared) == approx((0, 3.7, 1369 / 1620))
    assert "uncentred R²" in repr(result)
    assert fit([2, 2], [3, 5], intercept=False).slope == approx(2)


def test_wildly_different_units():
    x = np.column_stack([[1e6, 3e6, 2e6, 5e6, 4e6], [0.02, 0.05, 0.04, 0.03, 0.01]])
    assert fit(x, [4, 9, 7, 9, 6]).coefficients == approx([1, 1e-6, 100], rel=1e-10)


def test_merely_ill_conditioned_is_solved():
    a, b, y = np.random.default_rng(0).normal(size=(3, 20))
    x = np.column_stack([a, a + 1e-10 * b])
    assert fit(x, y).coefficients == approx(np.array(exact_coefficients(x, y), float), rel=1e-4)
    t = 1.7e9 + np.arange(20)
    assert fit(t, (t - 1.7e9) ** 5, degree=5).predict(1.7e9 + 21) == approx(21**5)


A = np.array([0.1, 0.7, 1.3, 2.9, 3.1, 4.7])


@pytest.mark.parametrize(
    ("x", "options", "cause"),
    [
        ({"a": [1, 1, 1, 0, 0, 0], "b": [0, 0, 0, 1, 1, 1]}, {}, "^b is redundant.*intercept, a,"),
        ({"c": A, "other": A**2, "f": 1.8 * A + 32}, {}, "^f is redundant.*of intercept, c, so"),
        ({"t": A, "stamp": A + 1.7e9}, {}, "^stamp is redundant"),
        ({"a": np.float32(A), "b": np.float32(A * 3.3)}, {}, "^b is redundant"),
        ({"a": A, "b": A, "c": A}, {}, "^b is redundant"),
        ({"g": list("uuvvww"), "h": list("aabbbb")}, {}, r"^h\[b\] is redundant"),
        ({"a": [0, 1] * 3}, {"degree": 2}, r"^a\^2 is redundant.*of a,.*Lower the degree"),
        ({"a": A, "k": [5] * 6}, {}, "^k is constant"),
        ({"a": A}, {"degree": 6}, "6 rows cannot determine 7"),
        ({"a": A}, {"degree": 10**9}, "1 to 20"),
        ({"a": A}, {"degree": 1.5}, "whole number"),
        ({"a": A}, {"intercept": 1.5}, "True or False"),
        ({"a": A * 1e60}, {"degree": 4}, "units"),
        ({"a": ["1", "2", "3", "4", "five", "6"]}, {}, "'five' in row 4"),
        ({"a": [1, 2, "?", 4, 5, 6]}, {}, "'\\?' in row 2"),
        ({"a": ["1 kg", "2 kg"] * 3}, {}, "looks like numbers"),
        ({"g": ["u", "v", "", "u", "v", "u"]}, {}, "missing in row 2"),
    ],
)
def test_refusals(x, options, cause):
    with pytest.raises(DataError, match=cause):
        fit(pd.DataFrame(x), [1, 3, 2, 5, 4, 7], **options)


def test_a_loop_for_a_curve_that_runs_away_is_told_of_its_start():
    table = load_dataset("puromycin").query("state == 'treated'")
    x, y, V, K = table["concentration"].to_numpy(), table["rate"].to_numpy(), 150, 0.3
    with pytest.raises(DataError, match="start that is too far"):
        for _ in range(20):
            columns = np.column_stack([x / (K + x), -V * x / (K + x) ** 2])
            V, K = (V, K) + fit(columns, y - V * x / (K + x), intercept=False).coefficients
    with pytest.raises(DataError, match="Leave one of them out.$"):
        fit(pd.DataFrame({"a": A, "b": 2 * A}), A**2)


def test_too_many_levels():
    with pytest.raises(DataError, match="name has 50,000 levels"):
        fit(pd.DataFrame({"name": [f"row{k}" for k in range(50_000)]}), range(50_000))


def test_categories():
    result = fit(GROUPS, GROUP_Y)
    assert result.names == ("intercept", "a", "g[v]", "g[w]")
    assert result.coefficients == approx([1, 2, 10, 20])
    ordered = GROUPS.assign(g=pd.Categorical(GROUPS["g"], ["unused", "w", "v", "u"]))
    assert fit(ordered, GROUP_Y).coefficients == approx([21, 2, -10, -20])
    assert fit(GROUPS, GROUP_Y, intercept=False).coefficients == approx([2, 1, 11, 21])
    ranks = GROUPS.assign(g=GROUPS["g"].map({"u": "1st", "v": "2nd", "w": "3rd"}))
    assert fit(ranks, GROUP_Y).coefficients == approx([1, 2, 10, 20])


def test_predict_matches_by_name():
    result = fit(GROUPS, GROUP_Y)
    assert result.predict(pd.DataFrame({"extra": [0], "g": ["w"], "a": [10]})) == approx([41])
    assert result.predict(GROUPS.iloc[0]) == approx([13])
    assert fit(GROUPS[["a"]], 3 * GROUPS["a"]).predict(GROUPS.iloc[1]) == approx([6])
    for new, cause in [
        (pd.DataFrame({"a": [1], "g": ["z"]}), "never saw 'z'"),
        (pd.DataFrame({"a": [1]}), "lacks the column g"),
        (pd.DataFrame({"a": ["big"], "g": ["u"]}), "fitted as numbers"),
        (pd.DataFrame({"a": [np.nan], "g": ["u"]}), "missing"),
        ([[1, 0]], "DataFrame"),
    ]:
        with pytest.raises(DataError, match=cause):
            result.predict(new)


def test_a_level_seen_only_in_a_dropped_row_is_unknown():
    result = fit(GROUPS, GROUP_Y.where(GROUPS["g"] != "u"), drop_missing=True)
    assert result.coefficients == approx([11, 2, 10])
    with pytest.raises(DataError, match="never saw 'u'"):
        result.predict(GROUPS)


def test_questions_with_no_answer():
    curve = fit(X, [1, 4, 9, 17], degree=2)
    with pytest.raises(DataError, match="straight line"):
        _ = curve.slope
    for level in (95, 0, "95%"):
        with pytest.raises(DataError, match="between 0 and 1"):
            curve.coefficient_intervals(level)


def test_a_labelled_series_is_never_read_by_position():
    table = pd.DataFrame({"a": A, "b": A**2})
    y = 1 + 2 * A + 3 * A**2
    two, one, unnamed = fit(table, y), fit(table["a"], 2 * A), fit(table.to_numpy(), y)
    assert two.predict(pd.Series({"b": 1, "a": 2})) == approx([8])
    assert unnamed.predict(pd.Series([2, 1])) == approx([8])
    assert fit(pd.DataFrame(table.to_numpy()), y).predict(pd.Series({1: 1, 0: 2})) == approx([8])
    assert one.predict(pd.Series({"Ann": 1, "Bo": 2}, name="a")) == approx([2, 4])
    for result, labelled in [
        (two, {"B": 1, "A": 2}),
        (two, {"b": 1, "c": 2}),
        (two, {1: 1, 0: 2}),
        (one, {"A": 2}),
        (one, {"b": 1, "c": 2}),
        (unnamed, {"b": 1, "a": 2}),
    ]:
        with pytest.raises(DataError, match="lacks the column"):
            result.predict(pd.Series(labelled))


@pytest.mark.parametrize("wrap", [pd.Categorical, pd.CategoricalIndex])
def test_numbers_marked_as_categories(wrap):
    result = fit(wrap([1, 2, 3, 1, 2, 3]), [1, 7, 2, 3, 9, 4])
    assert result.names == ("intercept", "x[2]", "x[3]")
    assert result.coefficients == approx([2, 6, 1])
    assert result.predict(wrap([3, 2])) == approx([3, 8])
    assert result.predict([3, 2]) == approx([3, 8])
    with pytest.raises(DataError, match="DataFrame"):
        result.predict(np.ones((2, 2)))


@pytest.mark.parametrize(
    "storage", ["object", "string", "string[pyarrow]", "large_string[pyarrow]"]
)
def test_text_is_categories_however_it_is_stored(storage):
    if "pyarrow" in storage:
        pytest.importorskip("pyarrow")
    table = GROUPS.astype({"g": storage})
    assert fit(table, GROUP_Y).coefficients == approx([1, 2, 10, 20])
    assert fit(table, GROUP_Y).predict(table) == approx(GROUP_Y.to_numpy())
    assert fit(table["g"], [3, 1, 7, 3, 1, 7]).predict("w") == approx(7)


def test_an_unreadable_column_stops_only_a_fit_that_uses_it():
    table = pd.DataFrame({"id": ["13", "14", "14", "15A"], "x": X, "y": [2, 3, 5, 6]})
    table.attrs["unreadable"] = {"id": "Row 5 is not a number."}
    assert fit(table["x"], table["y"]).slope == approx(1.4)
    for x, y, sigma in [
        (table["id"], table["y"], None),
        (table[["x", "id"]], table["y"], None),
        (table["x"], table[["id"]], None),
        (table["x"], table["y"], table["id"]),
    ]:
        with pytest.raises(DataError, match="Row 5 is not a number"):
            fit(x, y, sigma=sigma)
    table["id"] = pd.Series(X, dtype=object)
    assert fit(table["id"], table["y"]).slope == approx(1.4)


def test_long_data_keeps_its_digits():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(90_000, 2))
    y = x @ [1, 2] + rng.normal(size=90_000)
    ours, theirs = fit(x, y), sm.OLS(y, sm.add_constant(x)).fit()
    assert (*ours.coefficients, *ours.standard_errors) == approx(
        (*theirs.params, *theirs.bse), rel=1e-11
    )
    assert fit(x[:, 0], x[:, 0] ** 5 - 3, degree=5).is_exact
    with pytest.raises(DataError, match="x3 is redundant"):
        fit(np.column_stack([x, x.sum(axis=1)]), y)
