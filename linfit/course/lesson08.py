"""Lesson 8: raise a polynomial's degree, and watch training and hold-out error part company."""

from functools import lru_cache
from itertools import permutations

import numpy as np
from numpy.random import Generator

from ..authoring import Choice, Function, Question, Value, arrays, choice, number, pick
from ..checking import samples
from ..datasets import load_dataset
from ..drawing import Axis, Board, Explorer, Ladder, Mark, Panel, Scene, marks, still
from ..drawing.explorer import resampling
from ..inputs import Array
from ..regression import Fit, fit
from ..simulate import draws
from ..support.languages import deferred, tr

DEGREES = range(1, 14)
TRAINING, HELD_OUT = 15, 60


def _truth(x: Array) -> Array:
    return 5 + 3 * np.sin(x)


def choose_the_degree() -> Explorer:
    """A curve fitted to a few points, and scored on points that it never saw."""
    legend = {
        "data": tr("training"),
        "hold-out": tr("hold-out"),
        "true": tr("truth"),
        "fitted": tr("fit"),
    }
    left = Panel(Axis(tr("x (simulated data)"), -0.1, 6.1), Axis("y", -2, 12), width=1.4)
    right = Panel(
        Axis(tr("degree"), 0.5, DEGREES[-1] + 0.5, DEGREES[::2]),
        Axis(tr("RMSE"), 0, 3),
        legend={"fitted": tr("training"), "other": tr("hold-out")},
    )
    board = Board([left, right], legend, 340)
    grid = np.linspace(0, 6, 300)

    @lru_cache(8)
    def experiment(n: int, sample: int) -> tuple[Array, Array, list[Fit], Array]:
        x = np.r_[np.linspace(0, 6, n), np.linspace(0.05, 5.95, HELD_OUT)]
        y = _truth(x) + draws("normal", len(x), sample)
        fits = [fit(x[:n], y[:n], degree=degree) for degree in DEGREES]
        squares = np.array([(y - model.predict(x)) ** 2 for model in fits])
        return x, y, fits, np.sqrt([squares[:, :n].mean(axis=1), squares[:, n:].mean(axis=1)])

    def draw(degree: int, n: int, sample: int) -> Scene:
        x, y, fits, (training, held_out) = experiment(n, sample)
        model, k = fits[degree - 1], degree - 1
        shown = [
            Mark(left, "hold-out", x[n:], y[n:]),
            Mark(left, "true", grid, _truth(grid)),
            Mark(left, "fitted", grid, model.predict(grid)),
            Mark(left, "data", x[:n], y[:n]),
            Mark(right, "fitted", DEGREES[:degree], training[:degree]),
            Mark(right, "other", DEGREES[:degree], held_out[:degree]),
            Mark(right, "fitted dots", degree, training[k]),
            Mark(right, "other dots", degree, min(held_out[k], 3)),
        ]
        errors = (
            deferred("RMSE:  training {training:.2f},  hold-out {held_out:.2f} (off the chart)")
            if held_out[k] > 3
            else deferred("RMSE:  training {training:.2f},  hold-out {held_out:.2f}")
        )
        readout = [
            tr(
                "Degree {degree}:  R² = {r_squared:.3f},  adjusted R² = {adjusted:z.3f}",
                degree=degree,
                r_squared=model.r_squared,
                adjusted=model.adjusted_r_squared,
            ),
            tr(errors, training=training[k], held_out=held_out[k]),
        ]
        return Scene(board, shown, readout)

    controls = {
        "degree": Ladder(tr("degree"), 2, DEGREES),
        "n": Ladder(tr("training n"), TRAINING, [TRAINING, 30, 60, 120]),
    }
    buttons = resampling(tr("new sample"))
    return Explorer(tr("choose the degree"), draw, controls, {"sample": 2}, buttons, lines=2)


