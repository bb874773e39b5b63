"""Lesson 12: from a fitted line to a measured quantity and its uncertainty."""

import numpy as np
from numpy.random import Generator

from .. import solve
from ..authoring import Question, Value, arrays, choice, number, pick
from ..drawing import Axis, Board, Explorer, Ladder, Mark, Panel, Scene, Slider, marks, still
from ..drawing.explorer import resampling
from ..drawing.fits import band
from ..regression import fit
from ..simulate import draws
from ..support.languages import tr

STANDARDS = np.arange(0.0, 16, 2)
TRUE_SD = 2  # of x, before any noise is added to it


def read_back() -> Explorer:
    """Go across from a reading to a calibration's band, and down to an interval for the unknown."""
    panel = Panel(
        Axis(tr("concentration (mg/L)"), -4, 18), Axis(tr("reading (simulated)"), -0.1, 1.15)
    )
    legend = {
        "data": tr("standards"),
        "fitted": tr("calibration"),
        "prediction band": tr("95% band"),
    }
    board = Board([panel], legend | {"guess": tr("your reading"), "miss": tr("its 95% interval")})
    noises, grid = draws("normal", len(STANDARDS), 4), np.linspace(-4, 18, 60)

    def draw(reading: float, m: int, noise: float) -> Scene:
        y = 0.1 + 0.06 * STANDARDS + noise * noises
        model = fit(STANDARDS, y, sigma=noise)
        below, above = model.prediction_band(grid, sigma=noise / np.sqrt(m))
        x, low, high = model.read_back(np.full(m, reading), sigma=noise)
        floor = panel.y.at(0.02)
        shown = [
            band(panel, "prediction band", grid, below, above),
            marks.line(panel, "fitted", model.intercept, model.slope),
            Mark(panel, "data", STANDARDS, y),
            Mark(panel, "guess", [panel.x.low, high], [reading, reading]),
            marks.gaps(panel, "path", np.array([low, x, high]), np.full(3, reading), floor),
            Mark(panel, "miss", [low, high], [floor, floor]),
        ]
        readout = [
            tr(
                "Concentration = {x:z.2f} mg/L, with a 95% interval "
                "from {low:z.2f} to {high:z.2f}.",
                x=x,
                low=low,
                high=high,
            ),
            tr(
                "The interval is {length:.2f} mg/L long. Here the size of the noise is known.",
                length=high - low,
            ),
        ]
        return Scene(board, shown, readout)

    controls = {
        "reading": Slider(tr("reading"), 0.5, 0.1, 0.94, 0.02),
        "m": Ladder(tr("readings m"), 1, [1, 2, 4, 10, 25, 100]),
        "noise": Slider(tr("noise"), 0.04, 0.01, 0.08, 0.01),
    }
    return Explorer(tr("read back"), draw, controls, lines=2)


def noise_in_x() -> Explorer:
    """Noise in y leaves the slope unbiased. Noise in x flattens it."""
    panel = Panel(Axis(tr("measured x"), -12, 12), Axis(tr("measured y"), -9, 9))
    legend = {"data": tr("data (simulated)"), "true": tr("true line"), "fitted": tr("fitted line")}
    board = Board([panel], legend)

    def draw(x_noise: float, y_noise: float, n: int, sample: int) -> Scene:
        truth, across, up = draws("normal", (n, 3), sample).T
        x, y = TRUE_SD * truth + x_noise * across, TRUE_SD * truth + y_noise * up
        model = fit(x, y)
        shown = [
            Mark(panel, "data", x, y),
            marks.line(panel, "fitted", model.intercept, model.slope),
            marks.line(panel, "true", 0, 1),
        ]
        expected = TRUE_SD**2 / (TRUE_SD**2 + x_noise**2)
        readout = [
            tr(
                "True slope = 1.  Fitted slope = {slope:z.2f} ± {se:.2f}.",
                slope=model.slope,
                se=model.standard_errors[1],
            ),
            tr("Over many samples, the fitted slope averages {mean:.2f}.", mean=expected),
        ]
        return Scene(board, shown, readout)

    controls = {
        "x_noise": Slider(tr("noise in x"), 0, 0, 3, 0.1),
        "y_noise": Slider(tr("noise in y"), 0.5, 0, 3, 0.1),
        "n": Ladder("n", 100, [20, 50, 100, 500, 2000]),
    }
    buttons = resampling(tr("new sample"))
    return Explorer(tr("noise in x"), draw, controls, {"sample": 1}, buttons, lines=2)


