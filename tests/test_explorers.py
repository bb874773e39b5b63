"""What holds for every explorer, and how each answers its buttons and the mouse."""

import inspect
import itertools
import re
from io import BytesIO

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from pytest import approx

import linfit
from linfit import course, explore
from linfit.drawing import styles
from linfit.drawing.controls import Slider
from linfit.drawing.explorer import Explorer
from linfit.drawing.marks import Axis, Mark, Panel
from linfit.drawing.notebook import ExplorerWidget
from linfit.drawing.scenes import Board, Scene
from linfit.drawing.session import Session
from linfit.drawing.stills import png

PLAIN = course.explorers()
each_explorer = pytest.mark.parametrize("name", PLAIN)
each_editor = pytest.mark.parametrize("name", ["move_the_points", "two_sets_of_squares"])


def start(name, *data):
    return Session(PLAIN[name](*data))


def ends(control):
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if isinstance(control, widgets.FloatSlider):
        return [control.min, control.max]
    values = [value for _, value in control.options]
    return values if isinstance(control, widgets.Dropdown) else [values[0], values[-1]]


def points(session):
    return next(mark for mark in session.scene.marks if mark.role == "data").xy


def point(session, kind, handle, x, y, panel=0):
    """Send what the canvas sends when the pointer is at (x, y) in the data."""
    where = session.scene.board.panels[panel]
    session.gesture(kind, panel, where.x.share(x), where.y.share(y), handle)


def number(name, session):
    return float(re.search(rf"{name} = (-?[\d,.]*\d(e.\d+)?)", session.readout)[1].replace(",", ""))


def test_the_notebook_offers_every_explorer_under_its_own_name():
    assert set(explore.__all__) == {*PLAIN, "your_own_data"} and len(PLAIN) >= 10
    for name, make in PLAIN.items():
        assert getattr(explore, name).__doc__ == make.__doc__ is not None
    assert list(inspect.signature(explore.beat_the_line).parameters) == ["x", "y"]


@each_explorer
def test_every_control_changes_the_picture(name):
    explorer = getattr(explore, name)()
    if name == "shift_the_data":
        explorer.set(power=8)
    for key, control in explorer.controls.items():
        first = control.value
        for value in ends(control):
            before, moved = explorer.canvas.frame["marks"], value != control.value
            control.value = value
            assert (explorer.canvas.frame["marks"] != before) == moved, (key, value)
        control.value = first


@each_explorer
def test_every_corner_gets_a_sentence_and_the_axes_hold_still(name):
    explorer = getattr(explore, name)()
    board = explorer.scene.board
    for corner in itertools.product(*map(ends, explorer.controls.values())):
        explorer.set(**dict(zip(explorer.controls, corner)))
        assert explorer.readout and not re.search(r"\b(nan|inf)\b", explorer.readout), corner
        assert len(explorer.scene.readout) <= explorer.session.explorer.lines
        assert explorer.scene.board is board


@each_explorer
def test_every_button_changes_the_picture(name):
    explorer = getattr(explore, name)()
    first = next(iter(explorer.controls.values()))
    for key, button in explorer.buttons.items():
        first.value = ends(first)[-1]
        before = explorer.canvas.frame["marks"]
        button.click()
        assert explorer.canvas.frame["marks"] not in (before, []), key


def test_a_failure_is_shown_and_raised():
    def draw(k):
        return Scene(Board([]), [], [f"1/k = {1 / k}"])

    explorer = ExplorerWidget(Explorer("", draw, {"k": Slider("k", 1, 0, 2, 1)}))
    with pytest.raises(ZeroDivisionError):
        explorer.controls["k"].value = 0
    assert "ZeroDivisionError" in explorer.canvas.frame["readout"]
    assert explorer.set(k=2).canvas.frame["readout"] == "1/k = 0.5"


def test_settings_are_checked_and_belong_to_one_explorer():
    explorer, other = explore.noise_and_slope(), explore.noise_and_slope()
    before = explorer.readout
    with pytest.raises(linfit.DataError, match="n cannot be 7. Choose from 2, 3, 5"):
        explorer.set(noise=1, n=7)
    with pytest.raises(TypeError, match="No setting 'nose'"):
        explorer.set(nose=1)
    assert explorer.readout == before
    assert explorer.set(noise=99).controls["noise"].value == 15 and other.settings["noise"] == 6


