"""Lesson 13: fitting a curve, by a linear fit in a loop."""

from contextlib import suppress

import numpy as np
from numpy.random import Generator

from ..authoring import Choice, Function, Question, Value, arrays, choice, number, pick
from ..datasets import FOLDER
from ..drawing import Axis, Board, Explorer, Ladder, Mark, Panel, Scene, Slider, marks, still
from ..drawing.fits import ground
from ..inputs import Array, DataError
from ..regression import fit
from ..support.languages import tr

MOST_STEPS = 8


def rate(x: Array, V: float, K: float) -> Array:
    return V * x / (K + x)


def _solve_two(u: Array, v: Array, e: Array) -> Array:
    return fit(np.c_[u, v], e, intercept=False).coefficients


def _changes(x: Array, y: Array, V: float, K: float) -> Array:
    return _solve_two(x / (K + x), -V * x / (K + x) ** 2, y - rate(x, V, K))


def _step(x: Array, y: Array, V: float, K: float) -> Array:
    return np.array([V, K]) + _changes(x, y, V, K)


def gauss_newton(x: Array, y: Array, V: float, K: float) -> Array:
    for _ in range(20):
        V, K = _step(x, y, V, K)
    return np.array([V, K])


def _treated_enzyme() -> tuple[Array, Array, Array]:
    """Its concentrations and rates, and the best V and K."""
    x, y = np.loadtxt(FOLDER / "puromycin.csv", delimiter=",", skiprows=1, usecols=(0, 1))[:12].T
    return x, y, gauss_newton(x, y, 200, 0.05)


def _map_of_s(panel: Panel, x: Array, y: Array, levels: Array) -> list[Mark]:
    """Contours of S. For each K it is a parabola in V, which meets a level at two known places."""
    K = panel.x.at(np.linspace(0.001, 1, 700))
    shapes = x / (K[:, None] + x)
    sizes = np.sum(shapes**2, axis=1)
    best_V = shapes @ y / sizes
    lowest = y @ y - sizes * best_V**2
    rings = []
    for level in levels:
        inside = lowest < level
        half = np.sqrt((level - lowest[inside]) / sizes[inside])
        upper, lower = (np.c_[K[inside], best_V[inside] + side] for side in (half, -half))
        rings += [*upper, *lower[::-1], upper[0], (np.nan, np.nan)]
    return ground(panel, *np.transpose(rings))


def step_to_a_curve() -> Explorer:
    """Choose a start, and watch the Gauss–Newton method converge or fail."""
    x, y, best = _treated_enzyme()
    left = Panel(Axis(tr("concentration (ppm)"), 0, 1.15), Axis(tr("rate (counts/min²)"), 0, 260))
    right = Panel(
        Axis(tr("K (ppm)"), 0, 0.31), Axis(tr("V (counts/min²)"), 90, 310), tr("Map of S")
    )
    legend = {
        "data": tr("data"),
        "guess": tr("this step"),
        "path": tr("the steps"),
        "fitted": tr("best curve"),
    }
    backdrop = _map_of_s(right, x, y, 1500 * 2.0 ** np.arange(7))
    board, grid = Board([left, right], legend, 340, backdrop), np.linspace(0, 1.15, 400)

    def draw(V: float, K: float, step: int) -> Scene:
        path = [np.array([V, K])]
        with suppress(DataError):  # Far away, the two columns can no longer be told apart.
            while len(path) <= step and abs(path[-1][0]) < 1e4:
                path.append(_step(x, y, *path[-1]))
        V, K = now = path[-1]
        heights = rate(grid, V, K)
        heights[(abs(heights) > 1000) | (abs(grid + K) < grid[1])] = np.nan  # a break at x = −K
        shown = [
            Mark(left, "data", x, y),
            Mark(left, "fitted", grid, rate(grid, *best)),
            Mark(left, "guess", grid, heights),
            Mark(right, "fitted dots", *best[::-1]),
            *(Mark(right, role, *np.transpose(path)[::-1]) for role in ("path", "path dots")),
            Mark(right, "guess dots", K, V),
        ]
        if np.allclose(now, best, rtol=2e-4):
            verdict = tr("Converged: another step would hardly change V and K.")
        elif len(path) <= step:
            verdict = tr("Failed: V and K run far off the map, so the loop was stopped here.")
        elif K < 0:
            verdict = tr("K is negative, and off the map. A step has gone much too far.")
        else:
            verdict = tr("Not at the best curve yet.")
        score = np.sum((y - rate(x, V, K)) ** 2)
        readout = tr(
            "Step {step}:  V = {V:,.1f},  K = {K:,.4f},  S = {score:,.0f}",
            step=len(path) - 1,
            V=V,
            K=K,
            score=score,
        )
        return Scene(board, shown, [readout, verdict])

    controls = {
        "V": Slider(tr("start V"), 150, 100, 300, 10),
        "K": Slider(tr("start K"), 0.1, 0.01, 0.3, 0.01),
        "step": Ladder(tr("step"), 0, range(MOST_STEPS + 1), playable=True),
    }
    return Explorer(tr("step to a curve"), draw, controls, lines=2)


