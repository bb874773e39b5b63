"""Print the benchmark's tables as Markdown: python -m tools.benchmark [PART ...]"""

import platform
import sys
from importlib.metadata import version

from . import computing, curves, files, site, sliders

PARTS = {
    "sliders": sliders.table,
    "fit": computing.fitting,
    "import": computing.importing,
    "files": files.table,
    "digits": computing.digits,
    "curves": curves.table,
    "curve-times": curves.times,
    "site": site.table,
}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    packages = "numpy", "scipy", "pandas", "matplotlib", "jupyterlab", "statsmodels", "scikit-learn"
    print(f"Python {platform.python_version()}", *(f"{p} {version(p)}" for p in packages), sep=", ")
    for part in sys.argv[1:] or PARTS:
        print(f"\n{part}\n")
        for number, row in enumerate(PARTS[part]()):
            print("|", " | ".join(row), "|", flush=True)
            if number == 0:
                print("|", " | ".join(["---"] + ["---:"] * (len(row) - 1)), "|")