def test_gestures_that_arrive_together_are_each_answered_once():
    explorer = explore.move_the_points()
    clicks = [[k, {"kind": "click", "panel": 0, "x": k / 9, "y": 0.9}] for k in (1, 2, 3)]
    explorer.canvas.gestures = clicks[:2]
    explorer.canvas.gestures = clicks
    assert "n = 10" in explorer.readout


def test_dragging_the_line_and_its_dot():
    session = start("beat_the_line")
    point(session, "drag", 1, 225, 296)  # about the other grip, which is at (70, 141)
    assert (session.settings["intercept"], session.settings["slope"]) == (71, 1)
    point(session, "drag", 2, 53, 0.98, panel=1)
    assert "S = 4,863" in session.readout
    point(session, "click", None, 0, 1.5, panel=1)
    assert (session.settings["intercept"], session.settings["slope"]) == (0, 1.5)


@pytest.mark.parametrize("grip", [0, 1])
def test_dragging_one_grip_leaves_the_other_where_it_is(grip):
    session = start("beat_the_line")
    session.set(intercept=50, slope=1)
    (_, x, _), (_, *other) = session.scene.handles[grip], session.scene.handles[1 - grip]
    for height in [*np.random.default_rng(0).uniform(-200, 600, 200), 200]:
        point(session, "drag", grip, x, height)
        assert session.scene.handles[1 - grip][1:] == approx(tuple(other))
    assert session.scene.handles[grip][2] == approx(200, abs=0.5)


def test_flattening_in_turn_zigzags_all_the_way_down():
    explorer = explore.two_slices()
    x, y = linfit.worked_example()
    alpha, beta = 7, 2.7
    for _ in range(60):
        alpha = np.mean(y - beta * x)
        explorer.buttons["alpha"].click()
        assert "∂S/∂α = 0.00" in explorer.readout
        beta = np.sum(x * (y - alpha)) / np.sum(x * x)
        explorer.buttons["beta"].click()
        assert "∂S/∂β = 0.00" in explorer.readout
        assert list(explorer.settings.values()) == approx([alpha, beta])
    assert "Both tangents are flat" in explorer.readout


def test_the_sliders_alone_can_flatten_a_tangent():
    explorer = explore.two_slices()
    assert "The α tangent is flat" in explorer.set(intercept=1.02).readout
    assert "Both tangents" in explorer.set(intercept=2.65, slope=2.528).readout


def test_a_click_selects_a_point_without_moving_it():
    session = start("move_the_points")
    before = points(session)
    point(session, "click", 3, 5.1, 5.2)
    assert (points(session) == before).all()
    session.set(y=1)
    assert points(session)[3].tolist() == [5, 1] and "slope = 0.690" in session.readout


@each_editor
def test_an_added_point_is_never_hidden(name):
    session = start(name)
    for _ in range(30):
        session.press("add")
        *old, new = points(session)
        assert np.hypot(*(old - new).T).min() > 0.8


@each_editor
def test_editing_points(name):
    session = start(name)
    point(session, "shift-click", None, 2, 9)
    point(session, "drag", 70, 2, 9)  # a handle that has gone
    assert len(points(session)) == 7
    point(session, "click", None, 2, 9)
    point(session, "shift-click", 0, *points(session)[0])
    point(session, "drag", 0, 500, 1)
    assert len(points(session)) == 7 and points(session)[[0, -1]].tolist() == [[10, 1], [2, 9]]
    for handle in range(7):
        point(session, "drag", handle, handle, 0.1)
    assert "y does not vary" in session.readout
    for handle in range(7):
        point(session, "drag", handle, 0.1, handle)
    assert "x does not vary" in session.readout
    for button, presses, count in (("remove", 9, 1), ("add", 205, 200)):
        for _ in range(presses):
            session.press(button)
        assert len(points(session)) == count
    assert "200 points is the most" in session.readout


def test_descent_plays_and_diverges():
    explorer = explore.walk_downhill().set(rate=0.008)
    play = explorer.bar.children[-1]
    play.value = play.max
    assert "Step 2000:  α = 2.65" in explorer.readout
    assert "Diverging" in explorer.set(rate=0.0081).readout
    assert "closed form: 0.0000" in explorer.set(rate=0.5, step=1, standardise=True).readout


