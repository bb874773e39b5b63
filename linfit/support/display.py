"""How a Fit shows itself: its equation, a short table, and a note on anything undefined."""

from html import escape
from typing import NamedTuple

import numpy as np

from ..inputs import Array
from .columns import name_rows
from .languages import tr, tr_n
from .record import Record
from .widths import aligned

UNLIKELY = 0.01  # a χ² this far into either tail gets a note


class Summary(NamedTuple):
    """A fit, with the statistics that are shown. regression.py works them out."""

    fit: Record
    standard_errors: Array
    t_values: Array
    p_values: Array
    r_squared: float
    dof: int
    residual_sd: float
    chi_squared: tuple[float, float] | None  # with its p-value, if sigma was given


def as_figures(value: float, digits: int = 4) -> str:
    """A few significant digits, without an exponent for everyday sizes."""
    if np.isnan(value):
        return tr("undefined")
    text = f"{value + 0.0:.{digits}g}"
    return f"{float(text):.0f}" if 1 <= abs(value) < 1e9 and "e" in text else text


def estimates(fit: Record) -> list[str]:
    """The coefficients, with extra digits where large terms cancel, so that they still predict."""
    largest = max(
        abs(b) * fit.columns[term.source].size ** term.power
        for b, term in zip(fit.coefficients, fit.solution.terms)
    )
    ratio = largest / np.ptp(fit.y) if fit.response.varies else 1
    digits = min(4 + int(np.log10(max(ratio, 1))), 15)
    return [as_figures(b, digits) for b in np.where(fit.is_rounding, 0, fit.coefficients)]


def equation(fit: Record) -> str:
    parts = [f"{b} × {name}" for b, name in zip(estimates(fit), fit.names)]
    if fit.has_intercept:
        parts[0] = parts[0].removesuffix(" × intercept")
    rest = "".join(f" − {part[1:]}" if part[0] == "-" else f" + {part}" for part in parts[1:])
    return tr("fitted {y} = {formula}", y=fit.response.name, formula=parts[0] + rest)


def r_squared(share: float, is_centred: bool) -> str:
    value = tr("undefined") if np.isnan(share) else f"{share:.4f}"
    return f"R² = {value}" if is_centred else tr("uncentred R² = {value}", value=value)


def _table(shown: Summary) -> list[list[str]]:
    fit, errors = shown.fit, shown.standard_errors
    rows = [["", tr("estimate"), tr("standard error"), "t" if fit.sigma is None else "z", "p"]]
    t_values = np.where(fit.is_rounding & (errors > 0), 0, shown.t_values)
    names = [tr("intercept"), *fit.names[1:]] if fit.has_intercept else fit.names
    for name, b, se, t, p in zip(names, estimates(fit), errors, t_values, shown.p_values):
        rows.append([name, b, as_figures(se), as_figures(t), p_value(p)])
    return rows


def p_value(p: float) -> str:
    return "< 0.0001" if p < 1e-4 else as_figures(p, 2)


def p_equals(p: float) -> str:
    return "p < 0.0001" if p < 1e-4 else f"p = {as_figures(p, 2)}"


def _known_sigma_notes(
    shown: Summary, chi_squared: float, p: float, /, **fields: object
) -> list[str]:
    """χ², and what it says about the error bars."""
    used = tr(
        "Weighted by 1/σ², with sigma as known standard deviations: the errors are not rescaled."
    )
    if not shown.dof:
        return [
            tr("n = {n}, {r_squared}", **fields),
            used,
            tr("No degrees of freedom are left, so χ² cannot check the error bars."),
        ]
    lines = [
        tr(
            "n = {n}, {r_squared}, χ² = {chi_squared}, degrees of freedom = {dof}, {p}",
            chi_squared=as_figures(chi_squared),
            dof=shown.dof,
            p=p_equals(p),
            **fields,
        ),
        used,
    ]
    if p < UNLIKELY:
        lines.append(
            tr(
                "The error bars are too small for the spread of the points, or the model is "
                "wrong. Do not trust these standard errors."
            )
        )
    elif p > 1 - UNLIKELY:
        lines.append(
            tr(
                "The error bars are too large for the spread of the points, so these standard "
                "errors may be too large as well."
            )
        )
    return lines


def _estimated_noise_notes(shown: Summary, **fields: object) -> list[str]:
    fields["s"] = as_figures(shown.residual_sd)
    if shown.fit.weights is None:
        return [tr("n = {n}, {r_squared}, residual SD = {s}", **fields)]
    return [
        tr("n = {n}, {r_squared}, residual SD at weight 1 = {s}", **fields),
        tr(
            "The weights are taken as proportional to 1/σ²: the errors are scaled by the residuals."
        ),
    ]


def _notes(shown: Summary) -> list[str]:
    fit, chi = shown.fit, shown.chi_squared
    fields = {"n": fit.n, "r_squared": r_squared(shown.r_squared, fit.has_intercept)}
    if chi:
        lines = _known_sigma_notes(shown, *chi, **fields)
    else:
        lines = _estimated_noise_notes(shown, **fields)
    if len(fit.left_out):
        lines.append(
            tr_n(
                "{n:,} row left out for missing values: {rows}.",
                "{n:,} rows left out for missing values: {rows}.",
                len(fit.left_out),
                rows=name_rows(fit.left_out),
            )
        )
    if not fit.has_intercept:
        lines.append(
            tr("With no intercept, R² compares the fit with y = 0, not with the mean of y.")
        )
    if fit.sigma is not None:  # Its standard errors do not come from the residuals.
        return lines if fit.sst else [*lines, tr("y is constant, so R² is undefined.")]
    if not fit.sst:
        lines.append(tr("y is constant. With no variation to explain, R², t and p are undefined."))
    if not shown.dof:
        lines.append(
            tr(
                "{n} points fix {n} coefficients exactly. No degrees of freedom are left to "
                "measure the noise, so standard errors are undefined.",
                n=fit.n,
            )
        )
    elif fit.is_exact and fit.sst:
        lines.append(tr("The fit passes through every point, so its standard errors are 0."))
    return lines


def as_text(shown: Summary) -> str:
    return "\n".join([equation(shown.fit), *aligned(_table(shown)), *_notes(shown)])


def literal(text: str) -> str:
    """HTML for a learner's own words. Inside <code>, a pair of $ signs is not taken for TeX."""
    return f'<code style="font:inherit;color:inherit;background:none">{escape(text)}</code>'


def html_table(rows: list[list[str]]) -> str:
    cells = [
        "".join(f'<{tag} style="padding:2px 10px">{literal(cell)}</{tag}>' for cell in row)
        for tag, row in zip(["th"] + ["td"] * len(rows), rows)
    ]
    body = "".join(f"<tr>{row}</tr>" for row in cells)
    return f'<table style="margin:6px 0;text-align:right;table-layout:auto">{body}</table>'


def as_html(shown: Summary) -> str:
    below = "<br>".join(map(literal, _notes(shown)))
    return f"<div><b>{literal(equation(shown.fit))}</b>{html_table(_table(shown))}{below}</div>"
