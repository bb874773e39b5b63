"""Neighbouring rows of a file, and the shape that most of them have."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..inputs import Array
from .kinds import CODE, QUANTITY, WORD, as_shown, decimal_marks

Rows = NDArray[np.intp]  # their numbers in the file
Mask = NDArray[np.bool_]
DIGITS = re.compile(r"(?m)^[^\d\n.-]*(-?[\d.]+(?:[eE][-+]?\d+)?)?.*$")


def series_of(label: str) -> str:
    """What labels have in common: the same for A, B, C, and the same for S1, S2."""
    return re.sub("^[a-z]$", "a", re.sub(r"\d+|^[A-Z]$", "#", label))


@dataclass(frozen=True)
class Block:
    cells: NDArray[np.object_]  # of the whole file
    kinds: NDArray[np.int8]  # of those cells. A row's kinds are its shape.
    decimal: str | None
    rows: Rows
    header: int = 0  # the row of names, if there is one

    @cached_property
    def shapes(self) -> Counter[bytes]:
        return Counter(self.kinds[self.rows].view(f"V{self.kinds.shape[1]}").ravel().tolist())

    @cached_property
    def usual(self) -> NDArray[np.int8]:
        """The shape that repeats and holds the most. Points outweigh an instrument's settings."""

        def weight(shape: bytes) -> tuple[bool, int]:
            count, values = self.shapes[shape], sum(kind > CODE for kind in shape)
            return count > 1 and values > 0, count * values**2

        return np.frombuffer(max(reversed(self.shapes), key=weight), np.int8)

    @cached_property
    def numeric(self) -> Rows:
        """The columns of values: numbers, dates or times."""
        return np.flatnonzero(self.usual > CODE)

    @cached_property
    def left(self) -> int:
        """The first column, after any margin."""
        return int(self.kinds[self.rows].any(axis=0).argmax())

    @property
    def width(self) -> int:
        return int(np.count_nonzero(self.usual))

    @property
    def labelled(self) -> bool:
        return WORD in self.usual

    @property
    def led_by_labels(self) -> bool:
        return bool(self.usual[self.left] == WORD)

    def needed_marks(self) -> set[str]:
        """The decimal marks that some column needs."""
        cells, numbers = self.cells[self.rows], self.kinds[self.rows] >= QUANTITY
        suited = [decimal_marks(cells[numbers[:, at], at].tolist()) for at in self.numeric]
        return {min(marks) for marks in suited if len(marks) == 1}

    def digits(self, column: int) -> list[str]:
        """A column's numbers as Python writes them, roughly. It is enough to compare rows by."""
        cells = np.where(
            self.kinds[self.rows, column] >= QUANTITY, self.cells[self.rows, column], ""
        )
        text = "\n".join(cells)
        mark = self.decimal or max(decimal_marks(cells[:1000].tolist()), default=",")
        text = text.translate({ord(sign): None for sign in ".,' "} | {ord(mark): "."})
        return DIGITS.findall(as_shown(text))

    def numbers(self, column: int) -> Array:
        return pd.to_numeric(self.digits(column), errors="coerce").astype(float)
