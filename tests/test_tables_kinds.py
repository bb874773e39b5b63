"""Dates, signs, headers and shapes as several countries and programs write them."""

import re
from datetime import time

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook
from table_questions import question, saved

from linfit import DataError, diagnose, fit, read_table

BASE = [[1, 2], [2, 3], [3, 5], [4, 6]]
NAN = np.nan


def answers(path, cause):
    """The table that each answer gives, when a file or its unreadable column is refused."""
    asked = question(path)
    assert re.search(cause, asked.text, re.S)
    tables = asked.tables()
    assert not any("unreadable" in table.attrs for table in tables)
    return tables


def beside_y(cells):
    return "x\ty / " + " / ".join(
        f"{cell}\t{y}" for cell, y in zip(cells, [31, 72, 44, 97, 60, 83])
    )


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["–2", "—3", "−1", "4"], [-2, -3, -1, 4]),
        (["２．５", "－１", "3。5", "１２"], [2.5, -1, 3.5, 12]),
        (["２５％", "5%"], [25, 5]),
        (["2×10²", "3×10⁻²"], [200, 0.03]),
        (["2米", "３米"], [2, 3]),
        (["٢٫٥", "٣"], [2.5, 3]),
        (["1,23,456.5", "7,500.0"], [123456.5, 7500]),
        (["￥1,200", "￥900"], [1200, 900]),
        (["00:00", "06:00", "12:00", "18:00", "00:00", "06:00"], [0, 6, 12, 18, 24, 30]),
        (["1:30", "3:00", "1:30", "3:00"], [1.5, 3, 1.5, 3]),
        (["18:30", "23:15", "16:45", "15:00"], [18.5, 23.25, 16.75, 15]),
        (["1:00", "0:00", "23:00", "22:00"], [25, 24, 23, 22]),
        (["1:00", "1:15", "1:30"], [1, 1.25, 1.5]),
        (["2023.1", "2023.2", "2023.3"], [2023.1, 2023.2, 2023.3]),
        (["1.2013", "1.2045"], [1.2013, 1.2045]),
        (["10.05", "11.02", "12.11"], [10.05, 11.02, 12.11]),
        (["0001", "0002"], [1, 2]),
        (["04.75", "09.20"], [4.75, 9.2]),
    ],
)
def test_numbers(cells, values):
    table = read_table(saved(beside_y(cells)))
    assert list(table.iloc[:, 0]) == values and "unreadable" not in table.attrs


@pytest.mark.parametrize(
    ("cells", "dates"),
    [
        (["01-Jan-60", "01-Jan-80", "01-Jan-00"], ["1960", "1980", "2000"]),
        (["12/31/68", "12/31/69"], ["1968-12-31", "1969-12-31"]),
        (["2023年1月", "２０２３年１２月"], ["2023-01", "2023-12"]),
        (["2024. 3. 1.", "2024년 3월 15일"], ["2024-03-01", "2024-03-15"]),
        (["1 de enero de 2024", "2 de abril de 2024"], ["2024-01-01", "2024-04-02"]),
        (["2024/4/1(月)", '"Tuesday, April 2, 2024"'], ["2024-04-01", "2024-04-02"]),
        (["12/2023", "1/2024"], ["2023-12", "2024-01"]),
    ],
)
def test_dates(cells, dates):
    assert list(read_table(saved(beside_y(cells)))["x"]) == list(map(pd.Timestamp, dates))


@pytest.mark.parametrize(
    "cells", [["Dec-23", "Jan-24"], ["déc.-23", "janv.-24"], ["Dez 23", "Jan 24"]]
)
def test_two_digits_beside_a_month_could_be_the_year_or_the_day(cells):
    as_day, _, as_year = answers(saved(beside_y(cells)), "Row 2.*no year")
    assert list(as_year["x"]) == days("2023-12", "2024-01")
    assert list(as_day["x"]) == days("2023-12-23", "2024-01-24")


def days(*texts):
    return list(map(pd.Timestamp, texts))


