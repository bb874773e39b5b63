"""The lab tab's two questions: is the slope the expected one, and what is the unknown's x?"""

import re
from math import isfinite

import numpy as np
from scipy import special

from ...inputs import DataError
from ...regression import Fit
from ...support.display import as_figures, p_equals
from ...support.languages import sentences, tr
from .variables import Choices, Variable
from .wording import digits_for

Answer = tuple[str, list[str]]  # a sentence, and the code that gives its numbers


def _numbers(text: str, label: str, many: bool = False) -> list[float]:
    """The numbers typed in a box. 4,6 is refused, since it could be one number or two."""
    try:
        values = [float(word) for word in re.split(r"[,;]?\s+|;", text.replace("−", "-").strip())]
    except ValueError:
        values = []
    if not values or not all(map(isfinite, values)) or (len(values) > 1 and not many):
        if many:
            wanted = tr(
                "In the box called {label}, type numbers with spaces between them, such as "
                "4.6 4.7.",
                label=label,
            )
        else:
            wanted = tr("In the box called {label}, type one number.", label=label)
        raise DataError(sentences(wanted, tr("Write decimals with a point.")))
    return values


def slope_and_error(model: Fit) -> str:
    slope, error = model.slope, model.standard_errors[-1]
    if not error > 0:
        return tr("Slope: {slope}, with no standard error to show.", slope=as_figures(slope))
    places = 1 - int(np.floor(np.log10(error)))  # two digits of the error, and the slope to match
    shown = [f"{round(value, places):.{max(places, 0)}f}" for value in (slope, error)]
    return tr("Slope: {slope} ± {error} (standard error).", slope=shown[0], error=shown[1])


def compare_slope(model: Fit, choices: Choices, trusted: bool) -> Answer:
    (expected,) = _numbers(choices.expected, tr("expected slope"))
    if not (model.is_line and model.standard_errors[-1] > 0):
        raise DataError("To compare slopes, the fit must be a straight line with a standard error.")
    t = (model.slope - expected) / model.standard_errors[-1]
    if model.sigma is None:
        letter, p = "t", 2 * special.stdtr(model.degrees_of_freedom, -abs(t))
        tail = "stats.t.sf(abs(t), fit.degrees_of_freedom)"
    else:
        letter, p, tail = "z", 2 * special.ndtr(-abs(t)), "stats.norm.sf(abs(z))"
    if not trusted:
        verdict = tr("This test cannot be trusted here.")
    elif p < 0.05:
        verdict = tr("They differ by more than chance would explain.")
    else:
        verdict = tr("The data is consistent with it.")
    printed = tr("against the expected slope: {letter} =", letter=letter)
    code = [
        f"{letter} = (fit.slope - {expected!r}) / fit.standard_errors[-1]",
        f"p = 2 * {tail}",
        f"print({printed!r}, {letter}, {tr('and p =')!r}, p)",
    ]
    result = f"{letter} = {as_figures(t, 3)}, {p_equals(p)}"
    compared = tr(
        "Against an expected slope of {expected:.15g}: {result}.", expected=expected, result=result
    )
    return sentences(compared, verdict), code


def read_unknown(model: Fit, choices: Choices, x: Variable, trusted: bool) -> Answer:
    """The readings are typed in the data's own units, and the answer is in them too."""
    typed = _numbers(choices.readings, tr("unknown's y"), many=True)
    readings, sigma, arguments = np.array(typed), None, "readings"
    code = [f"readings = np.array({typed!r})"]
    if model.sigma is not None:
        (given,) = _numbers(choices.reading_sigma, tr("its uncertainty"))
        if given <= 0:
            raise DataError("The uncertainty of the unknown's y must be above 0.")
        sigma, arguments = given, f"readings, sigma={given!r}"
    if choices.log_y:
        if readings.min() <= 0:
            raise DataError("The unknown's y must be above 0, to have a logarithm.")
        arguments = f"np.log(readings), sigma={sigma!r} / readings" if sigma else "np.log(readings)"
        readings, sigma = np.log(readings), sigma / readings if sigma else None
    found = np.array(model.read_back(readings, sigma=sigma))
    inside = model.columns[0].low <= found[0] <= model.columns[0].high
    if model.sigma is None:
        star = special.stdtrit(model.degrees_of_freedom, 0.975)
        star_code = "stats.t.ppf(0.975, fit.degrees_of_freedom)"
    else:
        star, star_code = special.ndtri(0.975), "stats.norm.ppf(0.975)"
    error = (found[2] - found[0]) / star
    code += [
        f"unknown, low, high = fit.read_back({arguments})",
        f"standard_error = (high - unknown) / {star_code}",
    ]
    if choices.log_x:
        with np.errstate(over="ignore"):
            found = np.exp(found)
        error *= found[0]
        code += ["unknown, low, high = np.exp([unknown, low, high])", "standard_error *= unknown"]
    # The code that is written fills in these fields.
    printed = tr("unknown: {unknown} ± {standard_error} from {low} to {high}")
    code.append(f"print(f{printed!r})")
    value, low, high = [as_figures(end, digits_for(*found)) for end in found]
    fields = {"x": x.name, "value": value, "low": low, "high": high}
    if trusted:
        sentence = tr(
            "The unknown has {x} = {value} (95% interval {low} to {high}), with a standard error "
            "of {error}.",
            error=as_figures(error, 2),
            **fields,
        )
    else:
        sentence = tr(
            "The unknown has {x} = {value}. Its usual 95% interval ({low} to {high}) cannot be "
            "trusted here.",
            **fields,
        )
    return sentences(sentence, "" if inside else tr("It lies outside the range of the data.")), code
