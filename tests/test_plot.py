from html import unescape
from io import BytesIO
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from pytest import approx

import linfit
from linfit import plot
from linfit.drawing import fonts, plots
from linfit.drawing.stills import figure_of

ODD_X = "<b>it's</b> $\\a$"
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
    ax = plot.contours(X, Y, (-5, 5), (-1, 4))
    a, b = ax.lines[0].get_xydata().reshape(8, -1, 2)[:, :-1].T
    scores = sum((y - a - b * x) ** 2 for x, y in zip(X, Y))
    assert np.ptp(scores, axis=0) == approx(0, abs=1e-9) and ax.axis() == (-5, 5, -1, 4)
    assert scores.max() == approx(sum((y + 5 + x) ** 2 for x, y in zip(X, Y)))  # at a corner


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


def test_error_bars_in_x_lie_across():
    x, y = np.array([X, Y], dtype=float)
    up, across, *_ = plots.of_curve(x, y, (x, y), "", "", sigma=1, sigma_x=SIGMA).marks
    assert up.xy[:2].tolist() == [[1, 1], [1, 3]] and across.xy[-3:-1].tolist() == [[3, 6], [5, 6]]


def test_a_crowd_is_thinned_and_keeps_its_outlier():
    x = np.arange(100_000)
    y = 2 * x + np.random.default_rng(0).integers(0, 1000, len(x)) + 5000 * (x == 12_345)
    ax = plot.fit(linfit.fit(x, y))
    assert len(ax.lines[0].get_xdata()) == 5000 and 12_345 in ax.lines[0].get_xdata()
    assert ax.get_title("right") == "5,000 of the 100,000 points are drawn."


def crowding(figure):
    """The texts of a figure that overlap another, or reach past its edge."""
    FigureCanvasAgg(figure).draw()
    texts = list(figure.texts)
    for ax in figure.axes:
        texts += [child for child in ax.get_children() if isinstance(child, Text)]
        texts += ax.get_legend().get_texts() if ax.get_legend() else []
        for axis in (ax.xaxis, ax.yaxis):
            low, high = axis.get_view_interval()
            ticks = zip(axis.get_majorticklocs(), axis.get_majorticklabels())
            numbers = [text for at, text in ticks if low <= at <= high]
            assert len({text.get_text() for text in numbers}) == len(numbers) > 1
            texts += [*numbers, axis.label, axis.offsetText]
    boxes = [(text.get_text(), text.get_window_extent()) for text in texts if text.get_text()]
    cut = [text for text, box in boxes if figure.bbox.padded(1).count_contains(box.corners()) < 4]
    return cut + [(a, b) for (a, one), (b, two) in combinations(boxes, 2) if one.overlaps(two)]


def awkward_table(rng):
    """x and y of any size, perhaps narrow around a large value, under names of any length."""
    words = ["Mass", "of", "the", "WEIGHT", "(kg)", "λ", "concentration,", "20 °C", "mmol/L"]
    steps, table = np.linspace(0.1, 1, 12), {}
    for letter, values in (("x", steps), ("y", steps + rng.normal(0, 0.05, 12))):
        scale = rng.uniform(1, 10) * 10.0 ** rng.choice(
            [rng.integers(-5, 6), rng.integers(-30, 30)]
        )
        centre = rng.choice([0, -0.5, rng.uniform(-1, 1) * 10.0 ** rng.integers(1, 12)])
        name = " ".join([letter, *rng.choice(words, rng.choice([0, 3, 8, 15, 40]))])
        table[name] = (values + centre) * scale
    return pd.DataFrame(table)


@pytest.mark.parametrize("seed", range(6))
def test_no_text_of_a_figure_overlaps_or_is_cut_off(seed):
    table = awkward_table(np.random.default_rng(seed))
    if seed == 0:
        table.iloc[:, 0] = np.linspace(0.02, 0.2, 12)
    fit = linfit.fit(table.iloc[:, 0], table.iloc[:, 1])
    assert not crowding(plot.report(fit)[0].figure)
    assert not crowding(still(fit))


def still(fit):
    """The figure that a lab report is drawn on."""
    return figure_of(plots.side_by_side(plots.of_fit(fit, bands=True), plots.of_residuals(fit)))


def test_long_names_are_whole_in_a_still():
    name = "How many hours did you sleep on the night before the final examination?"
    left, right = still(named_fit(name, f"{name} (again)")).axes
    assert left.get_xlabel().replace("\n", " ") == name
    assert right.get_ylabel().replace("\n", " ") == f"residual of {name} (again)"


@pytest.mark.parametrize(
    ("x", "shared"),
    [
        (np.arange(4) * 1e-9, "×10⁻⁹"),
        (np.arange(4) + 9_192_631_770_120, "+ 9,192,631,770,120"),
        (np.arange(1, 5) * -1e-6 - 1.5, "×10⁻⁶ − 1.5"),
    ],
)
def test_the_part_that_ticks_share_is_written_in_full(x, shared):
    ax = plot.data(x, [2, 3, 5, 6])
    ax.figure.draw_without_rendering()
    assert ax.xaxis.offsetText.get_text() == shared


def named_fit(x_name, y_name):
    return linfit.fit(pd.Series([1, 2, 3, 4], name=x_name), pd.Series([2, 3, 5, 6], name=y_name))


def test_odd_names_stay_text():
    fit = named_fit(ODD_X, "$\\nonsense{$")
    assert "<b>it" not in fit._repr_html_() and ODD_X in unescape(fit._repr_html_())
    left, _ = plot.report(fit)
    left.figure.savefig(BytesIO())  # would raise if the name were taken for a formula
    assert left.get_xlabel() == ODD_X


def test_chinese_names_find_a_font():
    if not any("CJK" in name for name in fonts._installed()):
        pytest.skip("No Chinese font is installed.")
    ax = plot.fit(named_fit("面积", "房价"))
    ax.figure.savefig(BytesIO())  # a missing glyph is a warning, and so an error here
    assert len(ax.xaxis.label.get_fontfamily()) > 1
