import pytest

import linfit
from tools import nist

pytestmark = [
    pytest.mark.skipif(not nist.FOLDER.is_dir(), reason="Set LINFIT_NIST to the NIST problems."),
    pytest.mark.parametrize("name", nist.NAMES),
]
# What rounding the inputs to floats leaves of the certified values.
LIMITS = {"Norris": 14.1, "Pontius": 13.5, "Filip": 14.0, "Longley": 14.6, "Wampler2": 13.2}


def test_digits_match_the_best_peer(name):
    scores = nist.scores(name)
    ours, exact = scores.pop("fit"), scores.pop("exact_coefficients")
    assert ours >= max(7, max(scores.values()) - 1)
    assert round(exact, 1) >= (LIMITS | {"NoInt1": 14.7}).get(name, 15)


def test_certified_statistics(name):
    problem = nist.load(name)
    fit = linfit.fit(problem["x"], problem["y"], **problem["model"])
    for statistic in ("standard_errors", "residual_sd", "r_squared"):
        assert getattr(fit, statistic) == pytest.approx(problem[statistic], rel=1e-8, abs=0)
