"""The pictures that show what the lessons then derive: R², n − 2, h, and a curve's ±."""

import re

import numpy as np
from pytest import approx
from scipy import optimize, stats

import linfit
from linfit import course
from linfit.course.lesson04 import noise_and_slope


def points(scene, role, panel):
    (mark,) = [m for m in scene.marks if m.role == role and m.panel is scene.board.panels[panel]]
    return mark.xy.T


def test_the_formula_for_r_squared_stands_beside_the_samples():
    for noise, slope, width in [(6, 2, 10), (6, -1, 10), (3, 0.5, 20), (4, 0, 5), (15, 3, 20)]:
        scene = noise_and_slope(formula=True).draw(noise, slope, width, n=5000, sample=1)
        x, y = points(scene, "data", 0)
        r_squared = stats.pearsonr(x, y).statistic ** 2
        formula, sample = (float(line.split()[-1]) for line in scene.readout[:2])
        assert sample == approx(r_squared, abs=0.005) and formula == approx(r_squared, abs=0.03)
        assert np.ptp(x) == approx(width)
        predicted, found = (points(scene, "explained", panel)[1, 1:3] for panel in (1, 2))
        assert found == approx(np.var(y) * np.array([1 - r_squared, 1]))
        assert predicted == approx(found, rel=0.1)
        assert found[1] < scene.board.panels[2].y.high
    assert "no variation" in noise_and_slope(formula=True).draw(0, 0, 10, 50, 1).readout[0]


def test_a_shift_and_a_tilt_each_remove_one_variance():
    scene = course.sketches()["shift and tilt"]()
    averages = [re.search(r"([\d.]+) σ²", panel.title)[1] for panel in scene.board.panels]
    assert averages == ["5.0", "4.0", "3.0"]
    across, up = points(scene, "fitted", 2)[:, :2]
    assert up == approx(np.polyval(np.polyfit(*points(scene, "data", 2), 1), across))


def test_the_mean_is_unrelated_to_the_slope_and_heights_vary_as_h_says():
    scene = course.sketches()["many heights"]()
    assert stats.pearsonr(*points(scene, "data", 1)).pvalue > 0.05
    design = np.vander(np.arange(20), 2)
    for role, tolerance in (("curve", 1e-9), ("data", 0.06)):
        x, h = points(scene, role, 2)
        rows = np.vander(x, 2)
        assert h == approx(np.diag(rows @ np.linalg.inv(design.T @ design) @ rows.T), tolerance)


def test_one_step_from_the_truth_is_the_fits_miss_and_varies_as_the_standard_error_says():
    step, miss = points(course.sketches()["one step from the truth"](), "data", 1)
    rows = linfit.load_dataset("puromycin").query("state == 'treated'")
    x, y = rows["concentration"], rows["rate"]
    _, covariance = optimize.curve_fit(lambda x, V, K: V * x / (K + x), x, y, [200, 0.05])
    assert np.std(step - miss) < 0.1 * np.std(miss)
    assert np.std(miss) == approx(covariance[0, 0] ** 0.5, rel=0.1)
