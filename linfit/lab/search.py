"""Partial derivatives, and the search for the parameters with the least χ² (lesson 13)."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from scipy.optimize import least_squares

from ..inputs import Array

Function = Callable[[Array], Array]  # of the parameters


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


def cost(misses: Function, p: Array) -> float:
    """χ², or infinity where the formula has no value."""
    z = misses(p)
    return float(total) if np.isfinite(total := z @ z) else np.inf


def descend(misses: Function, slopes: Function, start: Array, steps: int = 2000) -> Array:
    """The nearest minimum, by Gauss–Newton steps that are shortened if they would raise χ²."""

    def finite(values: Array, instead: float) -> Array:
        return np.where(np.abs(values) < 1e150, values, instead)

    return least_squares(
        lambda p: finite(misses(p), 1e150),
        start,
        lambda p: finite(slopes(p), 0),
        method="lm",
        x_scale="jac",
        ftol=1e-11,
        xtol=1e-15,
        max_nfev=steps,
    ).x


def try_again(
    misses: Function, slopes: Function, start: Array, best: Array, is_good: Callable[[Array], bool]
) -> Array:
    """Descend from starts that are scattered ever more widely, until one gives a good fit."""
    rng, found = np.random.default_rng(0), [best]
    for spread in (0.2, 0.3, 0.5, 1, 2):
        if is_good(best):
            break
        guesses = (start + (start == 0) * rng.normal(size=(300, len(start)))) * np.exp(
            spread * rng.normal(size=(300, len(start)))
        )
        promising = sorted(guesses, key=lambda p: cost(misses, p))[:4]
        found += [descend(misses, slopes, p, 30) for p in [*promising, *guesses[:4]]]
        # Evenly spaced points fit many frequencies equally well. Keep the nearest to the start.
        least = min(cost(misses, p) for p in found)
        tied = [p for p in found if cost(misses, p) <= 1.0001 * least]
        best = min(tied, key=lambda p: np.abs((p - start) / (np.abs(start) + (start == 0))).sum())
        best = descend(misses, slopes, best)
    return best


def signed_like(start: Array, best: Array, misses: Function) -> Array:
    """Where the other sign fits alike, as for a parameter that is squared, take the start's."""
    differing, least = np.flatnonzero(start * best < 0)[:8], cost(misses, best)
    for count in range(len(differing), 0, -1):
        for some in combinations(differing, count):
            flipped = np.where(np.isin(range(len(best)), some), -best, best)
            if cost(misses, flipped) <= (1 + 1e-9) * least:
                return flipped
    return best
