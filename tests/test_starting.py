"""The linfit command: its arguments, the learner's copies, and the JupyterLab that it opens."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from linfit.__main__ import main
from linfit.starting import copies, editions
from linfit.support import languages
from tools.browser import free_port, jupyterlab


def write(path, *code, **label):
    cells = [nbformat.v4.new_code_cell(source) for source in code]
    metadata = {"linfit": label} if label else {}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A small course in its second edition, and a learner who stands in an empty folder."""
    source = tmp_path / "course"
    for name in ("00_before", "01_first", "02_second"):
        write(source / f"{name}.ipynb", name, lesson=True, edition=2)
    write(source / "glossary.ipynb", edition=2)
    monkeypatch.setattr(copies, "SOURCE", source)
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    return source


@pytest.fixture
def launched(course, monkeypatch):
    arguments = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", arguments.extend)
    return arguments


MINE = Path("my-lessons")


@pytest.mark.parametrize(
    ("typed", "folder", "passed"),
    [
        ("--port 9999", "my-lessons", ["--port=9999"]),
        ("--port=9999 here", "here", ["--port=9999"]),
        ("--no-browser here --port 9999", "here", ["--port=9999", "--no-browser"]),
        ("--ServerApp.port_retries 0 --update here", "here", ["--ServerApp.port_retries=0"]),
        ("--default-folder=there --debug", "there", ["--debug"]),
    ],
)
def test_an_options_value_is_not_a_folder(launched, typed, folder, passed, capsys):
    home = Path.cwd()
    main(typed.split())
    assert [path.name for path in home.iterdir()] == [folder]
    assert launched[-len(passed) :] == passed
    assert "--LabApp.default_url=/lab/tree/01_first.ipynb" in launched
    assert "paste it into your browser" in capsys.readouterr().out


@pytest.mark.parametrize("typed", ["my lessons", "--notebook-dir elsewhere"])
def test_an_unclear_folder_is_refused(launched, typed, capsys):
    with pytest.raises(SystemExit):
        main(typed.split())
    assert "folder" in capsys.readouterr().err.splitlines()[-1] and not any(Path().iterdir())


def test_copying_never_overwrites(course, capsys):
    shipped = contents(course)
    shutil.copy(course / "01_first.ipynb", course / "01_first-Copy1.ipynb")
    main(["--copy-only"])
    assert contents(MINE) == shipped
    (MINE / "01_first.ipynb").write_text("my answers")
    (MINE / "02_second.ipynb").unlink()
    main(["--copy-only", "--update"])
    assert contents(MINE) == shipped | {"01_first.ipynb": b"my answers"}
    said = capsys.readouterr().out
    assert "1 copied, 3 already there" in said and "01_first.ipynb is damaged" in said
    assert "earlier" not in said
    with pytest.raises(SystemExit, match="Name another folder"):
        main([str(MINE / "01_first.ipynb"), "--copy-only"])


@pytest.mark.parametrize("option", ["--update", "--lessons=2"])
def test_a_full_disk_leaves_every_file_as_it_was(course, monkeypatch, option):
    def half_written(path, content):
        with path.open("wb") as file:
            file.write(content[:5])
        raise OSError(errno.ENOSPC, "No space left on device")

    main(["--copy-only", "--lessons=1"])
    write(MINE / "01_first.ipynb", "mine = 1", lesson=True)
    before = contents(MINE)
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="No space left"):
        patch.setattr(Path, "write_bytes", half_written)
        main(["--copy-only", option])
    assert contents(MINE) == before


def test_an_empty_copy_is_replaced(course):
    MINE.mkdir()
    (MINE / "01_first.ipynb").touch()  # as a power cut can leave it
    main(["--copy-only"])
    assert contents(MINE) == contents(course)


def test_updating_loses_nothing(course, capsys):
    write(MINE / "01_first.ipynb", "mine = 1", lesson=True)
    write(MINE / "my second try.ipynb", "mine = 2", lesson=True)
    write(MINE / "notes.ipynb", "mine = 3")
    write(MINE / "edition-1/01_first.ipynb", "mine = 4", lesson=True)
    used = ["uploads/a.csv", "données 1.csv", "lab/run/a.csv", "lab/.gitignore", "solver.py"]
    left = ["uploads/b.csv", "edition-1/uploads/b.csv", ".git/HEAD", "linfit/__init__.py"]
    for name in [*used, *left]:
        (MINE / name).parent.mkdir(parents=True, exist_ok=True)
        (MINE / name).write_bytes(name.encode())
    before = contents(MINE)

    main(["--copy-only"])
    assert "--update" in capsys.readouterr().out and contents(MINE) == contents(course) | before

    moved = {
        "edition-1/01_first-2.ipynb": before.pop("01_first.ipynb"),
        "edition-1/my second try.ipynb": before.pop("my second try.ipynb"),
    }
    data = {f"edition-1/{name}": before[name] for name in [*used, "notes.ipynb"]}
    for _ in range(2):
        main(["--copy-only", "--update"])
        assert contents(MINE) == contents(course) | before | moved | data
    said = capsys.readouterr().out
    assert said.count("edition-1") == 1 and "--update" not in said


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions.")
def test_a_private_file_is_as_private_beside_the_old_copies(course):
    write(MINE / "01_first.ipynb", lesson=True)
    (MINE / "marks").mkdir(0o700)
    (MINE / "key.csv").touch(0o600)
    main(["--copy-only", "--update"])
    for name in ("marks", "key.csv"):
        assert (MINE / "edition-1" / name).stat().st_mode == (MINE / name).stat().st_mode


