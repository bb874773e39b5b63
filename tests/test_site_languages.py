"""The site in each language but English. The code is the same, so one lesson stands for all."""

import gzip
import re
from operator import mul

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from site_reader import (
    PAGES,
    PATIENCE,
    address,
    agrees,
    beside,
    built,
    downloads,
    part,
    practice,
    reader,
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
from linfit.checking.practice import Practice
from linfit.drawing.session import Session
from linfit.exercises import judge
from linfit.support.languages import speaking
from tools.site import lessons, translations
from tools.site.live.words import tr

translated = pytest.mark.parametrize("code", translations.offered()[1:])
# Names from Chinese textbooks, and the lesson that each must lead to.
OTHER_NAMES = {
    "拟合优度": 5,
    "判定系数": 5,
    "R方": 5,
    "一元线性回归": 1,
    "回归系数": 3,
    "显著性": 6,
}
OTHER_NAMES |= {"异方差": 10, "多重共线性": 9, "误差传递": 12, "卡方": 11, "离群值": 5, "哑变量": 8}


def switch(page, code):
    with page.expect_navigation():
        page.locator(f".language-switch[lang={code}]").click()


def own_bytes(page, site):
    """What a lesson adds to the download of any other."""
    soup = BeautifulSoup(page.read_bytes(), "html.parser")
    pictures = [one["src"] for one in soup.select("article img") if ":" not in one["src"]]
    archives = [
        site / "_live" / name for name in downloads(page.read_text("utf-8"))[1] if page.stem in name
    ]
    files = [page, *archives, *(page.parent / name for name in pictures)]
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


@translated
def test_the_switch_keeps_the_page_the_answers_and_the_practice(page, server, code):
    solved = dict(solutions(PAGES[3]))
    visit(page, address(server, 3))
    centre, box = part(page, "centre"), practice(page)
    run_code(centre, solved["centre"])
    message = stored(page)["exercise centre"]["verdict"]["message"]
    english = beside(page, [3])
    box.get_by_text("Show solution").click()
    says(box, "0 of 1.")
    (seed,) = (one["seed"] for one in stored(page).values() if "seed" in one)

    server.sent.clear()
    switch(page, code)
    assert page.url == address(server, 3).replace("/notebooks/", f"/{code}/notebooks/")
    with speaking(code):
        ours = Practice(course.questions([3]), seed)
        says(box, ours.question.text)
        says(box, ours.solution())
        says(box, ours.tally)
        assert not [path for path, _ in server.sent if "pyodide" in path]
        expect(centre.locator("textarea")).to_have_value(solved["centre"])
        assert verdict(centre).startswith(tr("Correct")) and message in verdict(centre)
        mark = "regression to the mean"
        assert type_numbers(part(page, mark), 6) == repr(judge(mark, "6"))
        dot = part(page, "dot product")
        dot.locator("textarea").fill(solved["dot product"])
        dot.get_by_role("button", name=tr("Run and check")).click()
        assert verdict(dot) == repr(judge("dot product", lambda u, v: sum(map(mul, u, v))))
        make = course.explorers()["move_the_points"]
        agrees(part(page, make.__name__), Session(make()))
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        box.get_by_role("button", name=tr("Next question")).click()
        expect(box.locator(".live-verdict")).to_be_empty(timeout=PATIENCE)

    switch(page, "en")
    english.another()
    says(box, english.question.text)
    says(box, "0 of 1.")
    assert verdict(dot).startswith("Correct.")
    assert [one["seed"] for one in stored(page).values() if "seed" in one] == [seed]


@pytest.mark.parametrize("code", translations.offered())
def test_every_lesson_keeps_to_the_budgets(browser, server, tmp_path_factory, code):
    def download(name):
        server.sent.clear()
        page.goto(server.address + name)
        page.wait_for_selector("html:is([data-python=starting], [data-python=ready])")
        expect(page.locator(".math:not(:has(mjx-container))")).to_have_count(0, timeout=PATIENCE)
        page.evaluate("document.fonts.ready")
        others = "|".join(set(translations.offered()) - {code})
        assert not [path for path, _ in server.sent if re.search(rf"[/.]({others})[/.]", path)]
        return sum(size for _, size in server.sent)

    site = built(tmp_path_factory)
    names = [f"{translations.folder(code)}notebooks/{path.stem}.html" for path in PAGES.values()]
    own = {name: own_bytes(site / name, site) for name in names}
    *_, second, largest = sorted(own, key=own.get)
    assert own[largest] < 1e6
    with reader(browser, server) as page:
        assert 10e6 < download(largest) < 12e6
        assert download(second) < 1e6


@translated
def test_nothing_around_the_text_is_left_in_english(tmp_path_factory, code):
    def words(page):
        soup = BeautifulSoup(page.read_bytes(), "html.parser").body
        names = "title", "aria-label", "placeholder"
        tips = {one.get(name, "") for one in soup.select("*") for name in names}
        for element in soup.select("article, script, .bd-docs-nav a, .toc-entry, .prev-next-title"):
            element.extract()
        return {text for text in {*soup.stripped_strings, *tips} if re.search("[a-z]{3}", text)}

    site = built(tmp_path_factory)
    for name in ("index.html", "search.html", f"notebooks/{PAGES[1].stem}.html"):
        assert words(site / name) & words(site / code / name) <= {".ipynb", ".md", ".pdf", "Ctrl"}


@translated
def test_the_search_finds_a_lesson_by_its_title(browser, server, code):
    with reader(browser, server) as page, speaking(code):
        for number in (2, 7, 11):
            title = lessons.read(PAGES[number]).title
            query = title.partition(" ")[2]
            page.goto(f"{server.address}{code}/search.html?q={query}")
            says(page.locator("#search-results li a").first, title)
        if code == "zh":  # Its words have no spaces between them.
            for query in ("学习率", "率", "梯度 收敛", "Ｒ²"):
                page.goto(f"{server.address}zh/search.html?q={query}")
                assert page.locator("#search-results li").count(), query
            for query, number in OTHER_NAMES.items():
                page.goto(f"{server.address}zh/search.html?q={query}")
                first = page.locator("#search-results li a").first.get_attribute("href")
                assert first.startswith(f"notebooks/{PAGES[number].stem}.html"), query
            page.goto(f"{server.address}zh/search.html?q=率习学")
            assert not page.locator("#search-results li").count()
        switch(page, "en")
        shows(page.locator("article h1"), re.compile("^Search"))
        assert page.locator(".search-form input").input_value()
