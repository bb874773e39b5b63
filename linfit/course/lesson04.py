"""Lesson 4: data whose truth is known, in one sample and then in a thousand."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from .. import solve
from ..authoring import Choice, Function, Question, Value, arrays, choice, number, pick
from ..drawing import Axis, Board, Explorer, Ladder, Mark, Menu, Panel, Scene, Slider, marks, still
from ..drawing.explorer import resampling
from ..inputs import Array
from ..regression import fit
from ..simulate import draws, noisy_line
from ..support.languages import tr

HEIGHT, RESIDUAL_HEIGHT = 75, 35
NO_VARIATION = "With no noise and no slope, y has no variation to explain."
ALPHA, BETA = 1.5, 2.5
SAMPLES, LINES_DRAWN = 1000, 40
SIZES = [5, 10, 20, 40, 80, 160, 320]
ACROSS = Axis("x", -0.5, 19.5)


def _kind_of_noise() -> Menu:
    names = {
        "normal": tr("normal"),
        "uniform": tr("uniform"),
        "off-centre": tr("off-centre"),
        "heavy-tailed": tr("heavy-tailed"),
    }
    return Menu.of(tr("kind of noise"), names)


def noise_and_slope(formula: bool = False) -> Explorer:
    """The true line, one noisy sample from it, and the line fitted to that sample.

    With `formula`, the residuals give way to lesson 5's prediction of R².
    """
    legend = {"data": tr("data (simulated)"), "true": tr("true line"), "fitted": tr("fitted line")}
    left = Panel(ACROSS, Axis("y", -HEIGHT, HEIGHT, range(-75, 76, 25)), width=1.6)
    right = Panel(
        ACROSS, Axis(tr("residual e"), -RESIDUAL_HEIGHT, RESIDUAL_HEIGHT, range(-30, 31, 10))
    )
    board = Board([left, right], legend | {"residual dots": tr("residual")}, 370)

    def draw(noise: float, slope: float, intercept: float, n: int, kind: str, sample: int) -> Scene:
        x, y = noisy_line(n, intercept=intercept, slope=slope, noise=noise, kind=kind, seed=sample)
        model = fit(x, y)
        shown = [
            Mark(left, "data", x, y),
            marks.line(left, "fitted", model.intercept, model.slope),
            marks.line(left, "true", intercept, slope),
            Mark(right, "residual dots", x, model.residuals),
            marks.line(right, "fitted", 0, 0),
        ]
        r_squared, note = f"{model.r_squared:.3f}", ""
        if np.isnan(model.r_squared):
            r_squared = tr("undefined")
            note = tr(NO_VARIATION)
        elif noise == 0:
            note = tr("With no noise, the fitted line is the true line.")
        elif n == 2:
            note = tr("A line passes through any two points, however noisy they are.")
        elif hidden := np.sum((abs(y) > HEIGHT) | (abs(model.residuals) > RESIDUAL_HEIGHT)):
            note = tr(
                "Beyond the edge of a panel, but still in the fit: {hidden} of {n} points.",
                hidden=hidden,
                n=n,
            )
        readout = [
            tr(
                "True line:  α = {intercept:z.2f},  β = {slope:z.3f}",
                intercept=intercept,
                slope=slope,
            ),
            tr(
                "Fitted line:  α̂ = {intercept:z.2f},  β̂ = {slope:z.3f},  gap β̂ − β = "
                "{gap:z.3f},  R² = {r_squared}",
                intercept=model.intercept,
                slope=model.slope,
                gap=model.slope - slope,
                r_squared=r_squared,
            ),
            note,
        ]
        return Scene(board, shown, readout)

    controls = {
        "noise": Slider(tr("noise"), 6, 0, 15, 0.1),
        "slope": Slider(tr("slope"), 2.5, -3, 3, 0.1),
        "intercept": Slider(tr("intercept"), 1.5, -10, 10, 0.5),
        "n": Ladder("n", 20, [2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000]),
        "kind": _kind_of_noise(),
    }
    buttons = resampling(tr("new sample"))
    explorer = Explorer(tr("noise and slope"), draw, controls, {"sample": 28}, buttons)
    return _with_the_formula(explorer, legend) if formula else explorer


def _with_the_formula(explorer: Explorer, legend: dict[str, str]) -> Explorer:
    """The variance of y in its two parts, as the model predicts them and as the sample has them."""
    left = Panel(Axis("x", -0.5, 20.5), Axis("y", -45, 45), width=2.6)
    legend = legend | {"explained": tr("signal²"), "residual square": tr("noise²")}
    across, titles = Axis("", -0.3, 1.3, ticks=[]), (tr("Formula"), tr("This sample"))
    boards = {}  # The scale changes seldom, so that a part that stays the same is seen to.
    for top in (1, 10, 100, 300, 1000, 10_000):
        bars = [Panel(across, Axis(tr("variance of y"), 0, top), title) for title in titles]
        boards[top] = Board([left, *bars], legend, 370)

    def draw(noise: float, slope: float, width: float, n: int, sample: int) -> Scene:
        ends = (10 - width / 2, 10 + width / 2)
        x, y = noisy_line(
            n, intercept=-10 * slope, slope=slope, noise=noise, x_range=ends, seed=sample
        )
        model, signal = fit(x, y), abs(slope) * 0.3 * width
        shown = [
            Mark(left, "data", x, y),
            marks.line(left, "fitted", model.intercept, model.slope),
            marks.line(left, "true", -10 * slope, slope),
        ]
        splits = [(noise**2, noise**2 + signal**2), (model.sse / n, model.sst / n)]
        tallest = max(total for _, total in splits)
        board = next(board for top, board in boards.items() if tallest <= top)
        for panel, (left_over, total) in zip(board.panels[1:], splits):
            shown.append(Mark(panel, "residual square", [0, 1, 1, 0], [0, 0, *[left_over] * 2]))
            shown.append(Mark(panel, "explained", [0, 1, 1, 0], np.repeat([left_over, total], 2)))
        if not signal and not noise:
            return Scene(board, shown, [tr(NO_VARIATION)])
        readout = [
            tr(
                "Formula:  signal = {signal:.1f},  noise = {noise:.1f},  R² ≈ {r_squared:.2f}",
                signal=signal,
                noise=noise,
                r_squared=signal**2 / (signal**2 + noise**2),
            ),
            tr("This sample:  R² = {r_squared:.2f}", r_squared=model.r_squared),
        ]
        return Scene(board, shown, readout)

    controls = {
        "noise": explorer.controls["noise"],
        "slope": replace(explorer.controls["slope"], value=2),
        "width": Slider(tr("range of x"), 10, 1, 20, 0.5),
        "n": replace(explorer.controls["n"], value=50),
    }
    return replace(explorer, draw=draw, controls=controls, state={"sample": 4}, lines=2)


def _histogram(panel: Panel, values: Array) -> Mark:
    counts, edges = np.histogram(values, bins=61, range=(panel.x.low, panel.x.high))
    heights = np.r_[0, np.repeat(counts / max(counts.max(), 1), 2), 0]
    return Mark(panel, "histogram", np.repeat(edges, 2), heights)


def many_samples() -> Explorer:
    """A fan of fitted lines, with histograms of the slope and the intercept."""
    legend = {
        "true": tr("truth"),
        "many fits": tr("{count} of the fitted lines", count=LINES_DRAWN),
    }
    legend["histogram"] = tr("estimates from {count:,} simulated samples", count=SAMPLES)
    fan = Panel(ACROSS, Axis("y", -15, 65), width=1.3)
    heights = Axis(tr("samples (relative)"), 0, 1.05, ticks=[])
    left = Panel(Axis(tr("fitted slope"), BETA - 1, BETA + 1), heights)
    right = Panel(Axis(tr("fitted intercept"), ALPHA - 10, ALPHA + 10), heights)
    board = Board([fan, left, right], legend)
    stock = lru_cache(1)(lambda kind, sample: draws(kind, (SIZES[-1], SAMPLES), sample))

    def draw(noise: float, n: int, width: float, kind: str, sample: int) -> Scene:
        x = 9.5 + np.linspace(-width / 2, width / 2, n)
        ys = (ALPHA + BETA * x)[:, None] + noise * stock(kind, sample)[:n]
        intercepts, slopes, _ = solve.lines(x, ys)
        shown = [
            marks.line(fan, "many fits", intercepts[:LINES_DRAWN], slopes[:LINES_DRAWN]),
            marks.line(fan, "true", ALPHA, BETA),
            Mark(fan, "data", x, np.full(n, -12)),
        ]
        readout = []
        for panel, name, values, truth in (
            (left, tr("Slope"), slopes, BETA),
            (right, tr("Intercept"), intercepts, ALPHA),
        ):
            shown += [_histogram(panel, values), marks.upright(panel, "true", truth)]
            summary = tr(
                "{coefficient}: truth {truth}, mean of the estimates {mean:z.3f}, their "
                "standard deviation {sd:.3f}",
                coefficient=name,
                truth=truth,
                mean=values.mean(),
                sd=values.std(ddof=1),
            )
            outside = np.mean(np.abs(values - truth) > panel.x.span / 2)
            if outside:
                summary = tr(
                    "{summary} ({share:.1%} off the chart)", summary=summary, share=outside
                )
            readout.append(summary)
        dots = tr("The dots under the lines mark where x was measured.")
        readout.append(dots if noise else tr("With no noise, every sample gives the true line."))
        return Scene(board, shown, readout)

    controls = {
        "noise": Slider(tr("noise"), 5, 0, 10, 0.1),
        "n": Ladder("n", 20, SIZES),
        "width": Slider(tr("range of x"), 19, 1, 19, 0.5),
        "kind": _kind_of_noise(),
    }
    buttons = resampling(tr("new samples"))
    return Explorer(tr("many samples"), draw, controls, {"sample": 0}, buttons)


EXERCISES = {
    "area under the bell": Value(
        24,
        1.5,
        "About 2.5% of the area lies more than 2σ above the mean.",
        {
            "That counts both sides. Only half of those are above the line.": 48,
            "That is how many lie within 2σ.": 950,
            "That is the probability. Multiply it by the number of points.": 0.025,
            "That is the percentage. How many is it, out of 1,000?": 2.5,
            "That is for 1σ, and 12 is 2σ.": 160,
        },
        slack=0.06,
    ),
    "squared errors": Value(
        611.7,
        0.5,
        "SSE is only 555.0. The fitted line is always closer to its own sample than the truth is.",
        {
            "That is SSE, from the fitted line. Errors are measured from the true line.": 555.0,
            "Those are the draws. Each error is sigma times its draw.": 16.99,
            "Square each error before you add.": 61.767,
        },
        advice="This is for the first sample. If y or the true line has changed since, run the "
        "cell that made them again, with seed=28.",
    ),
    "halve the scatter": Value(
        200,
        12,
        "To halve the standard deviation takes about four times the data.",
        {
            "Twice the data divides the standard deviation by only √2.": 100,
            "Fewer points give a larger standard deviation.": 25,
            "That is the factor. How many points does it mean?": 4,
        },
    ),
    "simulate two ends": Value(
        (4, 1.58),
        (0.2, 0.15),  # four times what chance does to 1,000 samples
        "The mean is the true 4, and the standard deviation is well below 2.2. Points at the "
        "two ends fix a line best.",
        {
            "That is for evenly spaced x. Simulate and fit with ends in place of x.": (4, 2.155),
            "That is for σ = 6, the sigma of the first sample. Use σ = 5.": (4, 1.897),
            "Those are for the slope. Collect the intercepts.": (2.5, 0.118),
            "You fit with ends, but y is still made from x. Use ends for both.": (15.25, 1.58),
            "You make y from ends, but still fit with x. Use ends for both.": (-6.18, 2.155),
            "That is the mean twice. The second number needs np.std.": (4, 4),
            "That is for the true intercept 1.5. Here it is 4.": (1.5, 1.58),
            "One draw moves all the points together. Draw 20, one for each point.": (4, 5),
            "Every sample was the same. Draw new noise inside the loop.": (np.nan, 0),
        },
        slack=0.07,
    ),
    "why the intercept is off": Choice(
        "c",
        "The noise 2.5u is never negative. Its mean is 1.25, so the estimate aims at 2.75.",
        {
            "a": "Chance would put estimates on both sides of 1.5. Try other seeds.",
            "b": "More data shrinks the effects of chance. Raise n, and see whether this one goes.",
            "d": "With normal noise the same formula averages 1.5. Look at the noise instead.",
        },
    ),
    "mend the noise": Function(
        lambda x, u: 1.5 + 2.5 * x + 2.5 * (u - 0.5),
        ([0, 1, 2], [0.2, 0.9, 0.5]),
        lambda rng, n: (rng.integers(0, 20, n), rng.random(n).round(2)),
        "The noise now has mean 0, and it is as wide as before.",
        {
            "The mean of 2.5u is 1.25, not 0.5.": lambda x, u: 1.0 + 2.5 * x + 2.5 * u,
            "That is centred, but twice as wide.": lambda x, u: 1.5 + 2.5 * x + 2.5 * (2 * u - 1),
            "Subtract the mean of the distribution, 0.5, not of this sample.": lambda x, u: (
                1.5 + 2.5 * x + 2.5 * (u - u.mean())
            ),
        },
        bug=lambda x, u: 1.5 + 2.5 * x + 2.5 * u,
        also_right=[lambda x, u: 1.5 + 2.5 * x + 2.5 * (0.5 - u)],
        advice="Use only the u that you are given, and subtract its expected mean.",
    ),
}


def simulate_a_point(rng: Generator) -> Question:
    a, b, sigma, x = rng.integers(2, 10, 4)
    draw = pick(rng, [-1.5, -1.2, -0.5, 0.4, 0.5, 2])
    error = sigma * draw
    terms = [a, b * x, error]
    return number(
        "You simulate the true line {a} + {b}x with normal errors of standard deviation {sigma}. "
        "At x = {x}, rng.standard_normal gives {draw}. What is that point's y?",
        sum(terms),
        "The error is {sigma} × {draw:factor} = {error}. So y = {terms:added} = {answer}.",
        {
            "The draw has a standard deviation of 1. Multiply it by σ.": a + b * x + draw,
            "Multiply the draw by σ, not by σ².": a + b * x + sigma**2 * draw,
            "That is the true line. Add the error.": a + b * x,
        },
        locals(),
    )


def area_under_the_bell(rng: Generator) -> Question:
    sigma, n = rng.integers(2, 10), 200 * rng.integers(1, 11)
    reach, inside, exact = pick(rng, [(1, 0.68, 0.6827), (2, 0.95, 0.9545)])
    distance, tail = reach * sigma, (1 - inside) / 2
    above = (
        "The errors are normal, with σ = {sigma}. Of {n} points, about how many lie more than "
        "{distance} above the true line?",
        "That is {reach}σ, and about {inside:.0%} of the area lies within it. Half of the rest is "
        "above the line: {n} × {tail} = {answer}.",
    )
    below = (
        "The errors are normal, with σ = {sigma}. Of {n} points, about how many lie more than "
        "{distance} below the true line?",
        "That is {reach}σ, and about {inside:.0%} of the area lies within it. Half of the rest is "
        "below the line: {n} × {tail} = {answer}.",
    )
    text, solution = pick(rng, [above, below])
    right = n * (1 - inside) / 2
    return number(
        text,
        right,
        solution,
        {
            "That counts both sides of the line.": 2 * right,
            "That is how many lie within that distance.": n * inside,
        },
        locals(),
        tolerance=n * (exact - inside) / 2 + 0.51,
    )


def plan_an_experiment(rng: Generator) -> Question:
    sd, root = pick(rng, [0.6, 1.2, 2.4, 3.6]), pick(rng, [2, 3])
    n, wider, noisier = 10 * rng.integers(3, 8), pick(rng, [2, 4]), pick(rng, [2, 3, 5])
    right = sd * noisier / root / wider
    more, new_n = root**2, n * root**2
    return number(
        "With {n} evenly spaced points, a slope has a standard deviation of {sd}. You repeat the "
        "experiment with {new_n} points, over {wider} times the range of x, with a cheaper meter "
        "that has {noisier} times the noise. About what is the standard deviation now?",
        right,
        "It is proportional to σ / (√n × range). So it becomes {sd} × {noisier} / (√{more} × "
        "{wider}) = {answer}.",
        {
            "It falls as the square root of n, not as n.": right / root,
            "A wider range makes it smaller.": right * wider**2,
            "It is inversely proportional to the range, not to its square root.": right
            * wider**0.5,
        },
        locals(),
        tolerance=0.04 * right,
    )


def bias_or_bad_luck(rng: Generator) -> Question:
    truth, sd = int(rng.integers(2, 9)), rng.uniform(0.15, 0.3)
    shift = pick(rng, [0, 0, -0.9, 0.9])
    estimates = rng.normal(truth + shift, sd if shift else 2 * sd, 1000)
    panel = Panel(
        Axis(tr("fitted slope"), truth - 2, truth + 2), Axis(tr("samples"), 0, 1.05, ticks=[])
    )
    shown = [_histogram(panel, estimates), marks.upright(panel, "true", truth)]
    helps = "It is unbiased, and more points would bring it close to the truth."
    does_not = "It is biased, and more points alone would not bring it to the truth."
    wrong = {
        does_not: "The histogram is wide, but it is centred on the truth.",
        helps: "The histogram is not centred on the truth.",
        "It is biased, and more points would remove the bias.": "More points make the histogram "
        "narrower. They do not move it.",
        "It is unbiased, so every single estimate is right.": "Unbiased means right on average. "
        "Single estimates still vary.",
    }
    right = does_not if shift else helps
    mean = estimates.mean()
    return choice(
        rng,
        "A least-squares line was fitted to each of 1,000 simulated samples, from a meter that may "
        "be faulty. What does the histogram show about the fitted slope?",
        right,
        "The estimates average {mean:.2f}, and the truth is {truth}. Bias is the gap between those "
        "two. More data reduces only the width.",
        {option: why for option, why in wrong.items() if option != right},
        locals(),
        picture=still(shown, 230, {"true": tr("true slope")}),
    )


def gap_from_the_errors(rng: Generator) -> Question:
    dx, middle, b = np.array([-3, -1, 1, 3]), rng.integers(3, 8), rng.integers(2, 7)
    x, errors = middle + dx, rng.integers(-4, 5, 4)
    terms, total = dx * errors, dx @ errors
    return number(
        "You simulate a true line of slope {b}, at x = {x}. The errors are {errors}. What slope "
        "will the fitted line have?",
        b + total / 20,
        "The centred x are {dx}, so Sxx = 20. Multiply each by its error, and add: {terms:added} = "
        "{total}. The slope is {b} + {total:factor}/20 = {answer}.",
        {
            "That is the gap. Add the true slope.": total / 20,
            "The slope is right only on average. These errors move it.": b,
            "Centre x before you multiply by the errors.": b + x @ errors / 20,
            "That uses only the two end points.": b + (errors[-1] - errors[0]) / 6,
        },
        locals(),
    )


def aim_of_the_intercept(rng: Generator) -> Question:
    a, b, width = rng.integers(2, 20), rng.integers(2, 6), rng.integers(3, 10)
    mean = width / 2
    return number(
        "You simulate y = {a} + {b}x + {width}u, where each u is uniform from 0 to 1. With very "
        "many points, what value does the fitted intercept settle on?",
        a + mean,
        "The noise has the mean {width} × 0.5 = {mean}, which raises the whole line. So the "
        "intercept settles on {a} + {mean} = {answer}.",
        {
            "This noise does not average 0, and more points do not remove a bias.": a,
            "That adds the mean of u. The noise is {width} times u.": a + 0.5,
            "That adds the largest value of the noise. Add its mean.": a + width,
            "That is the bias. Add the true intercept.": mean,
        },
        locals(),
    )


def errors_against_residuals(rng: Generator) -> Question:
    x, a, b = np.arange(6.0), rng.integers(5, 12), rng.integers(2, 6)
    errors = rng.normal(0, 2, 6).round(1)
    y = a + b * x + errors
    sse, squares = fit(x, y).sse, errors @ errors
    data = arrays(x=x, y=y)
    return number(
        "These points were simulated from the true line {a} + {b}x. Fit a line. What is the sum of "
        "the squared errors minus the sum of the squared residuals? {data}",
        squares - sse,
        "The errors, from the true line, are {errors}. Their squares add up to {squares}. "
        "linfit.fit(x, y).sse is {sse}, which is {answer} less.",
        {
            "Errors are measured from the true line, and residuals from the fitted line.": (
                sse - squares
            ),
            "That is for the errors alone. Subtract SSE.": squares,
            "That is SSE. Subtract it from the sum of the squared errors.": sse,
            "Errors and residuals are measured from different lines.": 0,
        },
        locals(),
        tolerance=0.051,
    )
