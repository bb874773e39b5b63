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
