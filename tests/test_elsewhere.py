import doctest
from pathlib import Path


def test_the_examples_for_other_libraries_give_what_the_page_shows():
    page = Path(__file__).parents[1] / "docs" / "elsewhere.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted and not failed