def _projection() -> Scene:
    """Real coordinates along two directions in the sheet, and one at a right angle to it."""
    ones, x, y = np.ones(3), np.arange(3.0), np.array([1.0, 5, 3])
    y_hat = fit(x, y).fitted
    basis = np.array([v / np.linalg.norm(v) for v in (ones, x - 1, y - y_hat)])
    view = np.array([[1, 0.45, 0], [0, 0.5, 0.95]]) @ basis
    panel = Panel(Axis("", -2.4, 9.2), Axis("", -0.75, 3.5), to_scale=True)

    def path(role: str, *corners: Array) -> Mark:
        return Mark(panel, role, *(view @ np.array(corners).T))

    def label(text: str, at: Array, right: float, up: float) -> Mark:
        across, height = view @ at
        return Mark(panel, "label", across + right, height + up, text)

    sheet = [
        a * basis[0] + b * basis[1] for a, b in ((-1.5, -1.3), (8, -1.3), (8, 2.5), (-1.5, 2.5))
    ]
    back, up = -0.06 * y_hat, 0.12 * (y - y_hat)
    shown = [
        path("mean square", *sheet),
        *(path("other", 0 * x, column) for column in (ones, x)),
        path("fitted", 0 * x, y_hat),
        path("curve", 0 * x, y),
        path("residual", y_hat, y),
        path("residual", y_hat + back, y_hat + back + up, y_hat + up),
        path("data", 0 * x, ones, x, y_hat, y),
        label("0", 0 * x, 0, 0),
        label("(1, 1, 1)", ones, 1, -0.3),
        label("(0, 1, 2)", x, 1.4, 0.15),
        label("y = (1, 5, 3)", y, 1.9, 0.1),
        label("ŷ = (2, 3, 4)", y_hat, 1.9, -0.1),
        label("e = (−1, 2, −1)", (y + y_hat) / 2, 2.15, 0),
    ]
    legend = {
        "other": tr("the two columns"),
        "mean square": tr("the sheet of all possible predictions Xb"),
    }
    return still(shown, 330, legend)


def _penguins() -> Scene:
    birds = load_dataset("penguins").dropna()
    length, depth = birds["bill_length_mm"], birds["bill_depth_mm"]
    axes = Axis(tr("bill length (mm)"), 30, 61), Axis(tr("bill depth (mm)"), 12.5, 22.5)
    left, right = Panel(*axes, tr("One line for all")), Panel(*axes, tr("Holding species fixed"))
    within = fit(birds[["bill_length_mm", "species"]], depth)
    shown = [Mark(panel, "data", length, depth) for panel in (left, right)]
    shown.append(marks.line(left, "fitted", *fit(length, depth).coefficients))
    names = {"Adelie": (37.5, 21.8), "Chinstrap": (61, 21.8), "Gentoo": (60, 14)}
    for species, some in birds.groupby("species"):
        shown.append(Mark(right, "fitted", some["bill_length_mm"], within.predict(some)))
        shown.append(Mark(right, "label", *names[species], species))
    return still(shown, 300)


def _residuals_by_neighbourhood() -> Scene:
    ames = load_dataset("ames")
    ames["e"] = fit(ames[["area", "neighbourhood"]], ames["price"]).residuals
    axes = (
        Axis.around(tr("area (m²)"), ames["area"]),
        Axis.around(tr("residual (thousand dollars)"), ames["e"]),
    )
    shown = []
    for name, sales in ames.groupby("neighbourhood"):
        panel = Panel(*axes, name)
        shown += [
            Mark(panel, "residual dots", sales["area"], sales["e"]),
            marks.line(panel, "fitted", 0, 0),
            marks.line(panel, "curve", *fit(sales["area"], sales["e"]).coefficients),
        ]
    return still(shown, 290, {"fitted": tr("zero"), "curve": tr("trend of the residuals")})


SKETCHES = {
    "projection": _projection,
    "penguins": _penguins,
    "residuals by neighbourhood": _residuals_by_neighbourhood,
}

