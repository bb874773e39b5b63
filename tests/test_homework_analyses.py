"""The analyses: right by other libraries' lights, inside the lessons, and fair to a slip."""

import re
from itertools import combinations, product

import numpy as np
import pytest
import statsmodels.api as sm
from classroom import ROSTER, Class
from scipy import optimize, stats

from linfit import course
from linfit.homework.analyses import analysis_for, calibration, curve, draw_analysis, weighted
from linfit.homework.answers import Answer
from linfit.homework.judging import CARRIED, judge_paper
from linfit.homework.papers import Paper, Student

SLIPS = [1.1, 0.7, 1.02, 0.9, 1.006, 1.5]


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    """They are slow, and other tests look at them."""
    monkeypatch.setattr("linfit.homework.analyses.svg", lambda scene: "")
    monkeypatch.setattr("linfit.homework.analyses._picture", lambda *_: None)


def draw(seed, lessons):
    study, items = draw_analysis(np.random.default_rng(seed), analysis_for(lessons), lessons, 1)
    return Paper("", Student("", ""), "", "", lessons, items, study)


def numbers_in(paper, topic):
    (text,) = [item.text for item in paper.items if item.topic == topic]
    return [float(number) for number in re.findall(r"\d+\.?\d*", text)]


class Pencil:
    """A student's working, in which the quantities named in `slipped` are multiplied by a slip.

    They either centre the data and add up residuals, or use the shortcuts from raw sums.
    """

    def __init__(self, paper, slipped="", slip=1, shortcuts=False):
        self.paper, self.slipped, self.slip, self.shortcuts = paper, slipped, slip, shortcuts
        self.written = {}

    def __call__(self, name, value):
        self.written[name] = value * self.slip if name in self.slipped.split() else value
        return self.written[name]

    def given(self, topic):
        return numbers_in(self.paper, topic)

    def sums(self, x, y, w=1):
        w = w * np.ones(8)
        mx, my = self("mean_of_x", w @ x / w.sum()), self("mean_of_y", w @ y / w.sum())
        self.means, pairs = (
            (mx, my),
            {"xx": (x, x, mx, mx), "xy": (x, y, mx, my), "yy": (y, y, my, my)},
        )
        return [
            self(f"S{name}", self(f"Σ{name}", w @ (u * v)) - w.sum() * a * b)
            if self.shortcuts
            else self(f"S{name}", w @ ((u - a) * (v - b)))
            for name, (u, v, a, b) in pairs.items()
        ]

    def line(self, x, y, w=1):
        sxx, sxy, syy = self.sums(x, y, w)
        b = self("slope", sxy / sxx)
        a = self("intercept", self.means[1] - b * self.means[0])
        return a, b, sxx, sxy, syy

    def descend(self, x, y):
        self("one_step_of_descent", 0.002 * self.written.get("Σxy", x @ y) / 8)

    def compare(self, value, uncertainty):
        stated = self.given("compare_with_the_label")[0]
        self("compare_with_the_label", (value - stated) / uncertainty)


def given_line(p, x, y):
    (text,) = [item.text for item in p.paper.items if item.topic == "predict"]
    a, sign, b, at = re.search(r"= (\d+) ([+−]) ([\d.]*)x .* = (\d+)", text).groups()
    a, b = float(a), float(b or 1) * (1 if sign == "+" else -1)
    p("score_the_line", np.sum((y - a - b * x) ** 2))
    p("score_the_flat_line", np.sum((y - p("mean", y.mean())) ** 2))
    p("predict", a + b * float(at))


def line(p, x, y):
    a, b, sxx, sxy, syy = p.line(x, y)
    e = y - a - b * x
    p("predict", a + b * p.given("predict")[0])
    r = p("correlation", sxy / np.sqrt(sxx * syy))
    sse = p("sum_of_squared_residuals", syy - sxy**2 / sxx if p.shortcuts else e @ e)
    p("r_squared", r**2 if p.shortcuts else 1 - sse / syy)
    se = p("standard_error", p("s", np.sqrt(sse / 6)) / np.sqrt(sxx))
    p("confidence_interval", b + np.sign(b) * stats.t.ppf(0.975, 6) * se)
    p.descend(x, y)
    p("intercept_far_from_the_data", a - 1000 * b)
    p("largest_residual", max(e, key=abs))


