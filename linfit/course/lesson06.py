"""Lesson 6: a hundred confidence intervals, and how many of them catch the truth."""

from functools import lru_cache
from math import erfc

import numpy as np
from numpy.random import Generator

from .. import solve
from ..authoring import Choice, Function, Question, Value, choice, number, pick, shuffled
from ..checking import samples
from ..drawing import Axis, Board, Explorer, Ladder, Mark, Menu, Panel, Scene, Slider, marks, still
from ..drawing.explorer import resampling
from ..inputs import Array
from ..regression import fit
from ..simulate import draws
from ..support.distributions import t_multiplier
from ..support.languages import tr
from . import faults

ALPHA, BETA, SAMPLES = 1.5, 2.5, 1000
SIGMA, SHOWN, MEMORY = 5, 100, 0.8
SIZES = [3, 5, 10, 20, 50, 100, 200]


def _draws(errors: str, sample: int) -> Array:
    """A column of noise, with standard deviation 1, for each experiment."""
    noise = draws(errors if errors == "heavy-tailed" else "normal", (SIZES[-1], SAMPLES), sample)
    if errors == "dependent":
        for i in range(1, len(noise)):
            noise[i] = MEMORY * noise[i - 1] + np.sqrt(1 - MEMORY**2) * noise[i]
    return noise


def hundred_intervals() -> Explorer:
    """Each interval comes from its own simulated experiment. Break an assumption and count."""
    legend = {"data": tr("experiment 1 (simulated)"), "true": tr("truth"), "hit": tr("catches it")}
    left = Panel(Axis("x", -0.5, 19.5), Axis("y", -15, 75))
    right = Panel(
        Axis(tr("experiment"), 0, SHOWN + 1), Axis(tr("interval for the slope"), 1, 4), width=2.2
    )
    board = Board([left, right], legend | {"miss": tr("misses it")})
    stock, numbers = lru_cache(1)(_draws), np.arange(1, SHOWN + 1)

    def draw(level: float, n: int, errors: str, sample: int) -> Scene:
        x = np.linspace(0, 19, n)
        size = SIGMA * (0.1 + 2.4 * (x / 19) ** 4 if errors == "unequal spread" else np.ones(n))
        ys = (ALPHA + BETA * x)[:, None] + size[:, None] * stock(errors, sample)[:n]
        _, slopes, standard_errors = solve.lines(x, ys)
        margins = t_multiplier(n - 2, level / 100) * standard_errors
        caught = np.abs(slopes - BETA) <= margins
        low, high, hit = (slopes - margins)[:SHOWN], (slopes + margins)[:SHOWN], caught[:SHOWN]
        shown = [
            Mark(left, "data", x, ys[:, 0]),
            marks.line(left, "true", ALPHA, BETA),
            marks.gaps(right, "hit", numbers[hit], low[hit], high[hit]),
            marks.gaps(right, "miss", numbers[~hit], low[~hit], high[~hit]),
            marks.line(right, "true", BETA, 0),
        ]
        readout = [
            tr(
                "{hits} of these {count} intervals catch the true slope. Their mean width is "
                "{width:.2f}.",
                hits=hit.sum(),
                count=SHOWN,
                width=np.mean(high - low),
            ),
            tr(
                "Over {count:,} experiments, {share:.1%} do. The promise was {level:.0f}%.",
                count=SAMPLES,
                share=caught.mean(),
                level=level,
            ),
        ]
        return Scene(board, shown, readout)

    kinds = {
        "as assumed": tr("as assumed"),
        "heavy-tailed": tr("heavy-tailed"),
        "unequal spread": tr("unequal spread"),
        "dependent": tr("dependent"),
    }
    controls = {
        "level": Slider(tr("level (%)"), 95, 50, 99, 1),
        "n": Ladder("n", 20, SIZES),
        "errors": Menu.of(tr("errors"), kinds),
    }
    buttons = resampling(tr("new samples"))
    return Explorer(tr("a hundred intervals"), draw, controls, {"sample": 1}, buttons, lines=2)


