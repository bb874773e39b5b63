"""Lesson 10's form: the code that it writes, and what it shows of a file."""

import os
import re
from html import unescape
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook
from pytest import approx
from scipy import optimize

import linfit
from linfit import explore
from linfit.support.languages import speaking

ODD_X, ODD_Y = "<b>it's</b> $\\a$", 'say "hi" \\n $\\nonsense{$'
LINE = "x,y\n" + "".join(f"{x},{2 * x + (x * 7) % 5 / 10}\n" for x in range(1, 21))
FOUR = "x,y\n1,2\n2,3\n3,5\n4,6\n"
X, Y = np.loadtxt(LINE.splitlines(), delimiter=",", skiprows=1).T


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opened(text, name="data.csv", **options):
    Path(name).write_text(text, encoding="utf-8")
    return explore.your_own_data(name, **options)


def rerun(form):
    """The report that the code gives in a cell of its own, which must be the one on show."""
    names = {}
    exec(form.code, names)
    assert repr(names["report"]) == repr(form.report)
    return names["report"]


def values(form):
    return [found.value for found in rerun(form).parameters.values()]


def upload(form, name, text):
    form.upload.file = {"name": name, "size": len(text), "content": text.encode()}


def told(form):
    return unescape(form.message.value)


def correct(text, name="data.csv"):
    """Save the file again, a second later."""
    later = os.stat(name).st_mtime + 1
    Path(name).write_text(text)
    os.utime(name, (later, later))


def test_what_lesson_10_asks_of_the_cars():
    form, (speed, distance) = explore.your_own_data(), linfit.load_dataset("cars").to_numpy().T
    assert form.report.parameters["slope"].value == approx(np.polyfit(speed, distance, 1)[0])
    assert "intercept = -17.6 ± 6.8; slope = 3.93 ± 0.42" in form.readout.replace("−", "-")
    assert "Curvature" in form.set(origin=True).readout
    assert "Curvature" not in form.set(degree=2).readout
    best = np.linalg.lstsq(np.c_[speed, speed**2], distance)[0]
    assert values(form) == approx(best) and "uncentred R²" in form.readout


@pytest.mark.parametrize("degree", range(1, 7))
def test_each_degree(degree):
    assert values(opened(LINE).set(degree=degree)) == approx(np.polyfit(X, Y, degree)[::-1])


def test_a_curve_through_counts():
    form = explore.your_own_data(linfit.example_file("background"))
    t, counts = form.reading.table.to_numpy().T

    def deviance(p):
        mean = p[0] * np.exp(-t / p[1]) + p[2]
        return np.sum(mean - counts * np.log(mean))

    best = optimize.minimize(deviance, [counts[0], t.mean(), counts[-1]], method="Nelder-Mead").x
    assert values(form.set(model="exponential", sigma="counts")) == approx(best, rel=1e-3)
    assert form.controls["degree"].disabled and "decay_time" in form.readout


def test_trials_run_from_y_to_the_last_and_end_with_another_y():
    form = opened("a,x,b,c\n2,1,2.2,2.3\n4,2,4.1,3.7\n6,3,6.3,6.1\n8,4,7.9,8.4\n")
    form.set(x="x", y="a", last_trial="c")
    assert "y=['a', 'b', 'c']" in form.code
    means = form.reading.table[["a", "b", "c"]].mean(axis=1)
    assert values(form) == approx(np.polyfit([1, 2, 3, 4], means, 1)[::-1])
    form.controls["y"].value = "b"
    assert "y='b'" in form.code


@pytest.mark.parametrize(
    "choices", [{}, {"log_x": True, "leave_out": "7, 2"}, {"log_y": True, "x": "day"}]
)
def test_odd_names_stay_text_in_the_code_and_on_the_page(choices):
    noise = np.random.default_rng(0).normal(0, 3, 12)
    table = pd.DataFrame({ODD_X: np.arange(12), ODD_Y: 40 + np.arange(12) + noise})
    table = table.assign(day=pd.date_range("2024-01-30", periods=12), dirty=[*range(11), "<i>"])
    form = opened(table.to_csv(index=False), "it's.csv").set(**choices)
    assert ODD_Y in repr(rerun(form)) and form.code in unescape(form.listing.value)
    parts = [form.set(y="dirty").message, form.listing, form.preview, form.file_view]
    assert "<i>" in told(form) and not re.search("<[bi]>", "".join(p.value for p in parts))


