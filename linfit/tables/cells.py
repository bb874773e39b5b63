"""Open a file, whether it is text or a workbook, as a grid of cells."""

import re
from io import BytesIO, TextIOWrapper
from pathlib import Path

from ..inputs import DataError
from ..support.languages import tr
from .grid import Grid, check_size
from .options import ENCODINGS, Doubt, Options
from .text import read_text
from .workbook import read_workbook

NOT_TEXT = rb"%PDF|\xff\xd8\xff|GIF8|\x1f\x8b|(?s:.{0,500}\0\0\0)"


def _content(name: str) -> bytes:
    path = Path(name).expanduser()
    try:
        if not path.is_file():
            raise DataError(
                "There is no file {name!r}. Check its name, or put it in the folder {folder}.",
                name=name,
                folder=Path.cwd(),
            )
        check_size(path.stat().st_size)
        if path.suffix.lower() in (".xls", ".ods", ".numbers"):
            raise DataError(
                "{suffix} files cannot be read. Save the table as xlsx or CSV.",
                suffix=path.suffix,
            )
        return path.read_bytes()
    except OSError as error:
        raise DataError(
            "{name} could not be read: {error}. Close any program that has it open, or read a "
            "copy.",
            name=path.name,
            error=error,
        ) from None


def _decoded(content: bytes, encoding: str) -> str:
    if re.match(NOT_TEXT, content) and "32" not in encoding:
        raise DataError("This is no table: it may be a picture or a PDF. Choose CSV or xlsx.")
    told = tr(
        "The file is not {encoding} text. Save it as UTF-8, or give its encoding.",
        encoding=encoding.upper(),
    )
    try:
        if "\0" not in (text := TextIOWrapper(BytesIO(content), encoding).read()):
            return text.removeprefix("\ufeff").rstrip("\n")
    except UnicodeError:
        pass
    except LookupError:
        told = tr("{encoding!r} is an unknown encoding.", encoding=encoding)
    answers = [
        (tr("If it is {encoding}", encoding=tr(name)), {"encoding": code})
        for code, name in ENCODINGS.items()
        if code != encoding
    ]
    raise Doubt(told, answers)


def open_file(name: str, options: Options) -> Grid:
    content = _content(name)
    if content.startswith(b"PK\3\4"):
        try:
            grid = read_workbook(BytesIO(content), options.sheet)
        except DataError:
            raise
        except Exception:  # A damaged workbook fails in many ways, all with the same cure.
            raise DataError("The workbook is damaged or cut off. Save it again.") from None
    else:
        grid = read_text(_decoded(content, options.encoding), options.separator)
    return grid.transposed() if options.transpose else grid
