"""What a report says about its model, its ± and its fit."""

import re
from pathlib import Path

from scipy.special import chdtri

from ..diagnostics import FEWEST_SPARE_ROWS
from ..support.display import as_figures, p_equals, r_squared
from ..support.languages import listing, sentences, tr
from .curves import UNLIKELY, Curve


def model(curve: Curve) -> str:
    formula = curve.model.formula
    if curve.origin:
        formula = re.sub(r"\bx\b", f"(x − {curve.origin:.12g})".replace("− -", "+ "), formula)
    return tr(
        "Model: y = {formula}, where y is {y} and x is {x}.",
        formula=formula,
        y=curve.points.ylabel,
        x=curve.points.xlabel,
    )


def origin(curve: Curve) -> str:
    return tr(
        "Here x is measured from {origin:.12g}, so the value of {names} is for that x, and not for "
        "x = 0.",
        origin=curve.origin,
        names=listing(curve.model.at_origin),
    )


def meaning(curve: Curve) -> str:
    """What the parameters and their ± mean."""
    points, words = curve.points, [origin(curve)] if curve.origin else []
    if curve.trusts_bars:
        words += [tr("Each ± is one standard error, found from the error bars.")]
    else:
        words += [tr("Each ± is one standard error, found from the scatter of the points.")]
    if curve.run_errors.size:
        words += [tr("The trials differ as whole runs, so it includes the spread between them.")]
    if points.bars:
        words += [tr("The uncertainty of one reading of y is {size}.", size=points.bars.words)]
    if points.sigma_x is not None:
        words += [tr("That of x is included, which is right only if x was measured, and not set.")]
    return sentences(*words)


def quality(curve: Curve) -> str:
    """R² or χ², and what follows from it."""
    if curve.points.bars is None:
        if curve.is_exact:
            return tr("The fit passes through every point, so its ± is 0.")
        fields = {"s": as_figures(curve.s, 2), "dof": curve.spare}
        if not any(powers := curve.model.powers):
            return tr("Residual SD = {s}, degrees of freedom = {dof:,}.", **fields)
        share = r_squared(curve.linear_fit().r_squared, 0 in powers)
        return tr(
            "{share}, residual SD = {s}, degrees of freedom = {dof:,}.", share=share, **fields
        )
    if not curve.spare:
        return tr("No degrees of freedom are left, so χ² cannot check the error bars.")
    if curve.chance < UNLIKELY:
        verdict = tr(
            "The points scatter {times} times as much as their error bars say: the bars are too "
            "small, or the model is wrong. So each ± has been made that many times larger.",
            times=as_figures(curve.s, 2),
        )
    elif curve.chance > 1 - UNLIKELY and not curve.points.are_counts:
        verdict = tr(
            "The error bars are too large for the scatter, so each ± may be too large as well."
        )
    else:
        verdict = tr("This test finds no fault in the error bars.")
        if (k := (curve.sse / chdtri(curve.spare, 1 - UNLIKELY)) ** 0.5) > 1.1:
            limit = tr("The true noise could still be up to {times:.1f} times as large.", times=k)
            verdict = sentences(verdict, limit)
    numbers = tr(
        "χ² = {chi_squared:.1f}, degrees of freedom = {dof:,}, {p}.",
        chi_squared=curve.sse,
        dof=curve.spare,
        p=p_equals(curve.chance),
    )
    return sentences(numbers, verdict)


def no_findings(curve: Curve) -> list[str]:
    if curve.is_exact:
        return [] if curve.points.bars else [tr("For a true ±, give sigma.")]
    if curve.spare < FEWEST_SPARE_ROWS:
        return [tr("There are too few points to test the residuals.")]
    return [tr("The tests of the residuals found no fault. Look at the figure too.")]


def saved(path: Path, wanted: Path) -> str:
    earlier = tr("Use that one: {name} is an earlier figure.", name=wanted) * (path != wanted)
    return sentences(tr("The figure is saved as {path}.", path=path), earlier)
