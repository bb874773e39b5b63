"""Typed answers, a run of practice questions, and its widget."""

import math
import re

import pytest
from playwright.sync_api import expect

from linfit import DataError, course
from linfit.checking.practice import Practice
from linfit.checking.questions import ask, choice, number
from linfit.exercises import practice
from linfit.support.typed import Unreadable, read_letter, read_number

TYPED = {
    **{"0.75": 0.75, " 3/4 ": 0.75, "0,75": 0.75, "75%": 0.75, "75 %": 0.75, ".75": 0.75},
    **{"sqrt(9/16)": 0.75, "√9 ÷ 4": 0.75, "=3/4": 0.75, "0,750": 0.75, "7.5E-1": 0.75},
    **{"−2": -2, "- 2": -2, "+2": 2, "05": 5, "1.005": 1.005, "100": 100, "-2^2": -4, "3²": 9},
    **{"2^3^2": 512, "2 × (5 − 1)": 8, "Ln(exp(2))": 2, "2*pi": 2 * math.pi, "log10(100)": 2},
    **{
        "1e-05": 1e-5,
        "0": 0,
        "0·75": 0.75,
        "2,5·10²": 250,
        "2·10^3": 2000,
        "2·0.5": 1,
        "2 · 5": 10,
    },
    **{"０．７５": 0.75, "0。75": 0.75, "７５％": 0.75, "（1+2）/4": 0.75, "＝３／４。": 0.75},
    **{"－３": -3, "ー３": -3, "　３²　": 9, "ｓｑｒｔ（９）": 3, "０，７５": 0.75, "2……3": 8},
    **{"2x10^-3": 0.002, "2 X 10⁻³": 0.002, "２ｘ１０＾－３": 0.002, "2¹⁰": 1024, "3x(1+1)": 6},
}
REFUSED = {
    **{"1,250": "1.250 or 1250", "3 cm": "units", "1, 2": "one number", "True": "one number"},
    **{"1/0": "no value", "sqrt(-1)": "no value", "9^9^9^9": "no value", "1e999": "no value"},
    **{"1" * 201: "200 characters", "print(1)": "one number", "(" * 150: "one number"},
    **{"2·5": r"2\.5 or 2\*5", "1·5e-3": r"1\.5 or 1\*5"},
    **{"1_0": "one number", "5#3": "one number", "": "one number"},
    **{
        "１，２５０": "1.250 or 1250",
        "3、4": "one number",
        "2x": "one number",
        "2x-3": "one number",
    },
}


@pytest.mark.parametrize("text", TYPED)
def test_a_typed_number(text):
    assert read_number(text) == pytest.approx(TYPED[text])


@pytest.mark.parametrize("text", REFUSED, ids=lambda text: text[:12])
def test_what_is_not_a_number_is_refused_with_a_cause(text):
    with pytest.raises(Unreadable, match=REFUSED[text]):
        read_number(text)


def test_a_tiny_answer_is_judged_at_its_own_size():
    def charge(rng, tolerance=None):
        return number("e?", 1.6e-19, "", {"Too little.": 1.5e-19}, tolerance=tolerance)

    with pytest.raises(DataError, match="so small .* smaller tolerance="):
        ask(charge, None)
    judge = charge(None, 1e-21).answer.judge
    assert judge("1.6e-19").is_right and "Too little." in judge("1.5e-19").message
    assert "too high" in judge("5e-19").message


def test_a_template_writes_its_numbers_and_a_text_with_no_fields_keeps_its_braces():
    fields = {"b": -2.0, "terms": [3, -1, 0.5], "share": 1 / 3, "unit": "-"}
    text = ["Is {b} × {b:factor} in {terms}?", "Or {terms:added} {unit}?"]
    question = number(text, 1 / 3, "{share:.0%} is {answer}.", {"Not {b}.": -2}, fields)
    assert question.text == "Is −2 × (−2) in 3, −1, 0.5? Or 3 − 1 + 0.5 -?"
    assert question.solution == "33% is 0.3333." and question.answer.mistakes == {"Not −2.": -2}
    plain = number("Sum {1, 2}.", 3, "{answer} {", {"Not {b}.": 2})
    assert (plain.text, plain.solution) == ("Sum {1, 2}.", "{answer} {")
    assert plain.answer.judge(2).message == "Got 2. Not {b}."


