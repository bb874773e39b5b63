"""The Python that runs in a browser: Pyodide and NumPy, from their makers' own packages."""

import json
import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
CACHE = ROOT / ".site-cache"

# These four go together: a wheel works only in the Pyodide series that it was built for.
PYODIDE, PYTHON, PLATFORM, NUMPY = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32", "2.6.0"
# Some servers do not know that a .mjs file is JavaScript, and browsers then refuse it.
SERVED_AS = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
}


class BuildError(Exception):
    """The message says what the build lacks, or what went wrong."""


def _run(purpose: str, *command: str | Path, folder: Path) -> None:
    if not (program := shutil.which(command[0])):
        raise BuildError(f"It needs {command[0]}, to {purpose}. Install Node.js 18+, with npm.")
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise BuildError(f"It could not {purpose}:\n{done.stderr[-3000:]}")


def _is_needed(name: str) -> bool:
    """Is this file of NumPy's used by a running program, or is it a licence?"""
    path = Path(name)
    if {"tests", "f2py", "_pyinstaller", "_examples"} & set(path.parts):
        return False
    return path.suffix in (".py", ".so") or "licenses" in path.parts


def fetched() -> Path:
    """A folder with Pyodide's package, and NumPy without its tests. It is downloaded once."""
    kept = CACHE / f"pyodide-{PYODIDE}-numpy-{NUMPY}"
    if kept.is_dir():
        return kept
    CACHE.mkdir(exist_ok=True)
    (CACHE / ".gitignore").write_text("*\n")
    print(f"Downloading Pyodide {PYODIDE} with npm, and NumPy {NUMPY} with pip (12 MB, once).")
    with TemporaryDirectory(dir=CACHE) as temporary:
        work = Path(temporary)
        _run("download Pyodide", "npm", "pack", f"pyodide@{PYODIDE}", folder=work)
        pip = sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"
        wanted = f"--platform={PLATFORM}", f"--python-version={PYTHON}", f"numpy=={NUMPY}"
        _run("download NumPy", *pip, *wanted, folder=work)
        (whole := work / "whole").mkdir()
        with tarfile.open(next(work.glob("*.tgz"))) as package:
            for name in SERVED_AS:
                file = package.extractfile(f"package/{name}")
                assert file is not None
                (whole / name).write_bytes(file.read())
        with (
            ZipFile(next(work.glob("*.whl"))) as wheel,
            ZipFile(whole / "numpy.zip", "w", ZIP_DEFLATED) as smaller,
        ):
            for name in filter(_is_needed, wheel.namelist()):
                smaller.writestr(wheel.getinfo(name), wheel.read(name))
        whole.rename(kept)
    return kept


def in_pyodide(task: str, work: Path) -> None:
    """Call a function of preparing.py in the browser's own Python, under Node.js."""
    script = HERE / "preparing.mjs"
    _run("run Pyodide", "node", script, fetched(), work, task, folder=work)


def served() -> Path:
    """The runtime as the site serves it. The folder's name changes whenever its files would."""
    source = fetched()
    _run("run Pyodide", "node", "--version", folder=source)  # Better to fail now than at the end.
    recipe = sha256(Path(__file__).read_bytes() + (HERE / "preparing.py").read_bytes())
    kept = CACHE / f"{source.name}-{recipe.hexdigest()[:8]}"
    if kept.is_dir():
        return kept
    with TemporaryDirectory(dir=CACHE) as temporary:
        (work := Path(temporary, "whole")).mkdir()
        for name, new_name in (SERVED_AS | {"numpy.zip": "numpy.zip"}).items():
            shutil.copy(source / name, work / new_name)
        # With no packages listed, Pyodide has none to look for on another host.
        lock = work / "pyodide-lock.json"
        lock.write_text(json.dumps(json.loads(lock.read_bytes()) | {"packages": {}}))
        in_pyodide("compile_runtime", work)
        work.rename(kept)
    return kept