@pytest.mark.parametrize("option", ["--update", "--language=zh"])
def test_a_folder_that_is_too_large_to_copy_is_left_as_it_was(course, monkeypatch, option):
    monkeypatch.setattr(editions, "MOST_TO_COPY", 1000)
    monkeypatch.setattr(languages, "_chosen", "en")  # which puts it back afterwards
    write(MINE / "01_first.ipynb", lesson=True)
    (MINE / "film.mp4").write_bytes(bytes(1001))
    before = contents(MINE)
    with pytest.raises(SystemExit, match="1 GB"):
        main(["--copy-only", option])
    assert contents(MINE) == before


def publish(course, edition):
    """The course's next edition: lesson 2 becomes lesson 3, and there is a lab report."""
    (course / "02_second.ipynb").unlink(missing_ok=True)
    for name in ("00_before", "01_first", "02_new", "03_second"):
        write(course / f"{name}.ipynb", name, lesson=True, edition=edition)
    for name in ("glossary", "lab_report"):
        write(course / f"{name}.ipynb", name, edition=edition)


def test_a_lesson_that_the_course_has_renamed_is_set_aside(course, capsys):
    write(MINE / "02_second.ipynb", "mine = 1", lesson=True, edition=2)
    old = contents(MINE)["02_second.ipynb"]
    publish(course, edition=3)
    main(["--copy-only"])
    assert "earlier edition" in capsys.readouterr().out
    main(["--copy-only", "--update"])
    assert "earlier edition" not in capsys.readouterr().out
    assert contents(MINE) == contents(course) | {"edition-2/02_second.ipynb": old}


def test_a_learners_own_report_is_never_set_aside(course, capsys):
    publish(course, edition=3)
    main(["--copy-only"])
    for name in ("pendulum", "lab_report-Copy1", "05_my_report"):
        shutil.copy(MINE / "lab_report.ipynb", MINE / f"{name}.ipynb")
    write(MINE / "lab_report.ipynb", "from_an_empty_notebook = True")
    own = {
        name: text for name, text in contents(MINE).items() if "report" in name or "pend" in name
    }
    publish(course, edition=4)
    main(["--copy-only", "--update"])
    assert len(own) == 4 and own.items() <= contents(MINE).items()
    said = capsys.readouterr().out
    assert "earlier edition" not in said and "lab_report.ipynb is a notebook of your own" in said


def test_the_owner_of_an_earlier_lab_report_is_told_why_to_take_the_new_one(course, capsys):
    write(MINE / "lab_report.ipynb", "mine = 1", edition=3)
    old = contents(MINE)["lab_report.ipynb"]
    publish(course, edition=4)
    main(["--copy-only"])
    said = capsys.readouterr().out
    assert "another experiment's number" in said and "--update" in said and "still work" not in said
    main(["--copy-only", "--update"])
    assert "another experiment" not in capsys.readouterr().out
    assert contents(MINE) == contents(course) | {"edition-3/lab_report.ipynb": old}


def test_the_course_labels_its_notebooks_as_updating_needs():
    """A copy of a notebook that is labelled as a lesson is set aside under any name."""
    for notebook in copies.notebooks():
        label = editions.label(notebook)
        assert label["edition"] == editions.edition(copies.first_lesson()), notebook.name
        assert label.get("lesson", False) == (notebook in copies.lessons()), notebook.name


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl+C to one process.")
def test_as_on_windows_it_takes_a_second_ctrl_c_to_stop(tmp_path):
    """Without a terminal, Jupyter leaves Ctrl+C to Python, as it always does on Windows."""
    code = "import linfit.__main__ as command; command.lab.WINDOWS = True; command.main()"
    private = {f"JUPYTER_{kind}_DIR": str(tmp_path) for kind in ("CONFIG", "DATA", "RUNTIME")}
    with subprocess.Popen(
        [sys.executable, "-c", code, "--no-browser", "--allow-root", f"--port={free_port()}"],
        cwd=tmp_path,
        env=os.environ | private,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as server:
        try:
            for awaited in ("is running at", "press Ctrl+C again"):
                assert any(awaited in line for line in server.stdout)
                server.send_signal(signal.SIGINT)
            assert server.wait(60) == 0
        finally:
            server.kill()
    assert not list(tmp_path.glob("jpserver-*"))  # which an orderly stop removes


def test_from_a_first_start_to_shutting_down(browser, tmp_path):
    """The learner has used Jupyter before, and has set it to start in another folder."""
    elsewhere = {"root_dir": str(tmp_path), "preferred_dir": str(tmp_path)}
    with jupyterlab(browser, settings={"ServerApp": elsewhere}) as lab:
        page, lesson = lab.page, lab.folder / copies.first_lesson().name
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        assert lab.server["hostname"] in ("localhost", "127.0.0.1") and lab.server["token"]
        assert page.request.get(f"{lab.server['url']}api/contents").status == 403
        page.goto(f"{lab.server['url']}?token={lab.server['token']}")
        lab.wait_for(lesson.name)
        expect(page.get_by_role("heading", name="1. Beat the line")).to_be_visible()
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.insert_text("my_answer = 4865")
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        assert [url for url in requests if not url.startswith((lab.server["url"], "data:"))] == []

        page.get_by_role("menuitem", name="File", exact=True).click()
        page.locator('.lm-Menu [data-command="filemenu:shutdown"]').click()
        with page.expect_request("**/api/shutdown*"):
            page.locator(".jp-Dialog").get_by_role("button", name="Shut Down").click()
        assert "my_answer = 4865" in json.dumps(nbformat.read(lesson, as_version=4))
