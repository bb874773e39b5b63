"""Lesson 2: two slices through S, each with its tangent."""

import numpy as np
from numpy.random import Generator

from ..authoring import Choice, Function, Question, Value, number, pick, points
from ..checking import samples
from ..drawing import Axis, Board, Explorer, Mark, Panel, Scene, Slider, marks, still
from ..drawing.explorer import Button, Settings
from ..drawing.fits import map_of_s
from ..regression import fit
from ..simulate import worked_example
from ..support.languages import tr
from . import faults

ALPHAS, BETAS = (-4, 9), (2, 3.1)
HEIGHT = 1200


def two_slices() -> Explorer:
    """S against α with β held still, and S against β with α held still."""
    x, y = worked_example()
    best = fit(x, y)
    lowest = {"intercept": best.intercept, "slope": best.slope}
    legend = {"guess dots": tr("your α and β"), "curve": tr("slice of S"), "other": tr("tangent")}
    across, up = Axis(tr("intercept α"), *ALPHAS), Axis(tr("slope β"), *BETAS)
    picture = Panel(across, up, tr("Map of S"))
    left = Panel(across, Axis("S", -100, HEIGHT), tr("β held still"))
    right = Panel(up, Axis("S", -100, HEIGHT), tr("α held still"))
    board = Board([picture, left, right], legend, backdrop=map_of_s(picture, best))
    alphas, betas = np.linspace(*ALPHAS, 60)[:, None], np.linspace(*BETAS, 60)[:, None]
    alpha = Slider(tr("intercept α"), 7, *ALPHAS, 0.01)
    beta = Slider(tr("slope β"), 2.7, *BETAS, 0.001)

    def flat_intercept(slope: float) -> float:
        return float(np.mean(y - slope * x))

    def flat_slope(intercept: float) -> float:
        return float(x @ (y - intercept) / (x @ x))

    def meant(intercept: float, slope: float) -> tuple[float, float]:
        """A slider moves in steps. The step nearest to a flat spot stands for the spot itself."""
        if (intercept, slope) == (alpha.position(best.intercept), beta.position(best.slope)):
            return best.intercept, best.slope
        if intercept == alpha.position(flat_intercept(slope)):
            return flat_intercept(slope), slope
        if slope == beta.position(flat_slope(intercept)) and intercept != flat_intercept(slope):
            return intercept, flat_slope(intercept)
        return intercept, slope

    def draw(intercept: float, slope: float) -> Scene:
        intercept, slope = meant(intercept, slope)
        e = y - intercept - slope * x
        score, by_alpha, by_beta = e @ e, -2 * e.sum(), -2 * x @ e
        shown = [
            marks.line(picture, "curve", slope, 0),
            marks.upright(picture, "curve", intercept),
            Mark(picture, "guess dots", intercept, slope),
            Mark(left, "curve", alphas, ((y - alphas - slope * x) ** 2).sum(axis=1)),
            Mark(right, "curve", betas, ((y - intercept - betas * x) ** 2).sum(axis=1)),
        ]
        for panel, here, tilt in ((left, intercept, by_alpha), (right, slope, by_beta)):
            shown.append(marks.line(panel, "other", score - tilt * here, tilt))
            shown.append(Mark(panel, "guess dots", here, score))
        verdict = {
            (False, False): tr("Neither tangent is flat: either slider can lower S."),
            (True, False): tr("The α tangent is flat, but moving β can still lower S."),
            (False, True): tr("The β tangent is flat, but moving α can still lower S."),
            (True, True): tr("Both tangents are flat. This is the least-squares line."),
        }[bool(abs(by_alpha) < 0.005), bool(abs(by_beta) < 0.005)]
        numbers = f"S = {score:.2f}      ∂S/∂α = {by_alpha:z.2f}      ∂S/∂β = {by_beta:z.2f}"
        if score > HEIGHT:
            numbers += "      " + tr("(S is off the top of the chart)")
        return Scene(board, shown, [numbers, verdict])

    def flatten_alpha(now: Settings) -> Settings:
        _, slope = meant(**now)
        return {"intercept": flat_intercept(slope), "slope": slope}

    def flatten_beta(now: Settings) -> Settings:
        intercept, _ = meant(**now)
        return {"intercept": intercept, "slope": flat_slope(intercept)}

    buttons = {
        "alpha": Button(tr("flatten α"), flatten_alpha),
        "beta": Button(tr("flatten β"), flatten_beta),
        "both": Button(tr("flatten both"), lambda now: lowest),
    }
    controls = {"intercept": alpha, "slope": beta}
    return Explorer(tr("two slices through S"), draw, controls, buttons=buttons, lines=2)


