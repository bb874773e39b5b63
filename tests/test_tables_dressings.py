"""A known table, written in many ways, comes back exactly or raises a question. Nothing else."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from linfit import DataError, read_table
from linfit.tables.files import open_file
from linfit.tables.options import Options

NAMES = ["x", "Step count", "mass (kg)", "# of coils", "面积", "T, mean", "B", "Länge"]
LABELS = [["North field", "South, lower", "Café"], ["A", "B", "C"], ["Run 1", "Run 2", "Day 9"]]
TITLES = ["Name: Ann", "2024-03-01", "", "Spring lab", "Lab 3, Monday", "# run 2", "Part 1; try 2"]
FOOTERS = ["Source: own measurements", "Measured with a ruler", "# end"]


def dress(rng):
    """A table, and the text of a file that holds it."""

    def sometimes(chance):
        return rng.random() < chance

    n, p = rng.integers(3, 12), rng.integers(2, 5)
    separator, decimal = rng.choice([",.", ",,", ";,", ";.", "\t.", "\t,", "|.", " .", " ,"])
    table, rows = {}, [[] for _ in range(n)]
    for name in rng.choice(NAMES, p, replace=False):
        places = rng.choice([0, 1, 2, 4])
        values = rng.normal(1, 1, n) * 10.0 ** rng.integers(1, 5)
        grouping = "," if sometimes(0.15) and places else ""
        cells = [f"{value:{grouping}.{places}f}" for value in values]
        table[name] = [float(cell.replace(",", "")) for cell in cells]
        if sometimes(0.2):
            gap = rng.integers(n)
            table[name][gap] = np.nan
            cells[gap] = rng.choice(["NA", "-", "NaN"] + [""] * (separator != " "))
        for row, cell in zip(rows, cells):
            row.append(cell.translate(str.maketrans(".,", ",.")) if decimal == "," else cell)
    table = pd.DataFrame(table)
    if sometimes(0.4):
        place, labels = rng.integers(p + 1), rng.choice(LABELS[rng.integers(3)], n).tolist()
        table.insert(place, "site", labels)
        for row, label in zip(rows, labels):
            row.insert(place, label)
    if sometimes(0.25) and separator != " ":
        when = pd.Timestamp("2024-03-13 09:00") + pd.to_timedelta(range(n), "min") * 7
        style, times = [("%Y-%m-%d %H:%M", when), ("%H:%M:%S", when - when[0].floor("D"))][n % 2]
        table["when"] = times
        for row, cell in zip(rows, when.strftime(style)):
            row.append(cell)
    kept = table.notna().any(axis=1)
    table, rows, width = table[kept], [r for r, k in zip(rows, kept) if k], table.shape[1]
    if sometimes(0.15):
        rows.insert(rng.integers(1, len(rows)), [""] * width if separator != " " else [])
    if sometimes(0.15):
        rows.append([rng.choice(["Average", "Total", "Median"]), *["7"] * (width - 1)])
    elif sometimes(0.1) and len(rows) > 3 and all(map(any, rows)):  # results, with no label
        rows += [[""] * width if separator != " " else [], rows[0]]
    if sometimes(0.85):
        rows[:0] = [list(table), *[rng.choice(["m", "(s)", "volts"], width)] * sometimes(0.2)]
    else:
        table.columns = [f"column {k + 1}" for k in range(width)]
    margin = [""] * (separator != " " and sometimes(0.2))
    text = io.StringIO()
    quoting = csv.QUOTE_ALL if sometimes(0.15) else csv.QUOTE_MINIMAL
    writer = csv.writer(text, delimiter=separator, lineterminator="\n", quoting=quoting)
    writer.writerows([*margin, *row, *margin] for row in rows)
    titles = TITLES[:3] if "column 1" in table else TITLES  # The rest could pass for a header.
    lines = [*rng.choice(titles, rng.integers(3)), *text.getvalue().splitlines()]
    lines += [*[""] * rng.integers(2), rng.choice(FOOTERS)] * sometimes(0.3)
    return table, "\ufeff" * sometimes(0.2) + rng.choice(["\n", "\r\n", "\r"]).join(lines)


def comes_back(path, table):
    """True if the file gives the table, and False if it raises a question."""
    try:
        found = read_table(path)
    except DataError as error:
        assert "\n    " in str(error)
        return False
    asked = found.attrs.get("unreadable", {})
    assert list(found) == list(table)
    for name in table:
        if name not in asked:
            np.testing.assert_equal(found[name].tolist(), table[name].tolist())
    return not asked


@pytest.mark.parametrize("seed", range(3))
def test_a_dressed_table_comes_back_or_is_asked_about(tmp_path, seed):
    rng, path, read = np.random.default_rng(seed), tmp_path / "data.csv", 0
    for _ in range(50):
        table, text = dress(rng)
        path.write_bytes(text.encode())
        read += comes_back(path, table)
    assert read >= 30  # Asking every time would be no reading at all.


@pytest.mark.parametrize("style", [",.", ";,", "\t.", "\t,", " ."])
def test_every_digit_survives(tmp_path, style):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(30, 3)) * [1e-9, 1, 1e9], columns=list("abc"))
    table.to_csv(tmp_path / "data.csv", sep=style[0], decimal=style[1], index=False)
    assert read_table(tmp_path / "data.csv").to_dict() == table.to_dict()


@pytest.mark.parametrize("separator", ",;\t|")
def test_rows_and_their_widths_are_those_of_the_csv_module(tmp_path, separator):
    """Quotation marks stand anywhere, as inches, ditto marks and wrapped names leave them."""
    rng, path, compared = np.random.default_rng(0), tmp_path / "data.csv", 0
    for _ in range(100):
        text = "".join(rng.choice([*'ab""" \n\n', separator, separator], 25)) + "b\n"
        path.write_text(text)
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
        if rows[-1][-1].endswith("\n"):  # The last quotation never ends.
            with pytest.raises(DataError, match=r"Row \d+ has a quotation mark"):
                open_file(path, Options(separator=separator))
            continue
        grid = open_file(path, Options(separator=separator))
        found = [list(cells[:width]) for cells, width in zip(grid.cells, grid.widths)][1:]
        assert found == [[cell.strip() for cell in row] for row in rows]
        compared += 1
    assert compared > 50