EXERCISES = {
    "matrix product": Value(
        (6, 2, -4),
        0.005,
        "Those are the predictions of the line 10 − 2x at x = 2, 4 and 7.",
        {
            "The second entry of b is negative.": (14, 18, 24),
            "The 10 multiplies the first column, and the −2 the second.": (18, 38, 68),
        },
    ),
    "price a ride": Value(
        25.57,
        0.15,
        "The intercept, plus ten kilometres, plus the premium.",
        {
            "That is the economy fare. Add the premium's coefficient.": 18.22,
            "The intercept applies to every ride.": 22.22,
            "That is the true price list. Use the fitted coefficients.": 26,
            "That uses the line on distance alone.": 20.32,
            "The premium is paid once, not on each kilometre.": 91.75,
        },
    ),
    "two slopes": Choice(
        "c",
        "A coefficient's meaning depends on what else is in the model.",
        {
            "a": "For a penguin of unknown species, the falling line really is the better guide.",
            "b": "Within each species the picture shows a rising trend.",
            "d": "With so many birds, both trends are far too clear to be chance.",
        },
    ),
    "fit several predictors": Value(
        40.705,
        0.3,
        "On flipper length alone the slope is 49.7, because the species differ in both.",
        {
            "That is the slope with flipper length alone. Add species as a predictor.": 49.686,
            "That is the intercept. The slope comes next.": -4031.5,
            "That is Chinstrap's coefficient. Print the fit's names to see the order.": -206.51,
        },
    ),
    "slope in north ames": Value(
        0.689,
        0.006,
        "The three slopes are 1.05, 0.69 and 0.78. The shared 0.82 described none of them.",
        {
            "That is the baseline's slope, for College Creek. Add the extra slope.": 1.054,
            "That is only the extra slope. Add the baseline's.": -0.365,
            "That is the shared slope of the earlier model.": 0.8152,
        },
    ),
    "mend the design": Function(
        lambda x: np.column_stack([x**0, x, x**2]),
        ([2, 3, 5],),
        samples.one_list,
        "The column of ones carries the intercept.",
        {"The first column holds ones, not zeros.": lambda x: np.column_stack([0 * x, x, x**2])},
        bug=lambda x: np.column_stack([x, x**2]),
        also_right=[
            lambda x, powers=order: x[:, None] ** powers for order in permutations(range(3))
        ],
    ),
    "choose a degree": Value(
        4,
        0.01,
        "Higher degrees fit the training points better, and the hold-out points worse.",
        {
            "That is best on the training points, as the highest degree always is.": 8,
            "That is the lowest RMSE. Give the degree that has it.": 1.0737,
        },
        advice="Print the hold-out RMSE beside each degree.",
    ),
}


def predict_with_a_category(rng: Generator) -> Question:
    a, b = 10 * rng.integers(10, 30), rng.integers(4, 13)
    (centre, coast), area = 10 * rng.integers(3, 20, 2), 10 * rng.integers(3, 10)
    in_the_centre = "What rent does it predict for an area of {area} in the centre?"
    on_the_coast = "What rent does it predict for an area of {area} on the coast?"
    asked, extra = pick(rng, [(in_the_centre, centre), (on_the_coast, coast)])
    right = a + b * area + extra
    story = (
        "A simulated fit gives rent = {a} + {b} × area + {centre} × centre + {coast} × coast. The "
        "last two columns are indicators, and the suburbs are the baseline."
    )
    terms = [a, b * area, extra]
    return number(
        [story, asked],
        right,
        "Only that place's indicator is 1: {terms:added} = {answer}.",
        {
            "That is the baseline. Add that place's coefficient.": right - extra,
            "A flat is in one place, so the other indicator is 0.": a + b * area + centre + coast,
            "The intercept applies to every flat.": right - a,
        },
        locals(),
    )


def count_the_columns(rng: Generator) -> Question:
    degree, (first, second) = rng.integers(2, 6), rng.integers(3, 13, 2)
    indicators = [first - 1, second - 1]
    right = 1 + degree + sum(indicators)
    return number(
        "A model has an intercept, a curve of degree {degree} in temperature, a category with "
        "{first} levels, and another with {second}. It has no product columns. How many columns "
        "has its design matrix?",
        right,
        "One for the intercept, {degree} for the powers, and {indicators[0]} + {indicators[1]} "
        "indicators, because a baseline needs none. That makes {answer}.",
        {
            "Each category has a baseline level, which needs no indicator.": right + 2,
            "The intercept needs a column of ones.": right - 1,
        },
        locals(),
    )


def read_an_interaction(rng: Generator) -> Question:
    a, b, c = rng.integers(10, 40), rng.integers(2, 10), rng.integers(2, 10)
    d = pick(rng, [0.5, 1.5, 2.5])
    return number(
        "A simulated fit gives height = {a} + {b} × water + {c} × shade − {d} × water × shade, "
        "where shade is an indicator. What is the slope of height on water for plants in shade?",
        b - d,
        "With shade = 1, the terms that hold water are ({b} − {d}) × water. So the slope is "
        "{answer}.",
        {
            "That is the slope where shade is 0.": b,
            "That is only the extra slope. Add the baseline's.": -d,
            "The indicator's own coefficient changes the height, not the slope.": b + c - d,
        },
        locals(),
    )


