import zipfile
from datetime import datetime

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook
from pytest import approx

from linfit import DataError, fit, read_table

ROWS = [[1, 2.5], [2, 3.5], [3, 5.5], [4, 6.5]]
BODY = "1,2.5\n2,3.5\n3,5.5\n4,6.5\n"
GERMAN = "1,0;2,5\n2,0;3,5\n3,0;5,5\n4,0;6,5\n"


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **options)

    return read


@pytest.fixture
def workbook(tmp_path):
    def workbook(rows, top=1, left=1):
        book = Workbook()
        book.active["A1"] = "About this file"
        sheet = book.create_sheet("data")
        for i, row in enumerate(rows, top):
            for j, value in enumerate(row, left):
                sheet.cell(i, j, value)
        book.save(tmp_path / "data.xlsx")
        return tmp_path / "data.xlsx"

    return workbook


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n" + BODY,
        "x;y\n" + GERMAN,
        "sep=;\nx;y\n" + GERMAN,
        ("x;y\n" + GERMAN).replace(";", "\t"),
        ("x;y\n" + GERMAN).replace(";", "   "),
        ("x,y\n" + BODY).replace(",", ";"),
        ("x,y\n" + BODY).replace(",", ", "),
        ("x,y\n" + BODY).replace(",", " "),
        ("x,y\n" + BODY).replace("\n", "\r\n"),
        ("x,y\n" + BODY).replace("\n", "\r"),
        ("x,y\n" + BODY).replace("\n", ",\n"),
        ("x,y\n" + BODY).replace("\n", "\n\n"),
        "\ufeff x , y \n" + BODY,
        "Lab 3, Monday\nTemperature,21.5\n\nx,y\n" + BODY,
        "2024-03-01\nPendulum; first try\nx,y\n" + BODY,
        "# made by hand\n# 4 rows\nx,y\n1,2.5\n# 9,9\n2,3.5\n3,5.5\n4,6.5\n",
        "# x y\n" + BODY.replace(",", " "),
        "My results\n   x     y\n   1   2.5\n   2   3.5\n   3   5.5\n   4   6.5\n",
        ",,,\n,x,,y\n,1,,2.5\n,,,\n,2,,3.5\n,3,,5.5\n,4,,6.5\n",
        '"x","y"\n"1","2,5"\n"2","3,5"\n"3","5,5"\n"4","6,5"\n',
        "x,y\n(s),(m)\n" + BODY,
        "x,y\n-,-\n" + BODY,
        "x,y\nkg,m/s\n" + BODY,
        "x,y\nmetres,seconds\n" + BODY,
        "x  y\n---  ---\n" + BODY.replace(",", "  "),
    ],
)
def test_files_as_people_save_them(read, text):
    table = read(text)
    assert list(table.columns) == ["x", "y"]
    assert table.to_numpy().tolist() == ROWS


@pytest.mark.parametrize(
    "text", ["\ufeff" + BODY, GERMAN, "A title\n" + BODY, BODY.replace(",", " ")]
)
def test_no_header(read, text):
    assert read(text).to_numpy().tolist() == ROWS


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('x,y\n1,"1,200.5"\n2,900\n', [1200.5, 900]),
        ('x,y\n0.5,"1,200"\n2,"1,900"\n', [1200, 1900]),
        ("x;y\n0,5;1.200\n2;1.900\n", [1200, 1900]),
        ("x;y\n0,5;1,200\n2;1,900\n", [1.2, 1.9]),
        ("x;y\n1;1 200,5\n2;−3e2\n", [1200.5, -300]),
        ("x,y\n1,1.200\n2,1.900\n", [1.2, 1.9]),
        ("x,y\n1,NA\n2,\n3,7\n", [np.nan, np.nan, 7]),
        ("x,y\n0,0\n10,2.5\n20,5\n30,7.5\n", [0, 2.5, 5, 7.5]),
        ("class,y\n1A,5\n1B,6\n2A,8\n2C,4\n", [5, 6, 8, 4]),
        ("name,y\nAnn,5\nBo,6\nmean of two,9\n", [5, 6, 9]),
        ("part;y\n1.1;1,25\n1.2;2,5\n", [1.25, 2.5]),
        ("run,y\nRun 1,5\nRun 2,6\n", [5, 6]),
        ("time in s   y\n1   5\n2   6\n", [5, 6]),
    ],
)
def test_values(read, text, values):
    np.testing.assert_array_equal(read(text)["y"], values)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('x,y\n1,900\n2,"1,200"\n', "Row 3.*thousands"),
        ("x;y\n1;1.200\n2;1.900\n", "Row 2.*thousands"),
        ("x,y\n1,900\n2,1,200\n3,950\n", "Row 3 has more cells"),
        ("x,y\n1,1,100\n2,1,200\n", "Row 2 has more cells"),
        ("x,y,note\n1,900,ok\n2,1,200,\n3,950,\n", "Row 3 has more cells"),
        ("x;y\n1;2,5\n2;3.5\n3;4,5\n", "Row 3.*decimal mark"),
        ("x,y\n1,2 kg\n2,3 kg\n", "Row 2.*units"),
        ("x,y\n1,5%\n2,7%\n", "Row 2.*units"),
        ("x,y\n1,2.5\n2,3.S\n3,5\n", "Row 3.*'3.S'"),
        ("x,y\n1,oops\n2,3\n3,5\n", "Row 2.*'oops'"),
        ("1,oops\n2,3\n3,5\n", "Row 1.*'oops'"),
        ("x,y\n" + BODY + "Total,18\n", "Row 6.*totals"),
        ("x,y\n" + BODY + "10,18\n", "Row 6.*totals"),
        ("x,y\n" + BODY + ",18\n", "Row 6.*totals"),
        ("id,x,y\na,1,2\nb,2,5\nMean,1.5,3.5\n", "Row 4.*totals"),
        ("x y z\n1 2 3\n4   6\n7 8 9\n1 1 1\n", "Row 3 has 2 cells"),
        ("x,y\n" + BODY + "\n2.5,4.5\n", "Row 7.*totals"),
        ("id,y\na,2\nb,5\nClass average,3.5\nSD,2.1\nMin,2\nMax,5\n", "Row 4.*totals"),
        ("name,y\nAnn,absent\nBo,4\nCy,6\n", "Row 2.*'absent'"),
        ("x\ty\n1\t950\n2\t1.200\n", "Row 3.*thousands"),
        ("x\ty\n1\t300\n2 400\n3\t450\n", "Row 3 has a space"),
        ('x,y,note\n1,2,ok\n2,4,"\n3,7,"\n4,9,new\n', "Row 3.*quotation"),
        ("x,y\n", "No column of numbers"),
        ("", "empty"),
    ],
)
def test_ambiguity_is_refused_with_its_row(read, text, cause):
    with pytest.raises(DataError, match=cause):
        read(text)