def _one_step_from_the_truth() -> Scene:
    x, y, truth = _treated_enzyme()
    curve, grid = rate(x, *truth), np.linspace(0, 1.15, 100)
    noise = np.sqrt(np.sum((y - curve) ** 2) / (len(x) - 2))
    samples = curve + noise * np.random.default_rng(1).standard_normal((500, len(x)))
    first = guesses = np.array([_step(x, sample, *truth) for sample in samples])
    for _ in range(3):  # From so good a start, more would change nothing that can be seen.
        guesses = np.array([_step(x, sample, *guess) for sample, guess in zip(samples, guesses)])
    V, K = guesses.T
    left = Panel(
        Axis(tr("concentration (ppm)"), 0, 1.15),
        Axis(tr("rate (counts/min²)"), 0, 260),
        tr("Standard deviation of V: {sd:.1f}", sd=V.std(ddof=1)),
    )
    right = Panel(
        Axis(tr("ΔV of one step from the truth"), -25, 25), Axis(tr("fitted V − true V"), -25, 25)
    )
    shown = [
        *(Mark(left, "many fits", grid, rate(grid, *best)) for best in zip(V[:30], K)),
        Mark(left, "true", grid, rate(grid, *truth)),
        marks.line(right, "other", 0, 1),
        Mark(right, "data", first[:, 0] - truth[0], V - truth[0]),
    ]
    legend = {
        "true": tr("truth"),
        "many fits": tr("fitted curves"),
        "data": tr("one simulated enzyme"),
        "other": tr("equal"),
    }
    return still(shown, 320, legend)


SKETCHES = {"one step from the truth": _one_step_from_the_truth}


def _enzyme_and_guess(rng: Generator, n: int) -> tuple[Array, Array, float, float]:
    V, K = rng.uniform(20, 90), rng.uniform(1, 3)
    x = np.geomspace(0.5, 20, n).round(2)
    y = rate(x, V, K) + rng.normal(0, 0.5, n)
    return x, y.round(1), round(0.8 * V), round(1.2 * K, 1)


BAD_START = (
    "If your loop has run away, the likely cause is its start or the sign of a derivative, and not "
    "the data. Print the parameters at each step, and add each change to its own parameter."
)
THREE = ([1, 3, 7], [4, 7, 8], 8, 1)

