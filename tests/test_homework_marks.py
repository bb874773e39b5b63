"""marks.csv is the teacher's and results.csv the program's, in new folders and in old ones."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest
from classroom import ROSTER, Class, read_csv, run, save_csv

from linfit.homework import key

FORMAT_2 = Path(__file__).parent / "homework_2"
OLD = Path(__file__).parent / "homework_1_marked"
SOFFICE = shutil.which("soffice")


@pytest.fixture
def group(tmp_path):
    """Three questions, and a conclusion out of 3. The third student hands in nothing."""
    group = Class(tmp_path, ROSTER, "--lessons", "1", "--questions", "0")
    group.hand_in(0, "zoe.ipynb", wrong=[3], conclusion="It rises.")
    group.hand_in(1, "li.ipynb", conclusion="It falls.")
    return group


def totals(rows):
    return [row["total"] for row in rows]


def test_a_mark_belongs_to_the_id_beside_it_and_the_file_is_not_touched(group):
    assert list(read_csv(group.marks)[0]) == ["id", "name", "conclusion", "comment"]
    group.type_marks({"id": "7", "conclusion": "1", "comment": "Très\nbien", "set": "B"})
    save_csv(group.marks, [*read_csv(group.marks)[::-1], {"name": "mean", "conclusion": "1"}])
    typed = group.marks.read_bytes()
    assert totals(group.mark()) == ["3", "3", ""] and group.marks.read_bytes() == typed
    assert "Très\nbien" in group.feedback(0) and "Très" not in group.feedback(1)
    assert "count for nothing: set." in group.told and "Row 5 of marks.csv has no id" in group.told


def test_a_late_student_gets_a_row_and_no_other_byte_changes(group):
    group.marks.write_bytes(typed := "Title\nname;comment;id;conclusion\n李伟;好;12;2".encode())
    group.roster.write_text("id,name\n099,Student D\n")
    run("set", group.roster, group.folder)
    assert totals(group.mark(separator=";")) == ["2", "5", "", ""]
    assert group.marks.read_bytes().startswith(typed + b"\n")
    assert group.marks.read_bytes().endswith(b'"Student D";"";"=""099""";""\n')


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"conclusion": "44"}, '"44" under conclusion is not a number from 0 to 3'),
        ({"conclusion": "3/4"}, '"3/4" under conclusion'),
        ({"conclusion": "-1"}, '"-1" under conclusion'),
        ({"conclusion": "缺考"}, '"缺考" under conclusion .* Words go under comment'),
        ({"Q2": "2"}, '"2" under Q2 is not a number from 0 to 1'),
        ({"total": "7"}, '"7" under total'),
        ({"id": "007", "name": "Zoë O'Neil"}, r"Zoë O'Neil \(007\) is in row 2 too"),
        ({"id": "x-3"}, "The id is that of .* but the name is 李伟"),
        ({"id": "13"}, 'No paper was set for the id "13"'),
        ({"id": ""}, 'No paper was set for the id ""'),
        ({"id": "1.2E+11", "name": "?"}, "A spreadsheet has rounded"),
    ],
)
def test_a_doubtful_entry_stops_with_its_row(group, cells, message):
    group.type_marks({}, cells)
    typed = group.marks.read_bytes()
    with pytest.raises(SystemExit, match=f"Row 3 of .*marks.csv: {message}"):
        group.mark()
    assert group.marks.read_bytes() == typed
    assert not (group.folder / "results.csv").exists() and not (group.folder / "upload").exists()


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ('"conclusion"', '"结论"', "no column conclusion"),
        ('李伟",""', '李伟",2,5', "Row 3 .* more cells"),
        ('"id"', '"number"', "no column id"),
        ('"comment"', '"comment","Conclusion"', "two columns"),
        ('"comment"', '"comment","Q4"', "no such question"),
    ],
)
def test_a_table_that_has_lost_its_shape_gets_a_message(group, before, after, message):
    group.marks.write_text(group.marks.read_text("utf-8").replace(before, after), "utf-8")
    with pytest.raises(SystemExit, match=message):
        group.mark()


def test_marks_that_were_saved_in_another_form_get_a_message(group):
    openpyxl.Workbook().save(workbook := group.folder / "marks.xlsx")
    with pytest.raises(SystemExit, match="marks.xlsx is newer"):
        group.mark()
    os.utime(workbook, (1e9, 1e9))
    group.mark()
    assert "marks.xlsx is not read" in group.told
    save_csv(group.marks, read_csv(group.marks), encoding="cp1252")
    with pytest.raises(SystemExit, match="CSV UTF-8"):
        group.mark()


