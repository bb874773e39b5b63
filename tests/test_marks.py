"""Every mark of each explorer's picture, against values worked out in another way."""

import re
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import linfit
from linfit import explore
from linfit.drawing import Axis, Panel, marks
from linfit.drawing.stills import figure_of
from linfit.support.distributions import t_multiplier


class Picture:
    """Hands out a scene's marks by panel and role, and fails if any is left unexamined."""

    def __init__(self, explorer):
        self.panels, self.left = explorer.scene.board.panels, list(explorer.scene.marks)

    def __enter__(self):
        return self

    def __exit__(self, error, *_):
        assert error or not [mark.role for mark in self.left]

    def take(self, panel, role):
        wanted = [mark.panel is self.panels[panel] and mark.role == role for mark in self.left]
        return self.left.pop(wanted.index(True)).xy

    def points(self, panel, role, x, y):
        assert self.take(panel, role) == approx(np.column_stack([x, y]))

    def gaps(self, panel, role, x, start, end):
        ends = self.take(panel, role).reshape(-1, 3, 2)[:, :2].reshape(-1, 4)
        assert ends == approx(np.column_stack(np.broadcast_arrays(x, start, x, end)))

    def upright(self, panel, role, x):
        self.gaps(panel, role, x, self.panels[panel].y.low, self.panels[panel].y.high)

    def line(self, panel, role, slope, intercept):
        x, y = self.take(panel, role).reshape(-1, 3, 2)[:, :2].T
        assert y == approx(intercept + slope * x) and (x[1] > x[0]).all()


def score(x, y, intercept, slope):
    return sum((b - intercept - slope * a) ** 2 for a, b in zip(x, y))


def test_beat_the_line():
    x, y = linfit.load_dataset("houses").to_numpy().T
    slope, intercept = np.polyfit(x, y, 1)
    explorer = explore.beat_the_line().set(intercept=90, slope=0.6, reveal=True)
    with Picture(explorer) as shown:
        shown.points(0, "data", x, y)
        shown.gaps(0, "residual square", x, y, 90 + 0.6 * x)
        shown.gaps(0, "residual", x, y, 90 + 0.6 * x)
        shown.line(0, "guess", 0.6, 90)
        shown.line(0, "fitted", slope, intercept)
        shown.points(0, "guess dots", [70, 225], [132, 225])
        shown.points(1, "guess dots", 90, 0.6)
        shown.points(1, "fitted dots", intercept, slope)
    assert f"S = {score(x, y, 90, 0.6):,.0f}" in explorer.readout


def test_a_line_far_from_zero_is_measured_from_a_round_x():
    x, y = np.array([2011, 2014, 2016, 2020]), np.array([3, 5, 4, 9])
    explorer = explore.beat_the_line(x, y).set(intercept=2, slope=0.5, reveal=True)
    assert "y = 2.00 + 0.500 × (x − 2010)" in explorer.readout
    shown = Picture(explorer)
    shown.line(0, "guess", 0.5, 2 - 0.5 * 2010)
    shown.line(0, "fitted", *np.polyfit(x, y, 1))


@pytest.mark.parametrize("name", ["beat_the_line", "two_slices", "walk_downhill"])
def test_each_contour_joins_lines_of_equal_score(name):
    houses = linfit.load_dataset("houses").to_numpy().T
    x, y = houses if name == "beat_the_line" else linfit.worked_example()
    contours = getattr(explore, name)().scene.board.backdrop[-1].xy.reshape(8, -1, 2)[:, :-1]
    scores = score(x, y, contours[..., 0], contours[..., 1])
    assert scores.min(axis=1) == approx(scores.max(axis=1)) and (np.diff(scores[:, 0]) > 0).all()


def test_squares_are_square_in_a_still_picture():
    ax = figure_of(explore.beat_the_line().scene).axes[0]
    corners = [ax.transData.transform(path.vertices) for path in ax.collections[0].get_paths()]
    widths, heights = np.ptp(corners, axis=1).T
    assert widths == approx(heights) and widths.max() > 20