@pytest.mark.parametrize(
    ("cells", "cause", "readings"),
    [
        (["1.200 €", "1.451 €"], "thousands", [[1.2, 1.451], [1200, 1451]]),
        (["1.200", "1.450"], "thousands", [[1.2, 1.45], [1200, 1450]]),
        (["- 1", "- 2", "- 3"], "negative", [[-1, -2, -3], [1, 2, 3]]),
        (["5", "(20)", "▲3", "4-"], "negative", [[5, -20, -3, -4], [5, 20, 3, 4]]),
        (["$5.00", "($20.00)", "$(7.50)"], "negative", [[5, -20, -7.5], [5, 20, 7.5]]),
        (["5,00 €", "(20,50 €)"], "negative", [[5, -20.5], [5, 20.5]]),
        (["- 1", "0", "1"], "negative", [[-1, 0, 1], [1, 0, 1]]),
        (["• 1", "• 2.5"], "label", [[1, 2.5]]),
        (["5 pm", "25 pm", "70 pm"], "not a number", [[NAN, 25, 70]]),
        (["1:10", "1:20", "1:40"], "ratio", [[0.1, 0.05, 0.025], [7 / 6, 4 / 3, 5 / 3]]),
        (["1:2", "1:10", "1:100"], "ratio", [[0.5, 0.1, 0.01]]),
        (["4:00", "12:00", "20:00", "4:00"], "earlier", [[4, 12, 20, 28], [4, 12, 20, 4]]),
        (
            ["22:00", "06:00", "14:00", "22:00", "06:00"],
            "earlier",
            [[22, 30, 38, 46, 54], [22, 6, 14, 22, 6]],
        ),
        (["17:30", "9:00", "17:00", "8:30"], "earlier", [[17.5, 33, 41, 56.5], [17.5, 9, 17, 8.5]]),
        (["1", "3*", "8 (approx)", "~9"], "note", [[1, 3, 8, 9], [1, NAN, NAN, NAN]]),
        (["1", "2", "4 (mm)"], "not a number", [[1, 2, NAN]]),
        (["x=-.5", "x=1 200"], "label", [[-0.5, 1200]]),
        (["No.1", "No.2"], "label", [[1, 2]]),
        (["Week 1", "Week 2", "Week 10"], "label", [[1, 2, 10]]),
        (["Nov", "Dec", "Jan"], "label", [[11, 12, 13]]),
        (["第１周", "第2周"], "label", [[1, 2]]),
        (["2009-10", "2010-11"], "season", [[2009, 2010]]),
        (["2", "-999", "5", "6"], "missing value", [[2, NAN, 5, 6], [2, -999, 5, 6]]),
        (["1", "", "2", ""], "empty", [[1, 1, 2, 2], [1, NAN, 2, NAN]]),
        *[
            (pair, "no year", [days("2023-02-28", "2023-03-01"), days("2024-02-28", "2024-03-01")])
            for pair in (["28-Feb", "1-Mar"], ["28 Feb", "1 Mar"], ["2月28日", "3月1日"])
        ],
        (
            ["Dec 31", "Jan 1"],
            "no year",
            [days("2023-12-31", "2024-01-01"), days("2024-12-31", "2025-01-01")],
        ),
    ],
)
def test_a_column_that_could_be_read_in_two_ways(cells, cause, readings):
    tables = answers(saved(beside_y(cells)), rf"Row \d.*{cause}")
    assert len(tables) == len(readings)
    for table, reading in zip(tables, readings):
        pd.testing.assert_series_equal(
            table.iloc[:, 0], pd.Series(reading), check_names=False, check_dtype=False
        )


@pytest.mark.parametrize(
    ("cells", "way", "values"),
    [
        (["2023.12", "2024.01"], "months", days("2023-12", "2024-01")),
        (["2023.9", "2023.10"], "months", days("2023-09", "2023-10")),
        (["12.2023", "1.2024"], "months", days("2023-12", "2024-01")),
        (["28.01", "04.02"], 2024, days("2024-01-28", "2024-02-04")),
        (["0930", "0945", "1000"], "hhmm", [9.5, 9.75, 10]),
        (["23.30", "00.30"], "hhmm", [23.5, 24.5]),
    ],
)
def test_numbers_are_dates_or_times_only_if_the_call_says_so(cells, way, values):
    path = saved(beside_y(cells))
    assert list(read_table(path)["x"]) == list(map(float, cells))
    assert list(read_table(path, read_as={"x": way}).iloc[:, 0]) == values


def test_whole_hours_with_am_and_pm():
    table = read_table(saved(beside_y(["11am", "12 PM", "1 p.m.", "2:30 PM"])))
    assert list(table["x"] / pd.Timedelta(hours=1)) == [11, 12, 13, 14.5]


@pytest.mark.parametrize(
    "form",
    ["#.5D-03", "#·5", "#h30", "#½", "10²#", "2.5#(3)", "#°30'", "202#Q3", "上午#:00", "a -$#"],
)
def test_part_of_a_value_is_never_taken_for_the_whole(form):
    path = saved(beside_y([form.replace("#", digit) for digit in "123"]))
    assert answers(path, "Row 2.*write the column in the file as numbers") == []
    table = read_table(path, read_as={"x": "numbers"})
    assert "exactly one number" in table.attrs["unreadable"]["x"]


