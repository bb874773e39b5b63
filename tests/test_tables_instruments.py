"""Made-up files with the traits of instruments' exports, long files, and what a table says."""

import numpy as np
import pandas as pd
import pytest
from table_questions import question, saved

from linfit import DataError, fit, read_table
from linfit.tables import Options, file_rows, plain, read

POINTS = [[0, 1.3], [0.5, 2.9], [1, 4.1]]
COMMAS = "0,1.3 / 0.5,2.9 / 1,4.1"
TABS = COMMAS.replace(",", "\t")
ALIGNED = "   0.0       1.3 /    0.5       2.9 /    1.0       4.1"
UNNAMED = ["column 1", "column 2"]
LAYOUTS = {
    "settings, then names": (
        "Model,XY1 /  / Format,Y / Units,S / Scale,2 / Step,0.5 / Vertical,V / Gain,20 / "
        f"TIME,CH1 / {COMMAS}",
        ["TIME", "CH1"],
    ),
    "a word as the last setting": (
        f"Points,3 / Units,V / Source,CH1 / Second,Value / {COMMAS}",
        ["Second", "Value"],
    ),
    "settings for two channels": (
        f"Units,V,V / Scale,2,5 / Offset,0,0.1 / Label,, / TIME,CH1,CH2 / {COMMAS}",
        ["TIME", "CH1"],
    ),
    "settings, then a gap": (f"Model,XY1 / Points,3 / Step,0.5 /  / t,U / {COMMAS}", ["t", "U"]),
    "a table of segments": (
        "SCOPE9,12345 / Segments,1,Size,3 / Segment,Trigger,Since / #1,2 Mar 2024 9:37:08,0.0 / "
        f"Time,Ampl / {COMMAS}",
        ["Time", "Ampl"],
    ),
    "a channel's number above": (f"x-axis,1 / second,Volt / {COMMAS}", ["second", "Volt"]),
    "two parts of settings": (
        "Bench 4\t / Version\t2 / Mark\t, / Date\t2024/03/01 / ***End***\t /  / Channels\t1\t / "
        "Samples\t3\t / Unit\tVolts\t / Start\t0,0E+0\t / ***End***\t\t / X_Value\tU\tComment / "
        + TABS.replace(".", ","),
        ["X_Value", "U"],
    ),
    "long names, short names and units": (
        f"Logger 2 / a.log 5/5/2024 9:37:43 . / Run 1 / Time\tForce / t\tF / s\tN /  / {TABS}",
        ["t", "F"],
    ),
    "a spectrum with no names": (
        "Data from a.txt /  / Date: Fri Mar 01 2024 / Exposure (s): 1.0E-1 / Scans: 1"
        f" / Smoothing: 0 / Pixels: 3 / >>>>>Start<<<<< / {TABS} / >>>>>End<<<<<",
        UNNAMED,
    ),
    "a phone's sensor": (
        '"Time (s)";"a (m/s^2)" / 0,0E0;1,3E0 / 5,0E-1;2,9E0 / 1,0E0;4,1E0',
        ["Time (s)", "a (m/s^2)"],
    ),
    "a row of kinds and settings below the names": (
        "X,CH1,Start,Step, / Sequence,Volt,-1e-3,1e-6, / 0,1.3, / 0.5,2.9, / 1,4.1,",
        ["X", "CH1"],
    ),
    "units for names": (f"Offset,CH1:0.0 / Scale,0.5 / Second,Volt / {COMMAS}", ["Second", "Volt"]),
    "a run in each name": (f"Run 1: t,Run 1: F / {COMMAS}", ["Run 1: t", "Run 1: F"]),
    "a run above each name": (f"Run #1,Run #1 / t,F / {COMMAS}", ["t", "F"]),
    "settings, a title and no names": (
        f"TITLE,dye / UNITS,ABSORBANCE / FIRST,0 / LAST,1 / POINTS,3 / DATA / {COMMAS}",
        UNNAMED,
    ),
    "a tracked mass": (f"mass_A / t\tx / {TABS}", ["t", "x"]),
    "a tracked mass, one column along": (f",mass A, / t,x, / {COMMAS}", ["t", "x"]),
    "a quoted title": (f'"Title: Tank 2" / "#","T, °C" / {COMMAS}', ["#", "T, °C"]),
    "names aligned at the right": (
        f"Sample: ice /      t Heat Flow /    [s]      [mW] / {ALIGNED}",
        ["t", "Heat Flow"],
    ),
    "two tabs": ("#angle\trate / " + TABS.replace("\t", "\t\t"), ["angle", "rate"]),
    "one tab or two": ("x\ty / 0\t\t1.3 / 0.5000000\t2.9 / 1\t\t4.1", ["x", "y"]),
    "# before a name": (f"#U[V]\tN / {TABS}", ["U[V]", "N"]),
    "means in brackets": (f"<v> (m/s),<F> (N) / {COMMAS}", ["<v> (m/s)", "<F> (N)"]),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_an_instruments_file_is_read_with_no_question(name):
    text, names = LAYOUTS[name]
    table = read_table(saved(text))
    assert list(table) == names and table.to_numpy().tolist() == POINTS


def test_one_column_below_settings():
    settings = "Format,2.0B, / Length,40, / Source,CH1, / Units,V, / Scale,2.0, / Mode,Fast,"
    table = read_table(saved(f"{settings} / Waveform Data, / -11, / -4, / 3, / 10,"))
    assert table.to_dict("list") == {"Waveform Data": [-11, -4, 3, 10]}


@pytest.mark.parametrize("names", ["", "metal,density / "])
@pytest.mark.parametrize("below", ["", " / ", "Part 2 / "])
def test_a_table_of_labels_above_the_readings_is_not_taken_for_settings(names, below):
    path = saved(f"{names}brass,8.5 / steel,7.8 / lead,11.3 / {below}x,y / {COMMAS} / 2,7.5")
    above, readings = question(path, header=bool(names) and 1).tables()[-2:]
    assert list(above.iloc[:, 1]) == [8.5, 7.8, 11.3] and list(readings["x"]) == [0, 0.5, 1, 2]
    assert question(path).answers


def test_names_in_a_comment_below_settings():
    path = saved("#RANGE: ;20 to 200 /  / ##T;t;Q / 20;0;1.3 / 25;0.5;2.9 / 30;1;4.1")
    assert read_table(path)[["t", "Q"]].to_numpy().tolist() == POINTS


def test_settings_beside_the_readings():
    table = read_table(saved("Length,3,,0,1.3, / Source,CH1,,0.5,2.9, / ,,,1,4.1, / ,,,1.5,5,"))
    assert table.iloc[:, -2:].to_numpy().tolist() == [*POINTS, [1.5, 5]]


def test_a_name_with_a_space_stays_above_its_column():
    rows = [f"{t:6.1f}{q:10.2f}{20 + t:7.1f}" for t, q in POINTS]
    table = read_table(
        saved(" / ".join(["     t Heat Flow      T", "     s        mW     °C", *rows]))
    )
    assert list(table) == ["t", "Heat Flow", "T"] and list(table["Heat Flow"]) == [1.3, 2.9, 4.1]


def test_an_empty_cell_between_tabs_keeps_its_place():
    table = read_table(saved("x\ty\tz / 1\t\t5 / 2\t3 / 3\t4\t6"))
    np.testing.assert_equal(list(table["y"]), [np.nan, 3, 4])


@pytest.mark.parametrize(
    "rows",
    [
        "10,20.5 / 20,39.8 / 30,60.0 / 40,77.2 / 50,102.2 / 60,120.3",
        "10,21 / 20,39 / 30,62 / 60,122",
    ],
)
def test_proportional_readings_are_no_summary(rows):
    assert len(read_table(saved(f"x,y / {rows}"))) == len(rows.split(" / "))


def test_stacked_tables_are_listed():
    first = "R,U,I / 10,0.11,11.2 / 20,0.19,9.7 / 40,0.31,7.6 / 80,0.42,5.3"
    others = "No.,1,2 / d,15,25 / L,300,108 /  / No.,3,4 / d,35,45 / L,55,33"
    table, *rest = question(saved(f"{first} /  / {others}")).tables()
    assert fit(table["U"], table["I"]).slope == pytest.approx(-18.9, abs=0.05)
    assert [other.attrs["source"]["rows"] for other in rest] == ["7-9", "11-13"]


def test_readings_in_a_row_above_their_mean():
    path = saved("No,1,2,3,4,5 / d (mm),4.1,4.3,4.2,4.6,4.4 / mean,4.32,,,, / sd,0.19,,,,")
    assert question(path).answers[0] == {"transpose": True}
    assert list(read_table(path, transpose=True)["d (mm)"]) == [4.1, 4.3, 4.2, 4.6, 4.4]


def test_words_for_readings_are_no_part_of_the_names():
    table = question(saved("name,x,y / Bo,ill,ill / Cy,1,2 / Di,2,3 / Ed,4,9")).tables()[0]
    assert list(table) == ["name", "x", "y"] and list(table["name"]) == ["Bo", "Cy", "Di", "Ed"]


def test_two_long_rows():
    path = saved(" / ".join(",".join(map(str, range(k, k + 20_000))) for k in (0, 7)))
    assert question(path).answers[0] == {"transpose": True}


# It says what it read


def test_a_table_knows_its_rows_after_it_is_filtered():
    path = saved("Lab / x,y / 1,2 / 2,3 / # again / 3,5 /  / 4,6")
    table = read_table(path)
    source = {"file": str(path), "sheet": None, "header": 2, "rows": "3-4, 6, 8"}
    assert table.attrs["source"] == source
    assert read_table(path, header=2, rows="3-4, 6, 8").equals(table)
    some = table[table["y"] > 2].assign(z=1).sort_values("y", ascending=False)
    assert file_rows(some) == [8, 6, 4] and file_rows(some, [2]) == [6]
    assert file_rows(some.assign(x=some["x"] / 100)) == [8, 6, 4]
    assert file_rows(table.head(2).reset_index(drop=True)) == [3, 4]


def test_rows_that_were_numbered_again_are_not_named_wrongly():
    table = read_table(saved("x,y / 1,7 / 1,3 / 2,5 / 2,6"))
    assert file_rows(table) == [2, 3, 4, 5] and file_rows(pd.DataFrame({"x": [1]})) is None
    for text in ("day,y / 2024-03-01,1 / 2024-03-02,1", "y / 1 / 2 / 3.S"):
        assert file_rows(read_table(saved(text)).iloc[[1, 0]]) == [3, 2]
    for changed in (
        table.sort_values(["x", "y"], ignore_index=True),
        table.tail(3).reset_index(drop=True),
        table.groupby("x", as_index=False).mean(),
        pd.concat([table, table], ignore_index=True),
        table.set_index("x"),
    ):
        assert file_rows(changed) is None


def test_a_preview_gives_each_rows_part():
    path = saved("Lab / x,y / 1,2 / 2,3 / Total,5")
    asked = read(str(path), Options())
    assert asked.table.empty and asked.preview()[-1] == (5, "", ["Total", "5"])
    settled = read(str(path), Options(**asked.trouble.answers[1][1]))
    parts = [part for _, part, _ in settled.preview()]
    assert parts == [
        "skipped",
        "header",
        "data",
        "data",
        "skipped",
    ]


# Long files


def long_file(separator=",", decimal=".", middle=(), end=()):
    rows = [f"{k / 8}|{k * k % 97 / 4}" for k in range(400)]
    text = " / ".join(["Scope 1", "Rate|8", "t|U", "s|V", *rows[:200], *middle, *rows[200:], *end])
    return text.replace(".", decimal).replace("|", separator)


def outcome(path, **options):
    try:
        table = read_table(path, **options)
    except DataError as error:
        return str(error)
    return table.to_dict("list"), table.attrs


@pytest.mark.parametrize(
    ("text", "options", "quick"),
    [
        *[(long_file(*marks), {}, True) for marks in (",.", ";,", "\t,", "\t.", " .")],
        (long_file(end=["", "", ""]).replace(" / ", "\r\n"), {}, True),
        (long_file(end=["", "End of data", "Saved: 1 March"]), {}, True),
        (long_file(end=["End", "50|3", "51|4"]), {}, False),
        (long_file(end=["End"]), {"rows": "7-"}, False),
        (long_file(middle=["24.9|", "24.95|NA"]), {}, True),
        (long_file(middle=["24.9|-999.0"]), {"missing": -999}, True),
        (long_file(end=["Total|5"]), {"rows": "7-404", "columns": "U"}, True),
        *[
            (long_file(middle=[line]), {}, False)
            for line in ("", "t|U", "24.9|-999", "24.9|inf", "24.9|1|200", "24.9|ill", "# stop")
        ],
        *[(long_file(end=[line]), {}, False) for line in ("50", "Mean|1", "24.9375|12")],
        (long_file(" ", middle=["24.9"]), {}, False),
        (long_file(), {"rows": "5-999"}, False),
        ("x;y / " + "1;2 / " * 200 + "2;1.200 / 3;4", {}, False),
    ],
    ids=lambda value: "text" if isinstance(value, str) else str(value),
)
def test_pandas_gives_what_the_rules_give(monkeypatch, text, options, quick):
    path = saved(text)
    by_the_rules = outcome(path, **options)
    monkeypatch.setattr(plain, "SMALL", 0)
    np.testing.assert_equal(outcome(path, **options), by_the_rules)
    assert (plain.read_plain(path, Options(**options)) is not None) == quick
