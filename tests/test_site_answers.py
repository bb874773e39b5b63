"""A reader's answers on the site are never lost: to a click, a second tab, a file or a release."""

import json
import re
from copy import deepcopy
from pathlib import Path

import pytest
from playwright.sync_api import expect
from site_reader import (
    PAGES,
    PATIENCE,
    address,
    answer_question,
    beside,
    next_question,
    page_with,
    part,
    practice,
    run_code,
    says,
    shows,
    solutions,
    stored,
    type_numbers,
    verdict,
    visit,
)

from linfit import course
from linfit.exercises import judge

# What the site stored in each format, and what its pages then showed. Never rewrite these files.
FORMAT_1, FORMAT_2 = (
    json.loads(Path(__file__).with_name(f"site_answers_{k}.json").read_bytes()) for k in (1, 2)
)
SOLVED = dict(solutions(PAGES[3]))
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(autouse=True)
def without_formulas(page):
    """These tests load their pages again and again, and never read the lessons' text."""
    page.add_init_script("window.MathJax = {startup: {typeset: false}}")


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def holds(exercise, code):
    expect(exercise.locator("textarea")).to_have_value(code, timeout=PATIENCE)


def put(page, server, records):
    """Make these all that the browser has stored."""
    page.goto(f"{server.address}_static/pages.css")
    page.evaluate("localStorage.clear()")
    page.evaluate("records => Object.assign(localStorage, records)", records)


def save(page):
    with page.expect_download() as download:
        press(page, "Save my answers to a file")
    return Path(download.value.path()).read_bytes()


def load(page, contents):
    line = page.locator(".live-answers .live-verdict")
    line.evaluate("line => line.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        press(page, "Load answers from a file")
    chooser.value.set_files({"name": "a.json", "mimeType": "text/plain", "buffer": contents})
    expect(line).not_to_be_empty(timeout=PATIENCE)
    return line.text_content()


def answer_rightly(page, ours):
    answer_question(page, ours, str(ours.question.answer.right))


def test_no_click_and_no_second_tab_loses_an_answer(page, server):
    visit(page, address(server, 3))
    dot = part(page, "dot product")
    stub = dot.locator("textarea").input_value()
    right = run_code(dot, SOLVED["dot product"])
    for _ in range(2):
        press(dot, "Start again")
    holds(dot, stub)
    visit(page, address(server, 3))
    dot.locator("textarea").fill("# a second try")
    dot.get_by_text("Your other answers (1)").click()
    press(dot, "Bring it back")
    holds(dot, SOLVED["dot product"])
    assert verdict(dot) == right and not dot.locator(".live-outdated").count()
    shows(dot.locator(".live-aside pre"), "# a second try")

    # Enter that picks an input method's characters checks nothing. The text goes to the reader
    # of typed answers as it is.
    mark = part(page, "regression to the mean")
    mark.locator("input").focus()
    keys = page.context.new_cdp_session(page)
    keys.send("Input.imeSetComposition", {"text": "６", "selectionStart": 1, "selectionEnd": 1})
    enter = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229}
    keys.send("Input.dispatchKeyEvent", enter)
    expect(mark.locator(".live-verdict")).to_be_empty()
    for typed in ("６９", "（60+9）", "69"):
        assert type_numbers(mark, typed) == repr(judge("regression to the mean", typed))
    type_numbers(mark, "70")
    says(mark, "You solved this exercise earlier")
    assert "69" in mark.locator(".live-aside pre").all_text_contents()

    other = page.context.new_page()
    visit(other, address(server, 3))
    part(other, "centre").locator("textarea").fill("# from the other tab")
    holds(part(page, "centre"), "# from the other tab")
    ours = beside(page, [3])
    for tab in (page, other, page):
        answer_rightly(tab, ours)
        next_question(tab, ours)
    other.reload()
    for tab in (page, other):
        says(practice(tab), "Right at the first try: 3 of 3.")


def test_choosing_lessons_to_mix_keeps_the_question_and_the_score(page, server):
    visit(page, page_with(server, "practice()"))
    ours, box = beside(page, []), practice(page)
    answer_rightly(page, ours)
    for number in list(course.questions())[2:]:
        box.get_by_label(str(number), exact=True).uncheck()
    says(box, ours.question.text)
    press(box, "Next question")
    expect(box.locator(".live-verdict")).to_be_empty(timeout=PATIENCE)
    answer_rightly(page, beside(page, [1, 2]))
    page.reload()
    says(box, "Right at the first try: 2 of 2.")
    assert box.locator(":checked").count() == 2


