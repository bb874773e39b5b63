"""Every kind of practice question, on 200 seeds, against the oracles in oracles.py."""

import re
from collections import Counter
from functools import cache

import numpy as np
import oracles
import pytest
from pytest import approx

from linfit import Fit, course
from linfit.checking.questions import ask

LESSONS = course.questions(range(14))
each_kind = pytest.mark.parametrize(
    "kind", [kind for kinds in LESSONS.values() for kind in kinds], ids=lambda kind: kind.__name__
)
# These ask "about what?", and their rule of thumb is near the exact value but not equal to it.
ROUGH = {"area_under_the_bell", "plan_an_experiment", "count_what_is_left", "digits_at_risk"}
# These end in a root, a power or a long division. Every other answer has at most four decimals.
CALCULATOR = {
    *("standard_deviation", "plan_an_experiment", "r_squared_by_hand", "combine_variances"),
    *("r_squared_from_the_slope", "limits_on_a_prediction", "read_a_power_law"),
    *("read_steady_growth", "read_back_an_unknown", "uncertainty_of_a_mean", "find_an_error_bar"),
    *("propagate_a_quotient", "combine_error_bars", "take_a_step", "read_a_covariance_table"),
    *("error_bar_from_the_model", "predict_r_squared"),
}


@cache
def questions(kind):
    return [ask(kind, np.random.default_rng(seed)) for seed in range(200)]


def check_number(kind, q, wanted):
    answer, right = q.answer, q.answer.right
    if kind.__name__ not in ROUGH:
        assert right == approx(wanted, rel=1e-6, abs=1e-6)
    if kind.__name__ not in CALCULATOR and "np.array" not in q.text:
        assert right == approx(round(right, 4), abs=1e-9) and abs(right) < 10_000
    assert answer.judge(f"{round(wanted, 8):.3g}").is_right
    assert answer.tolerance < 0.3 * abs(right) + 1
    assert np.isclose(oracles.numbers(q.solution), right, 6e-4).any()
    assert answer.mistakes
    if re.search(r"What is .*(uncertainty|standard error of).*\?$", q.text):
        rounded = [f"{value:.2g}" for value in answer.mistakes.values()]
        assert answer.judge(f"{wanted * (1 + 1e-9):.2g}").is_right or f"{wanted:.2g}" in rounded
        assert not any(answer.judge(typed).is_right for typed in rounded)
    for value in answer.mistakes.values():
        assert abs(float(f"{value:.3g}") - right) > answer.tolerance


def check_choice(q, is_right):
    assert [letter for letter, option in q.lettered if is_right(option)] == [q.answer.right]
    for letter, option in q.lettered:
        verdict = q.answer.judge(letter)
        assert verdict.is_right if letter == q.answer.right else len(verdict.message) > 15
        assert q.answer.judge(option) == verdict


@each_kind
def test_the_answer_is_the_oracles(kind):
    oracle = getattr(oracles, kind.__name__)
    for q in questions(kind):
        print(q.text, q.options)
        wanted = oracle(q, *oracles.numbers(q.text))
        check_choice(q, wanted) if q.options else check_number(kind, q, float(wanted))
        words = " ".join([q.text, q.solution, *q.options])
        assert q.solution and not re.search(r"\d\.\d{7}|np\.(int|float)|\bnan\b|−0(?![.\d])", words)


@each_kind
def test_each_mistake_gets_its_own_message(kind):
    for q in questions(kind)[:10]:
        for why, value in q.answer.mistakes.items():
            typed, message = (why, value) if q.options else (f"{value:.6g}", why)
            verdict = q.answer.judge(typed)
            assert message in verdict.message and verdict.mistake == message


@each_kind
def test_the_numbers_are_fresh(kind):
    def look(q):
        drawn = [mark.xy.tobytes() for mark in q.picture.marks] if q.picture else []
        return q.text, *sorted(q.options), *drawn

    assert len(set(map(look, questions(kind)))) >= 120
    answers = Counter(
        dict(q.lettered)[q.answer.right] if q.options else round(q.answer.right, 6)
        for q in questions(kind)
    )
    assert max(answers.values()) <= (125 if questions(kind)[0].options else 60)


@each_kind
def test_neither_place_nor_length_gives_a_choice_away(kind):
    found = Counter()
    for q in questions(kind):
        if lengths := {letter: len(option) for letter, option in q.lettered}:
            own = lengths.pop(q.answer.right)
            found[q.answer.right] += 1
            found["longest"] += own > max(lengths.values())
            found["shortest"] += own < min(lengths.values())
    assert [clue for clue, count in found.items() if count > 115] == []


@pytest.mark.parametrize("lesson", course.questions())
def test_a_main_lesson_has_seven_kinds_and_gives_data_to_work_on(lesson):
    with_data = [kind for kind in LESSONS[lesson] if "np.array([" in questions(kind)[0].text]
    assert len(LESSONS[lesson]) >= 7 and len(with_data) >= (2 if lesson in (3, 6, 10) else 1)


def test_each_lesson_has_four_kinds_and_no_two_share_a_name():
    names = [kind.__name__ for kinds in LESSONS.values() for kind in kinds]
    assert min(map(len, LESSONS.values())) >= 4 and len(set(names)) == len(names)


@pytest.mark.parametrize("dust", [-1e-13, 1e-13])
def test_no_digit_of_a_solution_depends_on_a_machines_own_rounding(dust, monkeypatch):
    """Some of this question's misses lie exactly halfway between two of the digits shown."""
    kind, predict = course.modules()[8].score_on_held_out_points, Fit.predict
    here = [q.solution for q in questions(kind)]
    monkeypatch.setattr(Fit, "predict", lambda fit, x: predict(fit, x) + dust)
    assert [q.solution for q in questions.__wrapped__(kind)] == here
