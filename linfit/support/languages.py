"""What linfit says, in the language that was chosen. English is the source, and the default.

Each folder of linfit/locale is a language. docs/changing.md says how to keep one up to date.
"""

import gettext
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from traceback import StackSummary, walk_tb
from typing import Any

LOCALE = Path(__file__).parents[1] / "locale"
ENGLISH = "en"

_chosen = ENGLISH


class DataError(ValueError):
    """The data cannot be used. The message names the cause and the way out.

    It is given as to `tr`: in English, with its named fields.
    """

    __module__ = "linfit"  # as a traceback names it

    def __init__(self, message: str, /, **fields: Any) -> None:
        super().__init__(tr(message, **fields))

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: its own lines, and the message. Ours would only hide that."""
        steps = walk_tb(self.__traceback__)
        own = StackSummary.extract(s for s in steps if s[0].f_globals.get("__name__") == "__main__")
        return [*(f"----> {step.lineno} {step.line}" for step in own), "", f"DataError: {self}"]


def available() -> list[str]:
    return [ENGLISH, *sorted(path.parent.name for path in LOCALE.glob("*/linfit.po"))]


def compiled(code: str, domain: str = "linfit") -> bytes:
    """A catalogue in gettext's binary form. It is made afresh, so it cannot be out of date."""
    from babel.messages import mofile, pofile

    binary = BytesIO()
    with (LOCALE / code / f"{domain}.po").open("rb") as file:
        mofile.write_mo(binary, pofile.read_po(file))
    return binary.getvalue()


@cache
def catalogue(code: str, domain: str = "linfit") -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    return gettext.GNUTranslations(BytesIO(compiled(code, domain)))


def language(code: str) -> None:
    """Choose the language of the messages. `linfit.language` also gives matplotlib a font."""
    global _chosen
    if code not in available():
        raise DataError(
            "There is no language {code!r}. Choose from {codes}.",
            code=code,
            codes=listing(available()),
        )
    _chosen = code


def chosen() -> str:
    return _chosen


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _chosen
    language(code)
    try:
        yield
    finally:
        language(before)


def tr(message: str, /, **fields: Any) -> str:
    """A message with its named fields filled in. Text that no catalogue has stays as it is."""
    text = message and catalogue(_chosen).gettext(message)
    return text.format(**fields) if fields else text


def tr_n(singular: str, plural: str, n: int, /, **fields: Any) -> str:
    """A message whose form depends on a count, which is its field `n`."""
    return catalogue(_chosen).ngettext(singular, plural, int(n)).format(n=n, **fields)


def tr_as(meaning: str, message: str, /) -> str:
    """A word that has another meaning elsewhere, as "fit" has on a tab and in a legend."""
    return catalogue(_chosen).pgettext(meaning, message)


def deferred(message: str) -> str:
    """Mark a constant for the catalogues. It stays English until `tr` is given it."""
    return message


def listing(items: Iterable[object]) -> str:
    """a, b, c"""
    return tr_as("between the items of a list", ", ").join(map(str, items))


def sentences(*parts: str) -> str:
    """Whole sentences, one after another. A full-width stop has its own space built in."""
    return re.sub("(?<=[。！？：]) ", "", " ".join(filter(None, parts)))
