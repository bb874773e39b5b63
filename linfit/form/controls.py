"""The form's controls. Those for reading hold read_table's options, and show them as text."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ..drawing.controls import Control, Menu, TextBox, TickBox
from ..lab import MODELS
from ..support.keyboard import plain
from ..support.languages import tr, tr_as
from ..support.typed import read_list, write_rows
from ..tables import ENCODINGS


@dataclass(frozen=True)
class OpenMenu(Menu):
    """Its setting may be one that it does not list. It shows None as the option ""."""

    def accept(self, value: Any) -> Any:
        return None if value == "" else value

    def position(self, value: Any) -> Any:
        return "" if value is None else value


@dataclass(frozen=True)
class OptionBox(TextBox):
    """Its setting is an option, which `read` makes from text and `write` turns back."""

    read: Callable[[str], Any] = str
    write: Callable[[Any], str] = str

    def accept(self, value: Any) -> Any:
        if not isinstance(value, str):  # It is an option already, but rows are kept as text.
            return self.position(value) or None if self.read is str else value
        return self.read(value.strip()) if value.strip() else None

    def position(self, value: Any) -> str:
        return "" if value is None else value if isinstance(value, str) else self.write(value)


def _header(text: str) -> Any:
    word = plain(text).lower()
    return (
        int(word) if word.isdecimal() else False if word in ("false", "none", tr("none")) else text
    )


def _ways(text: str) -> dict[str, list[Any]]:
    """read_as, from text such as "week: numbers; day: 2024, repeated"."""
    parts = re.findall(r"([^;；]+)[:：]([^;；]*)", text) or [(text, "")]
    return {
        name.strip(): [int(way) if way.isdecimal() else way for way in read_list(ways) or [ways]]
        for name, ways in parts
    }


def _listed(given: Any, between: str = "; ") -> str:
    """An option's one value, its list of them, or its list for each column."""
    if isinstance(given, Mapping):
        return "; ".join(f"{name}: {_listed(ways, ', ')}" for name, ways in given.items())
    return between.join(map(str, given)) if isinstance(given, list | tuple) else str(given)


def for_reading() -> dict[str, Control]:
    automatic: dict[Any, str] = {"": tr("automatic")}
    encodings = {"utf-8": "UTF-8"} | {code: tr(name) for code, name in ENCODINGS.items()}
    separators = {
        ",": tr("comma"),
        ";": tr("semicolon"),
        "\t": tr_as("separator", "tab"),
        " ": tr("spaces"),
        "|": tr_as("separator", "bar"),
    }
    marks = {".": tr_as("decimal mark", "point"), ",": tr("comma")}
    orders = {True: tr("day first"), False: tr("month first")}
    directions = {False: tr_as("variables in", "columns"), True: tr_as("variables in", "rows")}
    return {
        "sheet": OpenMenu.of(tr_as("of a workbook", "sheet"), automatic),
        "encoding": OpenMenu.of(tr("encoding"), encodings),
        "separator": OpenMenu.of(tr("separator"), automatic | separators),
        "decimal": OpenMenu.of(tr_as("decimal mark", "decimal"), automatic | marks),
        "day_first": OpenMenu.of(tr("dates"), automatic | orders),
        "transpose": OpenMenu.of(tr("variables in"), directions),
        "header": OptionBox(tr("header row"), "", tr("3, or none"), _header),
        "rows": OptionBox(tr("data rows"), "", "4-9, 11-", str, write_rows),
        "missing": OptionBox(tr("missing"), "", tr("-999; lost"), read_list, _listed),
        "read_as": OptionBox(tr("read as"), "", "week: numbers", _ways, _listed),
    }


def for_columns(columns: list[str]) -> dict[str, Menu]:
    """The menus that list a table's columns."""

    def menu(label: str, first: dict[str, str]) -> Menu:
        names = first | {name: name for name in columns if name not in first}
        return Menu.of(label, names or {"": ""})

    return {
        "x": menu("x", {}),
        "y": menu("y", {}),
        "last_trial": menu(tr("last trial"), {"": tr("none")}),
        "sigma": menu(tr("uncertainty of y"), {"": tr("none"), "counts": tr("√count")}),
        "sigma_x": menu(tr("uncertainty of x"), {"": tr("none")}),
    }


def for_fitting() -> dict[str, Control]:
    models = {
        "line": tr_as("model", "line"),
        "proportional": tr_as("model", "proportional"),
        "constant": tr_as("model", "constant"),
        "quadratic": tr_as("model", "quadratic"),
        "exponential": tr_as("model", "exponential"),
        "power": tr_as("model", "power"),
        "saturation": tr_as("model", "saturation"),
        "sine": tr_as("model", "sine"),
        "damped sine": tr_as("model", "damped sine"),
        "peak": tr_as("model", "peak"),
    }
    size = TextBox(tr("or type it"), "", tr("0.2, or 3%"))
    return {
        "model": Menu(tr("model"), "line", list(MODELS), [models[name] for name in MODELS]),
        "degree": Menu(tr("degree"), 1, range(1, 7)),
        "origin": TickBox(tr("through the origin")),
        "log_x": TickBox(tr("log x")),
        "log_y": TickBox(tr("log y")),
        "leave_out": TextBox(tr("leave out"), "", tr("rows: 3, 12")),
        "typed_sigma": size,
        "typed_sigma_x": size,
        "expected": TextBox(tr("expected slope"), "", tr("such as 9.81")),
        "readings": TextBox(tr("unknown's y"), "", tr("such as 4.6 4.7")),
        "reading_sigma": TextBox(tr("its uncertainty"), "", tr("of one reading")),
        "xlabel": TextBox(tr("label of x"), "", tr("such as time (s)")),
        "ylabel": TextBox(tr("label of y"), "", tr("such as length (cm)")),
    }
