"""What a fit says, in sentences and in the data's own units."""

import numpy as np

from ...diagnostics import FEWEST_SPARE_ROWS
from ...regression import Fit
from ...support import display
from ...support.display import as_figures, p_equals
from ...support.languages import deferred, sentences, tr
from .variables import Choices, Variable

PERIODS = {  # by their seconds
    86_400: deferred("Each extra day"),
    3600: deferred("Each extra hour"),
    60: deferred("Each extra minute"),
    1: deferred("Each extra second"),
}


def digits_for(value: float, low: float, high: float) -> int:
    """Enough significant digits to show how wide an interval is."""
    if not 0 < high - low < np.inf:
        return 3
    return int(np.clip(2 + np.log10(abs(value) / (high - low) + 1), 3, 15))


def equation(model: Fit, choices: Choices, x: Variable, y: Variable) -> str:
    """The fitted equation, and the same with the logarithm of y undone."""
    fitted = display.equation(model)
    if not choices.log_y:
        return fitted
    if not model.is_line or abs(model.intercept) > 600:
        undone = f"exp({display.formula(model)})"
    else:
        factor, slope = as_figures(np.exp(model.intercept)), display.estimates(model)[-1]
        growth = f"{x.name}^{slope}" if choices.log_x else f"exp({slope} × {x.name})"
        undone = f"{factor} × {growth}"
    return tr("{equation}, so {y} = {formula}", equation=fitted, y=y.name, formula=undone)


def no_findings(model: Fit) -> str:
    if model.degrees_of_freedom < FEWEST_SPARE_ROWS:
        return tr("There are too few rows to check the fit.")
    quiet = tr("No curvature, dependence, outlier, leverage or unequal spread was found.")
    few = tr("With so few rows, these checks miss a lot.") if model.n < 12 else ""
    return sentences(quiet, few)


def _step(model: Fit, choices: Choices, x: Variable) -> tuple[float, str]:
    """A change in x that suits the data, and its name."""
    column = model.columns[0]
    span = column.high - column.low or 2
    if choices.log_x:
        return np.log(2), tr("Each doubling of {x}", x=x.name)
    if x.seconds:
        period = next((length for length in PERIODS if length <= span * x.seconds), 1)
        return period / x.seconds, tr(PERIODS[period])
    if column.varies and np.isin(column.values, [column.low, column.high]).all():
        return span, tr(
            "Going from {low} to {high} in {x}",
            low=as_figures(column.low),
            high=as_figures(column.high),
            x=x.name,
        )
    step = min(10 ** np.floor(np.log10(span / 2)), 1)
    if step == 1:
        return step, tr("Each extra unit of {x}", x=x.name)
    return step, tr("Each increase of {step:g} in {x}", step=step, x=x.name)


def slope(model: Fit, choices: Choices, x: Variable, y: Variable, trusted: bool) -> str:
    if not model.is_line:
        curve = tr("A curve has no single slope, so read its changes from the picture.")
        return curve if trusted else sentences(curve, tr("The bands cannot be trusted here."))
    step, cause = _step(model, choices, x)
    low, high = model.coefficient_intervals()[-1]

    def change(slope: float) -> str:
        with np.errstate(over="ignore"):
            amount = 100 * np.expm1(slope * step) if choices.log_y else slope * step
        sign, unit = "+" if amount > 0 else "", "%" if choices.log_y else ""
        return f"{sign}{as_figures(amount, digits_for(model.slope, low, high))}{unit}"

    estimate = change(0 if model.is_rounding[-1] else model.slope)
    fields = {"step": cause, "change": estimate, "y": y.name}
    plain = tr("{step} goes with a change of {change} in {y}.", **fields)
    if not high > low:
        return plain
    ends = {"low": change(low), "high": change(high)}
    if not trusted:
        doubt = tr(
            "Its usual 95% interval ({low} to {high}) and the bands cannot be trusted here.", **ends
        )
        return sentences(plain, doubt)
    sentence = tr(
        "{step} goes with a change of {change} in {y} (95% interval {low} to {high}).",
        **fields,
        **ends,
    )
    if low <= 0 <= high:
        return sentences(sentence, tr("The interval includes 0, so there may be no trend."))
    return sentence


def r_squared(model: Fit) -> str:
    name = model.response.name
    if np.isnan(model.r_squared):
        return tr("{y} does not vary, so R² is undefined.", y=name)
    share = tr("over 99.9%") if model.r_squared > 0.999 else f"{model.r_squared:.1%}"
    fields = {
        "r_squared": display.r_squared(model.r_squared, model.has_intercept),
        "share": share,
        "y": name,
    }
    if model.has_intercept:
        accounted = tr(
            "{r_squared}: the fit accounts for {share} of the squared variation of {y} around "
            "its mean.",
            **fields,
        )
    else:
        accounted = tr(
            "{r_squared}: the fit accounts for {share} of the squared variation of {y} around "
            "zero.",
            **fields,
        )
    return sentences(accounted, tr("Residual SD: {sd}.", sd=as_figures(model.residual_sd, 3)))


def chi_squared(model: Fit) -> str:
    if not model.degrees_of_freedom:
        return tr("No degrees of freedom are left, so χ² cannot check the error bars.")
    p = model.chi_squared_p_value
    if p < display.UNLIKELY:
        verdict = tr("The error bars are too small for the spread, or the model is wrong.")
    elif p > 1 - display.UNLIKELY:
        verdict = tr("The error bars are too large for the spread of the points.")
    else:
        verdict = tr("The error bars agree with the spread of the points.")
    size = tr(
        "χ² = {chi_squared}, degrees of freedom = {degrees}, {p_equals}.",
        chi_squared=as_figures(model.chi_squared),
        degrees=model.degrees_of_freedom,
        p_equals=p_equals(p),
    )
    return sentences(size, verdict)
