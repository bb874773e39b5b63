"""start.py, the editable install, the wheel and the sdist."""

import ast
import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path, PureWindowsPath

import pytest

import start
from linfit.starting.copies import first_lesson, notebooks
from linfit.support import languages

ROOT = Path(__file__).parents[1]
# A stand-in for pip, which notes its arguments, and for the programs that start.py runs.
PIP = """
import os, pathlib, signal, sys
print("pip", *sys.argv[1:])
site = pathlib.Path(__file__).parents[1]
if pathlib.Path("broken").exists():
    sys.exit("ERROR: Failed building wheel for something")
elif pathlib.Path("impatient").exists():
    os.kill(os.getppid(), signal.SIGINT)
else:
    (site / "linfit.py").write_text("import sys; fit = print('linfit', *sys.argv[1:])")
    (site / "pytest.py").write_text("import sys; print('pytest', *sys.argv[1:]); sys.exit(3)")
"""


def run(*arguments, cwd, **variables):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")


@pytest.fixture
def stand_in(tmp_path):
    """The real start.py and a real environment, around a stand-in project."""
    project = tmp_path / "a folder"
    project.mkdir()
    shutil.copy(ROOT / "start.py", project)
    (project / "pyproject.toml").touch()
    (project / "tools").mkdir()
    (project / "tools" / "packing.py").touch()
    run("-m", "venv", "--without-pip", ".venv", cwd=project)
    site = next(project.glob(".venv/**/site-packages"))
    (site / "pip").mkdir()
    (site / "pip" / "__main__.py").write_text(f"if __name__ == '__main__': exec({PIP!r})")
    return project.resolve(), site


def test_start_recovers_from_a_failed_install_and_then_installs_only_when_it_must(stand_in):
    project, site = stand_in
    (project / "broken").touch()
    failed = run("start.py", cwd=project)
    assert failed.returncode == 1 and "linfit" not in failed.stdout
    assert "wheel for something" in failed.stderr.partition("failed.")[2]
    assert "network" not in failed.stderr
    (project / "broken").unlink()
    assert " --editable .\n" in run("start.py", cwd=project).stdout
    opened = f"linfit --default-folder={project / 'my-lessons'} --port 9999\n"
    assert run("start.py", "--port", "9999", cwd=project).stdout == opened

    for recipe in ("pyproject.toml", "tools/packing.py"):
        (project / recipe).write_text("# changed")
        assert "pip install" in run("start.py", cwd=project).stdout
    (site / "linfit.py").rename(project / "linfit.py")  # Only an empty package is left installed.
    (site / "linfit").mkdir()
    assert "pip install" in run("start.py", cwd=project).stdout


@pytest.mark.skipif(start.WINDOWS, reason="Windows cannot send Ctrl+C to one process.")
def test_ctrl_c_stops_an_install_but_is_left_to_the_program_that_start_runs(stand_in):
    project, site = stand_in
    (project / "impatient").touch()
    stopped = run("start.py", cwd=project)
    assert stopped.returncode == 1 and "Traceback" not in stopped.stderr
    assert "run start.py again" in stopped.stderr
    (project / "impatient").unlink()
    assert "pip install" in run("start.py", cwd=project).stdout
    (site / "linfit.py").write_text(
        "import os, signal, sys, time; fit = None\n"
        "if __name__ == '__main__':\n"
        "    assert signal.getsignal(signal.SIGINT) != signal.SIG_IGN\n"
        f"    os.kill(os.getppid(), {signal.SIGINT:d}); time.sleep(0.5); sys.exit(7)"
    )
    assert run("start.py", cwd=project).returncode == 7


def test_on_windows_no_path_passes_the_limit(monkeypatch):
    home = PureWindowsPath("C:/Users/a.student.with.a.long.name")
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.setattr(start, "WINDOWS", True)
    roots = [PureWindowsPath("C:/", "x" * (length - 3)) for length in range(4, 161)]
    places = [start.environment(root) for root in roots]
    assert places[:80] == [root / ".venv" for root in roots[:80]]
    assert len(set(places)) == len(roots)
    assert max(len(str(place)) for place in places) + start.ROOM_FOR_PACKAGES < 260
    for notebook in notebooks():
        checkpoint = f"my-lessons/edition-2/.ipynb_checkpoints/{notebook.stem}-checkpoint.ipynb"
        assert len(str(roots[-1] / checkpoint)) < 260

    deeper = PureWindowsPath(f"{roots[-1]}x")
    monkeypatch.setattr(start, "ROOT", deeper)
    with pytest.raises(SystemExit, match="at most 160 characters"):
        start.main([])
    monkeypatch.setattr(start, "WINDOWS", False)
    assert start.environment(deeper) == deeper / ".venv"


def test_an_old_python_can_read_start():
    ast.parse((ROOT / "start.py").read_bytes(), feature_version=(3, 7))


