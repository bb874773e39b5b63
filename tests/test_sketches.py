"""The marks of lesson 11's and 12's explorers, and the geometry that each sketch is there for."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from test_marks import Picture

import linfit
from linfit import course, explore

Z = stats.norm.ppf(0.975)


def variance_at(grid, covariance):
    rows = np.vander(grid, 2)
    return np.sum(rows @ covariance * rows, axis=1)


def test_one_error_bar():
    explorer = explore.one_error_bar().set(last=3, scale=2)
    sigma = np.array([2] * 7 + [6])
    with Picture(explorer) as shown:
        x, y = shown.take(0, "data").T
        best, covariance = np.polyfit(x, y, 1, w=1 / sigma, cov="unscaled")
        misses = (y - np.polyval(best, x)) / sigma
        grid, height = shown.take(0, "fitted").T
        assert height == approx(np.polyval(best, grid))
        margin = Z * np.sqrt(variance_at(grid, covariance))
        edge = np.r_[height - margin, (height + margin)[::-1]]
        shown.points(0, "confidence band", np.r_[grid, grid[::-1]], edge)
        shown.line(0, "other", *np.polyfit(x, y, 1))
        shown.gaps(0, "error bar", x, y - sigma, y + sigma)
        shown.line(1, "fitted", 0, 0)
        shown.gaps(1, "residual", x, 0, misses)
        shown.points(1, "residual dots", x, misses)
    assert f"{best[0]:.3f} ± {covariance[0, 0] ** 0.5:.3f}" in explorer.readout
    assert f"χ² = {misses @ misses:.1f}, with 6" in explorer.readout
    assert f"{1 / 64:.1%} of the weight" in explorer.readout


def test_read_back():
    explorer = explore.read_back().set(reading=0.8, m=4, noise=0.02)
    with Picture(explorer) as shown:
        x, y = shown.take(0, "data").T
        best, covariance = np.polyfit(x, y, 1, w=np.full(len(x), 50), cov="unscaled")
        shown.line(0, "fitted", *best)
        grid, edge = shown.take(0, "prediction band").T
        margins = Z * np.sqrt(variance_at(grid, covariance) + 0.02**2 / 4)
        assert edge - np.polyval(best, grid) == approx(np.repeat([-1, 1], len(grid) // 2) * margins)
        found = (0.8 - best[1]) / best[0]
        margin = Z * np.sqrt(variance_at([found], covariance)[0] + 0.02**2 / 4) / best[0]
        ends = found + np.array([-margin, 0, margin])
        interval = shown.take(0, "miss")
        assert interval[:, 0] == approx(ends[::2])
        shown.gaps(0, "path", ends, 0.8, interval[0, 1])
        shown.points(0, "guess", [-4, ends[2]], [0.8, 0.8])
    assert f"from {ends[0]:.2f} to {ends[2]:.2f}" in explorer.readout


def test_noise_in_x():
    explorer = explore.noise_in_x().set(x_noise=2, y_noise=1, n=2000)
    with Picture(explorer) as shown:
        x, y = shown.take(0, "data").T
        assert np.cov(x, y) == approx(np.array([[8, 4], [4, 5]]), rel=0.1)
        best = stats.linregress(x, y)
        shown.line(0, "fitted", best.slope, best.intercept)
        shown.line(0, "true", 1, 0)
    assert f"{best.slope:.2f} ± {best.stderr:.2f}" in explorer.readout
    assert "averages 0.50" in explorer.readout


def drawn(name, role):
    return [mark.xy for mark in course.sketches()[name]().marks if mark.role == role]


def through(ends):
    return np.polyfit(*ends[:2].T, 1)


def test_the_shaded_areas_of_the_bell_curve():
    areas = [
        np.diff(x) @ (y[1:] + y[:-1]) / 2
        for x, y in map(np.transpose, drawn("bell curve", "confidence band"))
    ]
    assert areas == approx([0.6827, 0.9545], abs=1e-3)


def test_absolute_values_have_a_flat_bottom_and_squares_have_one_lowest_point():
    lowest = [xy[xy[:, 1] < xy[:, 1].min() + 1e-9, 0] for xy in drawn("two scores", "curve")]
    assert lowest[0][[0, -1]] == approx([2, 6]) and lowest[1] == approx([4])


def test_the_gaps_join_the_two_lines():
    ours, other = (through(drawn("another line", role)[0]) for role in ("fitted", "guess"))
    for (x, low), (_, high), _ in drawn("another line", "miss")[0].reshape(-1, 3, 2):
        assert (low, high) == approx((np.polyval(ours, x), np.polyval(other, x)))


def test_each_cloud_has_the_correlation_in_its_title():
    for mark in course.sketches()["correlations"]().marks:
        stated = float(mark.panel.title.split()[2].replace("−", "-"))
        assert np.corrcoef(mark.xy.T)[0, 1] == approx(stated, abs=1e-9)


def test_galtons_two_lines():
    galton, name = linfit.load_dataset("galton"), "galton's two lines"
    assert through(drawn(name, "fitted")[0]) == approx(np.polyfit(galton.parent, galton.child, 1))
    back = through(drawn(name, "other")[0][:, ::-1])
    assert back == approx(np.polyfit(galton.child, galton.parent, 1))


def test_the_axes_of_the_ellipse_are_its_longest_and_shortest_radii():
    name = "axes of an ellipse"
    radii = np.hypot(*drawn(name, "contour")[-1][:-1].T)
    along, across = drawn(name, "other")[0][1], drawn(name, "miss")[0][1]
    assert along @ across == approx(0)
    assert np.hypot(*np.c_[along, across]) == approx([radii.max(), radii.min()])


def test_the_projection_is_made_from_the_columns_with_an_upright_residual():
    _, ones, x, y_hat, y = drawn("projection", "data")[0]
    slope, intercept = np.polyfit([0, 1, 2], [1, 5, 3], 1)
    assert y_hat == approx(intercept * ones + slope * x) and y[0] == approx(y_hat[0])


def test_one_step_of_qr():
    _, a, v, along, left = drawn("two columns", "data")[0]
    q1, _, q2 = drawn("two columns", "fitted")[0]
    assert along + left == approx(v) and a @ left == approx(0)
    assert np.abs([q1, q2]) == approx(np.abs(np.linalg.qr(np.c_[a, v]).Q.T))


def test_the_penguins_slope_changes_sign():
    pooled, *within = drawn("penguins", "fitted")
    slopes = [np.polyfit(*xy.T, 1)[0] for xy in within]
    assert through(pooled)[0] < 0 < slopes[0] and slopes == approx([slopes[0]] * 3)


@pytest.mark.parametrize("k", range(4))
def test_anscombes_lines(k):
    best = np.polyfit(*drawn("anscombe", "data")[k].T, 1)
    assert through(drawn("anscombe", "fitted")[k]) == approx(best)
    assert best == approx([0.5, 3], abs=0.01)


def test_a_steeper_fit_has_a_lower_intercept():
    slopes, intercepts = drawn("slope against intercept", "data")[0].T
    assert np.polyfit(slopes, intercepts, 1)[0] == approx(-8, abs=0.3)  # minus the mean of x