EXERCISES = {
    "derivatives of a decay": Value(
        (0.60653, -606.53),
        (0.004, 4),
        "Raising A lifts the curve, and raising k lowers it. The last exercise uses both.",
        {
            "The second is the derivative by t. Differentiate by k, which brings down −t.": (
                0.60653,
                -12.131,
            ),
            "The second needs the derivative of the inside, which is −t.": (0.60653, 121.31),
            "The first is f itself. A disappears when you differentiate by it.": (121.31, np.nan),
            "A is a fixed factor in the second, so it stays.": (0.60653, -3.0327),
        },
    ),
    "two normal equations": Function(
        _solve_two,
        ([0.5, 0.75, 0.875], [-2, -1.5, -0.875], [0, 1, 1]),
        lambda rng, n: tuple(rng.uniform(-3, 3, (3, n)).round(2)),
        "Give it a column of ones, x and y, and it fits a line too.",
        {
            "Return ΔV first, and then ΔK.": lambda u, v, e: _solve_two(v, u, e),
            "Each equation holds both unknowns, so neither can be solved alone.": lambda u, v, e: (
                u @ e / (u @ u),
                v @ e / (v @ v),
            ),
            "That fits a line to v and e, and leaves out u.": lambda u, v, e: (
                fit(v, e).coefficients
            ),
        },
        advice="Put your two results back into both equations, to see which one fails.",
    ),
    "one step on a curve": Function(
        _step,
        THREE,
        _enzyme_and_guess,
        "One linear fit has improved both parameters at once.",
        {
            "Those are the changes. Add each to its parameter.": _changes,
            "Add the changes. The fit has already found their signs.": lambda x, y, V, K: (
                [V, K] - _changes(x, y, V, K)
            ),
            "A larger K lowers the curve, so ∂f/∂K has a minus sign.": lambda x, y, V, K: (
                [V, K] + _changes(x, y, V, K) * [1, -1]
            ),
            "Fit the residuals e, and not y.": lambda x, y, V, K: _step(x, y + rate(x, V, K), V, K),
        },
        advice="Check the derivative by K, and that the exercise above is correct.",
    ),
    "gauss newton": Function(
        gauss_newton,
        THREE,
        _enzyme_and_guess,
        "With other derivatives, the same loop fits any smooth curve.",
        {
            "That is only one step. Each must start from the result of the last.": _step,
            "V and K never change. Give each step's result those names again.": (
                lambda x, y, V, K: (V, K)
            ),
        },
        advice="one_step returns the new V and K, and not their changes. Take 20 such steps.",
    ),
    "the untreated enzyme": Value(
        (160.280, 6.4802),
        (0.06, 0.02),
        "Report 160.3 ± 6.5. The treated enzyme's 212.7 ± 6.9 is higher by over five standard "
        "errors of the gap, which is too much for chance.",
        {
            "That is the treated enzyme. Take both columns from untreated.": (212.68, 6.947),
            "That step has an intercept, which the model does not. Give intercept=False.": (
                160.28,
                17.42,
            ),
            "That is the uncertainty of K. The one for V comes first.": (160.28, 0.007782),
            "That is the straightened fit, which is only a start.": (143.43, 11.681),
        },
        if_refused=BAD_START,
        uncertainty=True,
    ),
    "a fit that returns ones": Choice(
        "c",
        "The loop never moved. A straightened fit gives it a start that is close enough.",
        {
            "a": "Those are SciPy's starting values. A plot would show that the curve misses.",
            "b": "Any number of points at those times would give the same result.",
            "d": "The model has not been tried yet, because the loop never left its start.",
        },
    ),
    "half-life over a background": Value(
        (65.878, 2.987),
        (0.03, 0.02),
        "Report 65.9 ± 3.0 s. The simulation's true half-life was 65 s.",
        {
            "That is the plain fit. Pass the square root of the model as sigma.": (66.091, 1.6428),
            "Those are relative weights. These uncertainties are known, so use sigma.": (
                65.878,
                2.4494,
            ),
            "That takes σ from the counts, which favours the low ones. Use the model.": (
                66.501,
                2.973,
            ),
            "That is the uncertainty of k. Carry it into the half-life.": (65.878, 0.0004771),
            "That is 1/k. The half-life is ln 2 / k.": (95.042, 4.3093),
            "The model is each count's variance. Pass its square root as sigma.": (66.999, 39.224),
            "That uses the standard error of A. The order is B, A, k.": (65.878, 100_260),
        },
        advice="Each step fits the residuals, and not the counts themselves.",
        if_refused=BAD_START,
        uncertainty=True,
    ),
}


def differentiate_a_model(rng: Generator) -> Question:
    V, K = 10 * int(rng.integers(2, 20)), int(rng.integers(1, 9))
    x = pick(rng, [10, 20]) - K
    bracket = K + x
    right = -V * x / bracket**2
    return number(
        "A model is f = Vx/(K + x). What is ∂f/∂K, where V = {V}, K = {K} and x = {x}?",
        right,
        "∂f/∂K = −Vx/(K + x)² = −{V} × {x} / {bracket}² = {answer}.",
        {
            "A larger K lowers the curve, so the sign is negative.": -right,
            "That is ∂f/∂V.": x / bracket,
            "The bracket is squared in the derivative.": -V * x / bracket,
        },
        locals(),
    )


def take_a_step(rng: Generator) -> Question:
    guess, e = int(rng.integers(3, 20)), rng.integers(-4, 5, 3)
    d = np.array(pick(rng, [(1, 2, 5), (1, 3, 4), (2, 3, 5), (1, 2, 3), (2, 4, 5)]))
    sum_de, sum_dd = d @ e, d @ d
    change = sum_de / sum_dd
    return number(
        "A model has one parameter, and its guess is {guess}. At three points the residuals are "
        "{e}, and the derivatives by that parameter are {d}. What is the guess after one "
        "Gauss–Newton step? (A fit of y on x with no intercept has the slope Σxy/Σx².)",
        guess + change,
        "Fit the residuals on the derivatives. The change is {sum_de}/{sum_dd} = {change}, so "
        "the new guess is {answer}.",
        {
            "That is the change. Add it to the guess.": change,
            "Add the change. It already has the right sign.": guess - change,
        },
        locals(),
        tolerance=0.051 if guess + change >= 10 else 0.01,
    )