def shows_its_answer(page, server, name, shown):
    try:
        url = page_with(server, "mystery(" if name == "mystery" else f'check("{name}"')
    except LookupError:  # The exercise has been retired.
        visit(page, page_with(server, "progress()"))
        return says(page.locator(".live-progress details"), " ".join(shown["typed"][:2]))
    if page.url != url:
        visit(page, url)
    exercise, values = part(page, name), "all => all.map(element => element.value)"
    exercise.wait_for()
    assert exercise.locator(".live-verdict").text_content() == shown["verdict"]
    assert exercise.locator(".live-output").text_content() == shown["output"]
    record = stored(page)[f"exercise {name}"]
    for field, selector in {"texts": "input", "code": "textarea"}.items():
        if field in record:
            found = exercise.locator(f"{selector}:visible").evaluate_all(values)
            assert found and all(text in shown["typed"] for text in found)
    assert exercise.locator("[aria-pressed=true]").evaluate_all(values) == shown["pressed"]
    assert exercise.locator(".live-aside pre").all_text_contents() == shown.get("aside", [])


@pytest.mark.parametrize(
    ("kept", "where"),
    [(FORMAT_1, "storage"), (FORMAT_2, "storage"), (FORMAT_2, "file")],
    ids=["format 1", "format 2", "a file of format 2"],
)
def test_earlier_answers_open_whole(page, server, kept, where):
    if where == "file":
        visit(page, address(server, 3))
        load(page, kept["file"].encode())
    else:
        put(page, server, kept["storage"])
    for name in sorted(kept["exercises"], key=lambda name: name not in SOLVED):
        shows_its_answer(page, server, name, kept["exercises"][name])
        if name == "mystery" and f"linfit /some/folder/ plots {name}" in kept[where]:
            expect(part(page, name).locator("canvas")).to_be_visible()
    for url, key in ((page_with(server, "practice()"), ""), (address(server, 3), "3")):
        visit(page, url)
        shown, box = kept["practice"][key], practice(page)
        says(box, shown["question"])
        says(box, shown["tally"])
        expect(box.locator("form input")).to_have_value(shown["typed"])
        if shown.get("code"):
            holds(box, shown["code"])
    assert run_code(part(page, "least squares"), SOLVED["least squares"]).startswith("Correct")


def test_a_round_of_format_1_whose_questions_have_changed_is_scored(page, server):
    box = practice(page)
    old = json.loads(Path(__file__).with_name("site_rounds_1.json").read_bytes())[11]
    pairs = [({"do": "answer", "text": text}, {"do": "next"}) for text in old["answers"]]
    record = old | {"steps": [step for pair in pairs for step in pair], "typed": ""}
    put(page, server, {"linfit /some/folder/ practice 11": json.dumps(record)})
    visit(page, address(server, 11))
    says(box, "Right at the first try: {right} of {tried}.".format(**old["score"]))
    shows(box.locator(".live-question"), re.compile(r"Lesson 11\. \w"))


def test_answers_outlast_changes_to_the_course(page, server):
    """The page of a lesson is served under another name and number, with its exercises in another
    order. An exercise and a kind of question are retired, and another kind is reworded."""
    visit(page, address(server, 3))
    right = run_code(part(page, "centre"), SOLVED["centre"])
    answer_rightly(page, ours := beside(page, [3]))
    assert not [name for name in stored(page) if name.endswith(" 3")]

    html = page.request.get(address(server, 3)).text()
    changed = html.replace("&quot;number&quot;:3,", "&quot;number&quot;:21,")
    for old, new in (
        ("centre", "swapped"),
        ("dot product", "centre"),
        ("swapped", "dot product"),
    ):
        changed = changed.replace(f"&quot;{old}&quot;", f"&quot;{new}&quot;")
    renamed = f"{server.address}notebooks/21_renamed.html"
    page.route(renamed, lambda route: route.fulfill(body=changed, content_type="text/html"))
    visit(page, renamed)
    holds(part(page, "centre"), SOLVED["centre"])
    assert verdict(part(page, "centre")) == right
    says(practice(page), ours.question.text)

    name, last = next(one for one in stored(page).items() if one[0].startswith("round"))
    records = {
        name: last | {"seen": last["seen"] | {"text": "Its wording in an earlier release"}},
        "round 1": last | {"seed": 1, "kinds": [*last["kinds"], "a_retired_kind"], "used": 9e12},
        "exercise a retired one": {"code": MARKUP, "solved": True},
    }
    put(page, server, {f"linfit /some/folder/ {k}": json.dumps(v) for k, v in records.items()})
    visit(page, address(server, 3))
    says(practice(page), "Right at the first try: 2 of 2.")
    expect(page.locator(".live-practice .live-verdict")).to_be_empty()
    visit(page, page_with(server, "progress()"))
    shows(page.locator(".live-progress pre"), MARKUP)
    assert MARKUP.encode() in save(page)