def _shift_and_tilt() -> Scene:
    """One sample of five errors as the line moves towards them, and the averages of very many."""
    x, errors = np.arange(5.0), draws("normal", (5, 100_000), 6)
    errors[:, 0] = [-0.9, 1.2, 0.1, 2.4, 1.7]  # The one that is drawn shows both moves clearly.
    shifts, tilts, _ = solve.lines(x, errors)
    moves = {
        tr("The true line"): (0 * shifts, 0 * tilts),
        tr("Shifted"): (errors.mean(axis=0), 0 * tilts),
        tr("Shifted and tilted"): (shifts, tilts),
    }
    shown, y = [], x + errors[:, 0]
    for title, (a, b) in moves.items():
        squares = np.sum((errors - a - np.outer(x, b)) ** 2, axis=0).mean()
        label = tr("S averages {squares:.1f} σ²", squares=squares)
        panel = Panel(Axis("x", -0.5, 4.5), Axis("y", -2, 8), f"{title}\n{label}")
        shown.append(marks.gaps(panel, "residual", x, y, x + a[0] + b[0] * x))
        shown += [marks.line(panel, "true", 0, 1), Mark(panel, "data", x, y)]
        if a[0]:
            shown.append(marks.line(panel, "fitted" if b[0] else "guess", a[0], 1 + b[0]))
    legend = {
        "data": tr("one sample of 5 (simulated)"),
        "true": tr("true line"),
        "guess": tr("shifted line"),
        "fitted": tr("fitted line"),
    }
    return still(shown, 310, legend)


def _many_heights() -> Scene:
    x, grid = np.arange(20.0), np.linspace(-6, 25, 63)
    ys = (ALPHA + BETA * x)[:, None] + SIGMA * draws("normal", (20, 5 * SAMPLES), 0)
    intercepts, slopes, _ = solve.lines(x, ys)
    h = np.var(intercepts + np.outer(grid[::4], slopes), axis=1) / SIGMA**2
    fan = Panel(Axis("x", -6, 25), Axis("y", -20, 70), tr("Fitted lines"))
    cloud = Panel(Axis(tr("fitted slope"), 1.8, 3.2), Axis(tr("mean of y"), 21, 29.5))
    bowl = Panel(Axis("x₀", -6, 25), Axis(tr("variance of the height ÷ σ²"), 0, 0.45))
    shown = [
        marks.line(fan, "many fits", intercepts[:40], slopes[:40]),
        Mark(cloud, "data", slopes[:500], ys.mean(axis=0)[:500]),
        Mark(bowl, "curve", grid, solve.line(x, ys[:, 0]).h(grid)),
        Mark(bowl, "data", grid[::4], h),
    ]
    legend = {"data": tr("from simulated samples of 20 points"), "curve": "h"}
    return still(shown, 300, legend)


SKETCHES = {"shift and tilt": _shift_and_tilt, "many heights": _many_heights}


def _standard_error(x: Array, y: Array, used_up: int = 2) -> float:
    return float(np.sqrt(samples.sse(x, y) / (len(x) - used_up) / samples.sxy(x, x)))


STANDARD_ERROR = Function(
    lambda x, y: _standard_error(x, y),
    (samples.X, samples.Y),
    samples.xy,
    "You can now put a ± on any slope.",
    {
        "Divide SSE by n − 2, not by n.": lambda x, y: _standard_error(x, y, 0),
        "n − 1 is right for a mean. A line uses up two.": lambda x, y: _standard_error(x, y, 1),
        "Take the square root of Sxx as well.": lambda x, y: (
            _standard_error(x, y) / np.sqrt(samples.sxy(x, x))
        ),
        "That is s. Divide it by √Sxx.": lambda x, y: np.sqrt(samples.sse(x, y) / (len(x) - 2)),
        "Put brackets around n − 2.": lambda x, y: np.sqrt(
            (samples.sse(x, y) / len(x) - 2) / samples.sxy(x, x)
        ),
        "Centre x before you square it.": lambda x, y: np.sqrt(
            samples.sse(x, y) / (len(x) - 2) / (x @ x)
        ),
    },
)
EXERCISES = {
    "variance rules": Value(
        10,
        0.01,
        "The variances are 36 and 64, and they add even though the errors are subtracted.",
        {
            "That is the variance. Take its square root.": 100,
            "Standard deviations do not add. Variances do.": 14,
            "Standard deviations do not subtract. Variances add.": 2,
            "That is 6 − 8, but standard deviations do not subtract. Variances add.": -2,
            "Variances add, even when the errors are subtracted.": 36 - 64,
            "Each error has the variance 4, not 2.": 50**0.5,
        },
        advice="Find the variance of each term first.",
    ),
    "standard error": STANDARD_ERROR,
    "interval from seven points": Value(
        (1.9158, 2.9442),
        0.005,
        "s = 1.058, the standard error is 0.20, and the margin is 0.514.",
        {
            "That uses 1.96. With 5 degrees of freedom t* is 2.571.": (2.038, 2.822),
            "That uses 2. With 5 degrees of freedom t* is 2.571.": (2.03, 2.83),
            "That is one standard error each way. Multiply it by t*.": (2.23, 2.63),
            "Divide SSE by n − 2, not by n.": (1.9954, 2.8646),
            "Divide SSE by n − 2, not by n − 1.": (1.9606, 2.8994),
        },
    ),
    "read a p-value": Choice(
        "b",
        "A p-value is a probability of data, given the null hypothesis.",
        {
            "a": "p is worked out by assuming that the slope is 0. It cannot also judge that.",
            "c": "Weak evidence against 0 is not evidence for 0. The study may be too small.",
            "d": "1 − p is not the probability of getting the same result again.",
        },
    ),
    "test a slope of six points": Value(
        (2.25, 0.08765),
        (0.01, 0.0025),
        "It is not significant: with a true slope of 0, one sample in eleven would do this.",
        {
            "That is one tail. Count both.": (2.25, 0.04382),
            "That is twice the area below t. The tail is the area above it.": (2.25, 1.9124),
            "That uses the normal distribution. With so few points, use t.": (2.25, 0.02445),
            "bell is for the twelve houses. Six points leave 4 degrees of freedom.": (
                2.25,
                0.04818,
            ),
            "A line through 6 points leaves 4 degrees of freedom, not 5.": (2.25, 0.07428),
            "A line through 6 points leaves 4 degrees of freedom, not 6.": (2.25, 0.06544),
        },
    ),
    "band for the bank": Value(
        (185.23, 214.85),
        0.55,
        "A mean needs only the confidence band.",
        {
            "That is the prediction band, for one house. The bank wants a mean.": (148.72, 251.36),
            "That uses 2, or 1.96. With 10 degrees of freedom t* is 2.23.": (186.88, 213.2),
        },
    ),
}


