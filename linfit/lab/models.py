"""The named models, and the values to try for the parameters in which each is not linear."""

import dis
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy import exp, pi

from ..inputs import Array, DataError
from ..support.data import check_model
from ..support.languages import listing


@dataclass(frozen=True)
class Model:
    formula: str
    function: Callable[..., Any]  # of x, and then of the parameters
    grids: Callable[[Array, Array], dict[str, Any]] | None = None  # of values to try, from x and y
    powers: tuple[int, ...] = ()  # of x, in a polynomial, which needs no start
    at_origin: tuple[str, ...] = ()  # parameters that depend on where x is measured from
    guess: tuple[float, ...] = ()  # at the parameters of the learner's own function
    names: tuple[str, ...] = ()  # of the parameters, if the function does not name them

    @property
    def parameters(self) -> list[str]:
        return list(self.names) or list(inspect.signature(self.function).parameters)[1:]

    def origin(self, x: Array) -> float:
        """0, or the least x if 0 is too far away. A polynomial can bear a far greater distance."""
        ranges = 1e6 ** (1 / max(self.powers)) if any(self.powers) else 1
        return x.min() if self.at_origin and np.abs(x).min() > ranges * np.ptp(x) else 0.0


def _of_powers(**powers: int) -> Model:
    def function(x: Array, *b: float) -> Any:
        return sum(b_k * x**k for b_k, k in zip(b, powers.values()))

    terms = [name + ("", " × x", " × x²", f" × x^{k}")[min(k, 3)] for name, k in powers.items()]
    names = (*powers,)
    moved = names[:-1] if len(names) > 2 and 0 in powers.values() else ()
    return Model(" + ".join(terms), function, None, (*powers.values(),), moved, names=names)


def polynomial(degree: int, intercept: bool = True) -> Model:
    """The model b0 + b1 × x + b2 × x²…"""
    check_model([], degree, intercept)
    return _of_powers(**{f"b{k}": k for k in range(0 if intercept else 1, degree + 1)})


def _lengths(x: Array, count: int, longest: float) -> Array:
    """From under the least gap between the points, to some multiple of their range."""
    gap = max(np.diff(np.unique(x)).min(), 1e-6 * np.ptp(x))
    return np.geomspace(gap / 2, longest * np.ptp(x), count)


def _periods(x: Array, y: Array) -> Array:
    """Those over twice the usual gap. With many points, only those that a periodogram favours."""
    gap = max(np.median(np.diff(np.unique(x))), np.ptp(x) / 200_000)
    evenly = np.bincount(np.rint(4 * (x - x.min()) / gap).astype(int), y - y.mean())
    length = 2 ** int(np.log2(len(evenly)) + 3.5)
    power = np.abs(np.fft.rfft(evenly, length)[1 : length // 8])
    cycles = 1 + np.sort(np.argsort(-power)[: max(30_000 // len(x), 40)])
    return length * gap / 4 / cycles


def _centres(x: Array, y: Array) -> Array:
    """Even steps, and the places of the highest and lowest points."""
    return np.union1d(np.linspace(x.min(), x.max(), 25), x[np.argsort(y)[[0, 1, -2, -1]]])


MODELS = {
    "line": _of_powers(intercept=0, slope=1),
    "proportional": _of_powers(slope=1),
    "constant": _of_powers(mean=0),
    "quadratic": _of_powers(intercept=0, linear=1, quadratic=2),
    "exponential": Model(
        "amplitude × exp(−x / decay_time) + background",
        lambda x, amplitude, decay_time, background: amplitude * exp(-x / decay_time) + background,
        lambda x, y: {"decay_time": np.r_[_lengths(x, 60, 100), -_lengths(x, 60, 100)[::-1]]},
        at_origin=("amplitude",),
    ),
    "power": Model(
        "coefficient × x^exponent",
        lambda x, coefficient, exponent: coefficient * x**exponent,
        lambda x, y: {"exponent": np.arange(-7.95, 8, 0.1)},
    ),
    "saturation": Model(
        "limit × x / (half_point + x)",
        lambda x, limit, half_point: limit * x / (half_point + x),
        lambda x, y: {"half_point": np.geomspace(1e-5, 100, 80) * x[np.abs(x).argmax()]},
    ),
    "sine": Model(
        "amplitude × sin(2π x / period + phase) + background",
        lambda x, amplitude, period, phase, background: (
            amplitude * np.sin(2 * pi * x / period + phase) + background
        ),
        lambda x, y: {"period": _periods(x, y)},
        at_origin=("phase",),
    ),
    "damped sine": Model(
        "amplitude × exp(−x / decay_time) × sin(2π x / period + phase) + background",
        lambda x, amplitude, period, decay_time, phase, background: (
            amplitude * exp(-x / decay_time) * np.sin(2 * pi * x / period + phase) + background
        ),
        lambda x, y: {"period": _periods(x, y), "decay_time": np.ptp(x) * np.geomspace(0.01, 2, 6)},
        at_origin=("amplitude", "phase"),
    ),
    "peak": Model(
        "height × exp(−4 ln 2 × (x − centre)² / width²) + background",
        lambda x, height, centre, width, background: (
            height * exp(-4 * np.log(2) * ((x - centre) / width) ** 2) + background
        ),
        lambda x, y: {"centre": _centres(x, y), "width": _lengths(x, 14, 1)[2:]},
    ),
}


def refuse_a_caret(formula: Any) -> None:
    if inspect.isfunction(formula) and "^" in (op.argrepr for op in dis.Bytecode(formula)):
        raise DataError("In Python, ^ is not a power. Write **, as in d**2.")


def chosen(model: Any) -> Model:
    """A named model, or the learner's own function, whose defaults are its start."""
    if isinstance(model, Model):
        return model
    if isinstance(model, str) and model in MODELS:
        return MODELS[model]
    if not inspect.isfunction(model):
        raise DataError(
            "There is no model {model!r}. Give a function of your own, or one of {names}.",
            model=model,
            names=listing(map(repr, MODELS)),
        )
    refuse_a_caret(model)
    parameters = list(inspect.signature(model).parameters.values())[1:]
    start = [p.default for p in parameters if p.kind != p.KEYWORD_ONLY]
    if not parameters or sum(isinstance(value, Real) for value in start) < len(parameters):
        raise DataError(
            "A model takes x, and then each parameter with a first guess at its value, as in "
            "def curve(x, a=2, b=0.5)."
        )
    name = model.__name__.replace("<lambda>", "f")
    return Model(f"{name}(x, {', '.join(p.name for p in parameters)})", model, guess=(*start,))