def predictors(p, x, rain, y):
    sxx, sxy, _ = p.sums(x, y)
    p("slope_alone", sxy / sxx)
    dry_x, dry_y, wet_x, wet_y = p.given("slope")
    u, v = x - np.where(rain, wet_x, dry_x), y - np.where(rain, wet_y, dry_y)
    if p.shortcuts:  # the normal equations
        X = np.c_[np.ones(8), x, rain]
        table, side = X.T @ X, X.T @ y
        table[1, 1], side[1] = p.written["Σxx"], p.written["Σxy"]
        b = p("slope", np.linalg.solve(table, side)[1])
    else:
        b = p("slope", p("within_xy", u @ v) / p("within_xx", u @ u))
    c, a = p("indicator", wet_y - dry_y - b * (wet_x - dry_x)), p("intercept", dry_y - b * dry_x)
    p("predict", a + b * p.given("predict")[0] + c)
    p("sum_of_squared_residuals", np.sum((y - a - b * x - c * rain) ** 2))
    p.descend(x, y)


def spring(p, x, y, sigma, w):
    a, b, sxx, _, _ = p.line(x, y, w)
    se, k = p("standard_error", 1 / np.sqrt(sxx)), p("measurement", 981 / b)
    p("chi_squared", np.sum(((y - a - b * x) / sigma) ** 2))
    p.compare(k, p("uncertainty", k * se / b))


def bottle(p, x, y):
    a, b, sxx, sxy, syy = p.line(x, y)
    sse = p("SSE", syy - sxy**2 / sxx if p.shortcuts else np.sum((y - a - b * x) ** 2))
    s = p("residual_standard_deviation", np.sqrt(sse / 6))
    x0 = p("measurement", (p("reading", np.mean(p.given("measurement")[1:])) - a) / b)
    h = p("h", 1 / 8 + (x0 - p.means[0]) ** 2 / sxx)
    p.compare(x0, p("uncertainty", s / abs(b) * np.sqrt(1 / 3 + h)))


def enzyme(p, x, y):
    straight = stats.linregress(1 / x, 1 / y)
    p("start", straight.slope / straight.intercept)
    (V, K), table = optimize.curve_fit(lambda x, V, K: V / (1 + K / x), x, y, [80, 4], xtol=1e-12)
    K = p("half_way", K)
    V = p("measurement", np.linalg.lstsq((x / (K + x))[:, None], y)[0][0] if p.shortcuts else V)
    J, e = np.c_[x / (K + x), -V * x / (K + x) ** 2], y - V * x / (K + x)
    p(
        "uncertainty",
        np.sqrt(e @ e / 6 * np.linalg.inv(J.T @ J)[0, 0] if p.shortcuts else table[0, 0]),
    )
    p("predict", V / (1 + K / p.given("predict")[0]))


LINE = [2, 3, 5, 6, 7, 9, 10]
METHODS = [
    ([1], given_line),
    (LINE, line),
    ([2, 6], line),
    ([5, 7, 8], predictors),
    ([11, 12], spring),
    ([12], bottle),
    ([13], enzyme),
]
each_analysis = pytest.mark.parametrize(("lessons", "method"), METHODS)


def data(paper):
    return [np.array(column.values) for column in paper.study.columns]


def worked(paper, method, *slip):
    pencil = Pencil(paper, *slip)
    with np.errstate(invalid="ignore"):
        method(pencil, *data(paper))
    return pencil.written


def lost(paper, written, figures=3):
    found = {
        number: Answer("", float(f"{written[item.topic]:.{figures}g}"))
        for number, item in paper.numbered
        if item.topic in written
    }
    return [i.topic for i, j in zip(paper.items, judge_paper(paper, found)) if not j.is_right]


@each_analysis
def test_the_answers_are_right_and_allow_for_rounding(lessons, method):
    for seed in range(10):
        paper = draw(seed, lessons)
        right = worked(paper, method)
        assert all(i.right == pytest.approx(right[i.topic], rel=1e-4) for i in paper.items)
        assert lost(paper, right) == []
        for item in paper.items:
            rounds_up = any(abs(rounded) > abs(item.right) for rounded in item.also_right)
            wrong = {item.topic: (0.98 if rounds_up else 1.02) * item.right}
            assert lost(paper, right | wrong, 9) == [item.topic]


