"""Set up the course in .venv, then open lesson 1. Needs nothing but Python 3.11 or later."""

# No syntax newer than Python 3.7's here, so that an old Python gets as far as the version check.
from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

USAGE = """\
python start.py [FOLDER]           open your lessons, which are in my-lessons by default
python start.py --update           move your earlier copies to a subfolder, and take the new edition
python start.py --lessons 1-6,10   take only these lessons from now on; all brings back every one
python start.py --language zh      take the course in Chinese from now on; en is English
python start.py --copy-only        copy the lessons, and do not open them
python start.py homework ...       set or mark homework, or list its questions; add --help for more
python start.py --test [PATH ...]  run the tests

Other options, such as --no-browser or --port 9999, go to JupyterLab, or with --test to pytest."""

ROOT = Path(__file__).resolve().parent
WINDOWS = os.name == "nt"
# Windows refuses a longer path, unless an administrator has lifted the limit.
LONGEST_PATH = 259
# What a path may add to the environment's folder. tools/try_install.py checks that it is enough.
ROOM_FOR_PACKAGES = 170
# What it may add to the course's folder, as Jupyter's checkpoint of a lesson in my-lessons does.
ROOM_FOR_LESSONS = 99
# A worker for each core, and one for the tests that mostly wait. tests/conftest.py shares them out.
WORKERS = min(os.cpu_count() or 1, 4) + 1
IN_PARALLEL = [f"-n={WORKERS}", "--dist=loadgroup", "--no-loadscope-reorder"]


def too_deep(folder: Path, room: int) -> bool:
    return WINDOWS and len(str(folder)) + room > LONGEST_PATH


def environment(root: Path) -> Path:
    """Where the packages go: .venv, or the home folder if their paths would be too long there."""
    if not too_deep(root / ".venv", ROOM_FOR_PACKAGES):
        return root / ".venv"
    # Not in AppData, where the Microsoft Store's Python sees other files than other programs do.
    return Path.home() / ".linfit" / hashlib.sha256(os.fsencode(root)).hexdigest()[:8]


VENV = environment(ROOT)
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")


def fingerprint() -> str:
    """Changes with whatever an install reads or copies, and when the project moves."""
    for_jupyter = sorted(ROOT.glob("linfit/starting/**/*.js*"))
    recipe = [ROOT / "pyproject.toml", ROOT / "tools" / "packing.py"]
    contents = [path.read_bytes() for path in [*recipe, *for_jupyter]]
    return hashlib.sha256(b"".join([*contents, os.fsencode(ROOT)])).hexdigest()


def works(code: str) -> bool:
    """Whether the environment can run this code, with no help from the current folder."""
    try:
        return subprocess.run([str(PYTHON), "-I", "-c", code], capture_output=True).returncode == 0
    except OSError:
        return False


def step(doing: str, command: list[str], advice: str) -> None:
    """If it fails, the program's own account of the cause comes last, where it will be read."""
    print(f"{doing}...", flush=True)
    done = subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"\n{doing} failed.\n\n{done.stderr}\n{advice} Then run start.py again.")


def set_up(testing: bool = False) -> None:
    """Install what a learner needs and, only for testing, the test tools."""
    course, tools = VENV / "linfit-installed", VENV / "linfit-test-tools-installed"
    stamps = [course, tools] if testing else [course]
    current = all(stamp.exists() and stamp.read_text() == fingerprint() for stamp in stamps)
    if current and works("from linfit import fit"):
        return
    if not works("import pip.__main__"):
        step(
            f"Making the environment in {VENV}",
            [sys.executable, "-m", "venv", "--clear", str(VENV)],
            "On Debian or Ubuntu, install the package python3-venv.",
        )
    # A release that has a wheel is taken before a newer one that would need a compiler.
    install = [str(PYTHON), "-m", "pip", "install", "--prefer-binary", "--no-compile"]
    step(
        "Installing the packages (a minute or more, once)",
        [*install, "--disable-pip-version-check", "--editable", ".[test]" if testing else "."],
        "That is pip's account of the cause. Put it right, or show it to your teacher.",
    )
    for library in ("pandas", "scipy"):  # Their own test suites are large, and nothing uses them.
        for suite in list(VENV.glob(f"**/site-packages/{library}/**/tests")):
            shutil.rmtree(suite, ignore_errors=True)
    for stamp in stamps:
        stamp.write_text(fingerprint())


def run(arguments: list[str], folder: Path | None = None) -> int:
    """Run the environment's Python as if the environment had been activated."""
    path = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    # Ctrl+C reaches the child too, and the child decides: JupyterLab asks before it stops.
    signal.signal(signal.SIGINT, lambda *_: None)
    command = [str(PYTHON), "-P", *arguments]
    return subprocess.run(command, cwd=folder, env={**os.environ, "PATH": path}).returncode


def run_tests(arguments: list[str]) -> int:
    """Run the tests that are named, or else all of them, in parallel."""
    # The install compiles nothing, so each of the tests' many processes must leave its bytecode
    # for the next. And they keep every core busy already, so NumPy gains nothing from threads.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if any(os.path.exists(argument.partition("::")[0]) for argument in arguments):
        return run(["-m", "pytest", *arguments])
    return run(["-m", "pytest", *IN_PARALLEL, *arguments], ROOT)


def main(arguments: list[str]) -> int:
    if arguments in (["-h"], ["--help"]):
        print(f"{__doc__}\n\n{USAGE}")
        return 0
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    if too_deep(ROOT, ROOM_FOR_LESSONS):
        sys.exit(
            f"The path of this folder is too long for Windows: {ROOT}\n"
            f"Move the folder to a path of at most {LONGEST_PATH - ROOM_FOR_LESSONS} characters. "
            "Then run start.py again."
        )
    try:
        set_up(testing="--test" in arguments)
    except KeyboardInterrupt:
        sys.exit("\nThe installation was stopped. To finish it, run start.py again.")
    if "--test" in arguments:
        return run_tests([argument for argument in arguments if argument != "--test"])
    if arguments[:1] == ["homework"]:
        return run(["-m", "linfit.homework", *arguments[1:]])
    return run(["-m", "linfit", f"--default-folder={ROOT / 'my-lessons'}", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