def _bowl_and_saddle() -> Scene:
    """Two surfaces as nets of curves, each with two paths through its flat point."""
    steps = np.r_[np.linspace(-1, 1, 41), np.nan]
    across, along = np.meshgrid(steps, np.linspace(-1, 1, 9))
    curves = {
        "contour": (np.r_[across, along], np.r_[along, across]),
        "curve": (steps, 0 * steps),
        "other": (0 * steps, steps),
        "guess dots": (np.zeros(1), np.zeros(1)),
    }
    shown = []
    for title, sign, low in (
        (tr("A bowl: up both ways"), 1, -0.4),
        (tr("A saddle: up, and down"), -1, -0.9),
    ):
        panel = Panel(Axis("", -1.6, 1.6), Axis("", low, low + 1.9), title, to_scale=True)
        for role, (a, b) in curves.items():
            height = 0.5 * (a**2 + sign * b**2)
            shown.append(Mark(panel, role, 0.85 * a + 0.55 * b, height + 0.22 * b - 0.14 * a))
    return still(shown, 270)


def _another_line() -> Scene:
    panel = Panel(Axis("x", 0, 10, ticks=[]), Axis("y", 0, 11, ticks=[]))
    ours, u, v, x = 4.0, 2.0, 0.3, np.array([4, 8.5])
    height = ours + 0.4 * (x - 4)
    shown = [
        marks.upright(panel, "mean", 4),
        marks.line(panel, "fitted", ours - 0.4 * 4, 0.4),
        marks.line(panel, "guess", ours + u - (0.4 + v) * 4, 0.4 + v),
        marks.gaps(panel, "miss", x, height, height + u + v * (x - 4)),
        Mark(panel, "label", 4, 4.9, "u"),
        Mark(panel, "label", 8.5, 7.1, tr("d = u + v (x − mean of x)")),
        Mark(panel, "label", 4, 0.8, tr("mean of x")),
    ]
    legend = {"fitted": tr("our line"), "guess": tr("another line, with a slope larger by v")}
    return still(shown, 270, legend)


SKETCHES = {"bowl and saddle": _bowl_and_saddle, "another line": _another_line}

EXERCISES = {
    "rules for sums": Value(
        -9,
        0.01,
        "The 2 is subtracted five times, and the 3 comes outside its sum.",
        {
            "The 2 is in every term, so it is subtracted five times.": -1,
            "Σx already adds all five points. Do not multiply it by 5.": -129,
        },
    ),
    "partial in beta": Function(
        lambda a, b, x, y: -2 * np.sum(x * (y - a - b * x)),
        (1, 1.5, samples.X, samples.Y),
        samples.line_and_xy,
        "Each residual counts in proportion to its x.",
        {
            "The sign is wrong: the inside has the derivative −x.": lambda a, b, x, y: (
                2 * np.sum(x * (y - a - b * x))
            ),
            "That is ∂S/∂α. The chain rule brings out a factor x here.": lambda a, b, x, y: (
                -2 * np.sum(y - a - b * x)
            ),
            "The 4 was that one point's x. Each term has its own x.": lambda a, b, x, y: (
                -8 * np.sum(y - a - b * x)
            ),
            "The 2 from the square is missing.": lambda a, b, x, y: -np.sum(x * (y - a - b * x)),
            "x changes from term to term, so it must stay inside the sum.": lambda a, b, x, y: (
                -2 * x * np.sum(y - a - b * x)
            ),
            "Multiply by x inside one sum. Two sums multiplied are different.": lambda a, b, x, y: (
                -2 * np.sum(x) * np.sum(y - a - b * x)
            ),
        },
    ),
    "normal equations for three points": Value(
        (5 / 3, 1.5),
        0.005,
        "The equations are 3α + 6β = 14 and 6α + 26β = 49.",
        {
            "Σx² means square and then add: it is 26, not 36.": (35 / 12, 0.875),
            "The first equation begins with nα, which is 3α here.": (-7, 3.5),
            "That slope joins the first point to the last. Use all three.": (np.nan, 1.6),
        },
    ),
    "two lost residuals": Value(
        (5, -2),
        0.005,
        "Any two residuals follow from the others.",
        advice="Work out Σe and Σxe with your numbers. Both Σe and Σxe must be 0.",
    ),
    "flat is not lowest": Choice(
        "b",
        "Along a = b the function is 6a², which rises. Along a = −b it is −2a², which falls.",
        {
            "a": "Each slice along an axis curves up, it is true. Now work out f(1, −1).",
            "c": "Work out f(1, 1): it is higher than f(0, 0).",
        },
    ),
    "use the proof": Value(
        20.77,
        0.04,
        "Both changes raise the score, whatever their signs.",
        {
            "u is squared, so a lower line scores more too.": 10.77,
            "That is only the extra score. Add SSE.": 11.65,
            "The shift u affects every point, so it adds nu².": 16.02,
            "Square u and v.": 65.62,
        },
    ),
    "through the origin": Function(
        lambda x, y: x @ y / (x @ x),
        (samples.X, samples.Y),
        samples.xy,
        "With no intercept, the means play no part.",
        {
            "That is the slope with an intercept. Here no mean is subtracted.": samples.slope,
            "That line passes through the means, but it does not minimise S.": lambda x, y: (
                y.sum() / x.sum()
            ),
            "Σx² means square and then add.": lambda x, y: x @ y / x.sum() ** 2,
            "That is the derivative's sum. Divide it by Σx².": lambda x, y: x @ y,
        },
    ),
}