def _slope_against_intercept() -> Scene:
    x = np.linspace(6, 10, 10)
    intercepts, slopes, _ = solve.lines(x, (1 + x)[:, None] + 0.6 * draws("normal", (10, 200), 1))
    left = Panel(Axis("x", 0, 11), Axis("y", -3, 13), tr("Data at x = 6 to 10"))
    right = Panel(
        Axis.around(tr("fitted slope"), slopes),
        Axis.around(tr("fitted intercept"), intercepts),
        tr("One dot for each simulated sample"),
    )
    shown = [
        marks.line(left, "many fits", intercepts[:40], slopes[:40]),
        marks.line(left, "true", 1, 1),
        Mark(right, "data", slopes, intercepts),
    ]
    return still(shown, 290, {"true": tr("true line"), "many fits": tr("fitted lines")})


SKETCHES = {"slope against intercept": _slope_against_intercept}

EXERCISES = {
    "uncertainty of a density": Value(
        0.4,
        0.005,
        "The side is known to 1%, but cubing it makes that 3%.",
        {
            "The side is cubed, so its relative uncertainty counts three times.": 0.32985,
            "Add the squares of the two relative uncertainties, and take the root.": 0.56,
            "That is the relative uncertainty. Multiply it by the density.": 0.05,
            "The three sides are one measurement, so they are not independent.": 0.34871,
        },
        uncertainty=True,
    ),
    "round a result": Value(
        (152.4, 2.4),
        1e-6,
        "Report 152.4 ± 2.4 g, or 152 ± 2 g where one figure is asked for.",
        {
            "Two significant figures are not two decimals.": (152.37, 2.45),
            "Round the value to the same decimal place as the uncertainty.": (152.37, 2.4),
            "Only the uncertainty gets two figures. The value matches its place.": (150, 2.4),
            "Round in one step: 2.4482 is nearer to 2.4 than to 2.5.": (152.4, 2.5),
            "Those are the program's numbers, not rounded.": (152.3671, 2.4482),
        },
        uncertainty=True,
    ),
    "t against theory": Value(
        4,
        0.01,
        "That is beyond t*, which is about 2. The gap is small, but it is too large for chance.",
        {
            "That tests a slope of 0. Measure the gap from the theory's 5.": 204,
            "That is the gap as a share of the slope. Count it in standard errors.": 0.02,
            "That is the gap as a percentage. Count it in standard errors.": 2,
            "Take measured minus expected.": -4,
            "Put brackets around the gap before you divide.": 5.1 - 5 / 0.025,
        },
    ),
    "measure a half-life": Value(
        (155.01, 3.563),
        (0.15, 0.09),  # Moving the slope by one standard error gives 3.48 or 3.65.
        "Report 155.0 ± 3.6 s. The simulation's true half-life was 153 s.",
        {
            "That is the plain fit. Small counts must count for less: pass sigma.": (153.64, 3.017),
            "Those are relative weights. These uncertainties are known: use sigma.": (
                155.01,
                3.141,
            ),
            "That is the slope's uncertainty. Multiply it by the derivative.": (155.01, 0.0001028),
            "√N is the uncertainty of N. You fitted ln N, which has 1/√N.": (152.89, 1111.6),
            "That is −1/slope. The half-life has ln 2 on top.": (223.63, 5.14),
        },
        uncertainty=True,
    ),
    "uncertainty of a height": Value(
        0.5196,
        0.004,
        "The negative covariance cancels most of the two variances.",
        {
            "That leaves out the covariance.": 0.87**0.5,
            "That is the variance. Take its square root.": 0.27,
            "The covariance's term has a factor of 2.": 0.57**0.5,
            "The covariance is negative.": 1.47**0.5,
        },
        uncertainty=True,
    ),
    "concentration from two readings": Value(
        (7.80, 0.14),
        1e-6,
        "Report 7.80 ± 0.14 mg/L.",
        {
            "Those are right, but they are not rounded.": (7.8045, 0.1356),
            "That is half of the 95% interval. Give one standard error.": (7.8045, 0.3318),
            "The second is the lower end of the interval. Use .standard_error.": (7.8045, 7.4727),
            "That is for one reading. The unknown was read twice.": (7.8045, 0.1817),
            "The interval reaches t* standard errors each way, not 2 or 1.96.": (7.8045, 0.1676),
        },
        advice="Round both numbers by this lesson's rules.",
        slack=0.011,
        uncertainty=True,
    ),
    "two meters": Value(
        (67.504, 0.7077),
        (0.02, 0.008),
        "Report 67.50 ± 0.71 ohms. Allowing for the current's noise takes χ² from 63 to 8.",
        {
            "That uses only the voltage's bars. Add the current's, times the slope.": (
                67.742,
                0.2494,
            ),
            "That is the plain fit. These rows differ in precision, so use their bars.": (
                67.742,
                0.6252,
            ),
            "Add the squares of the two parts, and take the root.": (67.557, 0.9129),
            "Those are relative weights. These uncertainties are known: use sigma.": (
                67.504,
                0.6381,
            ),
        },
        uncertainty=True,
    ),
}