def test_its_still_takes_no_name_for_a_formula():
    assert opened(FOUR.replace("y", "$\\nonsense{$"))._repr_mimebundle_()["image/png"]


def test_logarithms_leave_out_what_has_none_and_an_unknown_keeps_its_units():
    form = opened("a,b\n1,3.1\n2,11.9\n3,-1\n4,48.5\n5,74\n")
    form.set(log_x=True, log_y=True, readings="27")
    slope, intercept = np.polyfit(np.log([1, 2, 4, 5]), np.log([3.1, 11.9, 48.5, 74]), 1)
    assert values(form) == approx([intercept, slope]) and ": row 4." in form.readout
    assert form.report.results[-1].value == approx(np.exp((np.log(27) - intercept) / slope))


def test_an_unknown_and_an_expected_slope():
    form = opened(FOUR).set(expected="1", readings="4.6, 4.7 4.8")
    slope, unknown = rerun(form).results
    assert (unknown.value, unknown.uncertainty) == approx((3, 0.179758))
    assert "2.8 standard errors" in str(slope) and "3.00 ± 0.18" in form.readout


def test_error_bars_come_from_a_column_of_plus_or_minus():
    form = opened("x,y\n1 ± 0.1,2 ± 0.1\n2 ± 0.1,3 ± 0.1\n3 ± 0.1,5 ± 0.2\n4 ± 0.1,6 ± 0.4\n")
    assert values(form) == approx([0.53807107, 1.34517766]) and "χ² = 11.2" in form.readout
    assert "sigma_x='x uncertainty'" in form.set(sigma_x="x uncertainty").code
    assert "sigma='x uncertainty')" in form.set(x="y", y="x").code


@pytest.mark.parametrize("choice", [{"typed_sigma": "3%"}, {"typed_sigma": "３％"}, {"sigma": 2}])
def test_three_percent_is_a_share_of_y(choice):
    form = opened(pd.DataFrame({"x": X, "y": Y, "error": "3%"}).to_csv(index=False))
    form.set(**{k: form.reading.table.columns[v] if k == "sigma" else v for k, v in choice.items()})
    slope = rerun(form).parameters["slope"]
    best, covariance = np.polyfit(X, Y, 1, w=1 / (0.03 * Y), cov="unscaled")
    assert (slope.value, slope.uncertainty) == approx((best[0], covariance[0, 0] ** 0.5), rel=0.02)


def test_a_typed_error_bar_and_a_chosen_one_take_each_others_place():
    form = opened("x,y,s\n1,2,1\n2,3,1\n3,5,1\n4,6,1\n").set(sigma="s")
    form.controls["typed_sigma"].value = "0,5"
    assert "sigma=0.5" in form.code and form.controls["sigma"].value == ""
    form.controls["sigma"].value = "s"
    assert "sigma='s'" in form.code and form.controls["typed_sigma"].value == ""


@pytest.mark.parametrize(
    ("box", "text", "code"),
    [
        ("leave_out", "3，5", "drop([1, 3])"),
        ("leave_out", "3、5", "drop([1, 3])"),
        ("leave_out", "3～5", "drop([1, 2, 3])"),
        ("rows", "3～9、12", "rows='3～9、12'"),
        ("missing", "-999；缺失", "missing=['-999', '缺失']"),
        ("typed_sigma", "０．２", "sigma=0.2"),
        ("expected", "39/10", "accepted=3.9"),
        ("readings", "3，5", "read_back([3.0, 5.0])"),
        ("read_as", "x：numbers", "read_as={'x': ['numbers']}"),
        ("header", "１", "header=1"),
    ],
)
def test_a_box_reads_as_an_answer_box_does(box, text, code):
    form = opened(LINE)
    form.controls[box].value = text
    assert code in form.code and rerun(form) and not told(form)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_header_box_takes_what_its_message_and_its_example_say(language):
    with speaking(language):
        form = opened("1,2\n2,3\n3,5\n4,6\n")
        box = form.controls["header"]
        box.value = "top"
        assert "False" in told(form) and not form.report
        for text in ("False", re.split(r"or |或 ?", box.placeholder)[-1]):
            box.value = text
            assert "header=False" in form.code and values(form) == approx([0.5, 1.4])
            box.value = ""


