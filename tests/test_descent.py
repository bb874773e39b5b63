import numpy as np
import pytest
from pytest import approx

from linfit import DataError, exact_coefficients, gradient_descent, worked_example

X, Y = [50, 80, 110, 140], [2, 3, 5, 6]


def test_defaults():
    walk = gradient_descent(X, Y)
    assert walk.converged and not walk.diverged
    assert (walk.intercept, walk.slope) == approx((-13 / 30, 7 / 150))


@pytest.mark.parametrize("seed", range(30))
def test_any_units_and_offsets(seed):
    rng = np.random.default_rng(seed)
    x, noise = rng.normal(size=(2, 25))
    units, offsets = 10.0 ** rng.uniform(-30, 30, 2), 10.0 ** rng.uniform(0, 12, 2)
    x, y = (x + offsets[0]) * units[0], (x + noise - offsets[1]) * units[1]
    walk = gradient_descent(x, y)
    assert walk.converged
    assert walk.path[-1] == approx(np.array(exact_coefficients(x, y), float), rel=1e-6, abs=0)


@pytest.mark.parametrize("standardize", [True, False])
def test_path_and_losses_are_in_the_datas_units(standardize):
    x, y = worked_example()
    walk = gradient_descent(x, y, max_steps=20, standardize=standardize)
    assert walk.path.shape == (21, 2) and walk.path[0] == approx([0, 0])
    assert walk.losses == approx([np.mean((y - a - b * x) ** 2) for a, b in walk.path])
    assert (np.diff(walk.losses) < 0).all()


def test_first_step_by_hand():
    walk = gradient_descent([1, 2], [3, 5], learning_rate=0.1, max_steps=1, standardize=False)
    assert walk.path[1] == approx([0.8, 1.3])


@pytest.mark.parametrize("rate", [0.01, 10, 1e300])
def test_too_large_a_rate_diverges_without_a_warning(rate):
    walk = gradient_descent(X, Y, learning_rate=rate, standardize=False)
    assert walk.diverged and not walk.converged and "diverged" in repr(walk)
    assert np.isfinite(walk.path).all()


def test_the_limit_of_the_worked_example():
    x, y = worked_example()
    assert gradient_descent(x, y, learning_rate=0.0080, standardize=False).converged
    assert gradient_descent(x, y, learning_rate=0.0081, standardize=False).diverged
    assert gradient_descent(x, y, learning_rate=0.0081, standardize=False, max_steps=5).diverged


@pytest.mark.parametrize("options", [{"learning_rate": 1e-20}, {"standardize": False}])
def test_getting_nowhere_is_not_converging(options):
    walk = gradient_descent(np.add(X, 1e9), Y, max_steps=500, **options)
    assert not walk.converged and not walk.diverged


def test_constant_y():
    walk = gradient_descent(X, [0.1] * 4)
    assert walk.converged and (walk.intercept, walk.slope) == approx((0.1, 0))


@pytest.mark.parametrize(
    "options", [{"learning_rate": 0}, {"learning_rate": -1}, {"max_steps": -1}]
)
def test_bad_settings(options):
    with pytest.raises(DataError, match=next(iter(options))):
        gradient_descent(X, Y, **options)
