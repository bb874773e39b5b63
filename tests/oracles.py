"""For each kind of practice question, its answer worked out from its own text or picture.

An oracle has its kind's name. It takes the question, and then the numbers in its text. It gives
the right number or, for a choice, a test that tells whether an option is right.
"""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

import numpy as np
import sympy
from scipy import linalg, optimize, stats

EXACTLY = dict.fromkeys(["xtol", "ftol", "gtol"], 1e-15)


def numbers(text):
    """Each number, with the minus sign that stands before it."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text).replace("− ", "-").replace("−", "-")
    return [float(found) for found in re.findall(r"-?\d+(?:\.\d+)?", text)]


def points(q):
    return np.array([numbers(pair) for pair in re.findall(r"\([^()]+, [^()]+\)", q.text)]).T


def line(q):
    a, sign, b = re.search(r"ŷ = (\d+) ([+−]) ([\d.]*)x", q.text).groups()
    return np.poly1d([numbers(sign + (b or "1"))[0], float(a)])


def marks(q, role):
    return [mark.xy for mark in q.picture.marks if mark.role == role]


def derivative(f, at):
    return (f(at + 1e-5) - f(at - 1e-5)) / 2e-5


def pasted(q):
    """The arrays that a learner gets by copying the end of the question into a cell."""
    names = {}
    exec(re.search(r"\w+ = np\.array.*", q.text)[0], {"np": np}, names)
    return names.values()


def curve_fit(model, x, y, start):
    return optimize.curve_fit(model, x, y, start, method="trf", jac="cs", **EXACTLY)


def says(words):
    return lambda option: words in option


def data_with(n, sxx, sse=0.0, slope=0.0):
    """Centred points that have these sums."""
    x = np.linspace(-1, 1, int(n))
    e = x**2 - np.mean(x**2)
    x *= np.sqrt(sxx / (x @ x))
    return x, slope * x + e * np.sqrt(sse / (e @ e))


def variance_of_height(x, at):
    design = np.vander(x, 2)
    return np.array([at, 1]) @ np.linalg.inv(design.T @ design) @ [at, 1]


def fault_in(q):
    x, e = marks(q, "residual dots")[0].T
    if np.sort(abs(e))[-1] > max(2 * np.sort(abs(e))[-2], 7):
        return "outlier"
    if np.corrcoef((x - x.mean()) ** 2, e)[0, 1] ** 2 > 0.5:
        return "bend"
    if stats.pearsonr(e[1:], e[:-1]).statistic > 0.5:
        return "wander"
    return "fan" if e[-25:].std() > 2.2 * e[:25].std() else "none"


def write_out_a_sum(q, x1, x2, x3, a, b):
    return sum(a * x + b for x in (x1, x2, x3))


def array_arithmetic(q, *_):
    array, formula = re.fullmatch(r"Let x = (.*)\. What is (.*)\?", q.text).groups()
    return eval(formula, {"np": np, "x": eval(array)})


def chain_rule(q, y, minus_x, at):
    b = sympy.Symbol("b")
    return float(((y + minus_x * b) ** 2).diff(b).subs(b, at))


def standard_deviation(q, *found):
    return stats.tstd(found[:3])


def one_residual(q, x, y, *_):
    return y - line(q)(x)


def score_a_line(q, *_):
    x, y = points(q)
    return np.linalg.norm(y - line(q)(x)) ** 2


def pick_the_best_line(q):
    best = np.polyfit(*marks(q, "data")[0].T, 1)
    drawn = [np.polyfit(*ends[:2].T, 1) for ends in marks(q, "guess")]
    titles = [panel.title for panel in q.picture.board.panels]
    return lambda option: np.allclose(drawn[titles.index(option)], best)


def why_squares(q):
    lengths = {option: np.linalg.norm(numbers(option)) for option in q.options}
    return lambda option: lengths[option] < min(lengths.values()) + 1e-9


def slope_in_context(q, *_):
    return says(f"they differ by {line(q)[1]:g} in y, on average")


def predict_from_a_fit(q, at, *_):
    return np.polyval(np.polyfit(*pasted(q), 1), at)


def beat_a_guess(q, *_):
    x, y = pasted(q)
    return np.sum((line(q)(x) - np.polyval(np.polyfit(x, y, 1), x)) ** 2)


def rules_for_sums(q, n, sum_x, sum_y, minus_a, minus_b):
    return sum(sum_y / n + minus_a + minus_b * sum_x / n for _ in range(int(n)))


def a_partial_derivative(q, *found):
    (x, y), (a, b) = points(q), found[-2:]
    if "∂S/∂α" in q.text:
        return derivative(lambda a: np.sum((y - a - b * x) ** 2), a)
    return derivative(lambda b: np.sum((y - a - b * x) ** 2), b)


def solve_for_the_slope(q, n, x, y, xx, xy):
    return np.linalg.solve([[n, x], [x, xx]], [y, xy])[1]


def solve_for_the_intercept(q, x_mean, y_mean, sxx, sxy):
    x, y = data_with(5, sxx, 1, sxy / sxx)
    return np.polyfit(x + x_mean, y + y_mean, 1)[1]


def score_another_line(q, n, sse, sxx, u, v):
    x, y = data_with(n, sxx, sse)
    return np.sum((y - u - v * x) ** 2)


def find_a_lost_residual(q, *found):
    sums = np.vander(found[:4], 2).T
    return np.linalg.solve(sums[:, 2:], -sums[:, :2] @ found[4:])[1]


def solve_from_the_data(q, *_):
    return stats.linregress(*pasted(q)).intercept


def follow_the_code(q, *found):
    return 3 * np.cov(found[:4], found[4:])[0, 1]


def slope_by_hand(q, *_):
    return np.polyfit(*points(q), 1)[0]


def estimate_the_correlation(q):
    r = np.corrcoef(marks(q, "data")[0].T)[0, 1]
    return lambda option: abs(numbers(option)[0] - r) < 0.1


def regress_to_the_mean(q, mean_x, s_x, mean_y, s_y, r, x):
    return mean_y + (r * s_x * s_y) / s_x**2 * (x - mean_x)


def slope_from_the_correlation(q, var_x, var_y, r):
    return np.polyfit(*data_with(9, var_x, var_y * (1 - r**2), r * (var_y / var_x) ** 0.5), 1)[0]


def correlation_of_data(q, *_):
    return stats.pearsonr(*pasted(q)).statistic


def predict_x_from_y(q, at, *_):
    x, y = pasted(q)
    return np.polyval(np.polyfit(y, x, 1), at)


def simulate_a_point(q, a, b, sigma, x, draw):
    return stats.norm.ppf(stats.norm.cdf(draw), a + b * x, sigma)


def area_under_the_bell(q, sigma, n, distance):
    return n * stats.norm.sf(distance, scale=sigma)


def plan_an_experiment(q, n, sd, more, wider, noisier):
    before, after = np.linspace(0, 1, int(n)), np.linspace(0, wider, int(more))
    return sd * noisier * np.sqrt(n * before.var() / (more * after.var()))


def bias_or_bad_luck(q, *_):
    x, height = marks(q, "histogram")[0].T
    biased = abs(np.average(x, weights=height) - marks(q, "true")[0][0, 0]) > 0.2
    return says("is biased, and more points alone would not" if biased else "unbiased, and more")


def gap_from_the_errors(q, b, *found):
    x, errors = np.reshape(found, (2, 4))
    return np.polyfit(x, b * x + errors, 1)[0]


def aim_of_the_intercept(q, a, b, width, low, high):
    return a + width * stats.uniform(low, high).mean()


def errors_against_residuals(q, a, b, *_):
    x, y = pasted(q)
    return np.sum((y - a - b * x) ** 2) - np.polyfit(x, y, 1, full=True)[1][0]


def r_squared_by_hand(q, *found):
    return 1 - found[4] / (4 * np.var(found[:4]))


def r_squared_from_the_slope(q, slope, sxx, sse):
    return np.corrcoef(*data_with(9, sxx, sse, slope))[0, 1] ** 2


def predict_r_squared(q, slope, sigma, spread):
    return np.corrcoef(*data_with(1000, 1000 * spread**2, 1000 * sigma**2, slope))[0, 1] ** 2


def say_it_correctly(q, r_squared):
    return says(f"removes {r_squared:.0%} of the squared misses")


def what_changes_r_squared(q, r_squared, n, k):
    def summary(n=n, width=1, noise=1, unit=1):
        x, y = data_with(n, n * width**2 * r_squared, n * noise**2 * (1 - r_squared), 1)
        return np.corrcoef(x, y)[0, 1] ** 2, np.std(unit * (y - x))

    changes = {"range": {"width": k}, "meter": {"noise": k}, "unit": {"unit": k}}
    change = next((c for word, c in changes.items() if word in q.text), {"n": k * n})
    moves = tuple(np.sign(np.subtract(summary(**change), summary()).round(6)))
    words = {(1, 0): "is higher", (-1, 1): "is lower", (0, 1): "is the same", (0, 0): "are both"}
    return says(words[moves])


def name_the_fault(q):
    words = {"none": "Nothing", "bend": "bends", "fan": "unequal", "outlier": "outlier"}
    return says((words | {"wander": "dependent"})[fault_in(q)])


def r_squared_of_data(q, *_):
    return stats.linregress(*pasted(q)).rvalue ** 2


def size_of_a_miss(q, *_):
    x, y = pasted(q)
    return np.std(y - np.polyval(np.polyfit(x, y, 1), x))


def combine_variances(q, sd, a, b):
    return np.hypot(a * sd, b * sd)


def standard_error_by_pencil(q, n, sse, sxx):
    return stats.linregress(*data_with(n, sxx, sse, 1)).stderr


def end_of_an_interval(q, n, b, se, dof, t_star, level):
    assert dof == n - 2 and abs(t_star - stats.t.ppf(0.975, dof)) < 0.0051
    return b - t_star * se if "lower" in q.text else b + t_star * se


def read_the_evidence(q, p):
    assert not 0.02 < p < 0.1
    return says("would be rare" if p < 0.05 else "would be quite common")


def limits_on_a_prediction(q, n, s, sxx, t_star, level, at):
    assert abs(t_star - stats.t.ppf(0.975, n - 2)) < 0.0051
    return t_star * s * np.sqrt(variance_of_height(data_with(n, sxx)[0], at) + ("new" in q.text))


def error_of_the_intercept(q, *_):
    return stats.linregress(*pasted(q)).intercept_stderr


def interval_from_data(q, *_):
    x, y = pasted(q)
    found = stats.linregress(x, y)
    return stats.t.interval(0.95, len(x) - 2, found.slope, found.stderr)[1]


def take_one_step(q, *found):
    (x, y), (a, b, rate) = points(q), found[-3:]
    return b - rate * derivative(lambda b: np.mean((y - a - b * x) ** 2), b)


def largest_rate(q, *curvatures):
    return optimize.brentq(lambda r: abs(1 - r * np.array(curvatures)).max() - 1, 1e-6, 99)


def distance_left(q, bottom, curvature, w, rate, steps):
    for _ in range(int(steps)):
        w -= rate * derivative(lambda w: curvature * w**2 / 2, w)
    return w


def read_a_loss_curve(q):
    excess = marks(q, "guess")[0][:, 1] - marks(q, "fitted")[0][0, 1]
    left = excess[-1] / excess[0]
    return says("Lower" if left > 1 else "Raise" if left > 0.1 else "Keep")


def back_to_data_units(q, minus_mean, d, a, b):
    return a + b * (0 + minus_mean) / d


def descend_on_data(q, start, steps, rate, *_):
    x, y = pasted(q)
    design, best = np.vander(x, 2), np.polyfit(x, y, 1)
    shrink = np.eye(2) - rate * 2 * design.T @ design / len(x)
    return (best + np.linalg.matrix_power(shrink, int(steps)) @ (start - best))[1]


def limit_from_data(q, *_):
    (x,) = pasted(q)
    return len(x) / linalg.svdvals(np.vander(x, 2))[0] ** 2


def predict_with_a_category(q, a, b, centre, coast, area):
    return np.dot([a, b, centre, coast], [1, area, "in the centre" in q.text, "on the c" in q.text])


def count_the_columns(q, degree, *categories):
    rng = np.random.default_rng(0)
    columns = [np.vander(rng.normal(size=150), int(degree) + 1)]
    columns += [np.eye(int(k))[rng.permutation(150) % int(k)] for k in categories]
    return np.linalg.matrix_rank(np.hstack(columns))


def read_an_interaction(q, a, b, c, d):
    return derivative(lambda water: a + b * water + c * 1 + d * water * 1, 3)


def holding_the_others_fixed(q, a, b, c, asked):
    assert c == asked
    return says(f"At the same area, houses with one more room cost {-c:g} less")


def spot_overfitting(q):
    degrees, rmse = marks(q, "other")[0].T
    assert q.picture.board.legend["other"] == "hold-out"
    return degrees[rmse.argmin()]


def fit_two_predictors(q, *_):
    age, km, price = pasted(q)
    return linalg.lstsq(np.c_[age, km, age**0], price)[0][0]


def score_on_held_out_points(q, degree, *_):
    x, y, x_test, y_test = pasted(q)
    misses = y_test - np.polyval(np.polyfit(x, y, int(degree)), x_test)
    return np.linalg.norm(misses) / len(misses) ** 0.5


def count_what_is_left(q, mean, sd, digits):
    return digits - np.log10((mean**2 + sd**2) / sd**2)


def a_short_calculator(q, x1, x2, x3, squares, of_mean):
    assert (squares, of_mean) == (x1**2 + x2**2 + x3**2, (x1 + x2 + x3) ** 2 / 3)
    kept = Context(4, ROUND_HALF_UP).create_decimal
    return float(kept(squares) - kept(of_mean))


def choose_the_safe_formula(q, *found):
    name, size = re.search(r"array (\w+) .* near (\S+),", q.text).groups()
    arrays = float(size) + np.random.default_rng(0).uniform(0, 9, (5, 21))

    def error(option, x):
        got = eval(option, {"np": np, name: x, "m": x.mean(), "n": len(x)})
        return abs(got / (len(x) * np.var(x - x[0])) - 1)

    return lambda option: max(error(option, x) for x in arrays) < 1e-10


def digits_at_risk(q, base, power, digits):
    design = np.diag([base**power, 1])
    solved = design if "QR" in q.text else design.T @ design
    return digits - np.log10(np.linalg.cond(solved))


def make_it_perpendicular(q, *_):
    a, v = points(q).T
    normal = linalg.null_space([a])[:, 0]
    return (normal @ v * normal)[0]


def read_a_power_law(q, a, b, k):
    return np.exp(a + b * np.log(7 * k)) / np.exp(a + b * np.log(7))


def read_steady_growth(q, a, b, days):
    return np.exp(a + b * (3 + days)) / np.exp(a + b * 3)


def choose_a_remedy(q):
    words = {"none": "Keep", "bend": "curve", "fan": "weights", "outlier": "record"}
    return says((words | {"wander": "blocks"})[fault_in(q)])


def write_a_conclusion(q, low, high, b, *_):
    return says(f"From {low:g} to {high:g} hours, each extra hour goes with about {b}")


def fit_a_power_law(q, *_):
    return np.polyfit(*np.log10(list(pasted(q))), 1)[0]


def compare_two_slopes(q, *_):
    x, *groups = pasted(q)
    a, b = [stats.linregress(x, y) for y in groups]
    return (b.slope - a.slope) / (a.stderr**2 + b.stderr**2) ** 0.5


def keep_or_drop_the_intercept(q, *_):
    x, y = pasted(q)
    return linalg.lstsq(np.c_[x] if "You have checked" in q.text else np.vander(x, 2), y)[0][0]


def weighted_mean(q, y1, s1, y2, s2):
    return np.polyfit([0, 1], [y1, y2], 0, w=[1 / s1, 1 / s2])[0]


def chi_squared_by_hand(q, *found):
    e, sigma = found[:3], found[3:]
    return 2 * np.sum(stats.norm.logpdf(0, 0, sigma) - stats.norm.logpdf(e, 0, sigma))


def judge_the_error_bars(q, n, chi_squared):
    below = stats.chi2.cdf(chi_squared, n - 2)
    return says("too large" if below < 0.001 else "too small" if below > 0.999 else "reasonable")


def known_or_relative(q, n, sxx, sse, _):
    scaling = "unscaled" if "as known" in q.text else True
    return np.polyfit(*data_with(n, sxx, sse), 1, cov=scaling)[1][0, 0] ** 0.5


def propagate_an_uncertainty(q, b, se, c):
    f = {"/β": lambda b: c / b, "β²": lambda b: c * b**2, "ln β": lambda b: c * np.log(b)}
    return se * abs(derivative(next(f[form] for form in f if form in q.text), b))


def round_a_result(q, value, se):
    se = Context(2).create_decimal(str(se))
    return lambda option: option == f"{Decimal(str(value)).quantize(se)} ± {se}"


def compare_with_theory(q, theory, n, measured, se):
    return (measured - theory) / se


def read_back_an_unknown(q, n, b, s, sxx, m, above):
    return s * np.sqrt(1 / m + variance_of_height(data_with(n, sxx)[0], above / b)) / b


def uncertainty_of_a_mean(q, y1, s1, y2, s2):
    assert abs(y1 - y2) < 2 * np.hypot(s1, s2)  # so that they may be combined
    return np.polyfit([0, 1], [y1, y2], 0, w=[1 / s1, 1 / s2], cov="unscaled")[1].item() ** 0.5


def find_an_error_bar(q, first, second):
    return (
        stats.poisson(first).std() / second
        if "detector" in q.text
        else stats.uniform(0, first).std()
    )


def fit_with_error_bars(q, *_):
    x, y, sigma = pasted(q)
    return np.polyfit(x, y, 1, w=1 / sigma)[0]


def fit_three_trials(q, *_):
    return stats.linregress(*pasted(q)).stderr


def propagate_a_quotient(q, in_a, in_b):
    formula = re.search(r"f = (\S+)\.", q.text)[1].replace("ab", "a*b")
    f = eval("lambda a, b: " + formula.replace("²", "**2").replace("³", "**3"))
    by_a, by_b = derivative(lambda a: f(a, 1), 1), derivative(lambda b: f(1, b), 1)
    return np.hypot(by_a * in_a, by_b * in_b)


def combine_error_bars(q, slope, in_x, in_y):
    return np.std([dy - slope * dx for dx in (-in_x, in_x) for dy in (-in_y, in_y)])


def measure_g(q, *_):
    length, period = pasted(q)
    return 1 / np.polyfit(length, (period / (2 * np.pi)) ** 2, 1)[0]


def standard_addition(q, *_):
    return curve_fit(lambda x, c, b: b * (c + x), *pasted(q), [7, 0.03])[1][0, 0] ** 0.5


def differentiate_a_model(q, V, K, x):
    return derivative(lambda K: V * x / (K + x), K)


def take_a_step(q, guess, *found):
    return guess + linalg.lstsq(np.c_[list(found[3:6])], found[:3])[0][0]


def start_from_a_straightened_fit(q, _, __, intercept, slope):
    return optimize.brentq(lambda x: 1 / (intercept + slope / x) - 0.5 / intercept, 1e-3, 1e3)


def read_a_covariance_table(q, A, k, *table):
    return abs(derivative(lambda k: np.log(2) / k, k)) * table[-1] ** 0.5


def error_bar_from_the_model(q, start, background, half_life, time, count):
    return stats.poisson(start * 0.5 ** (time / half_life) + background).std()


def call_curve_fit(q, V, K):
    return says(f"[{V:g}, {K:g}], sigma=s, absolute_sigma={'known' in q.text}")


def fit_an_enzyme(q, *_):
    return curve_fit(lambda x, V, K: V * x / (K + x), *pasted(q), [60, 2])[0][1]
