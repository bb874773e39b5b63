"""Plant one fault at a time in a copy of the project, and see that the tests notice.

python -m tools.faults
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
SOLUTIONS = "tests/test_lessons.py::test_stubs_and_folded_solutions"
CONTROLS = "tests/test_explorers.py::test_every_control_changes_the_picture[many_samples]"
# What the fault is, the file, the text to replace, its replacement, and the tests that must fail.
FAULTS = [
    (
        "R² over the variance, in a lesson",
        "notebooks/05_r_squared.ipynb",
        "{1 - fit.sse / fit.sst:.2f}",
        "{1 - fit.sse / (fit.sst / 11):.2f}",
        "notebooks/05_r_squared.ipynb",
    ),
    (
        "R² over the variance, in linfit",
        "linfit/regression.py",
        "1 - self.sse / self.sst",
        "1 - self.sse / (self.sst / (self.n - 1))",
        "notebooks/05_r_squared.ipynb",
    ),
    (
        "n for n − 1, in a lesson",
        "notebooks/03_build_the_solver.ipynb",
        "(dx @ dy) / (len(x) - 1)",
        "(dx @ dy) / len(x)",
        "notebooks/03_build_the_solver.ipynb",
    ),
    (
        "n for n − 1, in linfit",
        "linfit/regression.py",
        "(self.n - self.has_intercept) / dof",
        "self.n / dof",
        "notebooks/08_more_predictors.ipynb",
    ),
    (
        "A sign in a derivative, in lesson 2",
        "notebooks/02_partial_derivatives.ipynb",
        "return -2 * np.sum(y - a - b * x)",
        "return 2 * np.sum(y - a - b * x)",
        "notebooks/02_partial_derivatives.ipynb",
    ),
    (
        "A sign in a derivative, in lesson 7",
        "notebooks/07_gradient_descent.ipynb",
        "np.mean(e), beta + 2 * rate",
        "np.mean(e), beta - 2 * rate",
        f"{SOLUTIONS}[07_gradient_descent-en]",
    ),
    (
        "A slider with no callback",
        "linfit/drawing/notebook.py",
        'name), "value")',
        'name), "description")',
        CONTROLS,
    ),
    (
        "A slider that its picture ignores",
        "linfit/course/lesson04.py",
        "np.linspace(-width / 2, width / 2, n)",
        "np.linspace(-9.5, 9.5, n)",
        CONTROLS,
    ),
    (
        "A broken callback in the learner's own slider",
        "notebooks/04_noise_and_slope.ipynb",
        "plt.ylim(-75, 75)",
        "plt.ylimit(-75, 75)",
        f"{SOLUTIONS}[04_noise_and_slope-en]",
    ),
    (
        "A stale output",
        "notebooks/01_beat_the_line.ipynb",
        '"14053',
        '"14035',
        "notebooks/01_beat_the_line.ipynb",
    ),
    (
        "A stale explorer",
        "linfit/course/lesson04.py",
        '"sample": 28',
        '"sample": 29',
        "notebooks/04_noise_and_slope.ipynb",
    ),
    (
        "Residual marks with the wrong sign",
        "linfit/course/lesson04.py",
        '"residual dots", x, model.residuals',
        '"residual dots", x, -model.residuals',
        "tests/test_marks.py::test_noise_and_slope",
    ),
    (
        "1/σ for 1/σ², in linfit",
        "linfit/support/weighting.py",
        "locked(1 / values**2)",
        "locked(1 / values)",
        "tests/test_error_bars.py::test_known_sigma",
    ),
    (
        "A replaced file that is not set aside",
        "linfit/homework/files.py",
        "write_private(copy, path.read_bytes())",
        "pass",
        "tests/test_homework_marks.py::test_an_edited_results_file_is_set_aside",
    ),
    (
        "A wrong folded solution",
        "notebooks/02_partial_derivatives.ipynb",
        "return np.sum(x * y) / np.sum(x**2)",
        "return np.sum(x * y) / np.sum(x) ** 2",
        f"{SOLUTIONS}[02_partial_derivatives-en]",
    ),
]


def run_tests(project: Path, *tests: str) -> subprocess.CompletedProcess[str]:
    # With no bytecode kept, a file that changes twice in a second is still read afresh.
    env = os.environ | {"PYTHONPATH": str(project), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "pytest", "-x", "--tb=short", *tests]
    return subprocess.run(command, cwd=project, env=env, capture_output=True, text=True)


def main() -> int:
    for fault, file, old, _, _ in FAULTS:
        if (ROOT / file).read_text("utf-8").count(old) != 1:
            sys.exit(f"{fault}: {old!r} must stand exactly once in {file}.")
    survivors = 0
    with TemporaryDirectory() as temporary:
        copy = Path(temporary)
        for name in ("linfit", "notebooks", "tests", "tools"):
            shutil.copytree(ROOT / name, copy / name)
        for name in ("pyproject.toml", "conftest.py"):
            shutil.copy(ROOT / name, copy)
        if (sound := run_tests(copy, *{fault[-1] for fault in FAULTS})).returncode:
            sys.exit(f"The tests fail before any fault is planted.\n{sound.stdout}{sound.stderr}")
        for fault, file, old, new, tests in FAULTS:
            text = (copy / file).read_text("utf-8")
            (copy / file).write_text(text.replace(old, new), "utf-8")
            caught = run_tests(copy, tests).returncode == 1  # With any other, no test got to run.
            (copy / file).write_text(text, "utf-8")
            print(f"{'caught  ' if caught else 'SURVIVED'} {fault}", flush=True)
            survivors += not caught
    return survivors


if __name__ == "__main__":
    sys.exit(main())