def test_two_slices():
    x, y = linfit.worked_example()
    here = score(x, y, 1, 2.3)
    by_alpha = score(x, y, 1.5, 2.3) - score(x, y, 0.5, 2.3)  # exact, as S is a parabola
    by_beta = score(x, y, 1, 2.8) - score(x, y, 1, 1.8)
    with Picture(explore.two_slices().set(intercept=1, slope=2.3)) as shown:
        shown.line(0, "curve", 0, 2.3)
        shown.upright(0, "curve", 1)
        shown.points(0, "guess dots", 1, 2.3)
        alphas, heights = shown.take(1, "curve").T
        assert heights == approx(score(x, y, alphas, 2.3))
        betas, heights = shown.take(2, "curve").T
        assert heights == approx(score(x, y, 1, betas))
        for panel, at, tilt in ((1, 1, by_alpha), (2, 2.3, by_beta)):
            shown.line(panel, "other", tilt, here - tilt * at)
            shown.points(panel, "guess dots", at, here)


def test_move_the_points():
    x, y = np.array([1, 3, 4, 5, 6, 7, 8]), np.array([2, 4.5, 3.5, 5, 6.5, 5.5, 1])
    line = np.polyfit(x, y, 1)
    with Picture(explore.move_the_points().set(x=8, y=1, reverse=True)) as shown:
        shown.points(0, "data", x, y)
        shown.points(0, "highlight", 8, 1)
        shown.line(0, "mean", 0, 4)
        shown.upright(0, "mean", 34 / 7)
        shown.line(0, "fitted", *line)
        shown.gaps(0, "residual", x, y, np.polyval(line, x))
        across, up = shown.take(0, "other").T
        assert across == approx(np.polyval(np.polyfit(y, x, 1), up))


def test_noise_and_slope():
    x = np.arange(20.0)
    for noise in (1, 3):  # The slider scales one draw.
        y = 4 - x + noise * np.random.default_rng(28).standard_normal(20)
        line = np.polyfit(x, y, 1)
        explorer = explore.noise_and_slope().set(noise=noise, slope=-1, intercept=4)
        with Picture(explorer) as shown:
            shown.points(0, "data", x, y)
            shown.line(0, "true", -1, 4)
            shown.line(0, "fitted", *line)
            shown.points(1, "residual dots", x, y - np.polyval(line, x))
            shown.line(1, "fitted", 0, 0)
        assert f"R² = {np.corrcoef(x, y)[0, 1] ** 2:.3f}" in explorer.readout
    assert "no variation" in explorer.set(noise=0, slope=0).readout


def test_many_samples():
    x = np.linspace(4.5, 14.5, 20)
    noise = 3 * np.random.default_rng(0).standard_normal((20, 1000))
    slopes, intercepts = np.polyfit(x, (1.5 + 2.5 * x)[:, None] + noise, 1)
    explorer = explore.many_samples().set(noise=3, width=10)
    with Picture(explorer) as shown:
        shown.line(0, "many fits", slopes[:40], intercepts[:40])
        shown.line(0, "true", 2.5, 1.5)
        assert shown.take(0, "data")[:, 0] == approx(x)
        for panel, values, truth in ((1, slopes, 2.5), (2, intercepts, 1.5)):
            shown.upright(panel, "true", truth)
            tops = shown.take(panel, "histogram")[1:-1].reshape(-1, 4)
            counts = np.array([np.sum((a <= values) & (values < b)) for a, _, b, _ in tops])
            assert tops[:, 1] == approx(counts / counts.max()) and counts.sum() == 1000
            assert f"standard deviation {values.std(ddof=1):.3f}" in explorer.readout