@pytest.mark.parametrize(
    ("text", "choices", "words", "is_fitted"),
    [
        ("day,y\n01/02/2024,1\n01/03/2024,2\n", {}, "order of day, month and year", False),
        ("x,y\n1,2\n2,oops\n3,5\n", {}, "Row 3", False),
        ("name,y\na,1\nb,2\n", {}, "two columns", False),
        ("", {}, "empty", False),
        (LINE, {"y": "x"}, "the same column", False),
        (LINE, {"leave_out": "1"}, "from 2 to 21", False),
        (LINE, {"typed_sigma": "wide"}, "In the box", False),
        (LINE, {"typed_sigma": "1", "log_y": True}, "not of its logarithm", False),
        ("t,y\n10:00:00,1\n10:01:00,3\n10:03:00,8\n", {"log_x": True}, "no logarithm", False),
        (LINE, {"readings": "4,6"}, "could mean 4.6", True),
        (LINE, {"readings": "4", "reading_sigma": "3%"}, "as a number", True),
        (LINE, {"degree": 2, "expected": "2"}, "must be a straight line", True),
    ],
)
def test_trouble_is_a_sentence(text, choices, words, is_fitted):
    form = opened(text).set(**choices)
    assert words in told(form) and bool(form.report) == is_fitted


def test_a_refused_fit_shows_its_points_and_no_result():
    form = opened(pd.DataFrame({"x": X, "y": np.sin(X / 2)}).to_csv(index=False))
    assert "misses the points" in told(form) and not form.report
    assert [mark.role for mark in form.scene.marks] == ["data"]
    assert values(form.set(model="sine"))[1] == approx(4 * np.pi)


def test_a_bad_file_name_clears_the_old_fit():
    form = explore.your_own_data()
    form.name.value = "nowhere.csv"
    assert "no file" in form.readout and not (form.code or form.scene.marks or form.report)


@pytest.mark.parametrize(
    ("text", "words", "slope"),
    [
        ("x;y\n1;2\n2;3,1 cm\n3;6\n4;8\n", "missing", 2),
        ("name,x,y\nA,2,4\nB,3,6\nC,7,14\nAverage,4,8\n", "leave out", 2),
        ("x,y\n1,2\n2,4\n4,8\n\nu,v\n1,3\n2,6\n4,12\n", "x", 2),
        ("load,1,2,3,4\nextension,2,3,5,6\n", "each row is a variable", 1.4),
        ("week,y\nWeek 1,2\nWeek 2,5\nWeek 3,8\n", "number in each label", 3),
    ],
)
def test_a_button_answers_a_question_and_the_code_keeps_the_answer(text, words, slope):
    form = opened(text)
    assert not form.report
    next(b for b in form.answers.children if words in b.description).click()
    assert values(form)[1] == approx(slope) and not form.answers.children


def test_the_controls_for_reading():
    form = opened("day;y\n01/02/2024;1.100\n01/03/2024;-999\n01/04/2024;1.300\n01/05/2024;1.400\n")
    for name, value in {"decimal": ",", "day_first": False, "missing": "-999"}.items():
        form.controls[name].value = value
    assert values(form)[1] == approx(100)


def test_options_are_shown_and_belong_to_one_file():
    form = explore.your_own_data(decimal=",", encoding="latin-1", rows=[2, 3, 4], missing=[-9, 7])
    upload(form, "a.csv", "x;y\n1;1.000\n2;2.000\n3;3.000\n4;0\n")
    shown = [form.controls[name].value for name in ("decimal", "encoding", "rows", "missing")]
    assert shown == [",", "latin-1", "2-4", "-9; 7"] and values(form)[1] == approx(1000)
    form.set(typed_sigma="1", origin=True)
    upload(form, "b.csv", FOUR)
    assert values(form) == approx([0.5, 1.4]) and not re.search("decimal|sigma", form.code)


