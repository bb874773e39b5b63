"""Lists and rows as they are typed into a box. Single numbers are in test_practice.py."""

import pytest

from linfit.support.typed import Unreadable, read_list, read_number, read_numbers, read_rows


def test_the_minus_of_a_chinese_keyboard():
    assert read_number("——0.922") == read_number("—0.922") == -0.922
    with pytest.raises(Unreadable):
        read_number("--0.922")


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        *[(text, [3, 5]) for text in ("3 5", "3，5", "3、5", "3；5", "3, 5", "3.0,5.0", "３　５")],
        *[("０．２", [0.2]), ("39/10", [3.9]), ("39 / 10 -2", [3.9, -2]), ("1,2,3", [1, 2, 3])],
        *[("4,6; 4,7", [4.6, 4.7]), ("4,6 4,7", [4.6, 4.7]), ("——1 ——2", [-1, -2]), (" ", [])],
    ],
)
def test_numbers(text, numbers):
    assert read_numbers(text) == numbers


def test_a_comma_that_could_divide_two_numbers_is_asked_about():
    with pytest.raises(Unreadable, match=r"4\.6 or 4; 6"):
        read_numbers("4,6")


def test_a_list():
    assert read_list("-999；缺失、 not done; -99,9") == ["-999", "缺失", "not done", "-99,9"]


def test_rows():
    for text in ("3-5", "3～5", "３－５", "3 – 5", "3——5", "3，4、5", "5 3;4", "3-"):
        assert read_rows(text, 5) == [3, 4, 5]
    for text in ("0", "6", "4-2", "two", "1.5"):
        with pytest.raises(Unreadable, match="rows 1 to 5"):
            read_rows(text, 5)