def start_from_a_straightened_fit(rng: Generator) -> Question:
    a, b = pick(rng, [0.01, 0.02, 0.04, 0.05, 0.025]), rng.integers(2, 60) / 100
    return number(
        "The model is y = Vx/(K + x). A fit of 1/y on 1/x has the intercept {a} and the slope {b}. "
        "What start does that give for K?",
        b / a,
        "The intercept is 1/V, and the slope is K/V. So K = {b}/{a} = {answer}.",
        {
            "That is V.": 1 / a,
            "The slope is K/V. Multiply it by V.": b,
            "That is upside down. Divide the slope by the intercept.": a / b,
        },
        locals(),
    )


def read_a_covariance_table(rng: Generator) -> Question:
    A, k, se = 10 * rng.integers(20, 90), rng.integers(40, 99) / 100, rng.integers(1, 5) / 100
    A_se, half_life = rng.integers(5, 15), np.log(2) / k
    var_A, var_k, cov = A_se**2, se**2, round(0.6 * A_se * se, 2)
    return number(
        "For the model A exp(−kt), curve_fit returns the parameters [{A}, {k}] and the covariance "
        "[[{var_A}, {cov}], [{cov}, {var_k}]]. What is the uncertainty of the half-life?",
        half_life * se / k,
        "The uncertainty of k is √{var_k} = {se}. The half-life is ln 2/k = {half_life}, "
        "with the same relative uncertainty: {half_life} × {se}/{k} = {answer}.",
        {
            "The table holds variances. Take a square root.": half_life * var_k / k,
            "That is the uncertainty of k. Carry it into the half-life.": se,
            "That is the half-life itself.": half_life,
        },
        locals(),
        uncertainty=True,
    )


def error_bar_from_the_model(rng: Generator) -> Question:
    net, B, halvings = 10 * rng.integers(2, 12), rng.integers(10, 50), rng.integers(1, 5)
    H, mean = 10 * rng.integers(2, 9), net + B
    count = mean + pick(rng, [-1, 1]) * round(1.5 * np.sqrt(mean))
    start, time = net * 2**halvings, H * halvings
    return number(
        "A fitted decay starts at {start} counts above a background of {B}, and its half-life is "
        "{H} s. At {time} s you counted {count}. What σ does that row get?",
        np.sqrt(mean),
        "The model gives {net} + {B} = {mean} counts there. So σ = √{mean} = {answer}.",
        {
            "Take σ from the model, and not from the count.": np.sqrt(count),
            "The background is random too, so it stays under the root.": np.sqrt(net),
        },
        locals(),
    )


def call_curve_fit(rng: Generator) -> Question:
    V, K = 10 * rng.integers(5, 40), rng.integers(2, 10)
    known = pick(rng, [True, False])
    facts = (
        "The function rate(x, V, K) is Vx/(K + x). Your rates level off near {V}, and reach half "
        "of that near x = {K}."
    )
    bars = (
        "The array s holds known uncertainties."
        if known
        else "The array s holds uncertainties that are right only in their ratios."
    )

    def call(start: str, absolute: bool) -> str:
        return f"p0=[{start}], sigma=s, absolute_sigma={absolute}"

    return choice(
        rng,
        [facts, bars, "What do you give curve_fit?"],
        call(f"{V}, {K}", known),
        "The start follows the function's order: V is the limit, {V}, and K is the x of half the "
        "limit. absolute_sigma is True for known uncertainties, and False for relative ones.",
        {
            call(f"{V}, {K}", not known): "True is for known σ, and False for relative ones.",
            call(f"{K}, {V}", known): "The start follows the order of the function's parameters.",
            call(f"{V}, {V // 2}", known): "K is a value of x, and not a rate.",
        },
        locals(),
    )


def fit_an_enzyme(rng: Generator) -> Question:
    x = np.array([0.5, 1, 2, 4, 8, 16])
    V, K = rng.uniform(40, 90), rng.uniform(1.5, 4)
    y = (rate(x, V, K) + rng.normal(0, 1.5, len(x))).round(1)
    (V, K), straight = gauss_newton(x, y, V, K), fit(1 / x, 1 / y)
    data, start = arrays(x=x, y=y), y[-1]
    return number(
        "Fit y = Vx/(K + x) to these simulated rates, by least squares. What is K? {data}",
        K,
        "Start from V = {start:.0f} and K = 2, which you can read from the data. Your loop, or "
        "curve_fit, converges to V = {V:.1f} and K = {K}.",
        {
            "That is V.": V,
            "That is the straightened fit, which is only a start.": (
                straight.slope / straight.intercept
            ),
        },
        locals(),
    )
