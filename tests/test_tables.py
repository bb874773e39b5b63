"""Text files: what is read, what is asked, and that every option shown as an answer settles it."""

import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from table_questions import question, saved

import linfit
from linfit import DataError, fit, read_table
from linfit.support.languages import speaking

ROWS = [[1, 2.5], [2, 3.5], [3, 5.5], [4, 6.5]]
BODY = "1,2.5\n2,3.5\n3,5.5\n4,6.5\n"
GERMAN = "1,0;2,5\n2,0;3,5\n3,0;5,5\n4,0;6,5\n"
CLASS = "name,hours,score\nA,2,55\nB,3,61\nC,5,70\n"


def read(content, **options):
    return read_table(saved(content), **options)


def ask(content):
    return question(saved(content))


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
        "x,y\ninches,seconds\n" + BODY,
        "x,y\n米,秒\n" + BODY,
        ("x,y\n" + BODY).replace("\n", "\t\n"),
        ("x,y\n" + BODY).replace(",", "|"),
        ("x,y\n" + BODY).replace(",", "，"),
        ("x,y\n" + BODY).replace(",", ",\t"),
        "Spring lab,,\n,,\nx,y,\n1,2.5,\n2,3.5,\n,,\n3,5.5,\n4,6.5,\n",
        "Name:,Ann\nDate:,2024-03-01\nMass:,50\nx,y\n" + BODY,
        "Name,Ann\nDate,2024-03-01\n\nx,y\n" + BODY,
        "x,y\n" + BODY + "Mean:,4.5\n",
        "x,y\n" + BODY + "Source: own measurements\n",
        "x,y\n" + BODY + "\nSource: own measurements, 2024\nChecked twice, by Bo\n",
        "x  y\n---  ---\n" + BODY.replace(",", "  "),
    ],
)
def test_files_as_people_save_them(text):
    table = read(text)
    assert list(table.columns) == ["x", "y"]
    assert table.to_numpy().tolist() == ROWS