def test_a_fit_says_how_to_write_a_column_of_text():
    table = read_table(saved("t,a,b / 8h30,1,5 / 9h00,2,3 / 9h30,4,9"))
    with pytest.raises(DataError, match="'8h30'.*times as 8:30"):
        fit(table["t"], table["a"])


def test_a_code_is_still_noticed_once_notes_are_removed():
    table = read_table(saved(beside_y(["1", "3*", "-999", "5"])), read_as={"x": "without notes"})
    assert "code for a missing value" in table.attrs["unreadable"]["x"]


@pytest.mark.parametrize("row", ["平均,4,68", "평균,4,68", "Razem,21,67.6"])
def test_a_rounded_mean_or_a_mean_among_sums_is_a_summary(row):
    path = saved(f"name,h,s / Ada,2,55 / Bo,3,61 / Cy,5,70 / Di,4,72 / Ed,7,80 / {row}")
    assert list(map(len, answers(path, "Row 7.*summary"))) == [6, 5]


def test_the_header_is_settled_before_an_answer_names_it():
    path = saved("Zeit;Weg / s;m / 1;2 / 2;3 / 3;5 / 4;6 /  / Steigung;1,4")
    with pytest.raises(DataError, match=r"names are in row 1 \(Zeit, Weg\)"):
        read_table(path)
    with pytest.raises(DataError, match="Row 8(?s:.*)header=1, rows='3-6'"):
        read_table(path, header=1)
    table = read_table(path, header=1, rows="3-6")
    assert list(table) == ["Zeit", "Weg"] and table.to_numpy().tolist() == BASE


def test_a_power_is_not_folded_into_a_digit():
    answers(saved("x,y / 1,2 / 2,3² / 3,5"), "Row 3.*'3²'")


@pytest.mark.parametrize(
    "years", [(10, 85, 35, 60, 12), ("00", 60, 80), (80, "05", 70), (20, 50, 80, 10), (1930, 31)]
)
def test_years_that_could_be_in_either_century_are_refused(years):
    cells = [f"1-Jan-{year}" for year in years]
    assert answers(saved(beside_y(cells)), "four digits") == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("长度，周期 / 1,2 / 2，3 / 3,5 / 4,6", ["长度", "周期"]),
        ("x、y / １、２ / ２、３ / ３、５ / ４、６", ["x", "y"]),
        ("x　y / １　２ / ２　３ / ３　５ / ４　６", ["x", "y"]),
        (" x | y / ---+--- /  1 | 2 /  2 | 3 /  3 | 5 /  4 | 6 / (4 rows)", ["x", "y"]),
        (
            "+---+---+ / | x | y | / |---+---| / | 1 | 2 | / | 2 | 3 | / | 3 | 5 | / | 4 | 6 |",
            ["x", "y"],
        ),
        (
            "┌───┬───┐ / │ x │ y │ / ├───┼───┤ / │ 1 │ 2 │ / │ 2 │ 3 │ / │ 3 │ 5 │ / │ 4 │ 6 │",
            ["x", "y"],
        ),
        (str(pd.DataFrame(BASE, columns=["load", "y"]).set_index("load")), ["load", "y"]),
        ("Steel,Copper / X,X / 1,2 / 2,3 / 3,5 / 4,6", ["Steel X", "Copper X"]),
        ("load,extension / ,mean / 1,2 / 2,3 / 3,5 / 4,6", ["load", "extension mean"]),
    ],
)
def test_shapes(text, names):
    table = read_table(saved(text))
    assert list(table) == names and table.to_numpy().tolist() == BASE


def test_a_digitisers_header_keeps_both_rows():
    table = read_table(saved("Steel,,Copper, / X,Y,X,Y / 1,2,1,3 / 2,3,2,5 / 3,5,,"))
    assert list(table) == ["Steel X", "Steel Y", "Copper X", "Copper Y"] and len(table) == 3


@pytest.mark.parametrize(
    ("text", "cause", "answer"),
    [
        ("load,1,2,3,4 / extension,2,3,5,6", "Row 1.*transpose", 0),
        ("Spring lab / load;1;2;3;4 / extension;2,0;3,0;5,0;6,0", "Row 2.*transpose", 0),
        ("x = 1, 2, 3, 4 / y = 2, 3, 5, 6", "Row 1.*transpose", 0),
        ("g,x,y / a,1,2 / b,2,3 / c,3,5 / d,4,6 / Steigung:,1.4, / R²:,0.98,", "Row 6", 1),
        ("week y / Week 1 2 / Week 2 3 / Week 3 5 / Week 4 6", "Row 2.*cells", 0),
        ("1 2 3 4 / 2 3 5 6", "Row 1.*transpose", 0),
        ("run,x,y / # 1,1,2 / # 2,2,3 / 3,3,5 / 4,4,6", "Row 2.*#", 0),
        ("run x y / # 1 1 2 / # 2 2 3 / 3 3 5 / 4 4 6", "Row 2.*#", 0),
        ("g,x,y / a,1,2 / b,2,3 / c,3,5 / d,4,6 / Room:,21,", "Row 6", 1),
    ],
)
def test_a_question_about_rows_has_the_base_case_as_an_answer(text, cause, answer):
    assert answers(saved(text), cause)[answer].iloc[:, -2:].to_numpy().tolist() == BASE