def test_two_sets_of_squares():
    x, y = np.array([1, 2, 4, 7]), np.array([3, 1, 6, 6])
    line = np.polyfit(x, y, 1)
    explorer = explore.two_sets_of_squares(x, y)
    with Picture(explorer) as shown:
        shown.gaps(0, "mean square", x, y, 4)
        shown.line(0, "mean", 0, 4)
        shown.gaps(1, "residual square", x, y, np.polyval(line, x))
        shown.line(1, "fitted", *line)
        for panel in (0, 1):
            shown.points(panel, "data", x, y)
            shown.points(panel, "highlight", 7, 6)
    assert f"SSE/SST = {np.corrcoef(x, y)[0, 1] ** 2:.3f}" in explorer.readout


def test_hundred_intervals():
    x = np.linspace(0, 19, 10)
    ys = 1.5 + 2.5 * x + 5 * np.random.default_rng(1).standard_normal((10, 1000)).T[:100]
    slopes, errors = np.array([stats.linregress(x, y)[::4] for y in ys]).T
    low, high = stats.t.interval(0.8, 8, slopes, errors)
    hit = (low <= 2.5) & (high >= 2.5)
    with Picture(explore.hundred_intervals().set(n=10, level=80)) as shown:
        shown.points(0, "data", x, ys[0])
        shown.line(0, "true", 2.5, 1.5)
        shown.line(1, "true", 0, 2.5)
        for role, rows in (("hit", hit), ("miss", ~hit)):
            shown.gaps(1, role, np.flatnonzero(rows) + 1, low[rows], high[rows])


def test_broken_assumptions_break_the_promise():
    explorer = explore.hundred_intervals()
    coverage = [
        float(re.search(r"([\d.]+)% do", explorer.set(errors=errors).readout)[1])
        for _, errors in explorer.controls["errors"].options
    ]
    assert coverage == approx([95, 95, 85, 52], abs=3)


@pytest.mark.parametrize("dof", [1, 2, 3, 4, 5, 8, 18, 47, 198, 1001])
def test_the_t_multiplier_is_scipys(dof):
    for level in (0.5, 0.68, 0.95, 0.99, 0.999):
        assert t_multiplier(dof, level) == approx(stats.t.ppf((1 + level) / 2, dof), rel=1e-8)


def test_walk_downhill():
    x, y = linfit.worked_example()
    slope, intercept = np.polyfit(x, y, 1)
    path = [(0, 0)]
    for _ in range(30):
        e = y - path[-1][0] - path[-1][1] * x
        path.append(path[-1] + 2 * 0.007 * np.array([e.mean(), (x * e).mean()]))
    alphas, betas = np.transpose(path)
    with Picture(explore.walk_downhill().set(rate=0.007, step=30)) as shown:
        shown.points(0, "data", x, y)
        shown.line(0, "fitted", slope, intercept)
        shown.line(0, "guess", betas[-1], alphas[-1])
        shown.points(1, "fitted dots", intercept, slope)
        shown.points(1, "path", alphas, betas)
        shown.points(1, "path dots", alphas[:21], betas[:21])
        shown.points(1, "guess dots", alphas[-1], betas[-1])
        shown.line(2, "fitted", 0, slope)
        shown.points(2, "path", range(21), betas[:21])
        shown.points(2, "path dots", range(21), betas[:21])


def test_choose_the_degree():
    with Picture(explore.choose_the_degree().set(degree=8)) as shown:
        training, held_out = shown.take(0, "data").T, shown.take(0, "hold-out").T
        x, y = np.c_[training, held_out]
        assert y == approx(5 + 3 * np.sin(x) + np.random.default_rng(2).standard_normal(75))
        curves = [np.polynomial.Polynomial.fit(*training, degree) for degree in range(1, 9)]
        for role, curve in (("true", lambda x: 5 + 3 * np.sin(x)), ("fitted", curves[-1])):
            x, y = shown.take(0, role).T
            assert y == approx(curve(x))
        for role, (x, y) in (("fitted", training), ("other", held_out)):
            rmse = [np.sqrt(np.mean((y - curve(x)) ** 2)) for curve in curves]
            shown.points(1, role, range(1, 9), rmse)
            shown.points(1, f"{role} dots", 8, rmse[-1])
    assert np.argmin(rmse) == 2
    assert "off the chart" in explore.choose_the_degree().set(degree=13).readout


