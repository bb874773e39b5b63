"""A result, and how its uncertainty is carried through a formula (lesson 12).

A number from the uncertainties package remembers each independent error that went into it, and so
every correlation. Here each such error is tagged with the Noise whose size it takes.
"""

import inspect
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import inf
from numbers import Real
from typing import Any

import numpy as np
from uncertainties import covariance_matrix, ufloat

from ..inputs import DataError
from ..support.distributions import t_multiplier
from ..support.languages import deferred, listing, sentences, tr
from ..support.uncertainty import plus_or_minus
from .models import refuse_a_caret
from .search import derivatives

CONSISTENT = deferred(
    "It is consistent with {accepted}: the gap is {t:.1f} standard errors, and the 95% limit is "
    "{limit:.1f}."
)
DIFFERS = deferred(
    "It differs from {accepted}: the gap is {t:.1f} standard errors, and the 95% limit is "
    "{limit:.1f}."
)


@dataclass(frozen=True, eq=False)
class Noise:
    """One estimate of a noise's size. If the size is known, its degrees of freedom are infinite."""

    dof: float = inf

    def error(self, size: float = 1.0) -> Any:
        """A new, independent error, with this standard deviation."""
        return size * ufloat(0, 1, self)


@dataclass(frozen=True, repr=False)
class Result:
    number: Any  # from the uncertainties package
    name: str = ""
    unit: str = ""
    notes: tuple[str, ...] = ()  # A result that is made from this one has them too.
    verdict: str = ""  # on whether it agrees with an accepted value

    @property
    def value(self) -> float:
        return float(self.number.nominal_value)

    @property
    def uncertainty(self) -> float:
        """One standard error."""
        return float(self.number.std_dev)

    @property
    def degrees_of_freedom(self) -> float:
        """Each noise's own, weighted by its share of the variance (Welch–Satterthwaite)."""
        shares: Any = Counter()
        for error, size in self.number.error_components().items():
            shares[error.tag] += (size / self.uncertainty) ** 2 if size else 0
        doubt = sum(share**2 / noise.dof for noise, share in shares.items())
        return 1 / doubt if doubt else inf

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """value ± t* × uncertainty"""
        margin = t_multiplier(self.degrees_of_freedom, level) * self.uncertainty
        return self.value - margin, self.value + margin

    def agrees_with(self, accepted: Any, level: float = 0.95) -> bool:
        """Is the gap to a number, a (value, uncertainty) or another Result within chance?"""
        low, high = Result(self.number - measured(accepted, "accepted")).interval(level)
        rounding = 1e-12 * abs(self.value)
        return low - rounding <= 0 <= high + rounding

    def compared(self, accepted: Any) -> "Result":
        """The same result, with a sentence on whether it agrees."""
        other = measured(accepted, "accepted")
        gap = Result(self.number - other)
        written = plus_or_minus(other.n, other.s).removesuffix(" ± 0")
        if not gap.uncertainty:
            verdict = tr("With a ± of 0, it cannot be compared with {accepted}.", accepted=written)
            return replace(self, verdict=verdict)
        t, limit = abs(gap.value) / gap.uncertainty, t_multiplier(gap.degrees_of_freedom)
        verdict = CONSISTENT if self.agrees_with(accepted) else DIFFERS
        return replace(self, verdict=tr(verdict, accepted=written, t=t, limit=limit))

    @property
    def equation(self) -> str:
        written = plus_or_minus(self.value, self.uncertainty, self.unit)
        return f"{self.name} = {written}" if self.name else written

    def __repr__(self) -> str:
        return f"{self.equation}\n{sentences(self.verdict, *self.notes)}".strip()


def measured(given: Any, name: str) -> Any:
    """A Result, a (value, uncertainty) or an exact number, as an uncertain number."""
    if isinstance(given, Result):
        return given.number
    pair: Any = (given, 0) if isinstance(given, Real) else given
    match pair:
        case [Real(), Real()] if np.isfinite(pair).all() and pair[1] >= 0:
            return pair[0] + Noise().error(pair[1])
    raise DataError(
        "Give {name} as a number, or as a value and its uncertainty, such as {name}=(0.50, 0.01).",
        name=name,
    )


def carried(
    formula: Callable[..., Any], parameters: Mapping[str, Result], others: Mapping[str, Any]
) -> Result:
    """A formula's value and uncertainty. Its arguments name the numbers that it needs."""
    refuse_a_caret(formula)
    names = inspect.signature(formula).parameters if callable(formula) else {}
    others = {n: a.default for n, a in names.items() if a.default is not a.empty} | dict(others)
    if not names or set(names) - set(parameters) != set(others):
        raise DataError(
            "Give a formula such as lambda {first}: 2 * {first}. Before the colon, name the "
            "parameters that it needs, from {names}. Name every other measurement there too, and "
            "pass it after the formula, as in d=(0.50, 0.01).",
            first=list(parameters)[-1],
            names=listing(parameters),
        )
    given = [{**parameters, **others}[name] for name in names]
    notes = [note for one in given if isinstance(one, Result) for note in one.notes]
    numbers = [measured(one, name) for one, name in zip(given, names)]
    values = np.array([number.n for number in numbers])

    def f(values: Any) -> Any:
        return np.ravel(formula(**dict(zip(names, values))))

    with np.errstate(all="ignore"):
        value = f(values)
        if value.shape != (1,) or value.dtype.kind not in "fi" or not np.isfinite(value):
            raise DataError(
                "The formula must give one number, and it gives {value}.", value=listing(value[:3])
            )
        for name, u, step in zip(names, numbers, np.diag(values)):
            matters = np.abs(f(values + step / 2) - f(values - step / 2)) > 1e-3 * np.abs(value)
            if u.s and matters and f(values + 1e-10 * step) == value:
                raise DataError(
                    "The formula does not change when {name} changes a little, so it cannot carry "
                    "a ±. Do not round in a formula: the result is rounded for you.",
                    name=name,
                )
        slopes = derivatives(f, values)[0]
        number = value.item() + sum(d * (u - u.n) for d, u in zip(slopes.tolist(), numbers))
        # Move the numbers as they would move if the result were off by two standard errors.
        step = 2 * np.array(covariance_matrix([number, *numbers])[0][1:]) / (number.s or inf)
        bend = np.abs([f(values + k * step) - value - 2 * k * number.s for k in (1, -1)]).max()
    if not bend <= number.s + 1e-12 * abs(number.n):
        notes += [tr("The formula is far from linear over this range, so the ± is only rough.")]
    return Result(number, notes=tuple(notes))