def test_percentages_and_letters():
    assert read_number("75%", percent=True) == 75
    assert {read_letter(text) for text in ("b", " B ", "(b)", '"b"', "b. The words")} == {"b"}
    assert {read_letter(text) for text in ("Ｂ", "（ｂ）", "b。", "“B”", "ｂ：斜率")} == {"b"}
    assert {read_letter(text) for text in ("a or b", "ab", "a, b", "2", "")} == {""}


def test_every_kind_comes_once_before_any_comes_again():
    kinds = course.questions()
    assert list(kinds) == [1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13]
    run, expected = Practice(kinds, 0), [k for k in kinds for _ in kinds[k]]
    for _ in range(2):
        seen = []
        for _ in expected:
            seen.append(run.lesson)
            run.another()
        assert sorted(seen) == expected != seen


def test_only_a_real_first_try_counts():
    run = Practice({0: course.questions([0])[0]}, 1)
    assert run.answer(" ").status == "Not attempted yet"
    assert "units" in run.answer("3 cm").message and run.tally == ""
    assert run.answer(str(run.question.answer.right)).is_right
    for first in (lambda: run.answer("12345"), run.solution):
        run.another()
        first()
        assert run.answer(str(run.question.answer.right)).is_right
    assert run.tally == "Right at the first try: 1 of 3."


def test_an_option_can_be_picked_by_its_words():
    lines = ["Line 1", "Line 2", "Line 3"]
    wrong = dict.fromkeys(lines[::2], "No.")
    run = Practice({1: [lambda rng: choice(rng, "Which?", lines[1], "", wrong, order=lines)]})
    assert "one of the letters" in run.answer("Line").message and run.tally == ""
    assert all(run.answer(typed).is_right for typed in ("Line 2", "line2.", "Ｌｉｎｅ　２", "b"))
    assert run.answer("Line 3").message == "No." and run.tally.endswith("1 of 1.")


def test_choosing_lessons():
    assert practice(3, seed=1).question.value == practice([3], seed=1).question.value
    assert len({practice(2).question.value for _ in range(5)}) > 1
    for lesson in (14, 2.5, None):
        with pytest.raises(DataError, match="from 0 to 13"):
            practice(lesson)
    with pytest.raises(DataError, match="without quotes"):
        practice("3")


def test_the_widget_shows_options_pictures_and_typed_words_as_text():
    widget, shown = practice(3, seed=0), ""
    for _ in course.questions([3])[3]:
        shown += widget.question.value
        widget.typed.value = "<b>1</b>"
        widget.buttons["check"].click()
        assert "Not yet" in widget.feedback.value and "<b>1" not in widget.feedback.value
        widget.buttons["next question"].click()
        assert widget.typed.value == "" and "Not yet" not in widget.feedback.value
    widget.buttons["show solution"].click()
    assert "0 of 1. This score counts only this sitting" in widget.feedback.value
    assert shown.count("<img") == shown.count("<b>e.</b>") == 1


def test_practice_in_jupyterlab(lab):
    lab.run_code("from linfit.exercises import practice\npractice(1, seed=3)")
    twin, widget = Practice(course.questions([1]), 3), lab.page.locator(".linfit-practice")

    def shows(text):
        expect(widget).to_contain_text(text, timeout=60_000)

    shows(twin.question.text)
    widget.get_by_role("textbox").click()
    # The kernel is busy until the file exists, so that the typing is all queued.
    busy = "import os, time\nwhile not os.path.exists('typed'): time.sleep(0.02)"
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    lab.page.evaluate(f"code => void {kernel}.requestExecute({{code, silent: true}})", busy)
    lab.page.keyboard.type(f"0 + {twin.question.answer.right}\n")
    (lab.folder / "typed").touch()
    shows(re.compile("Correct.*1 of 1"))
    widget.get_by_role("button", name="next question").click()
    twin.another()
    shows(twin.question.text)
    expect(widget.get_by_role("textbox")).to_be_focused()
    lab.page.keyboard.type("12345")
    widget.get_by_role("button", name="check").click()
    shows(twin.answer("12345").message)
    widget.get_by_role("button", name="show solution").click()
    shows(twin.solution())
