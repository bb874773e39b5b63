"""diagnose(fit): lesson 5's reading of a residual plot, done by four statistical tests."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .display import number
from .inputs import Array, name_rows
from .regression import Fit

FALSE_ALARMS = 0.015  # each test's chance of a finding in clean data
FEWEST_SPARE_ROWS = 3  # with fewer degrees of freedom than this, nothing can be tested


@dataclass(frozen=True, repr=False)
class Finding:
    kind: str  # "curvature", "dependence", "outlier", "leverage" or "unequal spread"
    rows: list[int]  # positions in the data that was passed to fit
    sentence: str  # the message, with {rows} and any {details} still to be filled in
    details: dict[str, str]

    def worded(self, name_rows: Callable[[list[int]], str]) -> str:
        """The message, with the rows named by a function from their positions to text."""
        return self.sentence.format(rows=name_rows(self.rows), **self.details)

    @property
    def message(self) -> str:
        return self.worded(name_rows)

    @property
    def spoils_intervals(self) -> bool:
        """Does this break an assumption of the usual intervals? Leverage alone breaks none."""
        return self.kind != "leverage"

    def __repr__(self) -> str:
        return self.message


def _project(matrix: Array, y: Array) -> tuple[Array, Array, int]:
    """Residuals, leverages and degrees of freedom. Redundant columns are allowed here."""
    basis, sizes, _ = np.linalg.svd(matrix, full_matrices=False)
    basis = basis[:, sizes > 1e-10 * sizes[0]]
    e = y - basis @ (basis.T @ y)
    only_rounding = e @ e <= 1e-20 * (y @ y)
    return e * (not only_rounding), (basis**2).sum(axis=1), len(y) - basis.shape[1]


def _strays(matrix: Array, y: Array) -> Any:
    """Rows far from a fit made without them. The worst are set aside in turn, so that two
    outliers cannot hide each other by inflating the noise."""
    from scipy.special import stdtrit

    aside, found = np.zeros((2, len(y)), dtype=bool)
    for _ in range(min(1 + len(y) // 8, 4)):
        e, h, dof = _project(matrix[~aside], y[~aside])
        if dof < FEWEST_SPARE_ROWS or not e.any():
            break
        drop = e**2 / np.where(h < 1 - 1e-9, 1 - h, np.inf)  # the fall in SSE without each row
        t = stdtrit(dof - 1, FALSE_ALARMS / (2 * len(y)))
        far = drop * (dof - 1) > t**2 * (e @ e - drop)
        aside[~aside] = far if far.any() else drop == drop.max()
        if far.any():
            found = aside.copy()
    return found


def _chance(matrix: Array, wider: Array, y: Array) -> float:
    """The F test's p-value: how often would useless extra columns lower SSE this much?"""
    from scipy.special import fdtrc

    (e, _, dof), (e_wider, _, dof_wider) = _project(matrix, y), _project(wider, y)
    if dof == dof_wider or dof_wider < 1 or not e.any():
        return 1.0
    sse, sse_wider = float(e @ e), float(e_wider @ e_wider)
    gain, noise = (sse - sse_wider) / (dof - dof_wider), sse_wider / dof_wider
    return float(fdtrc(dof - dof_wider, dof_wider, max(gain, 0) / noise)) if noise else 0.0


def _follow_bends(fit: Fit, matrix: Array, y: Array) -> tuple[Array, Any]:
    """Add powers of the predictors while they help. Return the matrix, and the strays around it.

    A stray point can pass for a bend, and a bend for stray points. So each power is tested
    without the strays, and the strays are looked for again around each new curve.
    """
    strays, wider, idle = _strays(matrix, y), matrix, 0
    for power in range(fit.degree + 1, fit.degree + 7):
        more = [t._replace(power=power).values(fit.columns) for t in fit.terms if t.power == 1]
        wider = np.column_stack([wider, *more])
        # An S-shaped bend needs two more powers before it shows, so allow one idle power.
        if _chance(matrix[~strays], wider[~strays], y[~strays]) < FALSE_ALARMS / (1 + 2 * idle):
            matrix, strays, idle = wider, _strays(wider, y), 0
        elif (idle := idle + 1) == 2:
            break
    return matrix, strays


