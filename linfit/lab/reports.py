"""report(), and the Report that it returns: results, words and a figure."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from ..drawing import plots
from ..drawing.scenes import Scene
from ..inputs import DataError
from ..support.distributions import t_multiplier
from ..support.files import write_new
from ..support.languages import deferred, listing, tr
from ..support.widths import wrapped
from . import models, points, reading_back, wording
from .curves import Curve
from .findings import findings
from .fitting import best_curve
from .refusals import refuse_a_failure
from .results import Noise, Result, carried
from .search import derivatives

OUTSIDE = deferred("This is an extrapolation: the points run only from {low:g} to {high:g}.")


def report(
    table: Any,
    x: str | None = None,
    y: Any = None,
    *,
    model: Any = "line",
    sigma: Any = None,
    sigma_x: Any = None,
    xlabel: str = "",
    ylabel: str = "",
) -> "Report":
    """Fit a model to two columns of a table, or refuse with the likely cause.

    y       a column's name, or a list of them for trials, whose means are fitted
    model   a name from lab.MODELS, or a function of x whose defaults are a first guess
    sigma   the uncertainty of one reading of y: a number, a column's name, "5%" or "counts"
    sigma_x the same for an x that was measured. Leave it out if x was set, as on a dial.
    """
    if x is None and model != "constant":
        raise DataError('Name the column for x, as in x="time (s)".')
    found = points.read(table, x, y, sigma, sigma_x)
    found = replace(found, xlabel=xlabel or found.xlabel, ylabel=ylabel or found.ylabel)
    with np.errstate(all="ignore"):  # A search passes through values at which a formula overflows.
        curve = best_curve(found, models.chosen(model))
        refuse_a_failure(curve, x)
        return Report(curve)


class Report:
    """One experiment. Every ± is one standard error."""

    def __init__(self, curve: Curve) -> None:
        self._curve, self._noise = curve, Noise(curve.dof)
        runs = Noise(len(curve.points.names) - 1)
        self._noises = [self._noise] * len(curve.p) + [runs] * curve.run_errors.shape[1]
        self._errors = np.array([noise.error() for noise in self._noises])
        self.parameters: dict[str, Result] = {}
        for name, number in zip(curve.model.parameters, curve.p + curve.errors @ self._errors):
            is_moved = curve.origin and name in curve.model.at_origin
            notes = (wording.origin(curve),) if is_moved else ()
            self.parameters[name] = Result(number, name, notes=notes)
        self.results: list[Result] = []

    # Results

    def result(
        self,
        formula: Callable[..., Any],
        name: str = "",
        unit: str = "",
        *,
        accepted: Any = None,
        **others: Any,
    ) -> Result:
        """A formula of the parameters that it names, and of other measurements: d=(0.50, 0.01)."""
        return self._kept(carried(formula, self.parameters, others), name, unit, accepted)

    def predict(self, x: float, name: str = "", unit: str = "", *, accepted: Any = None) -> Result:
        """The height of the true curve at one x. A new reading would have its own noise too."""
        height = self._height(x)
        usual = tr("{y} at {x:g}", y=self._curve.points.ylabel, x=x)
        return self._kept(Result(height, usual), name, unit, accepted, x)

    def read_back(
        self,
        readings: Any,
        name: str = "",
        unit: str = "",
        *,
        sigma: Any = None,
        accepted: Any = None,
    ) -> Result:
        """An unknown's x, from one or more readings of its y. `sigma` is that of one reading."""
        curve = self._curve
        reading = reading_back.mean_reading(curve, self._noise, readings, sigma)
        with np.errstate(all="ignore"):
            x = reading_back.crossing(curve, reading.n)
            slope = derivatives(lambda at: curve.at(at, curve.p), np.array([x])).item()
        if Result(self._height(x + 1e-3 * np.ptp(curve.points.x)) - self._height(x)).agrees_with(0):
            raise DataError("The slope there cannot be told from 0, so a reading does not fix x.")
        unknown = x + (reading - self._height(x)) / slope
        usual = tr("{x} for a reading of {y:g}", x=curve.points.xlabel, y=reading.n)
        return self._kept(Result(unknown, usual), name, unit, accepted, x)

    def _height(self, x: Any) -> Any:
        if not isinstance(x, Real):
            raise DataError("Give x as one number.")
        curve, at = self._curve, np.array([float(x)])
        with np.errstate(all="ignore"):
            height, spread = curve.at(at, curve.p), curve.columns(at) @ curve.errors
        if not np.isfinite(height).all():
            raise DataError("The model has no value at {x:g}.", x=x)
        return (height + spread @ self._errors).item()

    def _kept(self, result: Result, name: Any, unit: Any, accepted: Any, x: Any = None) -> Result:
        """It joins the report, in place of an earlier one of the same name."""
        if not (isinstance(name, str) and isinstance(unit, str)):
            raise DataError(
                "A name and a unit are text, in quotes. Several readings go in square brackets, as "
                'in read_back([0.433, 0.437], "unknown", "mL"). predict takes only one x.'
            )
        if accepted is not None:
            result = result.compared(accepted)
        notes, low, high = list(result.notes), *np.sort(self._curve.points.x)[[0, -1]]
        if x is not None and not low <= x <= high:
            notes += [tr(OUTSIDE, low=low, high=high)]
        if set(self.findings) - {"leverage"}:
            notes += [tr("This ± does not allow for what the checks found.")]
        result = replace(
            result, name=name or result.name, unit=unit, notes=(*dict.fromkeys(notes),)
        )
        self.results = [old for old in self.results if not old.name or old.name != result.name]
        self.results.append(result)
        return result

    # Words

    @property
    def source(self) -> str:
        return self._curve.points.source

    @cached_property
    def findings(self) -> dict[str, str]:
        """A sentence for each kind of fault that the residuals show."""
        with np.errstate(all="ignore"):
            return findings(self._curve)

    @cached_property
    def summary(self) -> list[str]:
        """The model, its parameters, and where their ± comes from."""
        parameters = [f"  {found.equation}" for found in self.parameters.values()]
        return [wording.model(self._curve), *parameters, wording.meaning(self._curve)]

    @cached_property
    def checks(self) -> list[str]:
        faults = self.findings.values() or wording.no_findings(self._curve)
        return [wording.quality(self._curve), *faults]

    def __repr__(self) -> str:
        parts = [[self.source, *self.summary], self.checks, map(str, self.results)]
        text = "\n\n".join("\n".join(part) for part in parts).strip()
        return "\n".join(wrapped(line, 100) for line in text.splitlines())

    # The figure

    def scene(self) -> Scene:
        """The points, the curve and its 95% band, beside the residuals."""
        curve, found = self._curve, self._curve.points
        grid = np.linspace(found.x.min(), found.x.max(), int(np.clip(4 * len(found.x), 300, 4000)))
        with np.errstate(all="ignore"):
            heights = curve.at(grid, curve.p)
            errors = np.hypot.reduce(curve.columns(grid) @ curve.errors, axis=1)
        margin = t_multiplier(min(noise.dof for noise in self._noises)) * np.abs(errors)
        bands = {"confidence band": (heights - margin, heights + margin)}
        bars = (curve.sigma_y, found.sigma_x) if found.bars else ()
        x, labels = found.x, (found.xlabel, found.ylabel)
        fit = plots.of_curve(x, found.y, (grid, heights), *labels, bands, *bars)
        misses = plots.of_misses(x, curve.z * (not curve.is_exact), *labels, bool(bars))
        return plots.with_trials(fit, misses, x, found.trials)

    def png(self) -> bytes:
        """The figure to hand in, above its source, its numbers and its checks."""
        from ..drawing import stills  # matplotlib is slow to load

        # A space that does not break keeps each value on one line with its ±.
        listed = "; ".join(p.equation.replace(" ", "\u00a0") for p in self.parameters.values())
        results = [". ".join(str(found).splitlines()) for found in self.results]
        caption = [self.source, self.summary[0], listed, *results, self.summary[-1]]
        # A finding begins with its name. The advice after that is not for the figure's reader.
        names = listing(re.split("[:：]", text)[0] for text in self.findings.values())
        caption += [self.checks[0], *[tr("The checks found: {names}.", names=names)] * bool(names)]
        return stills.png(self.scene(), caption, dpi=300)

    def save(self, name: str | PathLike[str]) -> Path:
        """Save the figure as a PNG file. If another figure has that name, a number is added."""
        if (path := Path(name)).suffix.lower() != ".png" or not path.parent.is_dir():
            raise DataError(
                'Give a name that ends in .png, in a folder that exists, such as "spring.png".'
            )
        print(wording.saved(written := write_new(path, self.png()), path))
        return written

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from ..drawing import stills

        description = tr("The fit and its residuals")
        display({"image/png": stills.png(self.scene()), "text/plain": description}, raw=True)
        print(self)