@pytest.mark.parametrize(
    "text", ["\ufeff" + BODY, GERMAN, "A title\n" + BODY, BODY.replace(",", " ")]
)
def test_no_header(text):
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
        ("site,y\nA,\nB,1\nC,3\n", [np.nan, 1, 3]),
        ("name,y\nAnn,1\nBo,3\nCy,\n", [1, 3, np.nan]),
        ("x,y\n1,NA\n2,\n3,7\n", [np.nan, np.nan, 7]),
        ("x,y\n0,0\n10,2.5\n20,5\n30,7.5\n", [0, 2.5, 5, 7.5]),
        ("class,y\n1A,5\n1B,6\n2A,8\n2C,4\n", [5, 6, 8, 4]),
        ("name,y\nAnn,5\nBo,6\nmean of two,9\n", [5, 6, 9]),
        ("part;y\n1.1;1,25\n1.2;2,5\n", [1.25, 2.5]),
        ("run,y\nRun 1,5\nRun 2,6\n", [5, 6]),
        ("time in s   y\n1   5\n2   6\n", [5, 6]),
        ("Day y  Mass\n1   2.1  152\n2   3.9  171\n", [2.1, 3.9]),
        ("  Day y  Mass\n    1  2.1  152\n    2  3.9  171\n", [2.1, 3.9]),
        ("   time s    y\n1      10  2.1\n2      20  3.9\n", [2.1, 3.9]),
        ("x  y z\n1 2 3\n4 5 7\n", [2, 5]),
        ("x,y\n1,2.1 x 10^-3\n2,4×10⁻³\n3,-1.5*10^12\n", [2.1e-3, 4e-3, -1.5e12]),
        ("x,y\n1,——0.922\n2,——\n", [-0.922, np.nan]),
        ("x;y\n1;2,5·10²\n2;4\n", [250, 4]),
        ("x,y\n1,202311\n2,202312\n", [202311, 202312]),
        ("x,y\n1,10.2013\n2,10.1987\n", [10.2013, 10.1987]),
        ("name,y\nAnn,5\nMax,9\nBo,6\n", [5, 9, 6]),
        ("side,y\nS,5\nE,7\nW,1\nN,8\n", [5, 7, 1, 8]),
        ("x,y\n1,2\n2,3\n,5\n,6\n", [2, 3, 5, 6]),
        ("x,y\n1,1\n,1\n3,0\n,0\n", [1, 1, 0, 0]),
        ("place,sex,year,y\nWorld,Total,2015,2\nWorld,Total,2016,3\n", [2, 3]),
    ],
)
def test_values(text, values):
    np.testing.assert_array_equal(read(text)["y"], values)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("长度,周期\n米,秒\n1,2\n2,3\n", {"长度": [1, 2], "周期": [2, 3]}),
        ("Coil lab\n# of coils,B\n1,2\n2,3\n", {"# of coils": [1, 2], "B": [2, 3]}),
        ("Ratio C:N,t (h:mm)\n1,2\n2,3\n", {"Ratio C:N": [1, 2], "t (h:mm)": [2, 3]}),
        ("Name,Ann\n\nV,A\n1,2\n2,3\n", {"V": [1, 2], "A": [2, 3]}),
        ("#,B\n1,2\n2,3\n", {"#": [1, 2], "B": [2, 3]}),
        ("site,y\nA,2\nB,3\nSource: own measurements\n", {"site": ["A", "B"], "y": [2, 3]}),
        (",t,t\n0,1,2\n1,3,5\n", {"column 1": [0, 1], "t": [1, 3], "t (2)": [2, 5]}),
        ("x,share\n1,10%\n2,25%\n3,0\n", {"x": [1, 2, 3], "share (%)": [10, 25, 0]}),
        ("x,share (%)\n1,10%\n2,25 %\n", {"x": [1, 2], "share (%)": [10, 25]}),
        ('x,rent\n1,"$1,200"\n2,"-$1,900"\n', {"x": [1, 2], "rent ($)": [1200, -1900]}),
        ("x;rent\n1;1.200,50 €\n2;900 €\n", {"x": [1, 2], "rent (€)": [1200.5, 900]}),
        ("t,y\n1 day,1\n2 days,2\n3 days,4\n", {"t (days)": [1, 2, 3], "y": [1, 2, 4]}),
        ("m,y\n2 m,1\n3.5 m,2\n", {"m (m)": [2, 3.5], "y": [1, 2]}),
        (
            "I,V\n1,0.22 ± 0.01\n2,0.41 +/- 0.02\n",
            {"I": [1, 2], "V": [0.22, 0.41], "V uncertainty": [0.01, 0.02]},
        ),
        (
            "I;U\n1;(0,22±0,01) V\n2;(0,41±0,02) V\n",
            {"I": [1, 2], "U (V)": [0.22, 0.41], "U uncertainty (V)": [0.01, 0.02]},
        ),
        (
            "n,y\nAnn,1.5\n\nBo,2.5\nCy,3\nDi,9\n",
            {"n": ["Ann", "Bo", "Cy", "Di"], "y": [1.5, 2.5, 3, 9]},
        ),
        (
            "x,s\n1,absent\n2,present\n4,absent\n",
            {"x": [1, 2, 4], "s": ["absent", "present", "absent"]},
        ),
        ("Voltage,Current\nV,A\n1,2\n2,3\n", {"Voltage": [1, 2], "Current": [2, 3]}),
        ("s,y\nBlank,0\nStd 1,2\nStd 2,5\n", {"s": ["Blank", "Std 1", "Std 2"], "y": [0, 2, 5]}),
        ("x,y\n#first\n1,2\n#bad run\n2,3\n", {"x": [1, 2], "y": [2, 3]}),
        (
            "1,5 A 2,5\n3,5 B 4,5\n",
            {"column 1": [1.5, 3.5], "column 2": ["A", "B"], "column 3": [2.5, 4.5]},
        ),
        ("t,y\n1:30,1\n2:15,2\n", {"t (hours or minutes)": [1.5, 2.25], "y": [1, 2]}),
    ],
)
def test_whole_tables(text, expected):
    table = read(text)
    assert (
        table.to_dict("list") == expected
        and list(table) == list(expected)
        and "unreadable" not in table.attrs
    )