def test_the_ways_out_work(read):
    assert list(read('x,y\n1,900\n2,"1,200"\n', decimal=".")["y"]) == [900, 1200]
    assert list(read('x,y\n1,900\n2,"1,200"\n', decimal=",")["y"]) == [900, 1.2]
    assert read("id,x,y\n1,1,2\n2b,2,5\n3,4,4\n", columns=["y", "x"]).shape == (3, 2)


def test_encodings_are_not_guessed(read):
    content = ("面积,房价\n" + BODY).encode("gbk")
    with pytest.raises(DataError, match="UTF-8.*encoding"):
        read(content)
    table = read(content, encoding="gb18030")
    assert fit(table["面积"], table["房价"]).coefficients == approx([1, 1.4])


@pytest.mark.parametrize(
    "pair",
    [
        ("2024-03-01", "2024-03-15"),
        ("1/3/2024", "15/3/2024"),
        ("3/1/2024", "3/15/2024"),
        ("01.03.2024 00:00", "15.03.2024 00:00"),
        ("1 Mar 2024", "15 March 2024"),
    ],
)
def test_clear_dates(read, pair):
    table = read("day,y\n{},1\n{},2\n".format(*pair))
    assert list(table["day"]) == [pd.Timestamp(2024, 3, 1), pd.Timestamp(2024, 3, 15)]


@pytest.mark.parametrize("pair", [("01/02/2024", "01/03/2024"), ("13/01/24", "14/01/24")])
def test_unclear_dates_stay_text_and_cannot_be_fitted(read, pair):
    table = read("day,y\n{},1\n{},2\n".format(*pair))
    assert tuple(table["day"]) == pair
    with pytest.raises(DataError, match="dates"):
        fit(table[["day"]], table["y"])


def test_numbers_as_names(read):
    assert list(read("country,2019,2020\nFR,1.5,2.5\nDE,2.5,3\n")["2020"]) == [2.5, 3]
    assert list(read(",0,1\n0,1.5,2.5\n1,2.5,3\n")["1"]) == [2.5, 3]
    assert read(" 1  10 100\n 2  20 200\n").shape == (2, 3)


def test_repeated_and_absent_names(read):
    assert list(read(",t,t\n0,1,2\n1,3,5\n").columns) == ["column 1", "t", "t (2)"]


@pytest.mark.parametrize("seed", range(20))
def test_random_tables_survive_the_round_trip(read, seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        rng.normal(size=(30, 3)) * 10.0 ** rng.integers(-9, 9, 3), columns=list("abc")
    )
    table.insert(rng.integers(4), "site", rng.choice(["North field", "South, lower", "Café"], 30))
    sep, decimal = [(",", "."), (";", ","), ("\t", "."), ("\t", ","), (" ", ".")][seed % 5]
    assert read(table.to_csv(sep=sep, decimal=decimal, index=False)).to_dict() == table.to_dict()


def test_workbook_as_people_make_them(workbook):
    rows = [["Results"], [], [" x ", None, "y"], ["1", None, "2,5"], [2, None, 3.5], []]
    rows += [[3, None, 5.5], [4.0, None, " 6,5"]]
    table = read_table(workbook(rows, top=3, left=3))
    assert list(table.columns) == ["x", "y"] and table.to_numpy().tolist() == ROWS


def test_workbook_keeps_values_exactly(workbook):
    rows = [["day", "y"], [datetime(2024, 2, 1), 1.234], [datetime(2024, 3, 1, 6), -1e-7]]
    assert read_table(workbook(rows), sheet="data").to_numpy().tolist() == rows[1:]


def test_workbook_refusals(workbook):
    path = workbook([["x", "y"], *ROWS, [5, "#DIV/0!"]], top=4)
    with pytest.raises(DataError, match="Row 9.*#DIV/0!"):
        read_table(path)
    with pytest.raises(DataError, match="There are Sheet, data"):
        read_table(path, sheet="other")
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("notes.txt", "not a workbook")
    with pytest.raises(DataError, match="cannot be read as xlsx"):
        read_table(path)


def test_limits(tmp_path, workbook, read):
    with pytest.raises(DataError, match="no file"):
        read_table(tmp_path / "big.csv")
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(DataError, match="limit of 100 MB"):
        read_table(tmp_path / "big.csv")
    path = workbook(ROWS)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(100_000_000))
    with pytest.raises(DataError, match="unpacked"):
        read_table(path)
    with pytest.raises(DataError, match="cells"):
        read("," * 10_000 + "\n" + BODY * 2000)
