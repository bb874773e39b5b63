import itertools
import re

import ipywidgets as widgets
import numpy as np
import pytest
from pytest import approx

import linfit
from linfit import explore, marks
from linfit.explore.canvas import pixels

each_explorer = pytest.mark.parametrize("name", explore.__all__)


def ends(control):
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if isinstance(control, widgets.Text):
        return ["", "3, 48"]
    if isinstance(control, widgets.FloatSlider):
        return [control.min, control.max]
    values = [option[1] if isinstance(option, tuple) else option for option in control.options]
    return values if isinstance(control, widgets.Dropdown) else [values[0], values[-1]]


def mark(explorer, role):
    return next(mark for mark in explorer.scene.marks if mark.role == role)


def slope_of(line):
    (x0, y0), (x1, y1) = line.xy[:2]
    return (y1 - y0) / (x1 - x0)


def point(explorer, action, handle, x, y, panel=0):
    """Send what the canvas sends when the pointer is at (x, y) in the data."""
    px, py = pixels(explorer.scene.figure.axes[panel], (x, y))
    explorer.canvas.pointer = {"action": action, "handle": handle, "x": px, "y": py}


@each_explorer
def test_every_control_changes_the_picture(name):
    explorer = getattr(explore, name)()
    if name == "shift_the_data":
        explorer.set(power=8)
    for key, control in explorer.controls.items():
        start = control.value
        for value in ends(control):
            before, moved = explorer.canvas.frame["marks"], value != control.value
            control.value = value
            assert (explorer.canvas.frame["marks"] != before) == moved, (key, value)
        control.value = start


@each_explorer
def test_every_corner_gets_a_sentence_and_the_axes_hold_still(name):
    explorer = getattr(explore, name)()
    backdrop = explorer.canvas.backdrop
    corners = list(itertools.product(*map(ends, explorer.controls.values())))
    for corner in corners[:: 1 if len(corners) < 200 else 7]:
        explorer.set(**dict(zip(explorer.controls, corner)))
        assert explorer.readout and not re.search(r"\b(nan|inf)\b", explorer.readout), corner
        assert len(explorer.scene.readout) <= explorer.lines
        assert explorer.canvas.backdrop == backdrop or name == "your_own_data"


@pytest.mark.parametrize("name", sorted(set(explore.__all__) - {"your_own_data"}))
def test_every_button_changes_the_picture(name):
    explorer = getattr(explore, name)()
    for label, button in sorted(explorer.buttons.items(), reverse="slices" in name):
        before = explorer.canvas.frame["marks"]
        button.click()
        assert explorer.error is None and explorer.canvas.frame["marks"] != before, label


def test_a_failure_is_shown_and_raised():
    explorer = explore.noise_and_slope()
    draw, explorer.draw = explorer.draw, lambda **_: 1 / 0
    with pytest.raises(ZeroDivisionError):
        explorer.controls["noise"].value = 1
    assert "ZeroDivisionError" in explorer.canvas.frame["readout"]
    explorer.draw = draw
    assert "R²" in explorer.set(noise=2).canvas.frame["readout"]


def test_noise_scales_one_draw_and_the_line_is_the_fit():
    explorer, other = explore.noise_and_slope(), explore.noise_and_slope()
    assert [explorer.controls[k].description for k in ("noise", "slope")] == ["noise", "slope"]
    small = mark(explorer.set(noise=1, slope=-1), "residual dots").y
    assert mark(explorer.set(noise=3), "residual dots").y == approx(3 * small)
    x, y = mark(explorer, "data").xy.T
    assert slope_of(mark(explorer, "fitted")) == approx(np.polyfit(x, y, 1)[0])
    assert slope_of(mark(explorer, "true")) == approx(-1)
    assert f"R² = {np.corrcoef(x, y)[0, 1] ** 2:.3f}" in explorer.readout
    assert "no variation" in explorer.set(noise=0, slope=0).readout
    assert other.settings["noise"] == 6


def test_squares_are_square_on_screen():
    squares = mark(explore.beat_the_line(), "residual square")
    corners = pixels(squares.ax, squares.xy).reshape(-1, 5, 2)[:, :4]
    widths, heights = np.ptp(corners, axis=1).T
    assert widths == approx(heights) and widths.max() > 20


