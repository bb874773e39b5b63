"""What a report says about its model, its ± and its fit."""

import re

from ..diagnostics import FEWEST_SPARE_ROWS
from ..support.display import as_figures, p_equals, r_squared
from ..support.languages import sentences, tr
from .fitting import UNLIKELY, Curve, linear_fit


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


def meaning(curve: Curve) -> str:
    """What the ± is, and where it comes from."""
    points = curve.points
    if curve.trusts_bars:
        source = tr("Each ± is one standard error, found from the error bars.")
    else:
        source = tr("Each ± is one standard error, found from the scatter of the points.")
    if points.bars is None:
        return source
    bars = tr("The uncertainty of one reading of y is {size}.", size=points.bars.words)
    return sentences(source, bars, "" if points.sigma_x is None else tr("That of x is included."))


def quality(curve: Curve) -> str:
    """R² or χ², and what follows from it."""
    if curve.points.bars is None:
        if curve.is_exact:
            return tr(
                "The fit passes through every point, so its ± is 0. For a true ±, give sigma."
            )
        fields = {"s": as_figures(curve.s, 2), "dof": curve.spare}
        if not any(powers := curve.model.powers):
            return tr("Residual SD = {s}, degrees of freedom = {dof:,}.", **fields)
        share = r_squared(linear_fit(curve.points, powers, None).r_squared, 0 in powers)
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
        verdict = tr("The scatter agrees with the error bars.")
    numbers = tr(
        "χ² = {chi_squared:.1f}, degrees of freedom = {dof:,}, {p}.",
        chi_squared=curve.sse,
        dof=curve.spare,
        p=p_equals(curve.chance),
    )
    return sentences(numbers, verdict)


def no_findings(curve: Curve) -> list[str]:
    if curve.is_exact:
        return []
    if curve.spare < FEWEST_SPARE_ROWS:
        return [tr("There are too few points to test the residuals.")]
    return [tr("The tests of the residuals found no fault. Look at the figure too.")]
