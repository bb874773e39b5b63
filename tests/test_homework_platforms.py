"""From a platform's class list to its gradebook, with made-up files in each platform's shape."""

import csv
import re
import shutil
import unicodedata
import zipfile
from argparse import Namespace
from io import StringIO

import nbformat
import openpyxl
import pytest
from classroom import Class, run

from linfit.homework.papers import Student
from linfit.homework.roster import read_class_list

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (411),Week 1 (412),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Lee, Ann",81,5521,alee,A,4.00,,80.00
"Ng, Bo",82,81,b_ng,A,EX,,
"Ruiz, Cé",83,,cruiz,B,,7.00,
"Student, Test",99,,0a1b2c,A,,,
"""
MOODLE = """\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 731","Ann Lee",alee@example.edu,Submitted,,20.00,Yes,"3 October 2026, 2:05 PM",-,
"Participant 732","Bo Ng",bng@example.edu,Submitted,,20.00,Yes,"3 October 2026, 2:06 PM",-,
"Participant 733","Cé Ruiz",cruiz@example.edu,"No submission",7.00,20.00,Yes,-,-,
"""
GERMAN = """\
\ufeffID,"Vollständiger Name",E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet
Teilnehmer/in731,"Ann Lee",alee@example.edu,Abgegeben,,"20,00",Ja,-,-
Teilnehmer/in732,"Bo Ng",bng@example.edu,Abgegeben,,"20,00",Ja,-,-
Teilnehmer/in733,"Cé Ruiz",cruiz@example.edu,Keine,"7,00","20,00",Ja,-,-
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Total [Total Pts: up to 20 Score] |9040",\
"Week 1 [Total Pts: 20 Score] |9041"
"Lee","Ann","alee","2026","","Needs Grading"
"Ng","Bo","b_ng","","","Needs Grading"
"Ruiz","Cé","cruiz","5523","7.00","7.00"
"Teacher_PreviewUser","A","teacher_previewuser","","",""
"""
ATTEMPT = "Week_1_{}_attempt_2026-10-03-14-05-11_"
# The file, its encoding, the column for the marks, and what the names of two downloads start with.
PLATFORMS = {
    "Moodle": (
        MOODLE,
        "utf-8",
        4,
        ["Ann Lee_731_assignsubmission_file/", "Bo Ng_732_assignsubmission_file_/"],
    ),
    "Moodle in German, flat": (
        GERMAN,
        "utf-8",
        4,
        ["Ann Lee_731_assignsubmission_file_", "Bo Ng_732_assignsubmission_file_"],
    ),
    "Blackboard": (BLACKBOARD, "utf-8", 5, [ATTEMPT.format("alee"), ATTEMPT.format("b_ng")]),
    "Blackboard's xls": (
        BLACKBOARD.replace('","', '"\t"').replace("\n", "\r\n"),
        "utf-16",
        5,
        [ATTEMPT.format("alee"), ATTEMPT.format("b_ng")],
    ),
}
SMALL = ("--lessons", "1", "--questions", "0")  # three questions, and a conclusion out of 3


def cells(content, encoding="utf-8"):
    text = content.decode(encoding)
    return list(csv.reader(StringIO(text, newline=""), delimiter="\t" if "\t" in text else ","))


def upload(group, *options):
    rows = group.mark("--gradebook", group.roster, *options)
    return rows, (group.folder / "upload" / group.roster.name).read_bytes()


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_gradebook_goes_back_in_its_own_form(tmp_path, platform):
    text, encoding, column, prefixes = PLATFORMS[platform]
    group = Class(tmp_path, text.encode(encoding), *SMALL)
    group.hand_in(0, f"{prefixes[0]}paper.ipynb", conclusion="It rises.")
    group.hand_in(1, f"{prefixes[1]}Ann Lee helped_81_2026.ipynb", wrong=[3])
    if "Blackboard" in platform:
        (group.inbox / f"{prefixes[0][:-1]}.txt").write_text("Name: Ann Lee (alee)")
    group.inbox = shutil.make_archive(tmp_path / "download", "zip", group.inbox)
    expected = cells(group.roster.read_bytes(), encoding)
    ann, bo = (k for k, row in enumerate(expected) if any("Lee" in c or "Ng" in c for c in row))

    expected[bo][column] = "6,67" if "German" in platform else "6.67"
    assert cells(upload(group)[1], encoding) == expected
    assert "Conclusions with no mark yet: 1" in group.told and ".txt" not in group.told
    group.type_marks({"conclusion": "3"})
    expected[ann][column] = "20"
    rows, content = upload(group)
    assert cells(content, encoding) == expected and content[:5] == text.encode(encoding)[:5]
    assert [row["total"] for row in rows] == ["6", "2", ""]
    assert group.zipped() == [f"{prefix}feedback.html" for prefix in prefixes]


def download(group, names):
    """A zip of the papers under these names. Student k has k answers wrong, of three."""
    for k, name in enumerate(names):
        group.hand_in(k, name, wrong=range(1, k + 1))
    group.inbox = shutil.make_archive(group.root / "download", "zip", group.inbox)


def feedback_files(group):
    with zipfile.ZipFile(group.folder / "upload" / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.parametrize("anonymous", [False, True])
def test_the_whole_way_through_canvas(tmp_path, anonymous):
    """By the rules in its content_zipper.rb, abstract_assignment.rb and gradebook_importer.rb."""
    names = {"81": "Lee_Smith, Ann", "82": "ใจดี, สมศักดิ์", "83": "शर्मा, प्रिया"}
    hidden = dict(zip(names, ["aB3xZ", "12345", "Qq9k2"]))
    uploads = {user: (f"55{user}", f"week1_2026_{user}0.ipynb") for user in names}

    def export(cell):
        rows = [f'"{name}",{user},s{user},u{user},A,{cell}' for user, name in names.items()]
        top = "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (412)"
        return "\n".join([top, "    Points Possible,,,,,12.00", *rows])

    def in_the_zip(user):
        word = "".join(
            c for c in names[user].lower() if c == "_" or unicodedata.category(c)[0] in "LMN"
        )
        late = ["LATE"] * (user == "82")
        start = [*late, "anon", hidden[user]] if anonymous else [word, *late, user]
        return "_".join([*start, *uploads[user]])

    group = Class(tmp_path, export("N/A" if anonymous else ""), *SMALL)
    download(group, map(in_the_zip, names))
    if anonymous:
        assert [row[5] for row in cells(upload(group)[1])[2:]] == ["N/A"] * 3
        assert "out of 12: 0." in group.told and "post its grades" in group.told
        group.roster.write_text(export(""), "utf-8")
    headings, points, *rows = cells(upload(group)[1])
    assert headings[:2] == ["Student", "ID"] and "Points Possible" in points[0]
    column = next(k for k, text in enumerate(headings) if text.endswith("(412)"))
    assert {row[1]: row[column] for row in rows} == {"81": "6", "82": "4", "83": "2"}

    received = {}
    for name, content in feedback_files(group).items():
        parts = [part for part in name.split("_") if part != "LATE"]
        if parts[0] == "anon":
            user, attachment = {code: user for user, code in hidden.items()}[parts[1]], parts[2]
        else:
            user, attachment = [part for part in parts if part.isdigit()][:2]
        assert attachment == uploads[user][0] and not parts[-1].startswith("link")
        received[user] = nbformat.reads(content, 4)  # It gets the name of their own notebook.
        nbformat.validate(received[user])
    assert all(f"Feedback for {names[user]}" in received[user].cells[0].source for user in names)


def test_the_whole_way_through_moodle(tmp_path):
    """By the rules in its importgradeslib.php, importgradesform.php and importziplib.php."""
    people = {"731": "Ann Lee", "732": "Bo Ng", "733": "Cé Ruiz"}
    grades, received, changed_since_the_download = {}, {}, set()

    def import_grades(content):
        for row in csv.DictReader(StringIO(content.decode("utf-8-sig"))):
            who = row["Identifier"].removeprefix("Participant ")
            is_stale = who in changed_since_the_download and row["Last modified (grade)"] == "-"
            if 0 <= float(row["Grade"]) <= 20 and not is_stale:
                grades[who] = row["Grade"]

    def import_feedback(_):
        for name, content in feedback_files(group).items():
            folder, file = name.split("/")
            _, who, *plugin = folder.split("_")
            assert plugin == ["assignsubmission", "file"] and file.endswith(".html")
            received[who] = content
            changed_since_the_download.add(who)

    group = Class(tmp_path, MOODLE, *SMALL)
    download(group, [f"{name}_{n}_assignsubmission_file/a.ipynb" for n, name in people.items()])
    upload(group)
    for name in re.search("To upload, from .*: (.*)", group.told)[1].split(", and then "):
        step = import_feedback if name.endswith(".zip") else import_grades
        step((group.folder / "upload" / name).read_bytes())
    assert grades == {"731": "10", "732": "6.67", "733": "3.33"}
    assert all(f"Feedback for {name}" in received[who] for who, name in people.items())
    assert 'tick "Allow updating records' in group.told


def test_the_whole_way_through_blackboard(tmp_path):
    """By its manual: a row is known by its username, and a column by its number."""
    logins = {"alee": "Ann Lee", "b_ng": "Bo Ng", "cruiz": "Cé Ruiz"}
    group = Class(tmp_path, BLACKBOARD.replace('","', '"\t"').encode("utf-16"), *SMALL)
    download(group, [f"{ATTEMPT.format(login)}a.ipynb" for login in logins])
    rows = list(csv.DictReader(StringIO(upload(group)[1].decode("utf-16")), delimiter="\t"))
    (column,) = [heading for heading in rows[0] if heading.endswith("|9041")]
    grades = {row["Username"]: row[column] for row in rows if row[column]}
    assert grades == {"alee": "10", "b_ng": "6.67", "cruiz": "3.33"}
    for login, name in logins.items():  # The teacher attaches each page to its attempt.
        assert f"for {name}" in feedback_files(group)[f"{ATTEMPT.format(login)}feedback.html"]


@pytest.mark.parametrize("prefix", ["ngbo_82_5522_", "Bo Ng_7_assignsubmission_file/", "Bo Ng/"])
def test_a_classmates_paper_earns_nobody_marks_until_the_teacher_says_so(tmp_path, prefix):
    group = Class(tmp_path, CANVAS, *SMALL)
    name = f"{prefix}{group.papers[0].stem}.ipynb"
    group.hand_in(0, name)
    assert [row["total"] for row in group.mark()] == ["", "", ""] and not group.zipped()
    assert "paper of Lee, Ann (5521), under the name of Ng, Bo (81)" in group.told
    group.type_marks({"file": "other.ipynb"})
    with pytest.raises(SystemExit, match="Copy the whole name"):
        group.mark()
    group.type_marks({"file": name})
    assert [row["total"] for row in group.mark()] == ["3", "", ""]
    assert group.zipped() == [f"{group.papers[0].stem}.html"]  # so that it does not go to Bo
    group.type_marks({"file": ""}, {"file": name})
    assert [row["total"] for row in group.mark()] == ["", "3", ""]


@pytest.mark.parametrize(
    ("name", "is_marked"),
    [
        ("ngbo_5521_2026_paper.ipynb", True),
        ("Bo Ng_2026_assignsubmission_file/paper.ipynb", True),
        (ATTEMPT.format("b_ng") + "paper.ipynb", True),
        ("2026-10-03 homework.ipynb", False),
        ("2026.ipynb", False),
        ("week1-2026.ipynb", False),
        ("2026/week1-b_ng.ipynb", False),
        (ATTEMPT.format("alee") + "Bo Ng.ipynb", False),
    ],
)
def test_identity_is_read_from_its_place_in_the_name(tmp_path, name, is_marked):
    group = Class(tmp_path, BLACKBOARD, *SMALL)  # Ann's id is 2026, and this is Bo's paper.
    group.hand_in(1, name)
    assert group.mark()[1]["total"] == ("3" if is_marked else "")


@pytest.mark.parametrize(
    ("name", "is_marked"),
    [
        ("1002_homework.ipynb", False),
        ("hw1-1002.ipynb", False),
        ("作业1002.ipynb", False),
        ("1002 week1/paper.ipynb", False),
        ("1002 week1/week1-1001.ipynb", False),
        ("1001_homework.ipynb", True),
        ("hw 1001, helped by 1002.ipynb", False),
        ("submission_1002/paper.ipynb", False),
        ("Ann Lee/hw 2026-10-02.ipynb", True),
        ("hw-10021.ipynb", True),
    ],
)
def test_an_id_among_other_words_shows_the_sender(tmp_path, name, is_marked):
    group = Class(tmp_path, "id,name\n1001,Ann Lee\n1002,Bo Ng\n20261003,Cé Ruiz\n", *SMALL)
    group.hand_in(0, name)
    assert group.mark()[0]["total"] == ("3" if is_marked else "")
    assert ("under the name of Bo Ng" in group.told) != is_marked


@pytest.mark.parametrize("name", ["Physics 101 ({}).ipynb", "101/{}.ipynb"])
def test_a_number_that_the_whole_class_uses_is_asked_about(tmp_path, name):
    group = Class(tmp_path, "id,name\n101,Ann Lee\n102,Bo Ng\n103,Cé Ruiz\n", *SMALL)
    for k in range(3):
        group.hand_in(k, name.format(k))
    assert [row["total"] for row in group.mark()] == ["3", "", ""]
    assert "Who handed it in?" in group.told and "--ignore-names" in group.told
    assert [row["total"] for row in group.mark("--ignore-names")] == ["3", "3", "3"]


def test_a_name_that_is_part_of_a_longer_one(tmp_path):
    group = Class(tmp_path, "id,name\n1,Ann Lee\n2,Ann Lee Jones\n3,Ann Lee\n", *SMALL)
    for k, name in enumerate(["Ann Lee Jones/a.ipynb", "Ann Lee Jones.ipynb", "leeann.ipynb"]):
        group.hand_in(k, name)
    assert [row["total"] for row in group.mark()] == ["", "3", "3"]


def test_a_sender_who_is_not_in_the_class(tmp_path):
    group = Class(tmp_path, "id,name\n2026,Ann Lee\n2,Bo Ng\n5523,Cé Ruiz\n", *SMALL)
    for k, login in [(0, "alee"), (1, "stranger"), (2, "cruiz")]:
        group.hand_in(k, ATTEMPT.format(login) + "paper.ipynb")
    assert group.mark()[1]["total"] == "3" and "counts for its owner" in group.told
    group.roster.write_text(BLACKBOARD, "utf-8")
    assert [row["total"] for row in upload(group)[0]] == ["3", "", "3"]
    assert (
        "under an unknown name" in group.told and "Bo Ng (b_ng) is in the gradebook" in group.told
    )


def test_the_last_attempt_is_marked_whatever_the_students_clock_said(tmp_path):
    group = Class(tmp_path, BLACKBOARD, *SMALL)
    group.hand_in(0, "Week 1_alee_attempt_2026-10-04-09-00-00_a.ipynb", wrong=[1, 2])
    group.hand_in(0, "Week 1_alee_attempt_2026-10-03-14-05-11_b.ipynb")
    assert group.mark()[0]["total"] == "1"


def test_what_a_gradebook_held_is_kept_or_pointed_out(tmp_path):
    group = Class(tmp_path, CANVAS, *SMALL)
    group.hand_in(0, "a.ipynb"), group.hand_in(1, "b.ipynb")
    group.type_marks({}, {}, {"Q1": "1"})
    with pytest.raises(SystemExit, match=r"--column. There are: Quiz \(411\); Week 1 \(412\)\."):
        upload(group)
    assert [row[5] for row in cells(upload(group, "--column", "Quiz")[1])[3:6]] == ["2.5", "EX", ""]
    for words in ["had 4.00 in the gradebook, and gets 2.5", "is excused", "some marks are empty"]:
        assert words in group.told


@pytest.mark.parametrize(
    ("roster", "gradebook", "message"),
    [
        (MOODLE, MOODLE.replace("Participant 7", "Participant 8"), "worksheet for each assignment"),
        (MOODLE, BLACKBOARD, "No student in"),
        (BLACKBOARD, BLACKBOARD.replace(": 20 Score", ": 20 Percentage"), "not for points"),
        (BLACKBOARD, BLACKBOARD.replace(": 20 Score", ": 0 Score"), "not for points"),
        (BLACKBOARD, BLACKBOARD.replace('"Ng","Bo"', '"Lee","Ann"'), "Row 3 .* an id of Bo Ng"),
        (GERMAN, GERMAN.replace("20,00", "nicht bestanden\nbestanden"), "not for points"),
    ],
    ids=["other assignment", "other class", "percentage", "no maximum", "shifted names", "scale"],
)
def test_the_wrong_gradebook_is_refused(tmp_path, roster, gradebook, message):
    group = Class(tmp_path, roster, *SMALL)
    for k, prefix in enumerate(PLATFORMS["Moodle"][3]):
        group.hand_in(k, f"{prefix}paper.ipynb")
    group.roster.write_text(gradebook, "utf-8")
    with pytest.raises(SystemExit, match=message):
        upload(group)
    assert not (group.folder / "upload").exists()


def test_canvas_must_give_the_maximum_in_some_language(tmp_path):
    group = Class(tmp_path, CANVAS.replace("Points Possible", "Puntos posibles"), *SMALL)
    group.hand_in(0, "a.ipynb")
    assert cells(upload(group, "--column", "Week 1")[1])[3][6] == "10"
    lines = [line for line in CANVAS.splitlines() if "Points Possible" not in line]
    group.roster.write_text("\n".join(lines), "utf-8")
    with pytest.raises(SystemExit, match="does not say what Week 1 .* is out of"):
        upload(group, "--column", "Week 1")


def test_a_list_in_two_blocks_is_read_and_filled_in(tmp_path):
    text = "名单\n序号,学号,姓名,作业,,序号,学号,姓名,作业\n1,101,甲,,,3,103,丙,\n2,102,乙,,,4,,,\n"
    group = Class(tmp_path, text, *SMALL)
    assert [paper.student.id for paper in group.papers] == ["101", "102", "103"]
    group.hand_in(1, "a.ipynb", wrong=[3]), group.hand_in(2, "b.ipynb")
    filled = text.replace("乙,", "乙,2").replace("丙,", "丙,3")
    assert upload(group, "--column", "作业")[1].decode() == filled
    assert "not scaled" in group.told
    with pytest.raises(ValueError, match="Row 3 .* the id of 甲"):
        roster(tmp_path / "a.csv", text.replace("103", "101"))


def test_a_workbook_of_the_teachers_own_is_filled_in(tmp_path):
    group, book = Class(tmp_path, "学号,姓名\n007,李伟\n", *SMALL), openpyxl.Workbook()
    for row in [
        [],
        [None, "成绩表"],
        [None, "学号", "姓名", "作业1"],
        [None, 7, "李伟", None, "=D4"],
    ]:
        book.active.append(row)
    group.roster = tmp_path / "成绩.xlsx"
    book.save(group.roster)
    group.hand_in(0, "李伟.ipynb")
    with pytest.raises(SystemExit, match="who is who"):
        upload(group, "--column", "学号")
    upload(group, "--column", "作业1")
    filled = openpyxl.load_workbook(group.folder / "upload" / "成绩.xlsx").active
    assert [cell.value for cell in filled[4]] == [None, 7, "李伟", 3, "=D4"]


def roster(path, content, id_column=None, name_column=None):
    path.write_bytes(content.encode())
    options = Namespace(id_column=id_column, name_column=name_column)
    return list(read_class_list(path, options)[1].values())


@pytest.mark.parametrize(
    ("content", "students"),
    [
        ("\ufeffClass 1B;;\r\nName ;Room;ID\r\nNA;4;007\r\n;;\r\n", [Student("007", "NA")]),
        ("Student ID,Student Name\n1,Max\n2,Total\n", [Student("1", "Max"), Student("2", "Total")]),
        (
            "名单\n班级：1,教师：甲\n序号,学 号,姓名\n1,2026,李伟\n",
            [Student("2026", "李伟")],
        ),
        ("007,李伟\n8,Bo\n", [Student("007", "李伟"), Student("8", "Bo")]),
        ("学号，姓名\n1，李伟\n", [Student("1", "李伟")]),
        ("id,name\na,Ann\nb,Student 2\n", [Student("a", "Ann"), Student("b", "Student 2")]),
        ("名,姓,学号\n伟,李,1\n", [Student("1", "李伟")]),
        ("id,name,student id\n1,A,2\n", [Student("1", "A")]),
        ("id,name,email\n1,A,x@y\n2,B,x@y\n", [Student("1", "A"), Student("2", "B")]),
        (
            "First name,Last name,ID number,Email address\nAnn,Lee,5,a@b\nBo,Ng,,c@d\n",
            [Student("5", "Ann Lee", ["a@b"]), Student("c@d", "Bo Ng")],
        ),
        (
            "LastName;FirstName;ID;SIS Login ID\n    Points Possible;;;\nLee;Ann;81;alee",
            [Student("alee", "Ann Lee", [], "81")],
        ),
    ],
)
def test_rosters_as_they_come(tmp_path, content, students):
    assert roster(tmp_path / "a.csv", content) == students


@pytest.mark.parametrize("headings", ["", "id,name\n"])
@pytest.mark.parametrize("first", ["1001", "alee"])
def test_no_student_is_dropped_as_a_count_or_as_the_headings(tmp_path, headings, first):
    group = Class(tmp_path, f"{headings}{first},Ann Lee\njsmith,John Smith 3rd\n", *SMALL)
    assert [paper.student.id for paper in group.papers] == [first, "jsmith"]
    told = run("set", group.roster, group.folder)
    assert f"2, from Ann Lee ({first}) to John Smith 3rd (jsmith)" in told


def test_a_workbooks_ids_keep_their_zeros(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["id", "name"]), book.active.append([7, "NA"])
    book.active["A2"].number_format = "000"
    book.save(tmp_path / "a.xlsx")
    options = Namespace(id_column=None, name_column=None)
    assert read_class_list(tmp_path / "a.xlsx", options)[1] == {(1, 0): Student("007", "NA")}


def test_unknown_headings_are_asked_about(tmp_path):
    content = "Vorname;Nachname;Matrikel\nAnn;Lee;5\n"
    with pytest.raises(ValueError, match="Vorname, Nachname, Matrikel.*--id-column.*--name-column"):
        roster(tmp_path / "a.csv", content)
    named = "matrikel", "Vorname,Nachname"
    assert roster(tmp_path / "a.csv", content, *named) == [Student("5", "Ann Lee")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"number,name\n1,A", "Which holds each student's id"),
        (b"ID,Student ID,Full name\n1,2,A", "Which holds each student's id"),
        (b"Ann Lee,1001\nBo Ng,1002", "add a row of them at the top"),
        (b"1,1001,Ann Lee\n2,1002,Bo Ng", "add a row of them at the top"),
        (b"matricule,nom\n1,A", "Which holds each student's id"),
        (b"", "row of headings"),
        (b"id,name\n", "0 students"),
        (b"id,name\n07,A\n7,B", r"Row 3 .* the id of A \(07\)"),
        (b"id,name\n,A", "Row 2 .* needs an id"),
        (b"id,name\n1,Lee, Ann", "quotes"),
        (b"id,name\n1.23E+11,A", "rounded"),
        ("学号,姓名\n1,李伟\n合计,1人\n".encode(), r"last row, 1人 \(合计\), a student\?"),
        (b"id,name\nalee,Ann\nRazem,1\n", "If it is a count, delete the row"),
        (b"id,name\n1,Zo\xeb", "CSV UTF-8"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "CSV UTF-8"),
    ],
)
def test_an_unclear_roster_is_refused(tmp_path, content, message):
    (tmp_path / "roster.csv").write_bytes(content)
    with pytest.raises(SystemExit, match=message):
        run("set", tmp_path / "roster.csv", tmp_path / "out")
    assert not (tmp_path / "out").exists()