def rules_for_sums(rng: Generator) -> Question:
    n, a, b = rng.integers(4, 11), rng.integers(2, 7), rng.integers(2, 5)
    sum_x, sum_y = rng.integers(5, 21), rng.integers(30, 91)
    terms = [sum_y, -n * a, -b * sum_x]
    return number(
        "For {n} points, Σx = {sum_x} and Σy = {sum_y}. What is Σ(y − {a} − {b}x)?",
        sum(terms),
        "Split the sum: Σy − n × {a} − {b} Σx = {terms:added} = {answer}.",
        {"The {a} is in every term, so it is subtracted {n} times.": sum_y - a - b * sum_x},
        locals(),
    )


def a_partial_derivative(rng: Generator) -> Question:
    a, b = rng.integers(1, 5), rng.integers(1, 4)
    x, e = np.sort(rng.choice(np.arange(1, 6), 3, replace=False)), rng.integers(-3, 4, 3)
    letter, formula, terms, others = pick(
        rng, [("α", "−2 Σe", e, x * e), ("β", "−2 Σxe", x * e, e)]
    )
    given = points(x, a + b * x + e)
    return number(
        "The points are {given}. What is ∂S/∂{letter} at α = {a}, β = {b}?",
        -2 * terms.sum(),
        "The residuals are {e}. ∂S/∂{letter} = {formula} = −2 × ({terms:added}) = {answer}.",
        {
            "The chain rule brings out a minus sign.": 2 * terms.sum(),
            "The 2 from the square is missing.": -terms.sum(),
            "That is the other partial derivative.": -2 * others.sum(),
        },
        locals(),
    )


def solve_for_the_slope(rng: Generator) -> Question:
    x, y = samples.pencil_points(rng)
    sxx, sxy = samples.sxy(x, x), samples.sxy(x, y)
    sum_x, sum_y, sum_xx, sum_xy = x.sum(), y.sum(), x @ x, x @ y
    x_mean, y_mean = x.mean(), y.mean()
    return number(
        "For 4 points, Σx = {sum_x}, Σy = {sum_y}, Σx² = {sum_xx} and Σxy = {sum_xy}. What is the "
        "least-squares slope?",
        sxy / sxx,
        "The means are {x_mean} and {y_mean}. Sxy = {sum_xy} − 4 × {x_mean} × {y_mean} = {sxy}, "
        "and Sxx = {sum_xx} − 4 × {x_mean}² = {sxx}. Sxy/Sxx = {answer}.",
        {
            "Σxy/Σx² is for a line through the origin. Use Sxy/Sxx.": sum_xy / sum_xx,
            "Subtract n times the product of the means. The n is missing.": (
                (sum_xy - x_mean * y_mean) / (sum_xx - x_mean**2)
            ),
        },
        locals(),
    )