def propagate_a_quotient(rng: Generator) -> Question:
    (p, q), power = rng.integers(1, 9, 2), pick(rng, [2, 3])
    of_power = power * q
    right = np.hypot(p, of_power)
    formula = pick(rng, ["a/b{}", "ab{}", "b{}/a"]).format({2: "²", 3: "³"}[power])
    return number(
        "Two independent measurements, a and b, have relative uncertainties of {p}% and {q}%. Your "
        "result is f = {formula}. What is its relative uncertainty, in percent?",
        right,
        "The power turns b's {q}% into {of_power}%. Then √({p}² + {of_power}²) = {answer}.",
        {
            "The power multiplies b's relative uncertainty.": np.hypot(p, q),
            "Add the squares of the two parts, and take the root.": p + of_power,
            "Take the square root at the end.": right**2,
        },
        locals(),
        percent=True,
        uncertainty=True,
    )


def propagate_an_uncertainty(rng: Generator) -> Question:
    b, se, c = pick(rng, [2, 4, 5, 10]), rng.integers(2, 10) / 100, 20 * rng.integers(1, 10)
    formula, derivative, size, naive = pick(
        rng,
        [
            (f"{c}/β", f"−{c}/β²", c / b**2, c / se),
            (f"{c}β²", f"{2 * c}β", 2 * c * b, c * se**2),
            (f"{c} ln β", f"{c}/β", c / b, c * np.log(se)),
        ],
    )
    return number(
        "A fit gives the slope β = {b:.2f} ± {se}. Your result is f = {formula}. What is its "
        "uncertainty?",
        size * se,
        "The derivative is {derivative}, whose size is {size} here. Multiply by the slope's "
        "uncertainty: {size} × {se} = {answer}.",
        {
            "Do not put the uncertainty through the formula. Use the derivative.": naive,
            "That is the derivative. Multiply it by the slope's uncertainty.": size,
            "That is the slope's own uncertainty. Multiply it by the derivative.": se,
        },
        locals(),
        tolerance=0.04 * size * se,
        uncertainty=True,
    )


def round_a_result(rng: Generator) -> Question:
    place = int(rng.integers(1, 4))
    value = rng.uniform(200, 900) * 10.0 ** (1 - place)
    se = (rng.integers(11, 90) + rng.uniform(0.1, 0.4)) * 10.0**-place

    def written(value_place: int, se_place: int) -> str:
        return f"{value:.{value_place}f} ± {se:.{se_place}f}"

    result, rounded = written(place + 3, place + 3), f"{se:.{place}f}"
    return choice(
        rng,
        "A program prints {result}. How do you report it?",
        written(place, place),
        "Two significant figures of the uncertainty are {rounded}. The value is rounded to "
        "the same decimal place.",
        {
            written(place + 2, place): "The value's last digits are far below its uncertainty.",
            written(place + 2, place + 2): "Two figures of the uncertainty are enough.",
            written(place - 1, place): "The value and the uncertainty must end in the same place.",
        },
        locals(),
    )


def compare_with_theory(rng: Generator) -> Question:
    theory, se = rng.integers(1, 20) / 2, pick(rng, [0.02, 0.04, 0.05])
    t = pick(rng, [-4, -3.5, -1.5, -0.5, 0.5, 1.5, 3, 4.5])
    measured = theory + t * se
    verdict = "The two are consistent." if abs(t) < 2 else "Chance would seldom give so large a t."
    working = (
        "t = ({measured} − {theory}) / {se} = {t}. Compare its size with t*, which is about 2."
    )
    return number(
        "Theory says that a slope is {theory}. A fit to 50 points gives {measured:.3f} ± {se:.3f}. "
        "What is t for the test against theory?",
        t,
        [working, verdict],
        {
            "That tests a slope of 0. Measure the gap from the theory's value.": measured / se,
            "Take measured minus expected.": -t,
            "Count the gap in standard errors.": t * se,
        },
        locals(),
    )