def test_a_long_id_that_a_spreadsheet_has_rounded_is_known_by_its_name(group):
    group.type_marks({}, {"id": "2.02412E+11", "conclusion": "２。５"})
    assert totals(group.mark())[1] == "5.5"


def test_the_report_and_the_feedback_follow_an_override(group):
    group.type_marks({"Question 3": "1"}, {"Q1": "0"})
    assert totals(group.mark()) == ["3", "2", ""]
    assert 'class="wrong"' not in group.feedback(0) and "The answer is" not in group.feedback(0)
    assert group.feedback(1).count('class="wrong"') == 1
    report = (group.folder / "report.html").read_text("utf-8")
    assert (
        "predict (lesson 1)</td><td>0<" in report
        and "score the line (lesson 1)</td><td>1<" in report
    )


@pytest.mark.parametrize(
    ("zeros", "told"),
    [
        (["Q1", "Q2", "Q3", "conclusion"], "less than the paper earns, and counts: Q1, Q2, Q3."),
        (["total"], "The total that you typed counts. The marks add up to 3."),
        (["conclusion"], "has the mark 0, and something is written"),
    ],
)
def test_zeros_for_an_absent_student_are_pointed_out_when_the_paper_comes(group, zeros, told):
    group.type_marks({}, {}, dict.fromkeys(zeros, "0"))
    group.mark()
    assert told not in group.told
    group.hand_in(2, "bob.ipynb", conclusion="Late.")
    assert told in group.mark()[2]["notes"] and told in group.told


def test_an_edited_results_file_is_set_aside(group):
    rows, path = group.mark(), group.folder / "results.csv"
    group.type_marks({"conclusion": "3"})
    group.mark()
    assert not (group.folder / "earlier-marks").exists()
    for copy in ("results.csv", "results-2.csv"):
        save_csv(path, [row | {"total": copy} for row in rows])
        edited = path.read_bytes()
        assert (
            totals(group.mark()) == ["5", "3", ""] and "results.csv had been edited" in group.told
        )
        assert (group.folder / "earlier-marks" / copy).read_bytes() == edited


@pytest.mark.parametrize("half", ["0.5", "0,5"])
def test_totals_have_the_decimal_mark_of_the_teachers_spreadsheet(group, half):
    group.type_marks({"conclusion": half}, separator=";")
    assert totals(group.mark(separator=";"))[0] == half.replace("0", "2")


@pytest.mark.skipif(not SOFFICE, reason="It needs LibreOffice's soffice on the PATH.")
def test_a_round_trip_through_a_real_spreadsheet(group):
    """Germany and Switzerland put semicolons between cells. Only Germany has a decimal comma."""
    halves = {1031: "0,5", 2055: "0.5"}  # by the number that spreadsheets give each locale

    def convert(kind, *paths, separator=",", locale=1031):
        command = [SOFFICE, f"-env:UserInstallation={(group.root / 'profile').as_uri()}"]
        command += [f"--infilter=CSV:{ord(separator)},34,76,1,,{locale}"] if kind == "xlsx" else []
        command += ["--headless", "--convert-to", kind, "--outdir", group.root, *paths]
        subprocess.run(command, check=True, capture_output=True)

    convert("xlsx", group.marks)
    book = openpyxl.load_workbook(group.root / "marks.xlsx")
    book.active["C2"], book.active["D2"] = 0.5, "Schön; 好, sehr"
    for locale in halves:
        book.active["C2"].number_format = f"[$-{locale:X}]0.0"
        book.save(group.root / f"{locale}.xlsx")
    convert("csv:Text - txt - csv (StarCalc):59,34,76", *group.root.glob("[0-9]*.xlsx"))
    for locale, half in halves.items():
        shutil.copy(group.root / f"{locale}.csv", group.marks)
        assert f";{half};" in group.marks.read_text("utf-8")
        group.mark(separator=";")
        convert("xlsx", group.folder / "results.csv", separator=";", locale=locale)
        sheet = openpyxl.load_workbook(group.root / "results.xlsx", data_only=True).active
        assert [cell.value for cell in sheet[2][:4]] == ["007", "Zoë O'Neil", 2.5, 6]
        assert "Schön; 好, sehr" in group.feedback(0)


# Never write the files in OLD again. The first release set them, marked them and kept the edits.