def holding_the_others_fixed(rng: Generator) -> Question:
    b, c, a = rng.integers(2, 9), rng.integers(2, 9), rng.integers(20, 60)
    return choice(
        rng,
        "A simulated fit to house sales gives price = {a} + {b} × area − {c} × rooms. What does "
        "the −{c} say?",
        "At the same area, houses with one more room cost {c} less, on average.",
        "Each coefficient compares cases that are alike in the other predictors. At the same area, "
        "more rooms means smaller rooms.",
        {
            "Over all the houses, those with one more room cost {c} less, on average.": (
                "Over all houses, more rooms go with more area. This slope holds the area fixed."
            ),
            "Building one more room onto a house will lower its price by {c}.": (
                "A new room adds area too, and the fit only compares different houses."
            ),
            "The fit has failed, because more rooms cannot go with a lower price.": (
                "They can, when the area is held fixed."
            ),
        },
        locals(),
    )


def spot_overfitting(rng: Generator) -> Question:
    best, degrees, noise = rng.integers(2, 7), np.arange(1, 10), rng.uniform(0.8, 2)
    too_simple = 0.5 * np.maximum(best - degrees, 0)
    training = noise * (1 - 0.06 * degrees + too_simple)
    held_out = noise * (1.05 + too_simple + rng.uniform(0.2, 0.3) * np.maximum(degrees - best, 0))
    panel = Panel(
        Axis(tr("degree"), 0.5, 9.5, range(1, 10)), Axis(tr("RMSE"), 0, 1.1 * held_out.max())
    )
    shown = [Mark(panel, "fitted", degrees, training), Mark(panel, "other", degrees, held_out)]
    return number(
        "These invented curves score fits of each degree. Which degree would you use to predict?",
        best,
        "The hold-out RMSE is lowest at degree {best}. Beyond it, the fit is learning the noise.",
        {"The training RMSE always falls. Judge on points that the fit never saw.": 9},
        locals(),
        picture=still(shown, 250, {"fitted": tr("training"), "other": tr("hold-out")}),
    )


def fit_two_predictors(rng: Generator) -> Question:
    age = np.sort(rng.choice(np.arange(1.0, 13), 7, replace=False))
    km = (12 * age + rng.uniform(0, 50, 7)).round()
    price = (45 - rng.uniform(0.6, 1.5) * age - 0.08 * km + rng.normal(0, 0.5, 7)).round(1)
    _, right, by_km = fit(np.column_stack([age, km]), price).coefficients
    data = arrays(age=age, km=km, price=price)
    return number(
        "Here are the ages, distances driven and prices of seven simulated cars. What is the slope "
        "of price on age, holding the distance fixed? {data}",
        right,
        "Fit both predictors together: linfit.fit(np.column_stack([age, km]), price). After the "
        "intercept, its coefficients are {answer} for age and {by_km} for distance.",
        {
            "That is for age alone. Older cars have also gone farther.": fit(age, price).slope,
            "That is the slope on distance.": by_km,
            "The design matrix needs a column of ones.": (
                fit(np.column_stack([age, km]), price, intercept=False).coefficients[0]
            ),
        },
        locals(),
    )


def score_on_held_out_points(rng: Generator) -> Question:
    x = np.array([0.0, 2, 4, 6, 8, 1, 5, 7])
    y = (rng.uniform(4, 9) + rng.uniform(0.3, 0.8) * (x - 3) ** 2 + rng.normal(0, 1, 8)).round(1)

    def rmse(model: Fit, rows: slice = slice(5, None)) -> float:
        return float(np.sqrt(np.mean((y - model.predict(x))[rows] ** 2)))

    curve = fit(x[:5], y[:5], degree=2)
    misses = (y - curve.predict(x))[5:].round(9).round(3)  # so a half goes one way on any machine
    data = arrays(x=x[:5], y=y[:5], x_test=x[5:], y_test=y[5:])
    return number(
        "Fit a curve of degree 2 to the simulated training points x and y. What is its RMSE on the "
        "hold-out points? {data}",
        rmse(curve),
        "linfit.fit(x, y, degree=2) misses y_test by {misses}. Square, average and take the root: "
        "{answer}.",
        {
            "That is the RMSE on the training points.": rmse(curve, slice(5)),
            "The fit must not see the hold-out points.": rmse(fit(x, y, degree=2)),
            "That is for a straight line. Give degree=2.": rmse(fit(x[:5], y[:5])),
            "Take the square root of the mean square.": rmse(curve) ** 2,
        },
        locals(),
    )
