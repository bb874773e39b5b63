"""lab.report, against independent fits, and on the inputs that a student gives it."""

import math
import re
import runpy

import nbformat
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import optimize, stats

import linfit
from linfit import DataError, lab
from linfit.drawing import stills
from linfit.starting.copies import SOURCE
from tools.benchmark import curves

X = np.arange(1.0, 9)
NOISE = np.array([0.1, -0.1, 0.05, 0, -0.07, 0.12, -0.03, 0.02])
Y = 2 * X + NOISE
LONG = np.linspace(0, 10, 60)
F = np.linspace(3000, 7000, 21)


def resonance(f, A=2, f0=5000, Q=100):
    return A / np.sqrt(1 + Q**2 * (f / f0 - f0 / f) ** 2)


def report(x=X, y=Y, bars=1, **options):
    return lab.report(pd.DataFrame({"x": x, "y": y, "bars": bars}), "x", "y", **options)


def numbers(*results):
    return [number for result in results for number in (result.value, result.uncertainty)]


def noisy(y, size):
    return np.random.default_rng(1).normal(y, size)


def from_file(folder, text, name="sheet.csv"):
    (folder / name).write_text(text, "utf-8")
    return linfit.read_table(folder / name)


# Finding the curve


@pytest.mark.parametrize("off", [None, 0.4])
def test_simulated_sheets_reach_the_minimum(off):
    verdicts = [curves.verdict(curves.with_lab, *case) for case in curves.sheets(30, off, seed=7)]
    assert verdicts == ["right"] * 30


@pytest.mark.skipif(not curves.NIST.is_dir(), reason="LINFIT_NIST_CURVES names no folder")
def test_nists_curves():
    assert {curves.verdict(curves.with_lab, *case) for case in curves.nist_problems()} == {"right"}


def test_a_sine_from_a_start_that_misleads_curve_fit():
    def wave(t, A=1, omega=3.2, phase=0):
        return A * np.sin(omega * t + phase)

    y = noisy(wave(LONG, 1, 3.9, 1), 0.1)
    assert optimize.curve_fit(wave, LONG, y, [1, 3.2, 0])[0][1] != approx(3.9, abs=0.1)
    assert report(LONG, y, model=wave).parameters["omega"].value == approx(3.9, abs=0.02)


def test_a_squared_parameter_keeps_the_sign_of_its_start():
    found = report(F, noisy(resonance(F, 2, 5100, 12), 0.01), model=resonance)
    assert found.parameters["Q"].value == approx(12, rel=0.03)
    assert re.findall(r"(?m)^  (\w+) = ", str(found)) == ["A", "f0", "Q"]


@pytest.mark.parametrize("centre", [0, 6563])
def test_a_peaks_errors_do_not_depend_on_where_it_is(centre):
    def bell(x, height, middle, sd, level):
        return height * stats.norm.pdf(x, middle, sd) * sd * (2 * np.pi) ** 0.5 + level

    x = X - 4.5
    y = np.exp(-(x**2) / 4).round(2)
    best, table = optimize.curve_fit(lambda x, h, c, s, b: bell(x, h, c - 1, s, b), x, y)
    errors, found = np.diag(table) ** 0.5, report(x + centre, y, model="peak").parameters
    expected = [centre, errors[1], 2.35482 * best[2], 2.35482 * errors[2]]
    assert numbers(found["centre"], found["width"]) == approx(expected, rel=1e-4, abs=1e-8)


def test_a_curve_far_from_zero_says_what_its_parameters_then_mean():
    found = report(1.7e9 + LONG, noisy(3 * np.exp(-LONG / 2), 0.01), model="exponential")
    assert "exp(−(x − 1700000000) / decay_time)" in found.summary[0]
    assert found.parameters["amplitude"].value == approx(3, abs=0.02)
    assert "amplitude is for that x" in found.summary[-1]
    assert "not for x = 0" in str(found.result(lambda amplitude: 2 * amplitude))
    assert not found.result(lambda decay_time: decay_time).notes