@each_analysis
def test_a_paper_that_is_like_the_model_loses_no_way_to_carry_a_slip(lessons, method):
    rng, name = np.random.default_rng(1), analysis_for(lessons)
    assert draw_analysis(rng, name, lessons, 1, draw(0, lessons).items)[1] == draw(1, lessons).items


def test_the_answers_agree_with_statsmodels():
    def model(lessons):
        paper = draw(0, lessons)
        columns = {c.name: np.array(c.values) for c in paper.study.columns}
        X = sm.add_constant(np.c_[tuple(columns[n] for n in ("x", "rain") if n in columns)])
        fit = sm.WLS(columns["y"], X, weights=columns.get("sigma", 1.0) ** -2.0).fit()
        right = {item.topic: item.right for item in paper.items}
        assert [right["intercept"], right["slope"]] == pytest.approx(fit.params[:2])
        return right, fit

    right, fit = model(LINE)
    assert [right["standard_error"], right["r_squared"]] == pytest.approx(
        [fit.bse[1], fit.rsquared]
    )
    right, fit = model([5, 8])
    assert [right["indicator"], right["sum_of_squared_residuals"]] == pytest.approx(
        [fit.params[2], fit.ssr]
    )
    right, fit = model([11])
    assert right["standard_error"] ** 2 == pytest.approx(fit.normalized_cov_params[1, 1])
    right, fit = model([12])
    gradient = np.array([1, right["measurement"]])
    variance = (fit.scale / 3 + gradient @ fit.cov_params() @ gradient) / right["slope"] ** 2
    assert right["uncertainty"] ** 2 == pytest.approx(variance)


@each_analysis
def test_one_slip_costs_one_mark_wherever_it_is_made(lessons, method):
    for seed, slip in enumerate(SLIPS):
        paper = draw(seed, lessons)
        topics = [item.topic for item in paper.items]
        for shortcuts in (False, True):
            for quantity in worked(paper, method, "", 1, shortcuts):
                written = worked(paper, method, quantity, slip, shortcuts)
                if not np.isfinite([written[topic] for topic in topics]).all():
                    continue  # The root of a negative number shows them their slip.
                costs = lost(paper, written, 3 if seed % 2 else 17)
                assert len(costs) <= 1, (seed, quantity, shortcuts, costs)
                if quantity in topics and abs(slip - 1) > 0.08:
                    assert costs == [quantity], (seed, shortcuts)


@pytest.mark.parametrize(("lessons", "method"), METHODS[1:-1])
def test_two_slips_cost_two_marks_and_missing_working_only_its_own(lessons, method):
    for seed in range(5):
        paper = draw(seed, lessons)
        written = worked(paper, method, "slope", 1.2)
        assert lost(paper, worked(paper, method, "slope intercept", 1.2)) == ["slope", "intercept"]
        working = [item.topic for item in paper.items if item.is_working]
        bare = {topic: value for topic, value in written.items() if topic not in working}
        assert set(lost(paper, bare)) == {*working, "slope"}


@pytest.mark.parametrize(("lessons", "method"), [METHODS[1], *METHODS[4:]])
def test_a_result_may_be_rounded_as_for_a_report(lessons, method):
    slipped = "measurement" if method is enzyme else "slope"
    for seed, slip in product(range(12), [1, 1.2]):
        paper = draw(seed, lessons)
        own = worked(paper, method, slipped, slip)
        typed = {topic: float(f"{value:.3g}") for topic, value in own.items()}
        for value, error in [("slope", "standard_error"), ("measurement", "uncertainty")]:
            if error in own:
                places = 1 - int(np.floor(np.log10(own[error])))
                typed |= {topic: round(own[topic], places) for topic in (value, error)}
        slips = [] if slip == 1 else [slipped]
        assert lost(paper, typed, 9) == slips
        if "compare_with_the_label" in own:
            gap = typed["measurement"] - numbers_in(paper, "compare_with_the_label")[0]
            typed["compare_with_the_label"] = gap / typed["uncertainty"]
            assert lost(paper, typed, 9) == slips