def test_dragging_the_line_and_its_dot():
    explorer = explore.beat_the_line()
    point(explorer, "drag", 1, 225, 296)  # about the other grip, which is at (70, 141)
    assert (explorer.settings["intercept"], explorer.settings["slope"]) == (71, 1)
    point(explorer, "drag", 2, 53, 0.98, panel=1)
    assert "S = 4,863" in explorer.readout
    point(explorer, "add", None, 0, 1.5, panel=1)
    assert (explorer.settings["intercept"], explorer.settings["slope"]) == (0, 1.5)


def test_tangents_are_the_derivatives():
    explorer = explore.two_slices().set(intercept=1, slope=2.2)
    x, y = linfit.worked_example()

    def score(a, b):
        return np.sum((y - a - b * x) ** 2)

    by_alpha, by_beta = score(1.5, 2.2) - score(0.5, 2.2), score(1, 2.7) - score(1, 1.7)
    tangents = [slope_of(m) for m in explorer.scene.marks if m.role == "other"]
    assert tangents == approx([by_alpha, by_beta])
    for label, verdict in (("α", "α tangent is flat"), ("β", "β tangent is"), ("both", "Both")):
        explorer.buttons[f"flatten {label}"].click()
        assert verdict in explorer.readout


@pytest.mark.parametrize("make", [explore.move_the_points, explore.two_sets_of_squares])
def test_editing_points(make):
    explorer = make()
    point(explorer, "add", None, 2, 9)
    point(explorer, "remove", 0, 1, 2)
    point(explorer, "drag", 0, 500, 1)
    x, y = mark(explorer, "data").xy.T
    assert len(x) == 7 and (x[0], y[0], x[-1], y[-1]) == (10, 1, 2, 9)
    assert slope_of(mark(explorer, "fitted")) == approx(np.polyfit(x, y, 1)[0])
    for handle in range(7):
        point(explorer, "drag", handle, handle, 0.1)
    assert "y does not vary" in explorer.readout
    for handle in range(7):
        point(explorer, "drag", handle, 0.1, handle)
    assert "x does not vary" in explorer.readout
    for label, count in (("remove point", 1), ("add point", 40)):
        for _ in range(45):
            explorer.buttons[label].click()
        assert explorer.error is None and len(mark(explorer, "data").xy) == count


def test_the_scatter_of_many_slopes():
    readout = explore.many_samples().set(noise=8).readout
    assert float(re.search(r"deviation ([\d.]+)", readout)[1]) == approx(8 / 665**0.5, rel=0.06)


def test_the_first_interval_is_linfits_and_broken_assumptions_show():
    explorer = explore.hundred_intervals()
    interval = linfit.fit(*mark(explorer, "data").xy.T).coefficient_intervals()[1]
    assert mark(explorer, "hit").xy[:2, 1] == approx(interval)
    coverage = [
        float(re.search(r"([\d.]+)% do", explorer.set(errors=errors).readout)[1])
        for errors in explorer.controls["errors"].options
    ]
    assert coverage == approx([95, 95, 85, 52], abs=3)


def test_descent_plays_and_diverges():
    explorer = explore.walk_downhill().set(rate=0.008)
    play = explorer.bar.children[-1]
    play.value = play.max
    assert "Step 2000:  α = 2.65" in explorer.readout
    assert "Diverging" in explorer.set(rate=0.0081).readout
    assert "closed form: 0.0000" in explorer.set(rate=0.5, step=1, standardise=True).readout


def test_overfitting_shows():
    explorer = explore.choose_the_degree().set(degree=13)
    training, held_out = [m.y for m in explorer.scene.marks[4:6]]
    assert (np.diff(training) < 0).all() and held_out.argmin() == 2 and held_out[-1] > 3


def test_only_centring_keeps_its_digits():
    digits = re.findall(r": (\d+) correct", explore.shift_the_data().set(power=9).readout)
    assert digits == ["15", "0", "0"]


def test_lines_that_share_a_picture_differ_in_more_than_colour():
    dashes = [marks.STYLES[role].dash for role in ("fitted", "true", "mean", "guess", "other")]
    assert len(set(dashes)) == 5