def test_a_quadratic_on_unix_times():
    y = 5 * X**2 + NOISE
    theirs = sm.OLS(y, (X[:, None] - 1) ** [0, 1, 2]).fit()
    found = report(1.7e9 + X, y, model="quadratic")
    assert numbers(*found.parameters.values()) == approx(np.c_[theirs.params, theirs.bse].ravel())
    assert found.predict(1.7e9 + 8).value == approx(theirs.fittedvalues[-1])
    assert "intercept, linear is for that x" in found.summary[-1]
    years = report(2000 + X, y, model="quadratic").parameters["linear"]
    assert years.value == approx(np.polyfit(2000 + X, y, 2)[1])


def test_a_sine_in_two_bursts_is_right_or_refused():
    x, rng = np.r_[np.arange(10) * 0.1, 20 + np.arange(10) * 0.1], np.random.default_rng(0)
    for phase in range(3):
        y = np.sin(2 * np.pi * x / 1.1 + phase)
        found = report(x, rng.normal(y, 0.01), model="sine")
        assert found.parameters["period"].value == approx(1.1, abs=0.001)
        with pytest.raises(DataError, match="Two different curves .* period = 1"):
            report(x, rng.normal(y, 0.1), model="sine")


def test_published_figures():
    treated = linfit.load_dataset("puromycin").query("state == 'treated'")
    found = lab.report(treated, "concentration", "rate", model="saturation")
    assert numbers(*found.parameters.values()) == approx(
        [212.684, 6.947, 0.0641213, 0.008281], 1e-4
    )
    found = report([0, 5, 10, 15, 20], [0.251, 0.422, 0.617, 0.785, 0.957])
    added = found.result(lambda intercept, slope: intercept / slope)
    assert numbers(added) == approx([7.0817, 0.2556], abs=1e-4)


@pytest.mark.parametrize(
    ("model", "powers"),
    [
        ("line", [0, 1]),
        ("proportional", [1]),
        ("constant", [0]),
        ("quadratic", [0, 1, 2]),
        (lab.polynomial(3, intercept=False), [1, 2, 3]),
    ],
)
def test_a_polynomial_and_its_band_agree_with_statsmodels(model, powers):
    y = NOISE + X ** powers[-1]
    theirs, ours = sm.OLS(y, X[:, None] ** powers).fit(), report(X, y, model=model)
    assert numbers(*ours.parameters.values()) == approx(np.c_[theirs.params, theirs.bse].ravel())
    band = theirs.get_prediction(8.0 ** np.array([powers])).conf_int()[0]
    assert ours.predict(8).interval() == approx(band)
    (drawn,) = [mark for mark in ours.scene().marks if mark.role == "confidence band"]
    assert sorted(drawn.y[drawn.x == 8]) == approx(band)


# Error bars


def test_counts_are_fitted_by_maximum_likelihood():
    def mean(p):
        return p[0] * np.exp(-LONG / p[1]) + p[2]

    counts = np.random.default_rng(0).poisson(mean([25, 2, 1]))
    cost = lambda p: np.sum(mean(p) - counts * np.log(mean(p)))  # noqa: E731
    best = optimize.minimize(cost, [25, 2, 1], method="Nelder-Mead", tol=1e-8).x
    table = sm.WLS(counts, optimize.approx_fprime(best, mean), 1 / mean(best)).fit()
    errors = np.diag(table.normalized_cov_params) ** 0.5
    found = report(LONG, counts, model="exponential", sigma="counts")
    assert numbers(*found.parameters.values()) == approx(np.c_[best, errors].ravel(), rel=1e-3)
    assert not found.findings


@pytest.mark.parametrize("sigma", ["3%", "error (%)"])
def test_a_percentage_is_of_the_fitted_y(tmp_path, sigma):
    text = "x,y,error\n" + "".join(f"{x},{y},3%\n" for x, y in zip(X, Y.round(2)))
    found = lab.report(from_file(tmp_path, text), "x", "y", model="proportional", sigma=sigma)
    slope = np.mean(Y / X)
    assert numbers(found.parameters["slope"]) == approx([slope, 0.03 * slope / 8**0.5], rel=1e-3)


