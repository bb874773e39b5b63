"""The named models, and starts for each curve that are found from the points alone.

Each curve is linear in all but one or two parameters. So we try many values of those, solve for
the rest by linear least squares, and start from the best few.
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
from ..support.data import check_model
from ..support.languages import listing

SCANNED = 1  # In each named curve, the second parameter is the one on a scan's first grid.


@dataclass(frozen=True)
class Model:
    formula: str
    function: Callable[..., Any]  # of x, and then of the parameters
    starts: Callable[[Array, Array, Array], Any] | None = None  # from x, y and σ
    powers: tuple[int, ...] = ()  # of x, in a polynomial, which needs no start
    at_origin: tuple[str, ...] = ()  # parameters that depend on where x is measured from
    is_own: bool = False  # Then its start is only the learner's guess.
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


def _scan(x: Array, y: Array, sigma: Array, columns: Callable[..., Any], *grids: Any) -> Any:
    """Promising values from each grid, and then the coefficients of their columns.

    They are the lowest dips of SSE along the first grid.
    """
    most, some = np.clip(20_000 // len(x), 2, 20), thinned(y)
    x, y, sigma = x[some], y[some] / sigma[some], sigma[some]
    tried = np.array([grid.ravel() for grid in np.meshgrid(*grids, indexing="ij")])
    made = np.stack(np.broadcast_arrays(*columns(x, *tried[:, :, None])), axis=1) / sigma
    made = np.nan_to_num(made, posinf=0, neginf=0)  # one matrix Xᵀ for each combination
    made /= (sizes := np.abs(made).max(axis=2, keepdims=True) + 1e-300)
    normal = made @ made.transpose(0, 2, 1) + 1e-11 * np.eye(made.shape[1])
    b = np.linalg.solve(normal, made @ y[:, None])  # XᵀXb = Xᵀy
    sse = ((y - (b * made).sum(axis=1)) ** 2).sum(axis=1).reshape(len(grids[0]), -1)
    least = sse.min(axis=1)
    is_dip = np.r_[True, np.diff(least) < 0] & np.r_[np.diff(least) >= 0, True]
    dips = np.flatnonzero(is_dip & (least <= least.min() + 0.2 * np.ptp(least)))
    dips = dips[np.argsort(least[dips])[:most]]
    best = dips * sse.shape[1] + sse[dips].argmin(axis=1)
    return [*tried[:, best], *(b / sizes)[best, :, 0].T]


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


def _exponential(x: Array, y: Array, sigma: Array) -> Any:
    times = _lengths(x, 60, 100)
    time, amplitude, background = _scan(
        x, y, sigma, lambda x, t: [exp(-x / t), 1], [*times, *-times[::-1]]
    )
    return amplitude, time, background


def _power(x: Array, y: Array, sigma: Array) -> Any:
    return _scan(x, y, sigma, lambda x, k: [x**k], np.arange(-7.95, 8, 0.1))[::-1]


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
    centres = np.union1d(np.linspace(x.min(), x.max(), 25), x[np.argsort(y)[[0, 1, -2, -1]]])
    centre, width, height, background = _scan(
        x, y, sigma, lambda x, c, w: [_bell(x, c, w), 1], centres, _lengths(x, 14, 1)[2:]
    )
    return height, centre, width, background


MODELS = {
    "line": _of_powers(intercept=0, slope=1),
    "proportional": _of_powers(slope=1),
    "constant": _of_powers(mean=0),
    "quadratic": _of_powers(intercept=0, linear=1, quadratic=2),
    "exponential": Model(
        "amplitude × exp(−x / decay_time) + background",
        lambda x, amplitude, decay_time, background: amplitude * exp(-x / decay_time) + background,
        _exponential,
        at_origin=("amplitude",),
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
        at_origin=("phase",),
    ),
    "damped sine": Model(
        "amplitude × exp(−x / decay_time) × sin(2π x / period + phase) + background",
        lambda x, amplitude, period, decay_time, phase, background: (
            amplitude * exp(-x / decay_time) * np.sin(2 * pi * x / period + phase) + background
        ),
        _damped_sine,
        at_origin=("amplitude", "phase"),
    ),
    "peak": Model(
        "height × exp(−4 ln 2 × (x − centre)² / width²) + background",
        lambda x, height, centre, width, background: height * _bell(x, centre, width) + background,
        _peak,
    ),
}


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
