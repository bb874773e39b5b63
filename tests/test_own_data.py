"""Lesson 10's explorer, and the learner's own words in every kind of output."""

from html import unescape
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import linfit
from linfit import explore, plot
from linfit.drawing import lettering

ODD_X, ODD_Y = "<b>it's</b> $\\a$", 'say "hi" \\n $5'


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opened(text, name="data.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return explore.your_own_data(name)


def rerun(explorer):
    names = {}
    exec(explorer.code, names)
    return names["fit"]


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"log_x": True, "leave_out": "7, 2"},
        {"log_y": True, "degree": 2},
        {"origin": True, "x": "day", "log_x": True},
    ],
)
def test_the_code_reproduces_the_fit(choices):
    table = pd.DataFrame({ODD_X: np.arange(12), ODD_Y: np.arange(12.0) ** 1.5 - 1})
    table = table.assign(day=pd.date_range("2024-01-30", periods=12), dirty=[*range(11), "?"])
    table.loc[4, ODD_Y] = np.nan
    explorer = opened(table.to_csv(index=False), "it's.csv").set(**choices)
    assert repr(rerun(explorer)) == repr(explorer.analysis.fit)
    assert explorer.code in unescape(explorer.listing.value)
    assert "<b>it" not in explorer.listing.value + explorer.preview.value


def test_it_says_what_it_left_out_and_why():
    explorer = opened(
        "day,y\n2024-01-01,1\n2024-01-03,\n2024-01-05,-2\n2024-01-07,8\n2024-01-10,9\n"
    )
    assert explorer.analysis.fit.slope == approx(np.polyfit([0, 4, 6, 9], [1, -2, 8, 9], 1)[0])
    for words in (
        "3 rows used, 2 left out",
        "missing in row 1",
        "no logarithm, in row 2",
        "days since the first one, 2024-01-01",
    ):
        assert words in explorer.set(log_y=True).readout


@pytest.mark.parametrize(
    ("log_x", "log_y", "y", "words"),
    [
        (False, False, [3, 6, 12], "extra unit of a goes with a change of +3 in b"),
        (True, False, [5, 3, 1], "doubling of a goes with a change of -2 in b"),
        (False, True, [10, 20, 80], "extra unit of a goes with a change of +100% in b"),
        (True, True, [1, 8, 64], "doubling of a goes with a change of +700% in b"),
    ],
)
def test_the_slope_in_words(log_x, log_y, y, words):
    explorer = opened("a,b\n1,{}\n2,{}\n4,{}\n".format(*y))
    assert words in explorer.set(log_x=log_x, log_y=log_y).readout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("day,y\n01/02/2024,1\n01/03/2024,2\n", "order of day, month and year"),
        ("x,y\n1,2\n2,oops\n3,5\n", "Row 3"),
        ("x,y\n1,2\n1,3\n", "constant"),
        ("x,y\n1,5\n2,5\n3,5\n", "R² is undefined"),
        ("name,y\na,1\nb,2\n", "two columns"),
        ("", "empty"),
    ],
)
def test_trouble_is_a_sentence(text, words):
    assert words in opened(text).readout


def test_a_bad_file_name_clears_the_old_fit():
    explorer = explore.your_own_data()
    assert rerun(explorer).slope == approx(3.932409)
    explorer.name.value = "nowhere.csv"
    assert "no file" in explorer.readout and not explorer.code and not explorer.scene.marks


def test_reloading_a_mended_file_keeps_the_choices():
    explorer = opened("trial,a,b\n1,1,2\n2,2,4\n3,4,80\n").set(origin=True)
    Path("data.csv").write_text("trial,a,b\n1,1,2\n2,2,4\n3,4,8\n")
    explorer.buttons["reload"].click()
    assert explorer.readout.startswith("fitted b = 2 × a")
    assert "from 0 to 2" in explorer.set(leave_out="3").readout


def test_the_slope_is_worded_at_the_scale_of_the_data():
    explorer = opened("a,b\n0,1.0001\n0.001,1.9999\n0.002,2.9999\n0.003,4.0001\n")
    assert (
        "extra 0.001 of a goes with a change of +1 in b (95% interval +0.9997" in explorer.readout
    )


def test_uploads_and_figures_never_overwrite():
    explorer = explore.your_own_data()
    for time, slope in enumerate((2, 3, 3)):
        content = f"x,y\n0,0\n1,{slope}\n".encode()
        explorer.upload.file = {"name": "../a.csv", "size": 12, "content": content, "time": time}
        explorer.buttons["save"].click()
        assert rerun(explorer).slope == approx(slope)
    saved = sorted(path.as_posix() for path in Path().rglob("*.*"))
    assert saved == ["fit-2.png", "fit.png", "uploads/a-2.csv", "uploads/a.csv"]


def test_a_million_rows_are_fitted_whole_and_drawn_thinned():
    x = np.arange(1_000_000)
    y = 2 * x + np.random.default_rng(0).integers(0, 1000, len(x))
    y[123_456] += 50_000
    explorer = opened("x,y\n" + "\n".join(map("{},{}".format, x.tolist(), y.tolist())))
    assert explorer.analysis.fit.coefficients == approx(np.polyfit(x, y, 1)[::-1])
    assert "5,000 of the 1,000,000 points are drawn" in explorer.readout
    (dots,) = [mark for mark in explorer.scene.marks if mark.role == "data"]
    assert len(dots.x) == 5000 and 123_456 in dots.x
    assert "5,000 of" in plot.fit(explorer.analysis.fit).get_title("right")


def named_fit(x_name, y_name):
    return linfit.fit(pd.Series([1, 2, 3, 4], name=x_name), pd.Series([2, 3, 5, 6], name=y_name))


def test_odd_names_stay_text():
    fit = named_fit(ODD_X, "$\\nonsense{$")
    assert "<b>it" not in fit._repr_html_() and ODD_X in unescape(fit._repr_html_())
    left, _ = plot.report(fit)
    left.figure.savefig(BytesIO())  # would raise if the name were taken for a formula
    assert left.get_xlabel() == ODD_X
    assert opened("x,$\\nonsense{$\n1,2\n2,5\n3,6\n")._repr_mimebundle_()["image/png"]


def test_chinese_names_find_a_font():
    if not any("cjk" in path.lower() for path in lettering._installed()):
        pytest.skip("No Chinese font is installed.")
    ax = plot.fit(named_fit("面积", "房价"))
    ax.figure.savefig(BytesIO())  # a missing glyph is a warning, and so an error here
    assert len(ax.xaxis.label.get_fontfamily()) > 1
