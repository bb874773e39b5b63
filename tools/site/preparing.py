"""The steps of the build that run inside Pyodide, because they need its version of Python.

Compiling source takes most of Python's start in a browser, so that is done here, once.
"""

import marshal
import shutil
import site
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

USED_AT_THE_START = "numpy.random", "dataclasses", "fractions", "pkgutil", "html", "traceback"


def _compile(archive: Path, wanted: Callable[[str], bool], optimize: int = 0) -> None:
    """Replace some source files in an archive with their bytecode."""
    with ZipFile(BytesIO(archive.read_bytes())) as old, ZipFile(archive, "w") as new:
        for entry in old.infolist():
            content = old.read(entry)
            if entry.filename.endswith(".py") and wanted(entry.filename):
                code = compile(
                    content, entry.filename, "exec", dont_inherit=True, optimize=optimize
                )
                content = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
                entry.filename += "c"
            new.writestr(entry, content, ZIP_DEFLATED, 9)


def compile_runtime() -> None:
    """Bytecode is larger than source, so only the modules that every page loads are compiled."""
    shutil.unpack_archive("numpy.zip", site.getsitepackages()[0])
    for name in USED_AT_THE_START:
        import_module(name)
    loaded = set(sys.modules)

    def is_loaded(file: str) -> bool:
        return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".") in loaded

    _compile(Path("python_stdlib.zip"), is_loaded, optimize=2)  # without docstrings
    _compile(Path("numpy.zip"), is_loaded)


def compile_course() -> None:
    _compile(Path("course.zip"), lambda file: True)
