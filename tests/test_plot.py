import matplotlib.pyplot as plt
import numpy as np
import pytest
from pytest import approx

import linfit
from linfit import plot

X, Y = [1, 2, 3, 4], [2, 3, 5, 6]


def test_fit_draws_the_data_the_line_and_the_bands():
    fit, given = linfit.fit(X, Y), plot.panels()
    ax = plot.fit(fit, given, bands=True, span=(0, 10))
    dots, line = ax.lines
    assert ax is given and list(dots.get_ydata()) == Y
    assert line.get_ydata() == approx(0.5 + 1.4 * line.get_xdata())
    tops = [band.get_paths()[0].vertices[:, 1].max() for band in ax.collections]
    assert tops == approx([fit.prediction_band(10)[1], fit.confidence_band(10)[1]])
    assert ax.get_ylim()[1] >= tops[0]


def test_residuals_go_against_x_or_else_the_fitted_values():
    dots = plot.residuals(linfit.fit(X, Y)).lines[0]
    assert dots.get_xydata() == approx(np.column_stack([X, [0.1, -0.3, 0.3, -0.1]]))
    fit = linfit.fit(np.column_stack([X, [0, 1, 1, 0]]), Y)
    assert plot.residuals(fit).lines[0].get_xdata() == approx(fit.fitted)
    with pytest.raises(linfit.DataError, match="plot.residuals"):
        plot.fit(fit)


def test_contours_join_lines_of_equal_score():
    contours = plot.contours(X, Y, (-5, 5), (-1, 4), None).collections[-1]
    for path, level in zip(contours.get_paths()[2:5], contours.levels[2:5]):
        scores = [np.sum((Y - a - b * np.array(X)) ** 2) for a, b in path.vertices]
        assert scores == approx([level + 0.2] * len(scores), rel=0.01)


SIGMA = np.array([0.1, 0.2, 0.5, 1])


def test_error_bars_reach_one_sigma_each_way():
    with_a_gap = plot.data([0, *X], [np.nan, *Y], sigma=[9, *SIGMA])
    for ax in (with_a_gap, plot.fit(linfit.fit(X, Y, sigma=SIGMA))):
        ends = ax.lines[0].get_xydata().reshape(-1, 3, 2)[:, :2].reshape(-1, 4)
        assert ends == approx(np.column_stack([X, Y - SIGMA, X, Y + SIGMA]))
        assert ax.get_ylim()[1] > 7
    assert plot.data(X, Y, sigma=2).lines[0].get_ydata()[:2] == approx([0, 4])
    with pytest.raises(linfit.DataError, match="above 0"):
        plot.data(X, Y, sigma=-SIGMA)


def test_weighted_residuals_are_in_units_of_their_own_uncertainty():
    pulls = (Y - np.polyval(np.polyfit(X, Y, 1, w=1 / SIGMA), X)) / SIGMA
    assert plot.residuals(linfit.fit(X, Y, sigma=SIGMA)).lines[0].get_ydata() == approx(pulls)
    ax = plot.residuals(linfit.fit(X, Y, weights=70 / SIGMA**2))
    assert ax.lines[0].get_ydata() == approx(pulls / np.sqrt(pulls @ pulls / 2))
    assert "uncertainty" in ax.get_ylabel()


@pytest.mark.parametrize("given", [{"sigma": SIGMA}, {"weights": SIGMA}])
def test_a_weighted_fit_has_no_prediction_band(given):
    left, _ = plot.report(linfit.fit(X, Y, **given))
    assert [band.get_label() for band in left.collections] == ["95% confidence band"]
    assert len(left.lines) == (3 if "sigma" in given else 2)  # Only sigma gives error bars.


def test_the_data_shows_on_a_dark_background():
    with plt.style.context("dark_background"):
        assert plot.data(X, Y).lines[0].get_color() == "white"