def test_a_sheet_is_named_and_can_be_chosen():
    book = Workbook()
    for sheet, slope in ((book.active, 2.5), (book.create_sheet("later"), 3)):
        for row in (["x", "y"], *([x, slope * x] for x in (1, 2, 4, 9))):
            sheet.append(row)
    book.save("data.xlsx")
    form = explore.your_own_data("data.xlsx").set(leave_out="2")
    assert "sheet Sheet" in form.readout and ">2.5<" in form.file_view.value
    form.answers.children[0].click()  # the sheet that is showing
    assert "drop([0])" in form.code and not told(form)
    form.controls["sheet"].value = "later"
    assert values(form)[1] == approx(3) and "drop" not in form.code


def test_the_file_tab_accounts_for_every_row():
    form = opened("Lab\n# by Ann\nx,y\n(s),(m)\n1,2\n\n2,3\n3,5\nSource: us\n")
    text = re.sub("<[^>]+>", " ", form.file_view.value)
    parts = dict(re.findall(r"(\d+) +(header|data|skipped)", text))
    assert list(parts) == list("123456789") and "by Ann" in text
    assert "".join(part[0] for part in parts.values()) == "sshsdsdds"
    assert re.findall(r'data"><td>(\d+)', form.preview.value) == ["5", "7", "8"]


def test_rows_have_the_files_numbers_throughout():
    form = opened("Lab\n\n" + LINE.replace("\n3,6.1", "\n3,").replace("\n9,18.3", "\n9,40"))
    assert re.search("Outlier.* row 12,", form.set(leave_out="5").readout)
    kept = ~np.isin(X, [3, 9])
    assert values(form.set(leave_out="12")) == approx(np.polyfit(X[kept], Y[kept], 1)[::-1])
    assert "Outlier" not in form.readout and "empty cell: row 6" in form.readout


def test_a_corrected_file_keeps_the_choices_but_for_row_numbers():
    form = opened(LINE).set(leave_out="4", rows="2-20", origin=True)
    form.buttons["reload"].click()
    assert "18 points" in form.readout
    correct(LINE.replace("\n3,6.1", "") + "21,42\n22,44\n")
    form.buttons["reload"].click()
    assert "21 points" in form.readout and "were cleared" in told(form)
    assert "proportional" in form.code


def test_an_upload_is_corrected_by_uploading_it_again():
    form = explore.your_own_data()
    upload(form, "a.csv", "x,y\n1,2\n2,4\n3,60\n")
    form.set(origin=True).buttons["reload"].click()
    assert "upload it again" in told(form)
    upload(form, "a.csv", "x,y\n1,2\n2,4\n3,6\n")
    assert values(form) == approx([2])


def test_uploads_and_figures_never_overwrite():
    form = explore.your_own_data()
    for slope in (2, 3, 3):
        upload(form, "../a.csv", f"x,y\n0,0\n1,{slope}\n2,{2 * slope}\n")
        form.buttons["save"].click()
        assert values(form)[1] == approx(slope)
    saved = sorted(path.as_posix() for path in Path().rglob("*.*"))
    assert saved == ["fit-2.png", "fit.png", "uploads/a-2.csv", "uploads/a.csv"]


def test_many_rows_are_fitted_whole_and_drawn_thinned():
    x = np.arange(20_000)
    y = 2 * x + np.random.default_rng(0).integers(0, 1000, len(x))
    form = opened(pd.DataFrame({"x": x, "y": y}).to_csv(index=False))
    assert form.report.parameters["slope"].value == approx(np.polyfit(x, y, 1)[0])
    assert form.scene.board.panels[0].title == "5,000 of the 20,000 points are drawn."


def test_a_label_belongs_to_its_column():
    form = opened(LINE).set(xlabel="it's (s)", ylabel="d (cm)")
    assert "y is d (cm) and x is it's (s)" in form.readout
    assert "y is ln(d (cm))" in form.set(log_x=True, log_y=True).readout
    assert "label" not in form.set(x="y", y="x").code