@pytest.mark.parametrize("header", ["Date,Step count\n", ""])
def test_days_with_no_year_stay_as_they_were_typed(header):
    table = read(f"{header}Mar 1,8120\nMar 2,9250\n")
    assert table.to_numpy().tolist() == [["Mar 1", 8120], ["Mar 2", 9250]]
    assert list(table) == (["Date", "Step count"] if header else ["column 1", "column 2"])


@pytest.mark.parametrize("gap", ["", "-", "..", ".", "NAN", "NA", "N/A", "NULL", "#N/A", "—"])
def test_missing_values(gap):
    np.testing.assert_array_equal(read(f"x,y\n1,{gap}\n2,3\n3,{gap}\n")["y"], [np.nan, 3, np.nan])


def test_codes_for_missing_values():
    table = read("x,y\n1,-999.0\n2,3\n3,lost\n4,-999\n", missing=[-999, "lost"])
    np.testing.assert_array_equal(table["y"], [np.nan, 3, np.nan, np.nan])


def test_the_example_needs_no_answer():
    table = read_table(linfit.example_file())
    assert list(table.index) == list(range(20)) and "unreadable" not in table.attrs


NAN = float("nan")


@pytest.mark.parametrize(
    ("text", "cause", "last_columns"),
    [
        ('x,y\n1,900\n2,"1,200"\n', "Row 3.*thousands", [[900, 1200], [900, 1.2]]),
        ("x;y\n1;1.200\n2;1.900\n", "Row 2.*thousands", [[1.2, 1.9], [1200, 1900]]),
        (
            "Jahr\tEinwohner\n1990\t987\n2000\t1.045\n2010\t1.123\n",
            "Row 3.*thousands",
            [[987, 1.045, 1.123], [987, 1045, 1123]],
        ),
        ("mass\n1,5\n2,5\n3,7\n", "Row 2.*one value", [[1.5, 2.5, 3.7], [5, 5, 7]]),
        ("x,y\n1,900\n2,1,200\n3,950\n", "Row 3.*cells", [[900, 950]]),
        ("x,y\n1,1,100\n2,1,200\n", "Row 2.*cells", [[100, 200], [100, 200]]),
        ("x,y,note\n1,900,ok\n2,1,200,\n3,950,\n", "Row 3.*cells", [["ok", NAN]]),
        ("x y z\n1 2 3\n4   6\n7 8 9\n1 1 1\n", "Row 3.*cells", [[3, 9, 1]]),
        ("x\ty\n1\t300\n2 400\n3\t450\n", "Row 3.*cells", [[300, 450]]),
        ("x;y\n1;2,5\n2;3.5\n3;4,5\n", "Row 3.*decimal mark", [[2.5, NAN, 4.5]]),
        ("x,y\n0,0\n1,2\n2,4\n3,6\n6,12\n", "Row 6", [[0, 2, 4, 6, 12], [0, 2, 4, 6]]),
        ("x,y\n1,2 kg\n2,300 g\n3,4 kg\n", "Row 3.*unit", [[2, NAN, 4]]),
        ("x,y\n1,2 ms\n2,3 m\n3,4 ms\n", "Row 3.*unit", [[2, NAN, 4]]),
        ("x,y\n1,2\n2,3×20^2\n3,4\n", "Row 3.*not a number", [[2, NAN, 4]]),
        ("where,y\nEU,14\nFR,5\nDE,6\nIT,3\n", "Row 2.*summary", [[14, 5, 6, 3], [5, 6, 3]]),
        (CLASS + "N,3,3\nMean,3.3,62\n", "Row 5", [[55, 61, 70, 3, 62], [55, 61, 70]]),
        (CLASS + "SD,1.5,7\nn,3,3\n", "Row 5", [[55, 61, 70, 7, 3], [55, 61, 70]]),
        ("x,y\n1,2.5\n2,3.S\n3,5\n", "Row 3.*'3.S'", [[2.5, NAN, 5]]),
        ("x,y\n1,oops\n2,3\n3,5\n", "Row 2.*'oops'", [[NAN, 3, 5]]),
        ("site,lead\nA,<LOD\nB,0.2\nC,0.41\n", "Row 2.*'<LOD'.*lead", [[NAN, 0.2, 0.41]]),
        ("site,lead\nA,<LOD\nB,<LOD\nC,0.41\n", "Row 2.*'<LOD'", [[NAN, NAN, 0.41]]),
        ("name,y\nAnn,absent\nBo,4\nCy,6\n", "Row 2.*'absent'", [[NAN, 4, 6]]),
        ("name,y\nAnn,ill\nBo,4\nCy,6\n", "row 1.*row 2", [["ill", "4", "6"], [4, 6]]),
        ("1,oops\n2,3\n3,5\n", "Row 1", [["oops", "3", "5"], [3, 5]]),
        ("x,y\nfurlongs,weeks\n1,2\n2,3\n", "row 1.*row 2", [[2, 3], [2, 3]]),
        ("sample,260,280\nA,250,300\nB,270,240\n", "Row 1", [[280, 300, 240], [300, 240]]),
        ("Lab 3, Monday\ncountry,2019,2020\nFR,1,2\nDE,2,3\n", "Row 2", [[2020, 2, 3], [2, 3]]),
        ("country,2019\nFrance,67\nSpain,47\n", "Row 1", [[2019, 67, 47], [67, 47]]),
        (",0,1\n0,1.5,2.5\n1,2.5,3\n", "Row 1", [[1, 2.5, 3], [2.5, 3]]),
        ("x,y\n1,2\n2,3\n\nt,v\n5,6\n7,9\n", "Row 5", [[2, 3], [6, 9]]),
        ("x,y\n1,2\n2,3\nx,y\n5,6\n7,9\n", "Row 4", [[2, 3, 6, 9], [2, 3], [6, 9]]),
        ("n,y\nA,2\nB,3\nn,y\nC,6\nD,9\n", "Row 4", [[2, 3, 6, 9], [2, 3], [6, 9]]),
        ("n,m\nA,2\nB,3\n\nx,y\n5,6\n7,9\n8,1\n", "Row 5.*second", [[2, 3], [6, 9, 1]]),
        ("x,y\n1,2\n2,3\n\nt,u,v\n5,6,1\n7,9,2\n8,1,4\n", "Row 5.*second", [[2, 3], [1, 2, 4]]),
        ("Part A\nn,m\nA,2\nB,3\n\nx,y\n5,6\n7,9\n", "Row 6.*second", [[2, 3], [6, 9]]),
        ("x,y\n1,2\n\nt,u,v\n5,6,1\n7,9,2\n8,1,4\n", "Row 4.*second", [[2], [1, 2, 4]]),
        ("x,y\n1,2\n2,3\n\nPart B\nx,y\n5,6\n7,9\n", "Row 6", [[2, 3, 6, 9], [2, 3], [6, 9]]),
        ("s,y\nA,1\nB,3\nC,4\nD,7O\n", "Row 5.*'7O'", [[1, 3, 4, NAN]]),
        ("rating,y\naverage,5\ngood,9\npoor,1\naverage,6\n", "Row 2", [[5, 9, 1, 6], [9, 1]]),
        ("x,1,2,3,4\ny,2,3,5,6\n", "Row 1.*transpose", [[2, 3, 5, 6], [4, 6]]),
        ("run,A,B,C\nmass,1,2,3\nlength,2,3,5\n", "Row 2.*transpose", [[2, 3, 5], [3, 5]]),
        (
            "sample,260\nA,1\nB,2\n\nsample,280\nC,4\nD,9\n",
            "Row 5",
            [[1, 2, 280, 4, 9], [1, 2], [4, 9]],
        ),
        ("y,n\n2,A\n3,B\n5,C\n1.5,SD\n", "Row 5", [["A", "B", "C", "SD"], ["A", "B", "C"]]),
        ("Lab\n\nsample,260\nA,1\nB,2\n", "Row 3", [[260, 1, 2], [1, 2]]),
        (CLASS + "Average,3.3,62\nSD,1.5,7.5\n", "Row 5", [[55, 61, 70, 62, 7.5], [55, 61, 70]]),
        (CLASS + "Keskiarvo,3.3,62\nHajonta,1,7\n", "Row 5", [[55, 61, 70, 62, 7], [55, 61, 70]]),
        (
            "g,y\na,1\nb,3\nMean,2\nc,5\nd,9\nMean,7\n",
            "Row 4",
            [[1, 3, 2, 5, 9, 7], [1, 3, 5, 9]],
        ),
    ],
)
def test_each_answer_settles_the_question(text, cause, last_columns):
    asked = ask(text)
    assert re.search(cause, asked.text, re.S)
    found = [table.iloc[:, -1].tolist() for table in asked.tables()]
    np.testing.assert_equal(found, last_columns)