def test_a_percentage_serves_over_many_decades():
    for x, y, model in [(10**X, 100**-X, "power"), (X, np.exp(-X), "exponential")]:
        assert not report(x[:6], (y * (1 + NOISE / 4))[:6], model=model, sigma="3%").findings


def test_noise_that_may_be_a_percentage_is_reported():
    x, y = X / 10, [103, 24.6, 11.2, 6.3, 3.95, 2.8, 2.02, 1.57]
    found = report(x, y, model="power")
    assert 'sigma="3%"' in found.findings["unchecked noise"]
    assert "row 0," in found.findings["leverage"]
    assert found.result(lambda exponent: exponent).notes
    assert not report(x, y, model="power", sigma="3%").findings
    assert "unchecked noise" not in report(x, x**-2 + 5 * NOISE[::-1], model="power").findings


def test_trials_that_are_separate_runs_have_the_spread_of_their_slopes():
    slopes = [2.06, 2.01, 1.96]
    runs = dict(zip("abc", noisy(np.outer(slopes, X), 0.02)))
    found = lab.report(pd.DataFrame({"x": X} | runs), "x", list(runs))
    slope = found.parameters["slope"]
    assert slope.uncertainty == approx(
        stats.sem([np.polyfit(X, y, 1)[0] for y in runs.values()]), 0.01
    )
    assert slope.degrees_of_freedom == approx(2, abs=0.1) and "whole runs" in found.summary[-1]


def test_chi_squared_says_what_it_cannot_rule_out():
    chi_squared = sm.OLS(Y, sm.add_constant(X)).fit().ssr / 0.1**2
    most = (chi_squared / stats.chi2.ppf(0.01, 6)) ** 0.5
    assert f"up to {most:.1f} times" in report(sigma=0.1).checks[0]


def test_error_bars_in_x_give_demings_line():
    (sxx, sxy), (_, syy) = np.cov(x := X + 4 * NOISE[::-1], Y)
    gap = syy - (ratio := (0.1 / 0.3) ** 2) * sxx
    slope = (gap + np.sqrt(gap**2 + 4 * ratio * sxy**2)) / (2 * sxy)
    assert report(x, sigma=0.1, sigma_x=0.3).parameters["slope"].value == approx(slope)


def test_bars_that_are_too_small_serve_only_as_weights():
    found, theirs = report(bars=X / 1000, sigma="bars"), sm.WLS(Y, sm.add_constant(X), X**-2).fit()
    assert found.parameters["slope"].interval() == approx(theirs.conf_int()[1])
    assert "too small" in found.checks[0] and "from the scatter" in found.summary[-1]
    wide = report(sigma=10)
    assert wide.parameters["slope"].uncertainty == approx(10 / 42**0.5)
    assert "too large" in wide.checks[0]


# Results


def test_another_measurement_adds_its_variance_and_degrees_of_freedom():
    found = report()
    slope, se = numbers(found.parameters["slope"])
    modulus = found.result(lambda slope, d: np.pi * d**2 / slope, d=(0.5, 0.002))
    ours, theirs = (se / slope) ** 2, (2 * 0.002 / 0.5) ** 2
    assert modulus.uncertainty == approx(np.pi / 4 / slope * (ours + theirs) ** 0.5)
    t_star = stats.t.ppf(0.95, 6 * (1 + theirs / ours) ** 2)
    assert modulus.interval(0.9)[1] == approx(modulus.value + t_star * modulus.uncertainty)


def test_a_result_stays_correlated_with_its_own_fit():
    found = report()
    double = found.result(lambda slope: 2 * slope)
    assert numbers(found.result(lambda slope, k: k - 2 * slope, k=double)) == approx([0, 0])


