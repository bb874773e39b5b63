"""Check that the course installs with no compiler: python -m tools.wheels. It needs uv.

Every package that it depends on must have a wheel on each system, for the oldest Python that the
course allows, for the newest that it names, and for the one that runs this.
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

PYTHONS = sorted({"3.11", "3.15", f"{sys.version_info.major}.{sys.version_info.minor}"})
SYSTEMS = ["windows", "macos", "linux"]
PROJECT = Path(__file__).parents[1] / "pyproject.toml"


def missing(python: str, system: str) -> str:
    """uv's account of what has no wheel there, or nothing."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--only-binary=:all:"]
    target = [f"--python-version={python}", f"--python-platform={system}", str(PROJECT)]
    found = subprocess.run([*command, *target], capture_output=True, text=True)
    return (found.stderr or "uv failed") if found.returncode else ""


def main() -> int:
    failures = 0
    for python, system in product(PYTHONS, SYSTEMS):
        cause = missing(python, system)
        print(f"Python {python} on {system}: {cause or 'every package has a wheel'}", flush=True)
        failures += bool(cause)
    return failures


if __name__ == "__main__":
    sys.exit(main())
