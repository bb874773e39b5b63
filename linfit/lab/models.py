"""The named models, and a start for each curve that is found from the points alone.

Each curve is linear in all but one or two parameters. So we try many values of those, solve for
the rest by linear least squares, and start from the best.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy import exp, pi

from ..drawing.fits import thinned
from ..inputs import Array, DataError
from ..support.languages import listing


@dataclass(frozen=True)
class Model:
    formula: str
    function: Callable[..., Any]  # of x, and then of the parameters
    start: Callable[[Array, Array, Array], Any] | None = None  # from x, y and σ
    powers: tuple[int, ...] = ()  # of x, in a polynomial, which needs no start
    shifts: bool = False  # May x be measured from its first value, if that is far from 0?
    is_own: bool = False  # Then its start is only the learner's guess.

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.function).parameters)[1:]


def _scan(x: Array, y: Array, sigma: Array, columns: Callable[..., Any], *grids: Any) -> Any:
    """The best combination of the grids' values, and then the coefficients of its columns."""
    some = thinned(y)
    x, y, sigma = x[some], y[some], sigma[some]
    tried = np.array([grid.ravel() for grid in np.meshgrid(*grids)])
    made = np.stack(np.broadcast_arrays(*columns(x, *tried[:, :, None])), axis=1) / sigma
    sizes = np.abs(made).max(axis=2, keepdims=True)
    made = np.nan_to_num(made / sizes, posinf=0, neginf=0)  # one matrix Xᵀ for each combination
    normal = made @ made.transpose(0, 2, 1) + 1e-11 * np.eye(made.shape[1])
    b = np.linalg.solve(normal, made @ (y / sigma)[:, None])  # XᵀXb = Xᵀy
    best = np.argmin(((y / sigma - (b * made).sum(axis=1)) ** 2).sum(axis=1))
    return [*tried[:, best], *(b / sizes)[best, :, 0]]


def _lengths(x: Array, count: int, longest: float) -> Array:
    """From under the least gap between the points, to some multiple of their range."""
    gap = max(np.diff(np.unique(x)).min(), 1e-6 * np.ptp(x))
    return np.geomspace(gap / 2, longest * np.ptp(x), count)