@pytest.fixture
def old(tmp_path):
    shutil.copy(OLD / "key.csv", tmp_path)
    return tmp_path


@pytest.mark.parametrize(("name", "separator"), [("commas", ","), ("semicolons", ";")])
def test_an_old_folder_marks_as_it_did_and_keeps_all_that_was_typed(old, name, separator):
    before, half = (OLD / f"marks-{name}.csv").read_bytes(), "0.5" if name == "commas" else "0,5"
    (old / "marks.csv").write_bytes(before)
    assert "The totals are in results.csv" in run("mark", old, OLD / "returned")
    migrated = (old / "marks.csv").read_bytes()
    assert "now holds only" not in run("mark", old, OLD / "returned")
    assert (old / "marks.csv").read_bytes() == migrated
    assert (old / "earlier-marks" / "marks.csv").read_bytes() == before

    rows = read_csv(old / "results.csv", separator)
    assert totals(rows) == [half.replace("0", "5"), "5", "6", "5", "4", "5"]
    assert [rows[1][f"Q{k}"] for k in range(1, 6)] == list("01001")  # No error was carried then.
    title, _, table = migrated.partition(b"\n")
    (old / "table.csv").write_bytes(table)
    typed = [{k: v for k, v in row.items() if v} for row in read_csv(old / "table.csv", separator)]
    assert b"Class 1B" in title and b"paper-" not in migrated
    assert [row.pop("id", "") for row in typed] == ["41", '="007"', "66", "x-3", "12", "55", ""]
    assert [{k: v for k, v in row.items() if k != "name"} for row in typed] == [
        {"conclusion": "1", "Q1": "1", "Q2": "1", "Q3": "1", "Q4": "1", "Q5": "0"},
        {"conclusion": "2", "comment": "Très\nbien", "Q3": half, "group": "B"},
        {},
        {"total": "6", "notes": "on paper"},
        {
            "conclusion": "3",
            "comment": "'=好" if name == "commas" else "=好",
            "Q1": "0",
            "group": "A",
        },
        {"conclusion": "2", "Q1": "1", "Q2": "0", "Q3": "1"},
        {"total": "3"},
    ]


def test_an_old_table_whose_visible_columns_were_sorted_goes_by_id(old):
    (old / "marks.csv").write_bytes((OLD / "marks-commas.csv").read_bytes().partition(b"\n")[2])
    rows, tag = read_csv(old / "marks.csv"), "paper (do not change)"
    save_csv(old / "marks.csv", [row | {tag: was[tag]} for row, was in zip(rows[::-1], rows)])
    run("mark", old, OLD / "returned")
    assert totals(read_csv(old / "results.csv")) == ["5.5", "5", "6", "5", "4", "5"]
    assert not any(read_csv(old / "marks.csv")[4][f"Q{k}"] for k in range(1, 6))


def test_a_late_student_in_an_old_folder_gets_the_same_homework(old):
    before = (old / "key.csv").read_bytes()
    (old / "roster.csv").write_text("id,name\n77,Student G\n")
    run("set", old / "roster.csv", old)
    first, *_, late = key.read(old)
    assert (old / "key.csv").read_bytes().startswith(before) and late.student.id == "77"
    assert [(i.topic, i.follows) for i in late.items] == [(i.topic, []) for i in first.items]
    assert (late.title, late.out_of, late.study.task) == (first.title, 8, first.study.task)


# Never write the files in FORMAT_2 again. Release 3 set them, and gave them their results.csv.


@pytest.mark.parametrize("analysis", ["line", "predictors", "weighted", "calibration", "curve"])
def test_a_key_of_format_2_marks_as_it_did_and_takes_a_late_student(tmp_path, analysis):
    for name in ("key.csv", "marks.csv"):
        shutil.copy(FORMAT_2 / analysis / name, tmp_path)
    run("mark", tmp_path, FORMAT_2 / analysis / "returned")
    assert read_csv(tmp_path / "results.csv") == read_csv(FORMAT_2 / analysis / "results.csv")

    (tmp_path / "roster.csv").write_text("id,name\n77,Student G\n")
    run("set", tmp_path / "roster.csv", tmp_path)
    first, *_, late = key.read(tmp_path)
    topics = [item.topic for item in first.items]
    assert [item.topic for item in late.items] == topics and late.out_of == first.out_of
    for theirs, own in zip(first.items, late.items):
        assert bool(own.follows) >= bool(theirs.follows)
        assert set(re.findall(r"\$(\w+)", " ".join(own.follows))) <= set(topics)
