"""Set up the course in .venv, then open lesson 1. Needs nothing but Python 3.11 or later."""

# No syntax newer than Python 3.7's here, so that an old Python gets as far as the version check.
from __future__ import annotations

import argparse
import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "linfit-installed"


def fingerprint() -> str:
    """Changes when the requirements do, or when the project moves to another folder."""
    files = [(ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")]
    return hashlib.sha256(b"".join([*files, os.fsencode(ROOT)])).hexdigest()


def works(*arguments: str) -> bool:
    try:
        return subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def step(doing: str, command: list[str], advice: str) -> None:
    print(f"{doing}...", flush=True)
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(f"\n{doing} failed; see the message above.\n{advice} Then run start.py again.")


def set_up() -> None:
    if STAMP.exists() and STAMP.read_text() == fingerprint() and works("-c", "import linfit"):
        return
    if not works("-m", "pip", "--version"):
        step(
            "Making the environment in .venv",
            [sys.executable, "-m", "venv", "--clear", str(VENV)],
            "On Debian or Ubuntu, install the package python3-venv.",
        )
    step(
        "Installing the packages (a few minutes, once)",
        [str(PYTHON), "-m", "pip", "install", "-r", "requirements.txt"],
        "Check the network connection and the free disk space.",
    )
    STAMP.write_text(fingerprint())


def run(arguments: list[str], folder: Path) -> int:
    """Run the environment's Python as if the environment had been activated."""
    path = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    process = subprocess.Popen(
        [str(PYTHON), *arguments], cwd=folder, env={**os.environ, "PATH": path}
    )
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:  # The child got the Ctrl+C too. Jupyter asks before it stops.
            continue


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options go to linfit or pytest."
    )
    parser.add_argument("folder", nargs="?", help="where your lessons go (default: my-lessons)")
    parser.add_argument("--test", action="store_true", help="run all the tests instead")
    options, others = parser.parse_known_args()
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    set_up()
    if options.test:
        return run(["-m", "pytest", *others], ROOT)
    folder = Path(options.folder).expanduser().resolve() if options.folder else ROOT / "my-lessons"
    return run(["-m", "linfit", str(folder), *others], ROOT)


if __name__ == "__main__":
    sys.exit(main())
