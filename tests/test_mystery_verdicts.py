"""What a mystery says of numbers that are rounded, or that come from another method."""

import re
from pathlib import Path

import numpy as np
import pytest

import linfit
from linfit.exercises import mystery

CASES = [mystery(number) for number in range(150)]


def slope_and_se(x, y, weights=1):
    (slope, _), covariance = np.polyfit(x, y, 1, w=np.sqrt(weights) * np.ones(len(x)), cov=True)
    return slope, covariance[0, 0] ** 0.5


def cases(fault):
    return [case for case in CASES if case._fault == fault]


@pytest.mark.parametrize("figures", [1, 2])
@pytest.mark.parametrize("fault", ["none", "dependence", "unequal spread"])
def test_numbers_rounded_for_a_report_are_right(fault, figures):
    for case in cases(fault):
        slope, se = slope_and_se(case.x, case.y, case.x**-2 if fault == "unequal spread" else 1)
        decimals = figures - 1 - int(np.floor(np.log10(se)))
        assert case.reveal(fault, round(slope, decimals), round(se, decimals)).is_right


def test_weights_that_are_not_squared_are_named():
    assert mystery(3)._fault == "unequal spread"
    for case in cases("unequal spread"):
        verdict = case.reveal("unequal spread", *slope_and_se(case.x, case.y, 1 / case.x))
        assert not verdict.is_right and "You used the weights 1/x." in verdict.message


@pytest.mark.parametrize("factor", [0.5, 0.85, 1.15, 2])
def test_a_wrong_uncertainty_is_told_from_a_wrong_estimate(factor):
    for case in cases("none"):
        slope, se = slope_and_se(case.x, case.y)
        verdict = case.reveal("none", slope, factor * se)
        assert not verdict.is_right and "estimate is right, but your ± is not" in verdict.message
        assert "estimate does not" in case.reveal("none", slope + factor * se, se).message


def test_dependence_is_judged_on_its_remedy_but_an_older_copy_keeps_its_question():
    for case in cases("dependence"):
        usual = slope_and_se(case.x, case.y)
        blocks = slope_and_se(*(np.mean(np.split(v, 5), axis=1) for v in (case.x, case.y)))
        assert case.conclude("dependence", *blocks).is_right
        verdict = case.conclude("dependence", *usual)
        assert not verdict.is_right and "That is the usual fit" in verdict.message
        assert case.reveal("dependence", *usual).is_right


def test_a_conclusion_for_another_mystery_reveals_nothing():
    old, new = cases("none")[:2]
    for numbers in (slope_and_se(old.x, old.y), slope_and_se(new.x, new.y)):
        verdict = new.conclude("none", *numbers, old.number)
        assert not verdict.is_right and f"This is mystery {new.number}," in verdict.message
        assert "true value" not in verdict.message and "The fault was" not in verdict.message
    assert new.conclude("none", *numbers, new.number).is_right


def test_the_reviews_first_mysteries_raise_no_false_alarm_and_one_that_does_says_so():
    review = (Path(__file__).parents[1] / "notebooks/14_review.ipynb").read_text("utf-8")
    first = int(re.search(r"case = mystery\((\d+)\)", review)[1])
    five = [mystery(first + k) for k in range(5)]
    assert len({case._fault for case in five}) == 5
    for case in five:
        low, high = case._suitable[0].coefficient_intervals()[1]
        assert low < case._truth < high and linfit.diagnose(case._suitable[0]) == []
    power = slope_and_se(np.log(CASES[1].x), np.log(CASES[1].y))
    assert "false alarm" in CASES[1].conclude("curvature", *power).message