def test_shift_the_data():
    explorer = explore.shift_the_data().set(power=7)
    with Picture(explorer) as shown:
        x, y = shown.take(0, "data").T
        u, v = [np.array(list(map(Fraction, far))) for far in (x + 1e7, y + 2.5e7)]
        exact = float((20 * u @ v - u.sum() * v.sum()) / (20 * u @ u - u.sum() ** 2))
        for role, name in (("guess", "sums"), ("other", "x only"), ("fitted", "both")):
            slope, intercept = np.polyfit(*shown.take(0, role)[:2].T, 1)
            assert intercept + slope * x.mean() == approx(y.mean())
            digits = int(re.search(rf"{name}: (\d+)", explorer.readout)[1])
            error = abs(slope / exact - 1)
            assert error < 1e-14 if role == "fitted" else digits == int(-np.log10(error))
            shown.points(1, f"{role} dots", 7, digits)
            history = shown.take(1, role)
            assert history[[0, -1]] == approx(np.array([[0, 15], [7, digits]]))
    assert re.findall(r": (\d+) correct", explorer.set(power=9).readout) == ["15", "0", "0"]


def test_a_frame_holds_shares_of_the_panel():
    explorer = explore.beat_the_line()
    frame, board = explorer.canvas.frame, explorer.canvas.board
    dot = frame["marks"][-1]  # α = 120 between −100 and 200, and β = 0.3 between 0 and 2
    assert [dot["panel"], *np.frombuffer(dot["xy"], "<f4")] == approx([1, 22 / 30, 0.15])
    assert frame["handles"][-1] == approx([1, 22 / 30, 0.15])
    assert board["panels"][1]["y"]["ticks"][1] == [0.25, "0.5"]


def test_stepping_to_a_curve():
    x, y = linfit.load_dataset("puromycin").to_numpy()[:12, :2].T.astype(float)
    explorer = explore.step_to_a_curve().set(step=8)
    assert "V = 212.7,  K = 0.0641" in explorer.readout and "Converged" in explorer.readout
    (path,) = [mark.xy for mark in explorer.scene.marks if mark.role == "path"]
    for (K, V), after in zip(path, path[1:]):
        columns = np.c_[-V * x / (K + x) ** 2, x / (K + x)]
        assert after == approx([K, V] + np.linalg.pinv(columns) @ (y - V * x / (K + x)))
    (contours,) = [mark.xy for mark in explorer.scene.board.backdrop if mark.role == "contour"]
    scores = [np.sum((y - V * x / (K + x)) ** 2) for K, V in contours[~np.isnan(contours[:, 0])]]
    assert set(np.round(scores)) == {1500 * 2**k for k in range(7)}
    assert "negative" in explorer.set(K=0.25, step=1).readout
    assert "Failed" in explorer.set(step=8).readout


def test_a_line_is_whole_within_its_panel_and_never_runs_far_beyond_it():
    rng, panel = np.random.default_rng(0), Panel(Axis("x", -1, 21), Axis("y", -10, 60))
    grid = np.linspace(-1, 21, 2001)
    for slope in [0, *rng.normal(size=300) * 10 ** rng.uniform(-3, 6, 300)]:
        intercept = rng.choice([25, rng.uniform(-50, 100)]) - slope * rng.uniform(-10, 30)
        x, y = marks.line(panel, "other", intercept, slope).xy[:2].T
        assert y == approx(intercept + slope * x) and np.ptp(y) < 7 * panel.y.span
        seen = grid[abs(intercept + slope * grid - 25) <= 35]
        assert ((x[0] <= seen) & (seen <= x[1])).all()
