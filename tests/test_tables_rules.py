"""The reader's rules, as properties of seeded tables under labels in any script."""

import csv
import statistics

import numpy as np
import pytest
from table_questions import question, saved

from linfit import DataError, read_table

NAMES = ["Ada", "Bo", "Cy", "Di", "Émile", "Fu", "Gül", "Hana", "Иван", "José", "小明", "Lea", "Mo"]
LABELS = [
    *["Top Gun: Maverick", "Note:", "Source: own, 2024", "# 1", "#1", "## x", "#tag", "(m)", "kg"],
    *[
        "注：见下",
        "備考: 再測定",
        "Итог",
        "متوسط",
        "औसत",
        "평균",
        "1917",
        "3.5",
        "12:30",
        "1-Mar",
        "NA",
    ],
    *["-", "- a", "±", "?", "", "name", "a;b", "a|b", 'say "a"', "--- x ---", "Total", "x, y"],
]
STATISTICS = {
    "sum": sum,
    "mean": statistics.mean,
    "median": statistics.median,
    "largest": max,
    "least": min,
    "SD": statistics.stdev,
    "SD of a population": statistics.pstdev,
    "variance": statistics.variance,
    "standard error": lambda values: statistics.stdev(values) / len(values) ** 0.5,
    "range": lambda values: max(values) - min(values),
}


def clean_rows(rng):
    """Rows of a name and two to four measurements, some of which follow the first."""
    n, p = rng.integers(4, len(NAMES) + 1), rng.integers(2, 5)
    values = rng.normal(size=(n, p)) + rng.normal(size=(n, 1)) * rng.choice([0, 2])
    values = (values + rng.choice([0, 5], p)) * 10.0 ** rng.integers(1, 3, p)
    if rng.random() < 0.3:
        values = values[values[:, 0].argsort()]
    columns = [column.round(rng.integers(3)).tolist() for column in values.T]
    return [list(row) for row in zip(rng.permutation(NAMES)[:n].tolist(), *columns)]


def outcome(path, rows, separator=","):
    """The measurements that were read, or else the question."""
    with path.open("w", encoding="utf-8", newline="") as file:
        header = ["name", *"wxyz"[: len(rows[0]) - 1]]
        csv.writer(file, delimiter=separator).writerows([header, *rows])
    try:
        return read_table(path)[header[1:]].to_numpy().tolist()
    except DataError as error:
        assert "\n    " in str(error)
        return str(error)


def test_no_label_takes_a_row_out_of_the_fit_without_a_question(tmp_path):
    rng, read = np.random.default_rng(0), 0
    for label in LABELS:
        for place in (0, 2, -1):
            rows = clean_rows(rng)
            rows[place][0] = label
            found = outcome(tmp_path / "data.csv", rows, rng.choice([",", "\t"]))
            assert isinstance(found, str) or found == [row[1:] for row in rows], rows
            read += not isinstance(found, str)
    assert read > 2 * len(LABELS)  # Asking every time would be no reading at all.


@pytest.mark.parametrize("name", STATISTICS)
def test_a_summary_is_known_by_its_arithmetic_whatever_its_label(tmp_path, name):
    rng = np.random.default_rng(1)
    for label in ["Keskiarvo", "標準偏差", "الأعلى", "", "Zoe", "औसत", "Разброс"]:
        rows = clean_rows(rng)
        columns = list(zip(*rows))[1:]
        summary = [label, *(round(STATISTICS[name](column), 3) for column in columns)]
        first = label == "الأعلى"
        found = outcome(tmp_path / "data.csv", [summary, *rows] if first else [*rows, summary])
        assert f"such rows ({2 if first else len(rows) + 2})" in found, summary


def test_clean_tables_are_read_whatever_their_rows_are_called(tmp_path):
    rng, asked = np.random.default_rng(2), 0
    for label in ["SD", "ID", "Max", "MIN", "SE", "Range", "Count", "Sum", "Total Recall", "N"] * 6:
        rows = clean_rows(rng)
        rows[rng.choice([0, 1, -1])][0] = label
        asked += outcome(tmp_path / "data.csv", rows) != [row[1:] for row in rows]
    assert asked <= 1  # An ordinary row can be the mean of the others, by luck.


@pytest.mark.parametrize("statistic", ["sum", "mean"])
def test_subtotals_are_known_by_their_arithmetic(tmp_path, statistic):
    rng, rows = np.random.default_rng(3), []
    for group in "甲乙丙":
        values = rng.uniform(10, 99, (4, 2)).round(1)
        rows += [[group, *row] for row in values]
        rows.append([f"{group} 汇总", *getattr(values, statistic)(axis=0).round(2)])
    assert "such rows (6, 11, 16)" in outcome(tmp_path / "data.csv", rows)


def as_text(*rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def readings(rng):
    """Evenly spaced x, and a y that is often proportional to it, as in Ohm's law."""
    n, step = rng.integers(3, 13), rng.choice([0.1, 0.5, 1, 3, 10])
    x = (step * (np.arange(n) + rng.choice([0, 1, 1, -2 / 3, -2]))).round(2)
    y = (
        rng.choice([1, 2, -0.5]) * x
        + rng.choice([0, 0, 5])
        + rng.normal(0, rng.choice([0, 0.3]), n)
    )
    return np.c_[x, y.round(rng.integers(3))][:: rng.choice([1, -1])].tolist()


def test_a_clean_table_with_evenly_spaced_x_is_never_asked_about():
    rng = np.random.default_rng(4)
    for k in range(120):
        rows = readings(rng)
        lines = [[*row, name] for row, name in zip(rows, NAMES)] if k % 4 == 0 else rows
        table = read_table(saved(as_text(["x", "y", "by"][: len(lines[0])], *lines)))
        assert table[["x", "y"]].to_numpy().tolist() == rows


def test_a_bare_last_row_is_asked_about_only_as_a_sum_or_mean_of_four_or_more():
    rows = [[1, 2.5], [2, 3.5], [4, 5.5], [8, 6.5]]
    for last in ([15, 18], [3.75, 4.5], [3.8, 4.5]):
        assert "such rows (6)" in question(saved(as_text("xy", *rows, last))).text
    for data in (
        [*rows, [15, 19]],
        [*rows, [3.81, 4.5]],
        [*rows[:3], [7, 11.5]],
        [[15, 18], *rows],
    ):
        assert read_table(saved(as_text("xy", *data))).to_numpy().tolist() == data


def test_a_second_table_is_never_merged_into_the_first():
    rng = np.random.default_rng(5)
    openings = [
        [[]],
        [["x", "y"]],
        [[], ["t", "v"]],
        [["Part 2"]],
        [[], [], ["第二组"], ["x", "y"]],
    ]
    for k in range(60):
        first, opening = readings(rng), openings[k % 6] if k % 6 < 5 else [[]]
        second = [[x, round(y + 1, 2)] for x, y in first]
        if k % 6 == 5:  # Its variables are in rows.
            second = [[name, *values] for name, values in zip("dL", np.transpose(second).tolist())]
        asked = question(saved(as_text("xy", *first, *opening, *second)))
        assert "second table" in asked.text
        assert read_table(asked.path, **asked.answers[-2]).to_numpy().tolist() == first
        assert read_table(asked.path, **asked.answers[-1]).to_numpy().tolist() == second


def test_no_table_of_several_keeps_its_summary():
    asked = question(saved("x,y / 1,2 / 2,3 / Summe,5 /  / x,y / 1,6 / 2,9 / Summe,15"))
    assert [list(table["y"]) for table in asked.tables()] == [[2, 3, 6, 9], [2, 3], [6, 9]]
