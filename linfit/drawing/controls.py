"""An explorer's controls, as plain data. Each has a label and a starting value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isnan
from typing import Any, Self

from ..inputs import DataError
from .scales import multiple, number_format


@dataclass(frozen=True)
class Control:
    label: str
    value: Any

    def accept(self, value: Any) -> Any:
        """The setting that results when this value is asked for."""
        return value

    def position(self, value: Any) -> Any:
        """What the control shows for a setting."""
        return value


@dataclass(frozen=True)
class Slider(Control):
    """It moves in steps, but a button or a drag may leave its setting between two of them."""

    low: float
    high: float
    step: float

    @property
    def number_format(self) -> str:
        return number_format(max(abs(self.low), abs(self.high)), self.step).removeprefix(",")

    def accept(self, value: float) -> float:
        if isnan(value):
            raise DataError(
                "{label} must be a number from {low} to {high}.",
                label=self.label,
                low=self.low,
                high=self.high,
            )
        return float(min(max(value, self.low), self.high))

    def position(self, value: float) -> float:
        return self.accept(multiple(round(value / self.step), self.step))


@dataclass(frozen=True)
class OneOf(Control):
    """One of a few values. `names` are the words shown for them, if not the values themselves."""

    options: Sequence[Any]
    names: Sequence[str] = ()

    @property
    def named_options(self) -> list[tuple[str, Any]]:
        return list(zip(self.names or map(str, self.options), self.options))

    def accept(self, value: Any) -> Any:
        if value not in self.options:
            choices = ", ".join(map(repr, self.options))
            raise DataError(
                "{label} cannot be {value!r}. Choose from {choices}.",
                label=self.label,
                value=value,
                choices=choices,
            )
        return self.options[self.options.index(value)]


@dataclass(frozen=True)
class Menu(OneOf):
    """A list that drops down."""

    @classmethod
    def of(cls, label: str, names: Mapping[Any, str]) -> Self:
        """From each value and the words shown for it. It starts on the first."""
        return cls(label, next(iter(names)), list(names), list(names.values()))


@dataclass(frozen=True)
class Ladder(OneOf):
    """A slider over chosen values. A playable one has a button that steps through them."""

    playable: bool = False


@dataclass(frozen=True)
class TickBox(Control):
    value: bool = False


@dataclass(frozen=True)
class TextBox(Control):
    value: str = ""
    example: str = ""  # shown while the box is empty

    def accept(self, value: Any) -> Any:
        return str(value)