def test_agreement_is_judged_by_t():
    found = report()
    high = found.parameters["slope"].interval()[1]
    assert "consistent" in str(found.result(lambda slope: slope, "k", accepted=high - 1e-6))
    assert "differs" in str(found.result(lambda slope: slope, "k", accepted=high + 1e-6))
    assert found.parameters["slope"].agrees_with((high + 0.01, 0.05))
    assert len(found.results) == 1


def test_a_result_says_when_it_is_doubtful():
    found, theirs = report(), linfit.fit(X, Y).read_back([40, 41])
    far = found.read_back([40, 41])
    assert (far.value, *far.interval()) == approx(theirs)
    assert "extrapolation" in str(far) and not found.read_back(8).notes
    assert "only rough" in str(found.result(lambda intercept: 1 / intercept))
    assert not found.result(lambda slope: 1 / slope).notes
    assert "checks found" in str(report(LONG, noisy(LONG**1.3, 0.1)).result(lambda slope: slope))


def test_each_unknown_is_kept_and_hands_on_its_notes():
    found = report()
    near, far = found.read_back(8), found.read_back(40)
    assert found.results == [near, far]
    assert "extrapolation" in str(found.result(lambda c: 10 * c, c=far))
    first = found.result(lambda slope: slope, accepted=2)
    assert "consistent" not in str(found.result(lambda k: 2 * k, k=first))


@pytest.mark.parametrize("own", [None, 0.7])
def test_an_unknown_has_its_own_error_bar_or_else_that_of_the_standards(own):
    found = report(sigma=0.3).read_back([8, 8.2], sigma=own)
    theirs = linfit.fit(X, Y, sigma=0.3).read_back([8, 8.2], sigma=own or 0.3)
    assert (found.value, *found.interval()) == approx(theirs)


def test_a_curve_is_read_back():
    found = report(X, noisy(10 * X / (2 + X), 0.001), model="saturation")
    assert found.read_back(6).value == approx(3, abs=0.01)


# What is reported, and what is refused


@pytest.mark.parametrize(
    ("x", "y", "model", "kind"),
    [
        (LONG, noisy(1 / (1 + (LONG - 5) ** 2), 0.01), "peak", "dependence"),
        (LONG, noisy(np.exp(-LONG / 3), 0.01) + 0.1 * (LONG[9] == LONG), "exponential", "outlier"),
        (np.tile(X, 3), noisy(np.tile(Y, 3), 0.01), "line", "shared error"),
        (LONG, noisy(10 + LONG / 30, 0.05), "constant", "drift"),
    ],
)
def test_a_close_fit_is_reported_with_its_fault(x, y, model, kind):
    assert kind in report(x, y, model=model).findings


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: report(X, (X - 4) ** 2 + NOISE), "misses the points"),
        (lambda: report(LONG, np.exp(-LONG / 3) * np.sin(4 * LONG), model="sine"), "misses the"),
        (lambda: report(LONG, noisy(0 * LONG, 1), model="peak"), "by chance"),
        (lambda: report(model="exponential"), "do not fix .*decay_time"),
        (lambda: report(model=lambda x, a=1, b=1: a * b * x), "do not fix a, b.*first guess"),
        (lambda: report(model=lambda x, a=1: math.exp(a * x)), "np.exp"),
        (lambda: report(model=lambda x, a: a * x), "first guess"),
        (lambda: report(X - 2.5, model="power"), "no value in the table's rows 0-1"),
        (lambda: report(model="gauss"), "'peak'"),
        (lambda: report(X[:2], Y[:2]), "at least 3"),
        (lambda: report(X - 1, Y - Y[0], sigma="5%"), "negative in the table's row 0"),
        (lambda: report(X - 1, sigma="5%", model="proportional"), "negative in the table's row 0"),
        (lambda: report(X - 1, Y - 2.08, sigma="3%"), "crosses 0 near the table's row 0"),
        (lambda: report(LONG, noisy(np.sin(LONG), 0.02), model="sine", sigma="3%"), "crosses 0"),
        (lambda: report(X, 60 * np.exp(-X / 40) + 2 * NOISE, model="exponential"), "fix decay_t"),
        (lambda: report(X, 100 * X / (40 + X) + 8 * NOISE, model="saturation"), "fix .*half_p"),
        (lambda: report().result(lambda slope: round(100 / slope, 2)), "Do not round"),
        (lambda: report().result(lambda slope, d: d * round(slope, 5), d=(1, 0.1)), "when slope"),
        (lambda: report(sigma="counts"), "whole numbers.*remove it"),
        (lambda: report(X[:0], Y[:0]), "no rows"),
        (lambda: report().result(lambda slope: slope ^ 2), r"d\*\*2"),
        (lambda: report(model=lambda x, a=1: a * x ^ 2), r"d\*\*2"),
        (lambda: report().read_back(4.33, 4.37), "square brackets"),
        (lambda: report().read_back(4.33, 0), "square brackets"),
        (lambda: report().predict(2, 3), "only one x"),
        (lambda: report().result(lambda slope: slope, "k", 25), "in quotes"),
        (lambda: report(X, (X - 4) ** 2), r"before or after.*data\(table\['x'\], table\['y'\]\)"),
        (lambda: report(sigma="error"), "'x', 'y', 'bars'"),
        (lambda: report(bars=-X, sigma="bars"), "negative"),
        (lambda: report(sigma_x=0.1), "needs sigma too"),
        (lambda: report().result(lambda slop: slop), "intercept, slope"),
        (lambda: report().result(lambda slope: slope, d=(1, 0.1)), "every other measurement"),
        (lambda: report(X, NOISE).read_back(0), "cannot be told from 0"),
        (lambda: report(X, (X - 4) ** 2, model="quadratic").read_back(2), "more than one"),
        (lambda: report(sigma="bars").read_back(8), "sigma=0.02"),
    ],
)
def test_a_refusal_names_its_cause(call, cause):
    with pytest.raises(DataError, match=cause):
        call()