@pytest.mark.parametrize(
    "ending",
    [
        *["Total,18", "10,18", ",18", "\n2.5,4.5", "\nk =,0.27", "SD,1.8", "Error,0.1", "±,0.1"],
        *[
            "\n1.4,1",
            "\n14,1",
            "\nslope,intercept\n1.4,1",
            "\n1.4,1\n0.1,0.4\n0.98,0.3\n98,2\n9.8,0.2",
        ],
        *["Total,18\n\n1.4,1", "5 7.5", "5.7.5", "5"],
    ],
)
def test_a_summary_below_numbers_is_never_fitted(ending):
    asked = ask(f"x,y\n{BODY}{ending}\n")
    assert re.match("Row [678].*(summary|set apart|cells)", asked.text)
    assert ROWS in [table.to_numpy().tolist() for table in asked.tables()[:2]]


@pytest.mark.parametrize(
    "label",
    ["Median", "St. dev", "Std Dev", "Mittelwert", "均值", "Class average", "TOTAL"]
    + ["IQR", "Upper quartile", "All students", "World", "Difference"],
)
def test_a_summary_below_labels_is_never_fitted(label):
    every, without = ask(f"{CLASS}{label},4,60\n").tables()
    assert list(every["name"]) == ["A", "B", "C", label] and list(without["name"]) == list("ABC")


