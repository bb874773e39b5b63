"""Open a file, whether it is text or a workbook, as a grid of cells."""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO, TextIOWrapper
from pathlib import Path

from ..inputs import DataError
from ..support.languages import chosen, tr
from .grid import Grid, check_size
from .options import ENCODINGS, Answer, Doubt, Options
from .text import read_text
from .workbook import read_workbook

NOT_TEXT = rb"%PDF|\xff\xd8\xff|GIF8|\x1f\x8b|(?s:.{0,500}\0\0\0)"
OWN_ENCODINGS = {"zh": ["gb18030", "cp950"]}  # by language, where they are not first already


def find_file(name: str) -> Path:
    path = Path(name).expanduser()
    if not path.is_file():
        raise DataError(
            "There is no file {name!r}. Check its name, or put it in the folder {folder}.",
            name=name,
            folder=Path.cwd(),
        )
    check_size(path.stat().st_size)
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise DataError(
            "{suffix} files cannot be read. Save the table as xlsx or CSV.", suffix=path.suffix
        )
    return path


def _decoded(content: bytes, encoding: str) -> str:
    if "\0" in (text := TextIOWrapper(BytesIO(content), encoding).read()):
        raise UnicodeError
    return text.removeprefix("\ufeff")


def _encodings(content: bytes) -> Iterator[Answer]:
    """Each encoding that suits the file, with the words that it gives, so that a reader can see."""
    for code in dict.fromkeys([*OWN_ENCODINGS.get(chosen(), []), *ENCODINGS]):
        with suppress(UnicodeError):
            lines = _decoded(content, code).split("\n", 1000)[:1000]
            words = " / ".join([line for line in lines if not line.isascii()][:2] or lines[:1])
            told = tr(
                "If it is {name}, and reads “{words}”", name=tr(ENCODINGS[code]), words=words[:50]
            )
            yield told, {"encoding": code}


def open_file(path: Path, options: Options) -> Grid:
    content = path.read_bytes()
    if content.startswith(b"PK\3\4"):
        try:
            return read_workbook(BytesIO(content), options.sheet)
        except DataError:
            raise
        except Exception:  # A damaged workbook fails in many ways, all with the same cure.
            raise DataError("The workbook is damaged or cut off. Save it again.") from None
    if re.match(NOT_TEXT, content) and "32" not in options.encoding:
        raise DataError("This is no table: it may be a picture or a PDF. Choose CSV or xlsx.")
    try:
        return read_text(_decoded(content, options.encoding), options.separator)
    except UnicodeError:
        told = tr(
            "The file is not {encoding} text. Save it as UTF-8, or give its encoding.",
            encoding=options.encoding.upper(),
        )
        raise Doubt(told, _encodings(content)) from None