def test_a_resonance_is_no_peak_and_its_own_curve_seldom_has_a_finding():
    sheets = np.random.default_rng(0).normal(resonance(F, 2, 5030, 8), 0.02, (30, len(F)))
    assert all("curvature" in report(F, y, model="peak").findings for y in sheets[:10])
    own = [report(F, y, model=curves.started(resonance, [2, 5000, 8])).findings for y in sheets]
    assert sum("curvature" in found for found in own) <= 1
    assert sum("unchecked noise" in found for found in own) <= 3


def test_a_trace_that_starts_early_is_told_so():
    found = report(LONG, noisy(np.exp(-np.maximum(LONG - 1, 0) / 2), 0.01), model="exponential")
    assert "before or after the experiment" in found.findings["curvature"]


def test_a_notebook_shows_only_its_own_line_of_a_refusal(tmp_path):
    (cell := tmp_path / "cell.py").write_text("a = 1\nreport(sigma=-1)\n")
    with pytest.raises(DataError) as caught:
        runpy.run_path(cell, {"report": report}, "__main__")
    shown = caught.value._render_traceback_()
    assert shown[-3:] == ["----> 2 report(sigma=-1)", "", f"DataError: {caught.value}"]


def test_exact_data_has_no_rounding_for_a_result():
    found = report(X, 3 * X**2, model="quadratic")
    assert found.summary[1:4] == ["  intercept = 0 ± 0", "  linear = 0 ± 0", "  quadratic = 3 ± 0"]
    assert "give sigma" in found.checks[1] and found.scene().marks
    assert "cannot be compared" in str(found.result(lambda quadratic: quadratic, accepted=3.1))


# Files, and the page