@pytest.mark.parametrize(
    "text",
    [
        "site,y\nA,2\nB,3\nsample,260\nC,1\nD,5\n",
        "site,y\nA,2\nB,3\nwavelength,260\nC,1\nD,5\n",
        "who,y\nAnn,2\nBo,3\nsample,260\nCy,1\nDi,5\n",
        "who,y\nAnn,2\nBo,3\n\nwavelength,260\nCy,1\nDi,5\n",
    ],
)
def test_a_second_header_with_a_number_in_it_is_not_data(text):
    _, first, second = ask(text).tables()
    assert list(first["y"]) == [2, 3] and list(second["260"]) == [1, 5]


@pytest.mark.parametrize(
    "text",
    ['"x" "y" / "1" 5 2 / "3" 6 3', '"x","y" / "a",5,2 / "b",6,3', "x\ty / 1\t5\t2 / 2\t6\t3"],
)
def test_a_header_with_no_name_for_the_rows_labels_is_asked_about(text):
    asked = ask(text)
    table = asked.tables()[asked.answers.index({"header": 1})]
    assert table.iloc[:, 1:].to_dict("list") == {"x": [5, 6], "y": [2, 3]}


def test_names_with_units_are_not_taken_for_readings():
    asked = ask("time (min),10 mM,20 mM\n0,1,2\n5,3,4\n")
    assert asked.answers == [{"header": False}, {"header": 1}]
    assert list(read_table(asked.path, header=1)) == ["time (min)", "10 mM", "20 mM"]


@pytest.mark.parametrize("title", ["Name,Ann", "Partner,Bo", "Group,B"])
def test_a_setting_above_single_letters_is_not_the_header(title):
    table = ask(f"{title}\nV,A\n{BODY}").tables()[1]
    assert list(table) == ["V", "A"] and table.to_numpy().tolist() == ROWS


@pytest.mark.parametrize("first", ["Uncertainty,0.1", "Precision,0.1", "0 1.5"])
def test_an_odd_first_row_is_neither_fitted_nor_skipped(first):
    tables = ask(f"x,y\n{first}\n{BODY}").tables()
    assert ROWS in [table.to_numpy().tolist() for table in tables]