def _periods(x: Array, y: Array) -> Array:
    """Those near the highest peaks of the periodogram, and some too long for it to show."""
    span = np.ptp(x)
    gap = max(np.median(np.diff(np.unique(x))), span / 200_000)
    evenly = np.bincount(np.rint(4 * (x - x.min()) / gap).astype(int), y - y.mean())
    length = 2 ** int(np.log2(len(evenly)) + 3.5)
    power = np.abs(np.fft.rfft(evenly, length)[: length // 8])  # to two points in each period
    peaks = 1 + np.flatnonzero((power[1:-1] > power[:-2]) & (power[1:-1] >= power[2:]))
    cycles = peaks[np.argsort(-power[peaks])[:6]] * 4 * span / (gap * length)
    cycles = np.r_[np.add.outer(cycles, np.linspace(-0.3, 0.3, 7)).ravel(), np.arange(0.2, 2, 0.15)]
    return span / cycles[(cycles > 0.1) & (cycles < span / gap / 2)]


def _exponential(x: Array, y: Array, sigma: Array) -> Any:
    times = _lengths(x, 60, 100)
    time, amplitude, background = _scan(
        x, y, sigma, lambda x, t: [exp(-x / t), 1], [*times, *-times]
    )
    return amplitude, time, background


def _power(x: Array, y: Array, sigma: Array) -> Any:
    return _scan(x, y, sigma, lambda x, k: [x**k], np.linspace(-8, 8, 160))[::-1]


def _saturation(x: Array, y: Array, sigma: Array) -> Any:
    halves = np.geomspace(1e-5, 100, 80) * x[np.abs(x).argmax()]
    return _scan(x, y, sigma, lambda x, half: [x / (half + x)], halves)[::-1]


def _waves(x: Array, period: Array, envelope: Any = 1) -> list[Any]:
    """a sin θ + b cos θ is a sine of amplitude √(a² + b²), and any phase."""
    return [envelope * np.sin(2 * pi * x / period), envelope * np.cos(2 * pi * x / period), 1]


def _sine(x: Array, y: Array, sigma: Array) -> Any:
    period, a, b, background = _scan(x, y, sigma, _waves, _periods(x, y))
    return np.hypot(a, b), period, np.arctan2(b, a), background


def _damped_sine(x: Array, y: Array, sigma: Array) -> Any:
    times = np.ptp(x) * np.array([0.01, 0.04, 0.1, 0.25, 0.6, 2])
    period, time, a, b, background = _scan(
        x, y, sigma, lambda x, t, decay: _waves(x, t, exp(-x / decay)), _periods(x, y), times
    )
    return np.hypot(a, b), period, time, np.arctan2(b, a), background


def _bell(x: Array, centre: Any, width: Any) -> Array:
    """A Gaussian of height 1. Its width is the full width at half of that height."""
    return exp(-4 * np.log(2) * ((x - centre) / width) ** 2)


def _peak(x: Array, y: Array, sigma: Array) -> Any:
    centres = np.r_[np.linspace(x.min(), x.max(), 25), x[np.argsort(y)[[0, 1, -2, -1]]]]
    centre, width, height, background = _scan(
        x, y, sigma, lambda x, c, w: [_bell(x, c, w), 1], centres, _lengths(x, 14, 1)[2:]
    )
    return height, centre, width, background


MODELS = {
    "line": Model(
        "intercept + slope × x", lambda x, intercept, slope: intercept + slope * x, powers=(0, 1)
    ),
    "proportional": Model("slope × x", lambda x, slope: slope * x, powers=(1,)),
    "constant": Model("mean", lambda x, mean: mean + 0 * x, powers=(0,)),
    "quadratic": Model(
        "intercept + linear × x + quadratic × x²",
        lambda x, intercept, linear, quadratic: intercept + linear * x + quadratic * x**2,
        powers=(0, 1, 2),
    ),
    "exponential": Model(
        "amplitude × exp(−x / decay_time) + background",
        lambda x, amplitude, decay_time, background: amplitude * exp(-x / decay_time) + background,
        _exponential,
        shifts=True,
    ),
    "power": Model(
        "coefficient × x^exponent",
        lambda x, coefficient, exponent: coefficient * x**exponent,
        _power,
    ),
    "saturation": Model(
        "limit × x / (half_point + x)",
        lambda x, limit, half_point: limit * x / (half_point + x),
        _saturation,
    ),
    "sine": Model(
        "amplitude × sin(2π x / period + phase) + background",
        lambda x, amplitude, period, phase, background: (
            amplitude * np.sin(2 * pi * x / period + phase) + background
        ),
        _sine,
        shifts=True,
    ),
    "damped sine": Model(
        "amplitude × exp(−x / decay_time) × sin(2π x / period + phase) + background",
        lambda x, amplitude, period, decay_time, phase, background: (
            amplitude * exp(-x / decay_time) * np.sin(2 * pi * x / period + phase) + background
        ),
        _damped_sine,
        shifts=True,
    ),
    "peak": Model(
        "height × exp(−4 ln 2 × (x − centre)² / width²) + background",
        lambda x, height, centre, width, background: height * _bell(x, centre, width) + background,
        _peak,
    ),
}


def chosen(model: Any) -> Model:
    """A named model, or the learner's own function, whose defaults are its start."""
    if isinstance(model, str) and model in MODELS:
        return MODELS[model]
    if not inspect.isfunction(model):
        raise DataError(
            "There is no model {model!r}. Give a function of your own, or one of {names}.",
            model=model,
            names=listing(map(repr, MODELS)),
        )
    parameters = list(inspect.signature(model).parameters.values())[1:]
    start = [p.default for p in parameters if p.kind != p.KEYWORD_ONLY]
    if not parameters or sum(isinstance(value, Real) for value in start) < len(parameters):
        raise DataError(
            "A model takes x, and then each parameter with a first guess at its value, as in "
            "def curve(x, a=2, b=0.5)."
        )
    name = model.__name__.replace("<lambda>", "f")
    return Model(
        f"{name}(x, {', '.join(p.name for p in parameters)})", model, lambda *_: start, is_own=True
    )