def test_groups_of_columns_beside_labels():
    table = read_table(
        saved("Who,Steel,,Copper, / name,X,Y,X,Y / Ann,1,2,1,3 / Bo,2,3,2,5"), header=2
    )
    assert list(table) == ["Who name", "Steel X", "Steel Y", "Copper X", "Copper Y"]


def test_numbered_trials_below_one_name():
    path = saved("load,length,, / ,1,2,3 / 10,2.1,2.2,2.0 / 20,4.1,4.2,4.3")
    assert list(answers(path, "Row 2.*names")[1]) == ["load", "length 1", "length 2", "length 3"]


@pytest.mark.parametrize(
    ("read_as", "cause"),
    [({"z": "numbers"}, "columns are x, y"), ({"x": "runes"}, "one of"), ("numbers", "name")],
)
def test_a_wrong_read_as_is_refused(read_as, cause):
    with pytest.raises(DataError, match=cause):
        read_table(saved("x,y / 1,2 / 2,3"), read_as=read_as)


def workbook(path, rows, merged=(), hidden=(), hidden_columns=()):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for row in hidden:
        book.active.row_dimensions[row].hidden = True
    for column in hidden_columns:
        book.active.column_dimensions[column].hidden = True
    book.save(path / "data.xlsx")
    return path / "data.xlsx"


def test_hidden_rows_are_asked_about(tmp_path):
    rows = [["x", "y"], *BASE[:2], [9, 70], *BASE[2:]]
    every, shown = answers(workbook(tmp_path, rows, hidden=[4]), "Row 4.*hidden")
    assert shown.to_numpy().tolist() == BASE and len(every) == 5
    tables = answers(workbook(tmp_path, [*rows, [19, 86]], hidden=[4]), "hidden")
    assert list(map(len, tables)) == [6, 4]


def test_hidden_columns_are_asked_about_once_they_are_rows(tmp_path):
    path = workbook(tmp_path, [["x", 1, 2, 9, 3, 4], ["y", 2, 3, 70, 5, 6]], hidden_columns="D")
    with pytest.raises(DataError, match=r"Row 4 \(9, 70\) is hidden"):
        read_table(path, transpose=True)


def test_ratios_that_a_spreadsheet_stored_as_times(tmp_path):
    rows = [["dilution", "y"], [time(1, 10), 31], [time(1, 20), 72], [time(1, 40), 44]]
    ratios, times = answers(workbook(tmp_path, rows), "Row 2.*ratio")
    assert list(ratios["dilution"]) == [0.1, 0.05, 0.025]
    assert list(times["dilution"].dt.total_seconds()) == [4200, 4800, 6000]


def test_merged_cells(tmp_path):
    rows = [["Spring lab"], ["load", "length"], [None, "up", "down"]]
    rows += [[1, 2.1, 2.2], [None, 2.3, 2.4], [2, 4.1, 4.3], [None, 4.4, 4.2]]
    table = read_table(workbook(tmp_path, rows, ["A1:C1", "A2:A3", "B2:C2", "A4:A5", "A6:A7"]))
    assert list(table) == ["load", "length up", "length down"]
    assert list(table["load"]) == [1, 1, 2, 2]


@pytest.mark.parametrize(("n", "rows"), [(4, [1]), (20, [0, 3, 4, 9, 12, 13, 19])])
@pytest.mark.parametrize("code", [-999, -99, 9999])
def test_diagnose_names_a_code_for_a_missing_value(n, rows, code):
    x = np.arange(float(n))
    y = 2 * x + x % 3
    y[rows] = code
    for name, model in (("y", fit(x, y)), ("x", fit(y, x))):
        (finding,) = diagnose(model)
        assert finding.rows == rows and f"{name} is {code} in" in finding.message
        assert "code for a missing value" in finding.message


def test_nines_among_numbers_of_their_own_size_are_readings():
    for y in ([700, 850, 999, 1100], [-120, -99, -70, -55], [60, 62, 65, 99]):
        assert diagnose(fit([1, 2, 3, 4], y)) == []