@pytest.mark.parametrize(
    ("x", "y", "typed"),
    [
        ([1, 4, 8, 9, 10, 11, 13, 16], [12.7, 33.9, 46.3, 36.5, 49.8, 51.3, 54.1, 81.8], 0.2555),
        ([3, 4, 5, 7, 11, 13, 14, 15], [36.1, 37.2, 35, 35.8, 29.1, 26.8, 29.4, 28.2], -0.982),
    ],
)
def test_a_slip_costs_one_mark_when_an_answer_ends_in_0(monkeypatch, x, y, typed):
    x, y = np.array(x), np.array(y)
    monkeypatch.setattr("linfit.homework.analyses.line._points", lambda *_: (x, y))
    paper = draw(0, LINE)
    for slip in np.linspace(0.98, 1.02, 41) * typed / stats.linregress(x, y).slope:
        assert lost(paper, worked(paper, line, "slope", slip)) == ["slope"]


def test_an_answer_that_could_have_two_figures_may_have_three():
    paper = draw(0, [11, 12])
    for slope in np.linspace(-0.004, 0.004, 9) + 15:  # It is typed as 15.0, and so looks whole.
        written = worked(paper, spring, "slope", slope / paper.items[4].right)
        assert lost(paper, written) == ["slope"]


def test_one_residual_is_clearly_the_largest():
    for seed in range(30):
        x, y = (column.values for column in draw(seed, [10]).study.columns)
        second, farthest = np.sort(abs(sm.OLS(y, sm.add_constant(x)).fit().resid))[-2:]
        assert second < 0.95 * farthest


def test_answers_that_need_no_work_carry_nothing():
    paper = draw(0, [2])
    written = worked(paper, line, "slope", 0)
    assert lost(paper, written) == ["slope", "intercept", "predict"]
    paper = draw(0, [2, 3])
    ones = {item.topic: 1 for item in paper.items}
    assert {"slope", "correlation"} <= set(lost(paper, ones))


def test_the_feedback_says_that_an_error_was_carried(tmp_path):
    group = Class(tmp_path, ROSTER, "--lessons", "11-12", "--questions", "0")
    work, paper = group.work(0), group.papers[0]
    written = worked(paper, spring, "Sxx", 1.3)
    for number, item in paper.numbered:
        work.type(number, f"{written[item.topic]:.5g}")
    work.hand_in(group.inbox / "zoe.ipynb")
    assert group.mark()[0]["total"] == "10" and group.feedback(0).count(CARRIED) >= 5


def test_an_analysis_asks_for_its_lessons_and_for_nothing_else():
    taught_by = {
        "correlation": {3},
        "R²": {5},
        "confidence": {6},
        "standard error": {6, 11, 12, 13},
        "descent": {7},
        "rain": {8},
        "χ²": {11},
        "label": {12},
    }
    every = range(1, max(course.questions()) + 1)
    for lessons in [*([k] for k in every), *combinations(every, 2), [1, 2, 3, 4, 5, 7, 8, 9]]:
        paper = draw(0, list(lessons))
        study = paper.study
        words = " ".join([study.task, study.model, *(i.text + i.solution for i in paper.items)])
        assert len(paper.items) >= 2 and {item.lesson for item in paper.items} <= set(lessons)
        assert "simulated" in study.story
        for term, its_lessons in taught_by.items():
            is_there = bool(re.search(rf"\b{term}", words))
            assert is_there <= bool(its_lessons.intersection(lessons)), (lessons, term)
            assert is_there or its_lessons != set(lessons), (lessons, term)
    assert {item.lesson for item in draw(0, [11, 12]).items} == {11, 12}
    assert {item.lesson for item in draw(0, [7, 8, 9]).items} == {7, 8}


@pytest.mark.parametrize(
    ("module", "lessons", "truth", "t_star"),
    [
        (weighted, [11, 12], lambda slope: 981 / slope, 1.96),
        (calibration, [12], float, 2.447),
        (curve, [13], float, 2.447),
    ],
)
def test_a_measurements_interval_covers(module, lessons, truth, t_star, monkeypatch):
    truths, simulate = [], module.simulate
    monkeypatch.setattr(module, "simulate", lambda rng, x: truths.append(x) or simulate(rng, x))
    hits = []
    for seed in range(400):
        right = {item.topic: item.right for item in draw(seed, lessons).items}
        hits.append(abs(right["measurement"] - truth(truths[-1])) < t_star * right["uncertainty"])
    assert 0.92 < np.mean(hits) < 0.98
