"""Simulated data for questions and pictures: with no fault, or with one plain fault."""

import numpy as np
from numpy.random import Generator

from ..authoring import Question, arrays, choice, pick
from ..drawing import Axis, Mark, Panel, Scene, marks, still
from ..inputs import Array
from ..regression import fit
from ..support.languages import sentences, tr

SIGNS = {
    "none": "The residuals form a level band of even width.",
    "curvature": "The residuals have one sign at both ends, and the other sign in the middle.",
    "unequal spread": "The band of residuals is much wider at one end than at the other.",
    "outlier": "One residual is far outside the band of all the others.",
    "dependence": "The residuals wander up and down, and each is close to the one before it.",
}


def clean_points(rng: Generator, noise: float = 1.5) -> tuple[Array, Array, str]:
    """Six points around a rising line, and their arrays as text, short enough to copy by hand."""
    x = np.sort(rng.choice(np.arange(1.0, 13), 6, replace=False))
    y = (rng.uniform(6, 12) + rng.uniform(1, 3) * x + rng.normal(0, noise, 6)).round(1)
    return x, y, arrays(x=x, y=y)


def errors(rng: Generator, fault: str, x: Array) -> Array:
    """Errors of about size 1 for rising, positive x. Chance adds no outlier of its own."""
    noise = rng.standard_normal(len(x))
    while (wild := abs(noise) > 2.6).any():
        noise[wild] = rng.standard_normal(wild.sum())
    if fault == "curvature":
        noise += rng.choice([-6, 6]) * (2 * (x - x.mean()) / np.ptp(x)) ** 2
    elif fault == "unequal spread":
        noise *= x / x.mean()
    elif fault == "outlier":
        noise[rng.integers(3, len(x) - 3)] = rng.choice([-9, 9])
    elif fault == "dependence":
        for i in range(1, len(x)):
            noise[i] = 0.8 * noise[i - 1] + 0.6 * noise[i]
    return noise


def _only_wander(x: Array, e: Array) -> bool:
    """Are these residuals plainly dependent? By chance they can also look like a bend or a fan."""
    spreads = [third.std() for third in np.array_split(e, 3)]
    is_even, is_straight = max(spreads) < 1.8 * min(spreads), fit(x, e, degree=2).r_squared < 0.15
    return bool(is_even and is_straight and e[1:] @ e[:-1] > 0.65 * (e @ e))


def residual_plot(rng: Generator, fault: str, title: str = "") -> Scene:
    x = np.linspace(0.25, 20, 80)
    e = fit(x, errors(rng, fault, x)).residuals
    panel = Panel(Axis("x", 0, 20.5), Axis.around(tr("residual"), [*e, *-e], 0.15), title)
    shown = [marks.line(panel, "fitted", 0, 0), Mark(panel, "residual dots", x, e)]
    return still(shown, 240)


def question(rng: Generator, asked: str, options: dict[str, str], otherwise: str) -> Question:
    """A residual plot, and an option for each fault. `otherwise` begins a wrong one's verdict."""
    fault = pick(rng, options)
    picture = residual_plot(rng, fault)
    while fault == "dependence" and not _only_wander(*picture.marks[-1].xy.T):
        picture = residual_plot(rng, fault)
    setting = (
        "These are the residuals of a straight line through simulated data. The points were "
        "measured in order, from left to right."
    )
    return choice(
        rng,
        [setting, asked],
        options[fault],
        SIGNS[fault],
        {
            option: sentences(otherwise, tr(SIGNS[name]))
            for name, option in options.items()
            if name != fault
        },
        picture=picture,
    )
