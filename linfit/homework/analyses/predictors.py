"""Two predictors, of which one is an indicator, so that a calculator is still enough."""

import numpy as np
from numpy.random import Generator

from ...checking.questions import pick
from ...checking.samples import slope, sxy
from ...regression import fit
from ...support.languages import tr
from .parts import Analysis, N, Point, Step, descend_once, working

STORY = (
    "A courier noted the distance and the time of each of 8 deliveries, and whether it was raining."
)


def analyse(rng: Generator, lessons: list[int]) -> Analysis:
    rain = np.repeat([0, 1], N // 2)
    dry, wet = rain == 0, rain == 1
    # The wet deliveries are the longer ones, so leaving the rain out changes the slope.
    x = np.r_[np.sort(rng.permutation(10)[:4]) + 1, np.sort(rng.permutation(10)[:4]) + 7]
    true = rng.uniform(8, 18) + rng.uniform(1.6, 3.4) * x + rng.uniform(7, 12) * rain
    y = (true + rng.normal(0, 1.5, N)).round(1)
    model, alone, sst = fit(np.column_stack([x, rain]), y), slope(x, y), sxy(y, y)
    a, b, c = model.coefficients
    dry_x, dry_y, wet_x, wet_y = x[dry].mean(), y[dry].mean(), x[wet].mean(), y[wet].mean()
    x_gap, y_gap, sxx, products = wet_x - dry_x, wet_y - dry_y, sxy(x, x), sxy(x, y)
    sxx_within = sxy(x[dry], x[dry]) + sxy(x[wet], x[wet])
    sxy_within, residuals = b * sxx_within, model.residuals.round(2)
    new_x = pick(rng, sorted(set(range(7, 17)) - set(x[wet])))
    steps = [
        *working(x, y),
        Step(
            "slope_alone",
            "First leave the rain out. What is the least-squares slope of y on x alone?",
            alone,
            "The slope is Sxy / Sxx = {products} / {sxx} = {answer}.",
            {"That is the coefficient of x with the rain in the model.": b},
            ["$Sxy / $Sxx"],
        ),
        Step(
            "slope",
            [  # These are given, since a slip in one would spoil all three coefficients.
                "The means of x and y are {dry_x} and {dry_y} for the dry deliveries, and {wet_x} "
                "and {wet_y} for the wet ones.",
                "Now fit y to x and rain together, with an intercept. What is the coefficient of "
                "x?",
            ],
            b,
            "Solve XᵀX b̂ = Xᵀy, where X has the columns 1, x and rain. By hand, measure x and y "
            "from the means of their own group: {sxy_within} / {sxx_within} = {answer}.",
            {"That is the slope on x alone. Put both predictors in one fit.": alone},
            ["($Sxy - {n} / 4 * {x_gap} * {y_gap}) / ($Sxx - {n} / 4 * {x_gap} * {x_gap})"],
        ),
        Step(
            "indicator",
            "What is the coefficient of rain?",
            c,
            "On average, the wet deliveries took {y_gap} minutes more, and were {x_gap} km longer. "
            "At a fixed distance, the gap is {y_gap} − {b:factor} × {x_gap:factor} = {answer}.",
            {"That is the gap between the two means. Hold the distance fixed.": y_gap},
            ["{y_gap} - $slope * {x_gap}"],
        ),
        Step(
            "intercept",
            "What is the intercept of that model?",
            a,
            "The line for rain = 0 passes through the means of the dry deliveries, so it is "
            "{dry_y} − {b:factor} × {dry_x} = {answer}.",
            {"That is the intercept of the line for rain = 1.": a + c},
            ["{dry_y} - $slope * {dry_x}", "$mean_of_y - $slope * $mean_of_x - $indicator / 2"],
        ),
        Step(
            "predict",
            "What time does that model predict for {new_x} km in the rain?",
            a + b * new_x + c,
            "It is {a} + {b:factor} × {new_x} + {c:factor} × 1 = {answer}.",
            {"In the rain the indicator is 1, so add its coefficient.": a + b * new_x},
            ["$intercept + $slope * {new_x} + $indicator"],
        ),
        Step(
            "sum_of_squared_residuals",
            "What is that model's SSE, the sum of its squared residuals?",
            model.sse,
            "The residuals are {residuals}, and their squares add up to {answer}.",
            {"That is SST, which measures from the mean and not from the model.": sst},
            ["sum((y - $intercept - $slope * x - $indicator * rain)^2)"],
            lessons=(5,),
        ),
        descend_once(x, y),
    ]
    conclusion = [
        Point(
            "Say what the coefficient of x means, with its units.",
            "Gives its meaning, with units, for a fixed weather.",
            "In the same weather, a delivery that is 1 km longer takes {b:.3g} minutes more, on "
            "average.",
        ),
        Point(
            "Say what the coefficient of rain means.",
            "Gives its meaning, with units, for a fixed distance.",
            "Over the same distance, a delivery in the rain takes {c:.3g} minutes more.",
        ),
        Point(
            "Say why the slope on x alone is different.",
            "Sees that the rain and the distance vary together in this data.",
            "The wet deliveries were also the longer ones, so the slope on x alone, {alone:.3g}, "
            "includes some of the rain's effect.",
        ),
    ]
    indicator = tr("1 in the rain, and otherwise 0")
    labels = {"x": tr("distance (km)"), "rain": indicator, "y": tr("time (minutes)")}
    return Analysis(STORY, labels, steps, conclusion, locals())
