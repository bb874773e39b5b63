"""Each 95% interval of lab.report catches the truth in 92 to 97% of simulated experiments."""

import numpy as np
import pandas as pd
import pytest

from linfit import lab

RUNS = 300
X = np.linspace(1, 10, 8)
TRIALS = ["a", "b", "c"]


def report(x, y, **options):
    return lab.report(pd.DataFrame({"x": x, "y": y}), "x", "y", **options)


def of_trials(rng, shared):
    readings = 2 * X + rng.normal(0, shared, 8) + rng.normal(0, 0.5, (3, 8))
    return lab.report(pd.DataFrame({"x": X} | dict(zip(TRIALS, readings))), "x", TRIALS)


def trials(rng):
    return of_trials(rng, 0).parameters["slope"], 2


def trials_with_a_shared_error(rng):
    return of_trials(rng, 1).parameters["slope"], 2


def trials_that_are_separate_runs(rng):
    readings = rng.normal(2, 0.05, (3, 1)) * X + rng.normal(0, 0.02, (3, 8))
    table = pd.DataFrame({"x": X} | dict(zip(TRIALS, readings)))
    return lab.report(table, "x", TRIALS).parameters["slope"], 2


def a_pendulum_whose_lengths_were_set_once(rng):
    length = np.linspace(0.3, 1.3, 6)
    times = 20 * np.pi * np.sqrt(rng.normal(length, 0.005) / 9.81) + rng.normal(0, 0.1, (3, 6))
    found = report(length, (times.mean(axis=0) / 10) ** 2)
    return found.result(lambda slope: 4 * np.pi**2 / slope), 9.81


def an_activation_energy(rng):
    inverse = 1 / (290 + 4 * X)
    k = 2e7 * np.exp(-6600 * inverse) * rng.normal(1, 0.05, 8)
    return report(inverse, np.log(k)).parameters["slope"], -6600


def one_reading_taken_back_through_trials(rng):
    return of_trials(rng, 0.2).read_back(7 + rng.normal(0, 0.2) + rng.normal(0, 0.5)), 3.5


def readings_taken_back(rng):
    return report(X, rng.normal(0.06 * X, 0.01)).read_back(rng.normal(0.54, 0.01, 2)), 9


def percentages(rng):
    y = 3 * X**2 * rng.normal(1, 0.1, 8)
    return report(X, y, model="power", sigma="10%").parameters["coefficient"], 3


def low_counts_on_a_background(rng):
    time = np.linspace(0, 12, 60)
    counts = rng.poisson(25 * np.exp(-time / 2) + 1.5)
    return report(time, counts, model="exponential", sigma="counts").parameters["background"], 1.5


def error_bars_in_x(rng):
    found = report(rng.normal(X, 0.4), rng.normal(2 * X, 0.3), sigma=0.3, sigma_x=0.4)
    return found.parameters["slope"], 2


def error_bars_ten_times_too_small(rng):
    return report(X, rng.normal(2 * X, 1), sigma=0.1).parameters["slope"], 2


def correlated_parameters_and_a_measurement(rng):
    found = report(X[:5], 0.035 * (7 + X[:5]) + rng.normal(0, 0.004, 5))
    return found.result(
        lambda intercept, slope, d: d * intercept / slope, d=(rng.normal(2, 0.06), 0.06)
    ), 14


@pytest.mark.parametrize(
    "experiment",
    [
        trials,
        trials_with_a_shared_error,
        trials_that_are_separate_runs,
        a_pendulum_whose_lengths_were_set_once,
        an_activation_energy,
        one_reading_taken_back_through_trials,
        readings_taken_back,
        percentages,
        low_counts_on_a_background,
        error_bars_in_x,
        error_bars_ten_times_too_small,
        correlated_parameters_and_a_measurement,
    ],
)
def test_an_interval_covers(experiment, monkeypatch):
    monkeypatch.setattr(lab.Report, "findings", {})  # They take time, and change no number.
    rng = np.random.default_rng(0)
    runs = [experiment(rng) for _ in range(RUNS)]
    intervals = [(*found.interval(), truth) for found, truth in runs]
    assert 0.92 <= np.mean([low < truth < high for low, high, truth in intervals]) <= 0.97