def test_a_file_takes_answers_to_another_device_and_loses_none_there(page, server):
    put(page, server, FORMAT_1["storage"])
    page.goto(address(server, 3))
    part(page, "centre").locator("textarea").fill(f"while True: print({MARKUP!r})")
    file = save(page)
    put(page, server, {})
    visit(page, address(server, 3))
    dot, ours = part(page, "dot product"), beside(page, [3])
    dot.locator("textarea").fill("# begun on the laptop")
    answer_rightly(page, ours)
    says(practice(page), "1 of 1.")
    before, contents = stored(page), json.loads(file)
    damaged = contents | {"exercises": [*contents["exercises"], {"name": "centre", "code": 1}]}
    for wrong, message in (
        (b"", "not a file of answers"),
        (b"null", "not a file of answers"),
        (PAGES[3].read_bytes(), "not a file of answers"),
        (file[:-20], "damaged"),
        (json.dumps(damaged).encode(), "damaged"),
        (json.dumps(contents | {"version": 99}).encode(), "newer version"),
        (file + b" " * 5_000_000, "over 5 MB"),
    ):
        assert message in load(page, wrong)
        assert stored(page) == before

    for entry in contents["exercises"]:
        if entry["name"] == "mend the slope":
            entry["verdict"]["message"] = MARKUP
    for _ in range(2):
        assert "a different answer here: 1." in load(page, json.dumps(contents).encode())
    holds(dot, "# begun on the laptop")
    shows(dot.locator(".live-aside pre"), SOLVED["dot product"])
    assert verdict(part(page, "mend the slope")) == f"Not yet. {MARKUP}"
    assert not page.locator(".live-exercise img").count()
    says(practice(page), ours.question.text)
    says(practice(page), "Right at the first try: 3 of 4.")
    # The endless loop that was loaded had never been run. The correct answers beside it are used.
    assert run_code(part(page, "least squares"), SOLVED["least squares"]).startswith("Correct")


def test_loaded_code_serves_the_exercises_and_the_practice_below_it(page, server):
    put(page, server, {})
    visit(page, address(server, 3))
    load(page, FORMAT_2["file"].encode())
    assert run_code(part(page, "least squares"), SOLVED["least squares"]).startswith("Correct")
    box = practice(page)
    says(box, FORMAT_2["practice"]["3"]["question"])
    box.locator("textarea").fill("print(*least_squares([0, 1, 2], [1, 3, 5]), mean([1, 2]))")
    press(box, "Run the code")
    shows(box.locator(".live-output"), "1.0 2.0 1.5")


def test_a_round_that_two_browsers_took_further_keeps_the_practice_of_both(page, server):
    visit(page, address(server, 3))
    box, here = practice(page), beside(page, [3])
    for _ in range(2):
        answer_rightly(page, here)
        next_question(page, here)
    common, there = page.evaluate("({...localStorage})"), deepcopy(here)
    answer_rightly(page, there)
    next_question(page, there)
    answer_rightly(page, there)
    theirs = save(page)

    put(page, server, common)
    visit(page, address(server, 3))
    press(box, "Show solution")
    says(box, "2 of 3.")
    for _ in range(2):
        assert load(page, theirs).startswith("Loaded")
        says(box, "4 of 5.")
    says(box, here.question.text)
    both = save(page)
    for files in ([both], [theirs, both, theirs]):
        put(page, server, {})
        visit(page, address(server, 3))
        for file in files:
            load(page, file)
        says(box, "4 of 5.")
        assert len([one for one in stored(page).values() if one.get("steps")]) == 2


def test_answers_that_the_browser_refuses_can_still_be_saved(page, server):
    refusal = "Storage.prototype.setItem = key => { if (key.startsWith('linfit')) throw Error() }"
    page.add_init_script(refusal)
    page.goto(address(server, 3))
    part(page, "centre").locator("textarea").fill("# not kept")
    assert "save your answers to a file" in part(page, "centre").get_attribute("data-warning")
    assert b"# not kept" in save(page)