@pytest.mark.parametrize(
    ("times", "minutes"),
    [
        ("10:01:00 10:02:00 10:03:00 10:04:00 10:05:30", [0, 1, 2, 3, 4.5]),
        ("12:40:00 12:50:00 1:00:00 1:10:00 1:20:00", [0, 10, 20, 30, 40]),
        ("23:40:00 23:50:00 0:00:00 0:10:00 0:20:00", [0, 10, 20, 30, 40]),
        ("12:40:00 3:00:00 9:00:00 5:10:00 5:00:00", [0, -580, -220, -450, -460]),
    ],
)
def test_a_log_of_clock_times_goes_on_past_noon_and_midnight(times, minutes):
    rows = [f"{time},{80 - k}\n" for k, time in enumerate(times.split())]
    found = read("time,T\n" + "".join(rows))["time"].dt.total_seconds() / 60
    assert list(found - found[0]) == minutes


def test_a_date_that_does_not_exist_is_named():
    asked = ask("day,y\n31/02/2024,1\n01/03/2024,2\n")
    assert re.match("Row 2.*not a date", asked.text)
    assert pd.isna(asked.tables()[0]["day"][0])


def test_each_answer_adds_to_the_options_already_given():
    path = saved("é;y\n1;1.200\n2;1.900\n3;2.100\nTotal;5.200\n".encode("cp1252"))
    asked = question(path)
    for choice in (0, 1):
        asked = question(path, **asked.answers[choice])
    assert asked.answers[1] == {"encoding": "cp1252", "rows": "2-4", "decimal": ","}
    assert asked.tables()[1].to_dict("list") == {"é": [1, 2, 3], "y": [1200, 1900, 2100]}


def test_a_column_that_cannot_be_read_stops_only_a_fit_that_uses_it():
    table = read('Lab\nid,x,y,v\n13,1,2,"1,200"\n14,2,3,900\n15A,3,5,800\n16,4,6,700\n')
    assert fit(table["x"], table["y"]).slope == approx(1.4)
    for x, y in [
        (table["id"], table["y"]),
        (table[["x", "id"]], table["y"]),
        (table["x"], table["id"]),
    ]:
        with pytest.raises(DataError, match="Row 5 of the file has '15A' in the column id"):
            fit(x, y)
    with pytest.raises(DataError, match="Row 3.*thousands"):
        fit(table["x"], table["v"])


def test_options():
    text = "a:b:c\n9:9:9\nx:y:z\n1:2:3\n4:5:6\n7:8:9\n"
    table = read(text, separator=":", header=3, rows="4, 6-", columns=["z", "x"])
    assert table.to_dict("list") == {"z": [3, 9], "x": [1, 7]}
    assert read(text, separator=":", rows=range(4, 6)).to_dict("list")["y"] == [2, 5]
    assert read("time,y\n" + BODY, columns="time", rows=3).to_dict("list") == {"time": [2]}