def class_data(seed):
    """A noisy line in random units, sometimes far from zero."""
    rng = np.random.default_rng(seed)
    x = rng.random(rng.integers(5, 60))
    y = rng.normal() * x + 0.2 * rng.normal(size=len(x))
    return [(v + rng.choice([0, 3, -40, 1e5])) * 10.0 ** rng.integers(-12, 13) for v in (x, y)]


@pytest.mark.parametrize("seed", range(40))
def test_a_class_can_beat_the_line_in_any_units(seed):
    x, y = class_data(seed)
    session = start("beat_the_line", x, y)
    slope = np.polyfit(x - x.mean(), y - y.mean(), 1)[0]
    lowest = np.sum((y - y.mean() - slope * (x - x.mean())) ** 2)
    assert number("S", session) > 1.3 * lowest
    session.set(reveal=True)
    best = next(mark for mark in session.scene.marks if mark.role == "fitted dots")
    assert best.y == approx(slope, rel=1e-6, abs=0)
    point(session, "click", None, best.x, best.y, panel=1)  # which goes to the nearest steps
    assert number("S", session) == approx(lowest, rel=0.01, abs=0)
    for panel in session.board()["panels"]:
        for axis in "xy":
            labels = [label for _, label in panel[axis]["ticks"]]
            assert 2 <= len(set(labels)) == len(labels) <= 7 and max(map(len, labels)) < 15


@each_editor
@pytest.mark.parametrize("seed", range(20))
def test_a_class_can_move_its_points_in_any_units(name, seed):
    x, y = class_data(seed)
    session = start(name, x, y)
    for button in ("next", "next", "add", "remove"):
        session.press(button)
    assert (points(session) == np.column_stack([x, y])).all()  # nothing is rounded to a step
    assert all(0.1 < share < 0.9 for _, *at in session.frame()["handles"] for share in at)
    sse = np.polyfit(x - x.mean(), y - y.mean(), 1, full=True)[1][0]
    assert number("SSE", session) == approx(sse, rel=0.01, abs=0)


@pytest.mark.parametrize("name", ["beat_the_line", "move_the_points", "two_sets_of_squares"])
def test_class_data_keeps_its_names_and_is_checked(name):
    make, odd = getattr(explore, name), "$\\nonsense{$"
    explorer = make(pd.Series([1, 2, 4], name="span (cm)"), pd.Series([5, 5, 5], name=odd))
    panel = explorer.scene.board.panels[0]
    assert (panel.x.label, panel.y.label) == ("span (cm)", odd) and explorer.fallback()
    assert make([0, 1], [0, 1]).readout
    for data, words in [
        ((range(201), range(201)), "at most 200 points, and x has 201"),
        (([1, 2, 3],), "both x and y"),
        (([1, 2, 3], [1, 2]), "same length"),
        (([1, 2, 3], [1, None, 2]), "missing in row 1.*out of both x and y"),
        (([1, 1, 1], [1, 2, 3]), "constant"),
    ]:
        with pytest.raises(linfit.DataError, match=words):
            make(*data)


def test_the_users_matplotlib_settings_change_no_picture():
    def pictures():
        explorer = explore.beat_the_line()
        return explorer.fallback(), explorer.canvas.board, explorer.canvas.frame

    plain = pictures()
    odd = {"savefig.bbox": "tight", "savefig.dpi": 30, "font.size": 30, "axes.grid": True}
    with plt.style.context(["dark_background", odd]):
        assert pictures() == plain
        assert plt.rcParams["font.size"] == 30


def test_four_panels_make_a_square_picture():
    panels = [Panel(Axis("x", 0, 1), Axis("y", 0, 1), title) for title in "ABCD"]
    dots = [Mark(panel, "guess dots", 0.5, 0.5) for panel in panels[:3]]
    image = plt.imread(BytesIO(png(Scene(Board(panels, height=400), dots))))
    purple = (np.round(255 * image[..., :3]) == (0x7B, 0x32, 0x94)).all(axis=2)
    assert purple.reshape(2, 200, 2, 400).any(axis=(1, 3)).tolist() == [[1, 1], [1, 0]]


def test_lines_that_share_a_picture_differ_in_more_than_colour():
    dashes = [styles.STYLES[role].dash for role in ("fitted", "true", "mean", "guess", "other")]
    assert len(set(dashes)) == 5