def _spread(matrix: Array, y: Array, along: Array, keep: Any) -> Array | None:
    """Each row's typical residual size, if that rises or falls with the rank of `along`."""
    from scipy.special import stdtr

    e, h, dof = _project(matrix[keep], y[keep])
    free = h < 1 - 1e-9
    sizes = np.abs(e[free]) / np.sqrt(1 - h[free])
    ranks = np.searchsorted(np.sort(along), along).astype(float)
    used = ranks[keep][free]
    if dof < FEWEST_SPARE_ROWS or not np.ptp(used) or not np.ptp(sizes):
        return None
    r = np.corrcoef(used, sizes)[0, 1]
    t = r * np.sqrt((len(sizes) - 2) / max(1 - r**2, 1e-15))
    if 2 * stdtr(len(sizes) - 2, -abs(t)) >= FALSE_ALARMS:
        return None
    return np.maximum(np.polyval(np.polyfit(used, sizes, 1), ranks), 0.3 * sizes.mean())


def _remote(fit: Fit) -> Any:
    """Rows that are farther out in x than chance would put them, and that stand alone there."""
    from scipy.special import fdtri

    straight = [np.ones(fit.n), *(t.values(fit.columns) for t in fit.terms if t.power == 1)]
    _, h, dof = _project(np.column_stack(straight), fit.y)
    remote, slopes = fit.leverage == 1, fit.n - dof - 1
    if slopes:
        out = h - 1 / fit.n  # grows as the square of the distance from the centre
        unlikely = out * dof > fdtri(slopes, dof, 1 - FALSE_ALARMS / fit.n) * slopes * (1 - h)
        farthest = np.sort(out)[::-1][: min(2 + fit.n // 10, 6)]
        beyond_a_gap = farthest[:-1][farthest[:-1] > 5 * farthest[1:]].min(initial=0.8)
        remote = remote | (unlikely & (out >= beyond_a_gap))
    return remote


def diagnose(fit: Fit) -> list[Finding]:
    """What deserves a second look. No finding is no proof that the model is right."""
    if fit.is_exact or fit.degrees_of_freedom < FEWEST_SPARE_ROWS:
        return []
    y = fit.y - fit.y.mean() * fit.has_intercept
    if not _project(fit.matrix, y)[0].any():
        return []

    level = np.column_stack([fit.matrix, np.ones(fit.n)])
    needs_intercept = not fit.has_intercept and _chance(fit.matrix, level, y) < FALSE_ALARMS
    matrix, strays = _follow_bends(fit, level if needs_intercept else fit.matrix, y)
    curved = matrix.shape[1] > len(fit.terms)
    along = fit.columns[0].values if fit.has_one_x else fit.fitted
    spread = _spread(matrix, y, along, ~strays)
    if spread is not None:  # A large residual is no outlier where all residuals are large.
        strays = strays & _strays(matrix / spread[:, None], y / spread)
    if curved:  # Nor is one at the very end of a curve, which our powers may not have followed.
        strays = strays & (along > along[~strays].min()) & (along < along[~strays].max())

    positions = np.delete(np.arange(fit.n + len(fit.left_out)), fit.left_out)
    name = fit.columns[0].name if fit.has_one_x else "the fitted value"
    findings = []

    def report(kind: str, concerned: Any, problem: str, advice: str) -> None:
        if rows := positions[concerned].tolist():
            where = f", where {name} is {number(along[concerned][0])}" * (len(rows) == 1)
            details = {"problem": problem, "where": where, "advice": advice}
            sentence = kind.capitalize() + ": {problem} {rows}{where}; {advice}."
            findings.append(Finding(kind, rows, sentence, details))

    if curved:
        gap = np.abs(fit.residuals - _project(matrix, y)[0])
        advice = "try a higher degree, or take or undo a logarithm"
        advice = "allow an intercept" if needs_intercept else advice
        problem = "the data bends away from the fit, most of all in"
        report("curvature", gap >= np.quantile(gap, 0.9), problem, advice)
    problem = "the fit misses by far more than usual in"
    report("outlier", strays, problem, "check the record, and report the fit with and without")
    problem = "the fit leans on data far from the rest, in"
    report("leverage", _remote(fit), problem, "check the record, and measure more points nearby")
    if spread is not None:
        grows = spread[along.argmax()] > spread[along.argmin()]
        problem = f"the scatter {'grows' if grows else 'shrinks'} as {name} rises, and is widest in"
        advice = "distrust the intervals and bands"
        if grows and fit.response.low > 0:
            advice += f", and try the logarithm of {fit.response.name}"
        report("unequal spread", spread >= np.quantile(spread, 0.75), problem, advice)
    return findings