def test_rows_and_names_are_the_files_own(tmp_path):
    rows = "1,2.1,2.0\n2,,\n3,6.2,\n4,7.9,8.2\n5,0,10.1\n6,12.3,11.9\n"
    table = from_file(tmp_path, f"A spring\n\nload,first,second\n{rows}", "spring.csv")
    assert lab.report(table.drop(4), "load", ["first", "second"]).source == (
        "spring.csv: 4 points, from rows 4, 6-7, 9. Left out for an empty cell: row 5. "
        "Each is the mean of first, second. A trial is missing in row 6."
    )
    with pytest.raises(DataError, match="'Load'.*'load', 'first', 'second'"):
        lab.report(table, "Load", "first")
    with pytest.raises(DataError, match="infinite in row 8"):
        lab.report(table.assign(inverse=1 / table["first"]), "load", "inverse")


def test_rows_that_cannot_be_traced_are_the_tables():
    table, x, y = linfit.read_table(linfit.example_file("spring")), "load (N)", "trial 1 (cm)"
    heavy, turned = table[table[x] > 2], table.sort_values(x, ascending=False)
    assert lab.report(heavy, x, y).source.endswith("from rows 8-11.")
    for other in (
        heavy.reset_index(drop=True),
        turned.reset_index(drop=True),
        heavy.groupby(x, as_index=False).mean(),
        pd.concat([heavy, heavy], ignore_index=True),
    ):
        assert "from the table's rows 0-" in lab.report(other, x, y).source


@pytest.mark.parametrize("day", ["", "2024-03-01 "])
def test_times_become_seconds(tmp_path, day):
    text = "time,y\n" + "".join(f"{day}10:0{x:.0f}:00,{y:.2f}\n" for x, y in zip(X, Y))
    found = lab.report(from_file(tmp_path, text), "time", "y")
    assert found.parameters["slope"].value == approx(np.polyfit(60 * X, Y, 1)[0])
    assert "x is time (s" in found.summary[0]


def test_saving_keeps_another_experiments_figure(tmp_path, capsys):
    first, second = report(), report(X, 2 * Y)
    names = [found.save(tmp_path / "a.png").name for found in (first, second, second)]
    assert names == ["a.png", "a-2.png", "a-2.png"]
    told = capsys.readouterr().out.splitlines()
    assert ["a.png is an earlier figure" in line for line in told] == [False, True, True]


def test_the_caption_names_a_finding_without_its_advice(monkeypatch):
    monkeypatch.setattr(stills, "png", lambda scene, caption, dpi: " ".join(caption))
    caption = report(X / 10, [103, 24.6, 11.2, 6.3, 3.95, 2.8, 2.02, 1.57], model="power").png()
    assert caption.endswith("Leverage, Unchecked noise.") and "sigma" not in caption


def test_the_figure_shows_each_trial_and_names_its_marks():
    table = pd.DataFrame({"x": X * 1e14, "a": Y, "b": [np.nan, *Y[1:] + 1]})
    scene = lab.report(table, "x", ["a", "b"]).scene()
    (drawn,) = [mark for mark in scene.marks if mark.role == "other data"]
    assert sorted(drawn.y) == sorted([*Y, *Y[1:] + 1])
    assert list(scene.board.legend.values()) == ["trial", "mean", "fit", "95% confidence band"]
    assert drawn.panel.x.labelled_ticks[4e14] == "4×10¹⁴"


def test_each_example_on_the_page_stands_alone_and_the_paragraph_is_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    volts = noisy(resonance(F, 2, 5030, 8), 0.02)
    pd.DataFrame({"f (Hz)": F, "V (V)": volts}).to_csv("my file.csv", index=False)
    cells = nbformat.read(SOURCE / "lab_report.ipynb", as_version=4).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    imports, *examples = [cell.source for cell in cells if cell.cell_type == "code"]
    shown = []
    for code in [*examples, *re.findall(r"```python\n(.*?)```", text, re.S)]:
        exec(f"{imports}\n{code}", names := {})
        shown.append(str(names["report"]))
    quoted = re.findall(r"[\d.]+ ± [\d.]+", re.search("(?m)^> .*", text)[0])
    assert len(quoted) == 2 and all(number in shown[1] for number in quoted)
    for name, model in lab.MODELS.items():
        assert f'| `"{name}"` | `{"`, `".join(model.parameters)}` |' in text
