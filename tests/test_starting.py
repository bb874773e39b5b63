"""The linfit command, start.py, and the wheel."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from linfit.__main__ import main
from linfit.starting.copies import lessons
from linfit.starting.saving import WIDGET, before_save

ROOT = Path(__file__).parents[1]


def run(*arguments, cwd, **variables):
    command, env = [sys.executable, *arguments], os.environ | variables
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)


def test_copying_never_overwrites(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    main(["--copy-only"])
    first, second, *rest = sorted(Path("my-lessons").iterdir())
    assert len(rest) == 8
    first.write_text("my answers")
    second.unlink()
    main(["--copy-only"])
    assert first.read_text() == "my answers" and second.read_bytes() == lessons()[1].read_bytes()
    assert "1 copied, 9 already there" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="Name another folder"):
        main([str(first), "--copy-only"])


def test_start_recovers_from_a_failed_install_and_then_installs_nothing(tmp_path):
    """The real start.py and a real environment, around a stand-in project and no package index."""
    project = tmp_path / "a folder"
    project.mkdir()
    shutil.copy(ROOT / "start.py", project)
    (project / "pyproject.toml").touch()
    (project / "linfit.py").write_text("import sys; print('opened', *sys.argv[1:])")
    (project / "pytest.py").write_text("raise SystemExit(3)")

    def start(*arguments):
        return run("start.py", *arguments, cwd=project, PIP_NO_INDEX="1")

    (project / "requirements.txt").write_text("./no-such-package")
    failed = start()
    assert failed.returncode == 1 and "failed" in failed.stderr and "opened" not in failed.stdout
    (project / "requirements.txt").write_text("pip")
    assert "Installing" in start().stdout
    assert start().stdout == f"opened {project.resolve() / 'my-lessons'}\n"
    assert start("--test").returncode == 3
    (project / "requirements.txt").write_text("pip>=1")
    assert "Installing" in start().stdout


def test_the_wheel_holds_the_whole_course(tmp_path):
    built = run("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    assert built.returncode == 0, built.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "unpacked")
    code = (
        "import linfit, linfit.__main__ as command; print(linfit.__file__);"
        "[getattr(linfit.explore, name)() for name in linfit.explore.__all__];"
        "linfit.read_table(linfit.example_file()); command.main(['copies', '--copy-only'])"
    )
    used = run("-c", code, cwd=tmp_path / "unpacked")
    assert used.returncode == 0 and "unpacked" in used.stdout.splitlines()[0], used.stderr
    assert len(list(tmp_path.glob("unpacked/copies/*.ipynb"))) == 10
    assert list(tmp_path.glob("unpacked/*.data/data/etc/jupyter/*/linfit.json"))


@pytest.mark.parametrize(("metadata", "kept"), [({"linfit": {}}, False), ({}, True)])
def test_saving_touches_only_lessons(metadata, kept):
    data = {WIDGET: {"model_id": "1"}, "image/png": "picture", "text/plain": "numbers"}
    notebook = {"metadata": metadata, "cells": [{"outputs": [{"data": data}]}, {}]}
    before_save({"type": "notebook", "content": notebook})
    assert (WIDGET in data) == kept and data["text/plain"] == "numbers"
