"""The site's stand-ins give what pandas, SciPy and linfit.plot give."""

import numpy as np
import pytest
from pytest import approx
from scipy import special, stats

import linfit
from tools.site.live.standins import NeedsNotebook, distributions, pictures, tables


@pytest.mark.parametrize("dof", [1, 2, 3, 10, 57, 1000, 100_000])
def test_areas_agree_with_scipy_far_into_the_tails(dof):
    t, shares = np.array([-30, -6.4, -1, 0, 0.3, 2.5]), np.array([0.01, 0.5, 0.6, 0.975])
    ours, theirs = distributions.TDistribution(dof), stats.t(dof)
    assert ours.cdf(t) == approx(theirs.cdf(t), rel=1e-7, abs=0)
    assert ours.sf(-t) == approx(theirs.sf(-t), rel=1e-7, abs=0)
    assert ours.ppf(shares) == approx(theirs.ppf(shares))
    values = stats.chi2.isf([1, 0.999, 0.5, 0.01, 1e-40], dof)
    above = special.chdtrc(dof, values)
    assert distributions.SPECIAL["chdtrc"](dof, values) == approx(above, rel=1e-7, abs=0)
    for top in (1, 2, 9, 200):
        values = stats.f.isf([1, 0.9, 0.1, 1e-9], top, dof)
        above = special.fdtrc(top, dof, values)
        assert distributions.SPECIAL["fdtrc"](top, dof, values) == approx(above, rel=1e-6, abs=0)
        assert distributions.SPECIAL["fdtri"](top, dof, shares) == approx(
            special.fdtri(top, dof, shares)
        )


def test_tables_work_as_in_pandas():
    real = linfit.load_dataset("fares")
    results = []
    for table in (real, tables.DataFrame(real.to_dict("list"))):
        table["double"] = 2 * table["fare"]
        fare = table[table["service"] == "premium"]["double"]
        logs = np.log(fare).rename("ln fare")
        numbers = fare.mean(), fare.std(), np.std(fare), logs.var(), np.sum(logs), len(table.head())
        assert all(np.isscalar(number) for number in numbers)
        results.append((numbers, (logs.name, list(table[["fare", "double"]]), table.shape)))
    assert results[1][0] == approx(results[0][0]) and results[1][1] == results[0][1]
    with pytest.raises(NeedsNotebook, match="DataFrame.groupby"):
        table.groupby("service")


def test_a_report_has_the_fit_beside_its_residuals():
    pictures.report(linfit.fit([1, 2, 3, 4], [2, 3, 5, 6]))
    scene = pictures.drawn.pop()
    left, right = scene.board.panels
    marks = {(mark.panel, mark.role): mark for mark in scene.marks}
    assert marks[left, "fitted"].y == approx(0.5 + 1.4 * marks[left, "fitted"].x)
    assert marks[right, "residual dots"].y == approx([0.1, -0.3, 0.3, -0.1])
    assert not marks[right, "fitted"].y[:2].any()
    assert left.y.high > marks[left, "prediction band"].y.max() > 6
