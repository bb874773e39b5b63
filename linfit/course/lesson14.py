"""The review: a simulated data set whose truth and fault are hidden until the learner concludes."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..authoring import pick
from ..checking.numbers import as_reported, floats, is_blank, last_place, same
from ..checking.verdict import Verdict, blank, correct, not_yet
from ..diagnostics import diagnose
from ..inputs import Array, DataError
from ..regression import Fit, fit
from ..support.languages import sentences, tr
from . import faults

ROWS = 80
SEED = 20  # The review starts at a number where five ordinary samples have the five faults.
TRUTHS = {
    "none": "The data is a line with independent errors of equal size.",
    "curvature": "The data follows a power law, so fit ln y on ln x.",
    "outlier": "One row of a line was wrongly recorded.",
    "unequal spread": "The noise is proportional to x, so the weights are 1/x².",
    "dependence": (
        "Each error is 0.8 of the last, plus fresh noise. So fit the means of blocks. With so few "
        "means, their ± varies a lot by chance."
    ),
}


@dataclass(frozen=True, eq=False, repr=False)
class Mystery:
    """Simulated data. Its truth is shown only in answer to a conclusion."""

    number: int
    x: Array
    y: Array
    _fault: str
    _truth: float
    _suitable: list[Fit]  # the analyses that suit the fault, with the best one first
    _tempting: dict[str, Fit]  # others, by what is wrong with each
    _loose: bool = False  # May the ± be several times that of the suitable fit?

    def reveal(self, fault: Any, estimate: Any, uncertainty: Any) -> Verdict:
        """Edition 2's question. It had no remedy for dependence, and asked for the usual ±."""
        if self._fault != "dependence":
            return self.conclude(fault, estimate, uncertainty)
        usual = [*self._suitable, fit(self.x, self.y)]
        return replace(self, _suitable=usual, _loose=True).conclude(fault, estimate, uncertainty)

    def conclude(self, fault: Any, estimate: Any, uncertainty: Any, number: Any = None) -> Verdict:
        """Compare a conclusion with the truth, unless its `number` is another mystery's."""
        if is_blank([fault, estimate, uncertainty, number]):
            return blank()
        if number is not None and not same(number, self.number, 0, 0):
            waiting = tr(
                "This is mystery {number}, and your conclusion is for another. Analyse this one, "
                "and then change all four lines.",
                number=self.number,
            )
            return not_yet(waiting)
        if not isinstance(fault, str) or (fault := fault.strip().lower()) not in TRUTHS:
            names = ", ".join(map(repr, TRUTHS))
            return not_yet(tr("The fault is one of {names}, in quotes.", names=names))
        numbers = floats([estimate, uncertainty])
        if numbers is None or numbers.shape != (2,) or not np.isfinite(numbers).all():
            return not_yet(tr("Give one number for the estimate, and one for its uncertainty."))
        if numbers[1] <= 0:
            return not_yet(tr("An uncertainty is a number above 0."))
        agreeing = [model for model in self._suitable if all(self._agreement(model, *numbers))]
        model, sound = (agreeing or self._suitable)[0], bool(agreeing)
        best, se = model.slope, model.standard_errors[1]
        t_star = (model.coefficient_intervals()[1][1] - best) / se
        distance = abs(float(numbers[0]) - self._truth) / float(numbers[1])
        words = [
            tr("You named the fault.")
            if fault == self._fault
            else tr("The fault was {fault!r}.", fault=self._fault),
            tr(TRUTHS[self._fault]),
            tr(
                "The true value is {truth:.4f}, and a suitable fit gives {best:.4f} ± {se:.4f}.",
                truth=self._truth,
                best=best,
                se=se,
            ),
            tr("Your numbers agree with that fit.") if sound else self._difference(*numbers),
            tr(
                "Your estimate is {distance:.1f} of your standard errors from the truth. With an "
                "honest ±, that is below t* = {t_star:.1f} about 95% of the time.",
                distance=distance,
                t_star=t_star,
            ),
        ]
        if self._fault == "unequal spread" and model.weights is None:
            words.append(tr("Without weights, the ± is only a rough guide. Lesson 11 does better."))
        elif sound and distance > t_star and not self._loose:
            words.append(tr("Your method was right, and this sample was unlucky."))
        if sound and model is self._suitable[0] and diagnose(model):
            words.append(tr("What diagnose finds in this fit is a false alarm, caused by chance."))
        words.append(tr("For a new data set, change the number in mystery."))
        return correct(sentences(*words)) if fault == self._fault and sound else not_yet(*words)

    def _agreement(self, model: Fit, estimate: float, uncertainty: float) -> tuple[bool, bool]:
        """For the estimate and for its ±: is it that fit's, apart from rounding?"""
        se = model.standard_errors[1]
        gap, ratio = abs(estimate - model.slope), uncertainty / se
        reported = as_reported([model.slope, se])
        coarsest = max(0.01, last_place(reported[-1][1]))
        rounded = gap <= 0.501 * min(last_place(estimate), coarsest)
        se_rounded = any(same(uncertainty, form[1], 0) for form in reported)
        if self._loose:
            return rounded or gap <= se / 2, se_rounded or 0.97 <= ratio <= 6
        return rounded or gap <= se / 50, se_rounded or abs(ratio - 1) <= 0.03

    def _difference(self, estimate: float, uncertainty: float) -> str:
        """What is wrong with numbers that no suitable fit gives."""
        for why, model in self._tempting.items():
            if all(self._agreement(model, estimate, uncertainty)):
                return tr(why)
        if any(self._agreement(model, estimate, uncertainty)[0] for model in self._suitable):
            return tr("Your estimate is right, but your ± is not. Give the slope's standard error.")
        if self._agreement(self._suitable[0], estimate, uncertainty)[1]:
            return tr("Your ± agrees with that fit, but your estimate does not.")
        return tr("Your numbers differ from that fit.")

    def __repr__(self) -> str:
        return tr(
            "A simulated data set of {rows} rows. Its columns are .x and .y.", rows=len(self.x)
        )


