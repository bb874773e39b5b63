"""Simulated data, whose true line is known."""

import numpy as np

from .inputs import Array, DataError
from .support.languages import listing

KINDS = ("normal", "uniform", "off-centre", "heavy-tailed")


def draws(kind: str, shape: int | tuple[int, int], seed: int | None) -> Array:
    """Noise of size 1: mean 0 and standard deviation 1, except that off-centre is on [0, 1)."""
    rng = np.random.default_rng(seed)
    if kind == "normal":
        return rng.standard_normal(shape)
    if kind == "uniform":
        return (rng.random(shape) - 0.5) * np.sqrt(12)
    if kind == "off-centre":
        return rng.random(shape)
    if kind == "heavy-tailed":
        return rng.standard_t(3, shape) / np.sqrt(3)
    raise DataError(
        "There is no noise of kind {kind!r}. Choose from {choices}.",
        kind=kind,
        choices=listing(KINDS),
    )


def noisy_line(
    n: int = 20,
    *,
    intercept: float = 1.5,
    slope: float = 2.5,
    noise: float = 2.5,
    kind: str = "normal",
    x_range: tuple[float, float] = (0, 19),
    seed: int | None = 0,
) -> tuple[Array, Array]:
    """n evenly spaced x, and y = intercept + slope·x + noise·draw. One seed, one set of draws."""
    if not isinstance(n, int | np.integer) or n < 2:
        raise DataError("n must be a whole number, 2 or more, not {n!r}.", n=n)
    if not noise >= 0:
        raise DataError("noise is a size, so it must be 0 or more, not {noise!r}.", noise=noise)
    x = np.linspace(*x_range, n)
    return x, intercept + slope * x + noise * draws(kind, n, seed)


def worked_example() -> tuple[Array, Array]:
    """The simulated data of lessons 2 to 7: x = 0, 1, …, 19 and y = 1.5 + 2.5x + 2.5u."""
    return noisy_line(kind="off-centre", seed=18)