def combine_variances(rng: Generator) -> Question:
    (a, b), sd = rng.integers(2, 7, 2), rng.integers(2, 6)
    sign, each = pick(rng, "+−"), sd**2
    variance = (a**2 + b**2) * each
    return number(
        "Two independent errors, A and B, each have a standard deviation of {sd}. What is the "
        "standard deviation of {a}A {sign} {b}B?",
        np.sqrt(variance),
        "The variances add, whatever the sign: {a}² × {each} + {b}² × {each} = {variance}. The "
        "square root is {answer}.",
        {
            "That is the variance. Take its square root.": variance,
            "Standard deviations do not add. Variances do.": (a + b) * sd,
        },
        locals(),
    )


def standard_error_by_pencil(rng: Generator) -> Question:
    n, s, root = rng.integers(5, 19), rng.integers(2, 10), pick(rng, [4, 5, 8, 10, 20])
    sse, sxx = (n - 2) * s**2, root**2
    return number(
        "A line through {n} points has SSE = {sse} and Sxx = {sxx}. What is the standard error of "
        "its slope?",
        s / root,
        f"s = √({sse}/{n - 2}) = {s}. SE = s/√Sxx = {s}/{root} = {{answer}}.",
        {
            "Divide SSE by n − 2, not by n.": np.sqrt(sse / n) / root,
            "Divide SSE by n − 2, not by n − 1.": np.sqrt(sse / (n - 1)) / root,
            "Take the square root of Sxx.": s / sxx,
            "That is s. Divide it by √Sxx.": s,
        },
        locals(),
        uncertainty=True,
    )


def end_of_an_interval(rng: Generator) -> Question:
    n, b, se = rng.integers(5, 13), rng.integers(10, 50) / 10, rng.integers(2, 10) / 10
    freedom = int(n) - 2
    t_star = round(t_multiplier(freedom), 2)
    lower = "What is the lower end of its 95% confidence interval?"
    upper = "What is the upper end of its 95% confidence interval?"
    asked, sign, symbol = pick(rng, [(lower, -1, "−"), (upper, 1, "+")])
    given = (
        "A slope from {n} points is {b:.1f} ± {se} (one standard error). For {freedom} degrees of "
        "freedom, t* = {t_star}."
    )
    return number(
        [given, asked],
        b + sign * t_star * se,
        f"{b} {symbol} {t_star} × {se} = {{answer}}.",
        {
            "That is one standard error. Multiply it by t*.": b + sign * se,
            "That uses 1.96. With so few points, use t*.": b + sign * 1.96 * se,
            "That uses 2. With so few points, use t*.": b + sign * 2 * se,
            "That is the other end.": b - sign * t_star * se,
        },
        locals(),
        tolerance=0.0051,
    )


