"""Install the course in a new environment outside the checkout, and use it as a learner would.

Every lesson must pass strict nbval there, and a slider must work in JupyterLab.
"""

import argparse
import os
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from .browser import chromium, jupyterlab

ROOT = Path(__file__).parents[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable, help="the Python to install under")
    parser.add_argument("--git", action="store_true", help="from the last commit, not a wheel")
    parser.add_argument("--lowest", action="store_true", help="with the lowest declared versions")
    options = parser.parse_args()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    testing = [
        r for r in project["optional-dependencies"]["test"] if r.startswith(("nbval", "pytest"))
    ]
    pins = [r.replace(">=", "==") for r in project["dependencies"] + testing]

    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")

        def run(*command: str | Path) -> None:
            subprocess.run(command, cwd=folder, check=True)

        run(options.python, "-m", "venv", "env")
        source: str | Path = f"git+{ROOT.as_uri()}"
        if not options.git:
            run(scripts / "pip", "wheel", "-q", "--no-deps", ROOT)
            source = next(folder.glob("*.whl"))
        run(scripts / "pip", "install", "-q", source, *(pins if options.lowest else testing))
        run(scripts / "linfit", "--copy-only")
        run(scripts / "pytest", "-q", "--nbval", "--nbval-current-env", "my-lessons")
        with chromium() as browser, jupyterlab(browser, str(scripts / "python")) as lab:
            lab.run_code("import linfit\nlinfit.explore.noise_and_slope()")
            lab.explorer().locator(".noUi-handle").nth(1).press("ArrowLeft")
            expect(lab.explorer()).to_contain_text("β = 2.400")
    print("The installed course works.")


if __name__ == "__main__":
    main()