def solve_for_the_intercept(rng: Generator) -> Question:
    x_mean, y_mean = rng.integers(2, 11), rng.integers(5, 41)
    b, sxx = pick(rng, [-3, -2, -1.5, -0.5, 0.5, 1.5, 2, 3]), 10 * rng.integers(1, 7)
    sxy = b * sxx
    return number(
        "The mean of x is {x_mean} and the mean of y is {y_mean}. Sxx = {sxx} and Sxy = {sxy}. "
        "What is the least-squares intercept?",
        y_mean - b * x_mean,
        "The slope is Sxy/Sxx = {b}. The line passes through the means, so the intercept is "
        "{y_mean} − {b:factor} × {x_mean} = {answer}.",
        {
            "Subtract the slope times the mean of x, and watch the signs.": y_mean + b * x_mean,
            "That is the slope. Use it to find the intercept.": b,
            "The slope is Sxy/Sxx, not Sxx/Sxy.": y_mean - x_mean / b,
        },
        locals(),
    )


def score_another_line(rng: Generator) -> Question:
    n, sse, sxx = rng.integers(4, 13), rng.integers(5, 41), 4 * rng.integers(3, 16)
    u, v = pick(rng, [-3, -2, 2, 3]), pick(rng, [-0.5, 0.5])
    terms = [sse, n * u**2, sxx * v**2]
    return number(
        "The best line through {n} points has SSE = {sse}, and Sxx = {sxx}. At the mean of x, "
        "another line differs from it in height by u = {u}. Its slope differs by v = {v}. What is "
        "the other line's score S?",
        sum(terms),
        "S = SSE + nu² + Sxx v² = {terms:added} = {answer}. Neither extra term can be negative, so "
        "no line beats SSE.",
        {
            "That is only the extra score. Add SSE.": sum(terms) - sse,
            "The shift u affects every point, so it adds nu².": sse + u**2 + sxx * v**2,
            "Square u and v.": sse + n * u + sxx * v,
        },
        locals(),
    )


def find_a_lost_residual(rng: Generator) -> Question:
    x = np.array([0, 1, 2, 3]) + rng.integers(0, 4)
    first, second = rng.integers(-6, 7, 2)
    total, moment = -first - second, -x[:2] @ [first, second]
    last = moment - x[2] * total
    return number(
        "A least-squares line was fitted to four points, at x = {x}. The first two residuals are "
        "{first} and {second}. What is the last residual?",
        last,
        "Σe = 0 gives e₃ + e₄ = {total}, and Σxe = 0 gives {x[2]}e₃ + {x[3]}e₄ = {moment}. Take "
        "{x[2]} times the first from the second: e₄ = {last}.",
        {
            "That is the third residual.": total - last,
            "That is the sum of the last two. Use Σxe = 0 as well.": total,
            "The last two need not be equal. Use Σxe = 0 as well.": total / 2,
            "The known terms change sign when they move to the other side.": -last,
        },
        locals(),
    )


def solve_from_the_data(rng: Generator) -> Question:
    x, y, data = faults.clean_points(rng)
    best = fit(x, y)
    sum_x, sum_y, sum_xx, sum_xy = x.sum(), y.sum(), x @ x, x @ y

    def intercept_with(n: int, squares: float) -> float:
        return float((sum_y * squares - sum_x * sum_xy) / (n * squares - sum_x**2))

    return number(
        "Write down the normal equations for these simulated points, and solve them. What is the "
        "intercept? {data}",
        best.intercept,
        "The equations are 6α + {sum_x}β = {sum_y} and {sum_x}α + {sum_xx}β = {sum_xy}. "
        "So β = {best.slope} and α = {answer}.",
        {
            "That is the slope. Put it into the first equation.": best.slope,
            "The first equation begins with nα, which is 6α here.": intercept_with(
                1, float(sum_xx)
            ),
            "Σx² means square and then add.": intercept_with(6, sum_x**2),
            "That takes the slope from the two end points. Use all six.": (
                y.mean() - x.mean() * (y[-1] - y[0]) / (x[-1] - x[0])
            ),
        },
        locals(),
    )