def read_back_an_unknown(rng: Generator) -> Question:
    b, s = pick(rng, [0.5, 2, 4]), rng.integers(2, 9) / 10
    n, m = pick(rng, [5, 10]), pick(rng, [2, 4])
    sxx, distance = pick(rng, [50, 100, 200]), rng.integers(2, 7)
    h = 1 / n + distance**2 / sxx
    right = s / b * np.sqrt(1 / m + h)
    rise = b * distance
    return number(
        "A calibration on {n} standards has the slope {b}, s = {s} and Sxx = {sxx}. The mean of "
        "{m} readings of an unknown is {rise} above the standards' mean reading. What is the "
        "uncertainty (one standard error) of the x that you read back?",
        right,
        "That x is {rise}/{b} = {distance} above the mean of x. Its uncertainty is ({s}/{b}) × "
        "√(1/{m} + 1/{n} + {distance}²/{sxx}) = {answer}.",
        {
            "That is in the units of y. Divide by the slope.": right * b,
            "That leaves out the unknown's own noise, 1/m.": s / b * np.sqrt(h),
            "That leaves out the uncertainty of the line.": s / b / np.sqrt(m),
        },
        locals(),
        uncertainty=True,
    )


def combine_error_bars(rng: Generator) -> Question:
    b, sigma_x, sigma_y = rng.integers(2, 9), rng.integers(1, 6) / 10, rng.integers(3, 16) / 10
    shift = b * sigma_x
    return number(
        "A first fit has the slope {b}. One point has the uncertainties {sigma_x} in x and "
        "{sigma_y:.1f} in y. What is its uncertainty σ for the second fit?",
        np.hypot(sigma_y, shift),
        "The noise in x moves the point off the line by {b} × {sigma_x} = {shift}. So σ = "
        "√({sigma_y:.1f}² + {shift}²) = {answer}.",
        {
            "Multiply x's uncertainty by the slope first.": np.hypot(sigma_y, sigma_x),
            "Add the squares of the two parts, and take the root.": sigma_y + shift,
        },
        locals(),
        uncertainty=True,
    )


def measure_g(rng: Generator) -> Question:
    length, g = np.array([0.3, 0.5, 0.7, 0.9, 1.1, 1.3]), rng.uniform(1.5, 9)
    period = (2 * np.pi * np.sqrt((length + 0.03) / g) + rng.normal(0, 0.02, 6)).round(2)
    slope = fit(length, period**2).slope
    data = arrays(length=length, period=period)
    return number(
        "Here are simulated lengths (m) and periods (s) of a pendulum on another planet. Fit a "
        "line with an intercept, and find g. {data}",
        4 * np.pi**2 / slope,
        "linfit.fit(length, period**2) has the slope {slope}. So g = 4π²/{slope} = {answer} m/s².",
        {
            "Square the periods before you fit.": 4 * np.pi**2 / fit(length, period).slope,
            "That is the slope. Divide 4π² by it.": slope,
            "Keep the intercept, which absorbs a constant error in the lengths.": (
                4 * np.pi**2 / fit(length, period**2, intercept=False).slope
            ),
        },
        locals(),
    )


def standard_addition(rng: Generator) -> Question:
    x = np.array([0.0, 5, 10, 15, 20])
    y = (rng.uniform(0.02, 0.04) * (rng.uniform(4, 12) + x) + rng.normal(0, 0.01, 5)).round(3)
    model = fit(x, y)
    derivatives = np.array([1, -model.intercept / model.slope]) / model.slope
    right = np.sqrt(derivatives @ model.covariance @ derivatives)
    data = arrays(x=x, y=y)
    return number(
        "In a simulated standard addition, adding x gave the reading y. What is the uncertainty of "
        "the concentration, which is intercept / slope? {data}",
        right,
        "The two derivatives are {derivatives[0]} and {derivatives[1]}. With "
        "linfit.fit(x, y).covariance, the formula with a covariance term gives {answer}.",
        {
            "That leaves out the covariance.": np.hypot(*derivatives * model.standard_errors),
            "read_back adds the noise of a reading that nobody made.": (
                np.hypot(right, model.residual_sd / model.slope)
            ),
        },
        locals(),
        uncertainty=True,
    )