def _in_blocks(x: Array, y: Array, rows: int) -> Fit:
    return fit(x.reshape(-1, rows).mean(axis=1), y.reshape(-1, rows).mean(axis=1))


def _analyses(fault: str, x: Array, y: Array, wild: Any) -> tuple[list[Fit], dict[str, Fit]]:
    """The suitable fits, and the tempting ones. `wild` is the row with the largest error."""
    usual = fit(x, y)
    if fault == "curvature":
        half_way = fit(x, np.log(y))
        return [fit(np.log(x), np.log(y))], {
            "Your numbers are those of a straight line through x and y themselves.": usual,
            "You took the logarithm of y only. A power law needs that of x too.": half_way,
        }
    if fault == "unequal spread":  # The review asks for weights only after lesson 11.
        unsquared, absolute = fit(x, y, weights=1 / x), fit(x, y, sigma=x)
        return [fit(x, y, weights=1 / x**2), usual], {
            "You used the weights 1/x. A weight is 1/σ², so here it is 1/x².": unsquared,
            "Your ± is wrong: σ is only proportional to x, so give weights, not sigma.": absolute,
        }
    if fault == "outlier":
        kept = np.arange(ROWS) != wild
        return [fit(x[kept], y[kept])], {"Your fit still includes that row.": usual}
    if fault == "dependence":
        return [_in_blocks(x, y, 16), _in_blocks(x, y, 20)], {
            "That is the usual fit. Its ± is usually far too small here.": usual,
            "Your blocks are too short, so their means are still dependent.": _in_blocks(x, y, 10),
        }
    return [usual], {}


def mystery(number: int) -> Mystery:
    """A simulated data set with at most one hidden fault. One number, one data set."""
    if not isinstance(number, int | np.integer) or number < 0:
        raise DataError("Give mystery a whole number, 0 or more, not {number!r}.", number=number)
    rng = np.random.default_rng([SEED, number])
    fault, x = pick(rng, TRUTHS), np.linspace(1, rng.integers(10, 21), ROWS).round(2)
    if fault == "curvature":
        truth = pick(rng, [rng.uniform(0.3, 0.55), rng.uniform(1.5, 2)])
        size, errors = rng.uniform(3, 9), rng.normal(0, 0.02, ROWS)
        y = (size * x**truth * np.exp(errors)).round(2)
    else:
        truth, errors = rng.uniform(1, 4), faults.errors(rng, fault, x)
        y = (rng.uniform(20, 40) + truth * x + rng.uniform(1, 2) * errors).round(2)
    return Mystery(number, x, y, fault, truth, *_analyses(fault, x, y, abs(errors).argmax()))