def test_a_line_end_as_the_separator_gives_one_column():
    assert read("mass\n1,5\n2,5\n", separator="\n").to_dict("list") == {"mass": [1.5, 2.5]}


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (BODY, {"header": 0}, "counting from 1"),
        (BODY, {"header": True}, "counting from 1"),
        (BODY, {"header": 9}, "Row 9"),
        (BODY, {"rows": "0-2"}, "rows 1 to 4"),
        (BODY, {"rows": "two"}, "rows 1 to 4"),
        (BODY, {"rows": 2.5}, "rows 1 to 4"),
        (BODY, {"separator": "comma"}, "one character"),
        (BODY, {"decimal": ";"}, "decimal must"),
        (BODY, {"encoding": "runes"}, "unknown encoding"),
        (BODY, {"columns": ["z"]}, "no column 'z'"),
        ('x,y,note\n1,2,ok\n2,4,"\n3,7,"\n4,9,new\n', {}, "Row 3.*quotation"),
        ('site,y\nA,1\n",2\n",3\nB,4\n', {}, "Row 3.*quotation"),
        ('y,site\n1,A\n2,"\n3,"\n4,B\n', {}, "Row 3.*quotation"),
        ("x,y\n", {}, "No column of numbers"),
        ("", {}, "empty"),
        (BODY * 2000 + "," * 10_000 + "1", {}, "cells"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", {}, "picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", {}, "picture"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(text, options, cause):
    with pytest.raises(DataError, match=cause):
        read(text, **options)


def test_limits(tmp_path):
    with pytest.raises(DataError, match="no file"):
        read_table(tmp_path / "big.csv")
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(DataError, match="limit of 100 MB"):
        read_table(tmp_path / "big.csv")


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_encodings_are_not_guessed(encoding):
    asked = ask(("面积,房价\n" + BODY).encode(encoding))
    assert "Save it as UTF-8" in asked.text
    assert f"“面积,房价”:\n    encoding='{encoding}'" in asked.text
    table = read_table(asked.path, encoding=encoding)
    assert fit(table["面积"], table["房价"]).coefficients == approx([1, 1.4])


def test_the_encodings_of_the_chosen_language_come_first():
    content = ("面积,房价\n" + BODY).encode("gb18030")
    assert ask(content).answers[0] == {"encoding": "cp1252"}
    with speaking("zh"):
        assert ask(content).answers[0] == {"encoding": "gb18030"}


@pytest.mark.parametrize(
    "pair",
    [
        ("2024-03-01", "2024-03-15"),
        ("2024/3/1", "2024/3/15"),
        ("2024年3月1日", "2024年3月15日"),
        ("20240301", "20240315"),
        ("1/3/2024", "15/3/2024"),
        ("3/1/2024", "3/15/2024"),
        ("3/1/24", "3/15/24"),
        ("3/1/2024 12:00 AM", "3/15/2024 12:00 AM"),
        ("01.03.2024 00:00", "15.03.2024 00:00"),
        ("2024/03/01 1:00:00 AM GMT+1", "2024/03/15 2:00:00 AM GMT+2"),
        ("1 Mar 2024", "15 March 2024"),
        ("01-Mar-24", "15-Mar-24"),
        ('"Mar 1, 2024"', '"March 15, 2024"'),
        ("2024-03-01T01:00:00+01:00", "2024-03-15T00:00:00Z"),
    ],
)
def test_clear_dates(pair):
    table = read("day,y\n{},1\n{},2\n".format(*pair))
    assert list(table["day"]) == [pd.Timestamp(2024, 3, 1), pd.Timestamp(2024, 3, 15)]


@pytest.mark.parametrize("pair", [("202312", "202401"), ("12.2023", "01.2024")])
def test_months_written_as_numbers_step_evenly_into_the_new_year(pair):
    table = read("month;y\n{};1\n{};2\n".format(*pair))
    assert list(table["month"]) == [pd.Timestamp(2023, 12, 1), pd.Timestamp(2024, 1, 1)]


@pytest.mark.parametrize(
    ("pair", "seconds"),
    [
        (("10:05:00", "10:06:30"), 90),
        (("23:59:00", "00:01:00"), 120),
        (("11:30 AM", "1:00 PM"), 5400),
        (("1:23.4", "2:00.0"), 36.6),
        (("0 days 23:00:00", "1 days 01:00:00"), 7200),
        (("0:00:00", "26:00:00.5"), 93600.5),
        (("3/13/2024 11:00 AM", "3/13/2024 1:00 PM"), 7200),
    ],
)
def test_times(pair, seconds):
    times = read("t,y\n{},1\n{},2\n".format(*pair))["t"]
    assert (times[1] - times[0]).total_seconds() == approx(seconds)


@pytest.mark.parametrize(
    ("pair", "readings"),
    [
        (("01/03/2024", "01/04/2024"), ["2024-04-01", "2024-01-04"]),
        (("13/01/24", "14/01/24"), ["2024-01-14", "2014-01-24"]),
        (("200910", "201011"), []),
    ],
)
def test_unclear_dates_stay_text_until_the_order_is_given(pair, readings):
    text = "day,y\n{},1\n{},2\n".format(*pair)
    assert tuple(read(text)["day"]) == pair
    asked = ask(text)
    assert "Row 2" in asked.text
    assert [table["day"][1] for table in asked.tables()] == list(map(pd.Timestamp, readings))
