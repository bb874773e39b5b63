"""The search for the parameters with the least χ²: starts, derivatives and descent (lesson 13)."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import least_squares

from ..drawing.fits import thinned
from ..inputs import Array
from .models import Model

Function = Callable[[Array], Array]  # of the parameters


def scan(model: Model, grids: dict[str, Array], x: Array, y: Array, sigma: Array) -> Array:
    """A row of parameters for each promising start: the lowest dips of χ² along the first grid.

    At each combination of the grids' values the model is linear in its other parameters, so those
    are solved for. A sine of any phase is a sin θ + b cos θ, so a phase needs no grid.
    """
    most, some = np.clip(20_000 // len(x), 2, 20), thinned(y)
    x, y, sigma = x[some], y[some] / sigma[some], sigma[some]
    mesh = np.meshgrid(*grids.values(), indexing="ij")
    tried = {name: values.reshape(-1, 1) for name, values in zip(grids, mesh)}
    others = [name for name in model.parameters if name not in grids]
    # A parameter's column is the model with that one at 1, and the others at 0.
    units = {name: dict.fromkeys(others, 0.0) | {name: 1.0} for name in others}
    if "phase" in units:
        units["phase"] = units["amplitude"] | {"phase": np.pi / 2}
    made = np.stack([model.function(x, **tried, **unit) for unit in units.values()], axis=1) / sigma
    made = np.nan_to_num(made, posinf=0, neginf=0)  # one matrix Xᵀ for each combination
    made /= (sizes := np.abs(made).max(axis=2, keepdims=True) + 1e-300)
    normal = made @ made.transpose(0, 2, 1) + 1e-11 * np.eye(len(units))
    b = np.linalg.solve(normal, made @ y[:, None])  # XᵀXb = Xᵀy
    found = tried | dict(zip(units, (b / sizes).transpose(1, 0, 2)))
    if "phase" in found:
        wave = found["amplitude"] + 1j * found["phase"]
        found |= {"amplitude": np.abs(wave), "phase": np.angle(wave)}

    sse = ((y - (b * made).sum(axis=1)) ** 2).sum(axis=1).reshape(len(mesh[0]), -1)
    least = sse.min(axis=1)
    is_dip = np.r_[True, np.diff(least) < 0] & np.r_[np.diff(least) >= 0, True]
    dips = np.flatnonzero(is_dip & (least <= least.min() + 0.2 * np.ptp(least)))
    dips = dips[np.argsort(least[dips])[:most]]
    best = dips * sse.shape[1] + sse[dips].argmin(axis=1)
    return np.hstack([found[name][best] for name in model.parameters])


def derivatives(f: Function, p: Array) -> Array:
    """A column ∂f/∂p for each parameter, by central differences.

    A step must be long enough to show through rounding, and so short that f is nearly straight.
    The parameter's size is only a first guess at that: a centre may be 0, or far beyond its width.
    """
    middle, columns = f(p), []
    rounding = 1e-8 * np.abs(middle).max()
    for j, unit in enumerate(np.eye(len(p))):
        step, shortened = 1e-5 * abs(p[j]) or 1e-8, False
        for _ in range(30):
            up, down = f(p + step * unit), f(p - step * unit)
            column, change = (up - down) / (2 * step), np.abs(up - down).max()
            if change <= rounding and not shortened:
                step *= 100
            elif change <= rounding or np.abs(up + down - 2 * middle).max() < 1e-4 * change:
                break
            else:
                step, shortened = step / 10, True
        columns.append(column)
    return np.column_stack(columns)


def descend(misses: Function, start: Array, heights: Array, steps: int) -> Array:
    """The nearest minimum, by Gauss–Newton steps that are shortened if they would raise χ².

    `heights` are the y / σ. Their size, and not that of the misses, sets the rounding.
    """

    def finite(values: Array, instead: float) -> Array:
        return np.where(np.abs(values) < 1e150, values, instead)

    return least_squares(
        lambda p: finite(misses(p), 1e150),
        start,
        lambda p: finite(derivatives(lambda p: misses(p) - heights, p), 0),
        method="lm",
        x_scale="jac",
        ftol=1e-11,
        xtol=1e-15,
        max_nfev=steps,
    ).x