def test_start_adds_the_test_tools_and_runs_only_the_tests_that_are_named(stand_in):
    project, _ = stand_in
    run("start.py", cwd=project)
    everything = run("start.py", "--test", "-k", "line", cwd=project)
    assert everything.returncode == 3 and "--editable .[test]" in everything.stdout
    assert everything.stdout.endswith(f"pytest {' '.join(start.IN_PARALLEL)} -k line\n")
    (project / "test_line.py").touch()
    named = run("start.py", "--test", "test_line.py::test_one", cwd=project)
    assert named.stdout == "pytest test_line.py::test_one\n"


def test_start_runs_homework_where_the_teacher_stands(stand_in, tmp_path):
    project, site = stand_in
    run("start.py", cwd=project)
    (site / "linfit").mkdir()
    (site / "linfit" / "__init__.py").write_text("fit = None")
    (site / "linfit" / "homework.py").write_text("import sys; print(open(sys.argv[2]).read())")
    (tmp_path / "roster.csv").write_text("id,name")
    assert run(project / "start.py", "homework", "set", "roster.csv", cwd=tmp_path).stdout == (
        "id,name\n"
    )


@pytest.fixture
def clone(tmp_path):
    """The project in a folder with an awkward name, after a class has worked in it."""
    clone = tmp_path / "José's 课程表"
    for name in ("linfit", "notebooks", "tools"):
        shutil.copytree(ROOT / name, clone / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, clone)
    for name in (
        "notebooks/04_noise_and_slope-Copy1.ipynb",
        "notebooks/04_student.ipynb",
        "notebooks/uploads/student.csv",
        "homework/student.csv",
    ):
        (clone / name).parent.mkdir(exist_ok=True)
        shutil.copy(first_lesson(), clone / name)
    return clone


def build(kind, project):
    built = run("-c", f"import hatchling.build as b; print(b.build_{kind}('dist'))", cwd=project)
    assert built.returncode == 0, built.stderr
    return project / "dist" / built.stdout.strip()


def test_an_editable_install_needs_no_pth_file_and_no_locale(clone, tmp_path):
    """Python skips a .pth file that iCloud has hidden, as it skips any on PYTHONPATH."""
    site = tmp_path / "site"
    with zipfile.ZipFile(build("editable", clone)) as wheel:
        wheel.extractall(site)
    # As on Windows, file names are Unicode while the locale's encoding is not.
    variables = {"PYTHONPATH": str(site), "LC_ALL": "C", "PYTHONUTF8": "1"}
    code = "from linfit import fit; import json, linfit; print(json.dumps(linfit.__file__))"
    found = run("-c", code, cwd=tmp_path, **variables)
    assert found.returncode == 0, found.stderr
    assert (clone / "linfit" / "__init__.py").samefile(json.loads(found.stdout))
    run("-m", "linfit", "--copy-only", cwd=tmp_path, **variables)
    assert (tmp_path / "my-lessons" / "04_student.ipynb").exists()  # which only the clone has


def test_the_sdist_and_the_wheel_hold_the_whole_course_and_nothing_else(clone, tmp_path):
    course = sorted(path.name for path in notebooks())
    with tarfile.open(build("sdist", clone)) as sdist:
        sdist.extractall(tmp_path / "sdist", filter="data")
        in_sdist = sdist.getnames()
    with zipfile.ZipFile(build("wheel", clone)) as wheel:
        wheel.extractall(tmp_path / "unpacked")
        in_wheel = wheel.namelist()
    with zipfile.ZipFile(build("wheel", next(tmp_path.glob("sdist/linfit_course-*")))) as wheel:
        assert sorted(wheel.namelist()) == sorted(in_wheel)
    for names in (in_sdist, in_wheel):
        shipped = sorted(Path(name).name for name in names if name.endswith(".ipynb"))
        in_each_language = sorted(course * len(languages.available()))
        assert shipped == in_each_language, "A notebook is shipped if the README links to it."
        assert [name for name in names if "student.csv" in name or name.endswith(".pyc")] == []

    code = (
        "import linfit, linfit.__main__ as command; print(ascii(linfit.__file__));"
        "[getattr(linfit.explore, name)() for name in linfit.explore.__all__];"
        "linfit.read_table(linfit.example_file()); command.prepare(command.Path('copies'), False);"
        "command.main(['chinese', '--language', 'zh', '--copy-only'])"
    )
    used = run("-c", code, cwd=tmp_path / "unpacked")
    assert used.returncode == 0 and "unpacked" in used.stdout.splitlines()[0], used.stderr
    assert sorted(os.listdir(tmp_path / "unpacked" / "copies")) == course
    assert "偏导数" in (tmp_path / "unpacked" / "chinese" / course[2]).read_text("utf-8")
    for name in (
        "share/jupyter/lab/settings/*/linfit.json",
        "share/jupyter/labextensions/*/static/entry.js",
    ):
        assert list(tmp_path.glob(f"unpacked/*.data/data/{name}"))
