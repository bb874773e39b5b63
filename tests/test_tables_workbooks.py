import re
import zipfile
from datetime import datetime, time, timedelta

import pytest
from openpyxl import Workbook, load_workbook

from linfit import DataError, fit, read_table

ROWS = [[1, 2.5], [2, 3.5], [3, 5.5], [4, 6.5]]


@pytest.fixture
def workbook(tmp_path):
    def workbook(rows, top=1, left=1, later=()):
        book = Workbook()
        book.active["A1"] = "About this file"
        sheet = book.create_sheet("data")
        for i, row in enumerate(rows, top):
            for j, value in enumerate(row, left):
                sheet.cell(i, j, value)
        second = book.create_sheet("later")
        for row in later:
            second.append(row)
        book.save(tmp_path / "data.xlsx")
        return tmp_path / "data.xlsx"

    return workbook


def test_as_people_make_them(workbook):
    rows = [["Results"], [], [" x ", None, "y"], ["1", None, "2,5"], [2, None, 3.5], []]
    rows += [[3, None, 5.5], [4.0, None, " 6,5"], [], ["Source: own measurements"]]
    table = read_table(workbook(rows, top=3, left=3))
    assert list(table.columns) == ["x", "y"] and table.to_numpy().tolist() == ROWS


def test_values_are_kept_exactly(workbook):
    rows = [["day", "y"], [datetime(2024, 2, 1), 1.234], [datetime(2024, 3, 1, 6), -1e-7]]
    assert read_table(workbook(rows), sheet="data").to_numpy().tolist() == rows[1:]


def test_a_cell_that_is_shown_as_a_percentage_is_read_as_one(workbook):
    book = load_workbook(path := workbook([["x", "error"], [1, 0.07], [2, 0.01234]]))
    book["data"]["B2"].number_format, book["data"]["B3"].number_format = "0%", "0.00%"
    book.save(path)
    table = read_table(path)
    assert list(table["error (%)"]) == [7, 1.234] and table.attrs["source"]["sheet"] == "data"


def test_times_and_durations(workbook):
    long = timedelta(days=1, hours=2, seconds=0.5)
    rows = [["at", "for"], [time(10, 5), timedelta(minutes=3)], [time(10, 6, 30), long]]
    table = read_table(workbook(rows))
    assert list(table["at"].dt.total_seconds()) == [36300, 36390]
    assert list(table["for"]) == [timedelta(minutes=3), long]


def test_the_learner_is_told_which_of_two_sheets_was_read(workbook):
    path = workbook([["x", "y"], *ROWS], later=[["t", "v"], [5, 6], [7, 9]])
    with pytest.warns(UserWarning, match="(?s)sheet 'data' was read.*sheet='later'"):
        assert read_table(path).to_numpy().tolist() == ROWS
    assert list(read_table(path, sheet="later")["v"]) == [6, 9]
    with pytest.raises(DataError, match="There are Sheet, data, later"):
        read_table(path, sheet="other")


def test_a_formula_with_no_saved_value_is_asked_about(workbook):
    with pytest.raises(DataError, match="(?s)Row 2.*formula.*missing="):
        read_table(workbook([["x", "y"], [1, "=A2*2"], [2, "=A3*2"]]))
    table = read_table(workbook([["x", "y", "z"], *[[*row, "=A2*2"] for row in ROWS]]))
    with pytest.raises(DataError, match="Row 2.*column z.*formula"):
        fit(table["x"], table["z"])


def with_values(path):
    """A spreadsheet saves each formula's value."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>1.291</v>", content))
    return path


def test_a_result_beside_the_data_raises_no_question(workbook):
    rows = [["x", "y"], [*ROWS[0], None, "=SLOPE(B2:B5,A2:A5)"], *ROWS[1:]]
    assert read_table(with_values(workbook(rows)))[["x", "y"]].to_numpy().tolist() == ROWS


def test_a_formula_over_the_rows_above_is_not_an_observation(workbook):
    path = with_values(workbook([["x", "y"], *ROWS, ["=STDEV(A2:A5)", "=STDEV(B2:B5)"]]))
    with pytest.raises(DataError, match=r"(?s)Row 6 \(1.291, 1.291\).*rows='2-5'"):
        read_table(path)


def test_an_error_is_named_by_its_row(workbook):
    table = read_table(workbook([["x", "y"], *ROWS, [5, "#DIV/0!"]], top=4))
    assert list(table["y"][:2]) == ["2.5", "3.5"]
    with pytest.raises(DataError, match="Row 9.*#DIV/0!"):
        fit(table["x"], table["y"])


def test_files_that_are_no_workbook(workbook):
    path = workbook(ROWS)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(DataError, match="damaged or cut off"):
        read_table(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("notes.txt", "not a workbook")
    with pytest.raises(DataError, match="zip archive"):
        read_table(path)
    with zipfile.ZipFile(workbook(ROWS), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(100_000_000))
    with pytest.raises(DataError, match="unpacked"):
        read_table(path)
