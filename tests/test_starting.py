"""The linfit command: its arguments, the learner's copies, and the JupyterLab that it opens."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from linfit.__main__ import main
from linfit.starting import copies
from tools.browser import jupyterlab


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
    write(source / "glossary.ipynb")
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


def test_an_interrupted_copy_is_not_kept(course, monkeypatch):
    def interrupted(source, target):
        target.write_bytes(source.read_bytes()[:50])
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(shutil, "copyfile", interrupted)
        main(["--copy-only"])
    assert contents(MINE) == {}
    (MINE / "01_first.ipynb").touch()  # as a power cut can leave it
    main(["--copy-only"])
    assert contents(MINE) == contents(course)


def test_updating_loses_nothing(course, capsys):
    code = ["import solver", "read('données 1.csv'); read(\"./lab/run/a.csv\"); Path('.', '..')"]
    write(MINE / "01_first.ipynb", *code, lesson=True)
    write(MINE / "my second try.ipynb", "mine = 2", lesson=True)
    write(MINE / "notes.ipynb", "mine = 3")
    write(MINE / "edition-1/01_first.ipynb", "mine = 4", lesson=True)
    used = ["uploads/a.csv", "données 1.csv", "lab/run/a.csv", "solver.py"]
    for name in [*used, "film.mp4", "uploads/b.csv", "edition-1/uploads/b.csv"]:
        (MINE / name).parent.mkdir(parents=True, exist_ok=True)
        (MINE / name).write_bytes(name.encode())
    before = contents(MINE)

    main(["--copy-only"])
    assert "--update" in capsys.readouterr().out and contents(MINE) == contents(course) | before

    moved = {
        "edition-1/01_first-2.ipynb": before.pop("01_first.ipynb"),
        "edition-1/my second try.ipynb": before.pop("my second try.ipynb"),
    }
    data = {f"edition-1/{name}": before[name] for name in used}
    for _ in range(2):
        main(["--copy-only", "--update"])
        assert contents(MINE) == contents(course) | before | moved | data
    said = capsys.readouterr().out
    assert said.count("edition-1") == 1 and "--update" not in said


def test_an_install_under_both_names_is_explained(course, tmp_path, monkeypatch):
    for name in ("linfit", "linfit_course"):
        (tmp_path / f"{name}-1.0.dist-info").mkdir()
        (tmp_path / f"{name}-1.0.dist-info" / "METADATA").write_text(f"Name: {name}")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SystemExit, match="pip uninstall linfit linfit-course"):
        main(["--copy-only"])


def test_from_a_first_start_to_shutting_down(browser, tmp_path):
    """The learner has used Jupyter before, and has set it to start in another folder."""
    elsewhere = {"root_dir": str(tmp_path), "preferred_dir": str(tmp_path)}
    with jupyterlab(browser, settings={"ServerApp": elsewhere}) as lab:
        page, lesson = lab.page, lab.folder / copies.first_lesson().name
        page.goto(f"{lab.server['url']}?token={lab.server['token']}")
        lab.wait_for(lesson.name)
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.insert_text("my_answer = 4865")
        expect(page.get_by_text("Jupyter news")).to_have_count(0)

        page.get_by_role("menuitem", name="File", exact=True).click()
        page.locator('.lm-Menu [data-command="filemenu:shutdown"]').click()
        with page.expect_request("**/api/shutdown*"):
            page.locator(".jp-Dialog").get_by_role("button", name="Shut Down").click()
        assert "my_answer = 4865" in json.dumps(nbformat.read(lesson, as_version=4))