def read_the_evidence(rng: Generator) -> Question:
    pairs = [
        (tr("sleep"), tr("exam mark")),
        (tr("fertiliser"), tr("harvest")),
        (tr("price"), tr("sales")),
    ]
    x, y = pick(rng, pairs)
    t = pick(rng, [rng.uniform(0.6, 1.4), rng.uniform(2.6, 3.2)])
    p = erfc(t / np.sqrt(2))
    rare = "If the true slope were 0, a t this far from 0 would be rare."
    common = "If the true slope were 0, a t this far from 0 would be quite common."
    right, other = (rare, common) if p < 0.05 else (common, rare)
    overstated = "The link between {x} and {y} is large enough to matter in practice."
    reversed_p = "The probability that the true slope is 0 is {p:.1%}."
    proven = "This shows that there is no link at all between {x} and {y}."
    return choice(
        rng,
        "In a large simulated study, a fit of {y} on {x} gives p = {p:.3f} for the slope. What "
        "follows?",
        right,
        "If the true slope were 0, {p:.1%} of samples would give a t at least this far from 0. "
        "That is all that p says. For the size of the slope, look at its interval.",
        {
            other: "By custom, rare means a p below 0.05.",
            reversed_p: "p is worked out by assuming that the slope is 0. It is not the "
            "probability of that.",
            overstated if p < 0.05 else proven: "A p-value does not give the size of a slope.",
        },
        locals(),
    )


def limits_on_a_prediction(rng: Generator) -> Question:
    n, s, distance = pick(rng, [10, 20, 25]), rng.integers(2, 10), rng.integers(2, 9)
    sxx, t_star = pick(rng, [100, 200, 400]), round(t_multiplier(n - 2), 2)
    h = 1 / n + distance**2 / sxx
    one_case = (
        "You want 95% limits for one new y, at an x that is {distance} above the mean of x.",
        1 + h,
        "h = 1/{n} + {distance}²/{sxx} = {h}. For one new y, use the prediction band: "
        "t* s √(1 + h) = {t_star} × {s} × √{under_root} = {answer}.",
    )
    mean = (
        "You want 95% limits for the mean of y, at an x that is {distance} above the mean of x.",
        h,
        "h = 1/{n} + {distance}²/{sxx} = {h}. For the mean of y, use the confidence band: "
        "t* s √h = {t_star} × {s} × √{under_root} = {answer}.",
    )
    (wanted, under_root, band), (_, other, _) = shuffled(rng, [one_case, mean])
    given = "A fit to {n} points has s = {s}, Sxx = {sxx} and t* = {t_star}."
    return number(
        [given, wanted, "How far do the limits reach on each side of the line?"],
        t_star * s * np.sqrt(under_root),
        band,
        {
            "That is the other band. Is it one case, or a mean?": t_star * s * np.sqrt(other),
            "Multiply by t*.": s * np.sqrt(under_root),
        },
        locals(),
    )


def error_of_the_intercept(rng: Generator) -> Question:
    x, y, data = faults.clean_points(rng)
    model = fit(x, y)
    (right, of_slope), s = model.standard_errors, model.residual_sd
    mean, sxx = x.mean(), samples.sxy(x, x)
    return number(
        "Fit a line to these simulated points. What is the standard error of its intercept? {data}",
        right,
        "s = {s}, the mean of x is {mean}, and Sxx = {sxx}. So s √(1/6 + {mean}²/Sxx) = {answer}, "
        "as in linfit.fit(x, y).standard_errors[0].",
        {
            "That is the slope's. The intercept's comes first.": of_slope,
            "That is s, which describes one point's error.": s,
            "That is for the height at the mean of x. The intercept is at x = 0.": s / 6**0.5,
            "Divide SSE by n − 2, not by n.": right * (4 / 6) ** 0.5,
        },
        locals(),
        uncertainty=True,
    )


def interval_from_data(rng: Generator) -> Question:
    x, y, data = faults.clean_points(rng, noise=3)
    model = fit(x, y)
    b, se, t_star = model.slope, model.standard_errors[1], t_multiplier(4)
    return number(
        "Fit a line to these simulated points. What is the upper end of the 95% confidence "
        "interval for its slope? {data}",
        b + t_star * se,
        "With 4 degrees of freedom, t* = {t_star}. The end is {b} + t* × {se} = {answer}, as in "
        "linfit.fit(x, y).coefficient_intervals()[1].",
        {
            "That is one standard error. Multiply it by t*.": b + se,
            "That uses 1.96. With so few points, use t*.": b + 1.96 * se,
            "A line through 6 points leaves 4 degrees of freedom, not 5.": b + t_multiplier(5) * se,
            "That is for the intercept. The slope's interval is the second.": (
                model.coefficient_intervals()[0][1]
            ),
        },
        locals(),
        tolerance=0.011,
    )
