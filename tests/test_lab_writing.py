"""One rule writes every value with its ±."""

import pytest

from linfit.support.uncertainty import plus_or_minus


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ((152.3671, 2.4482), "152.4 ± 2.4"),
        ((0.996, 0.0996), "1.00 ± 0.10"),
        ((12345.6, 234), "(1.235 ± 0.023)×10⁴"),
        ((-9.8, 0.051, "m/s²"), "(-9.800 ± 0.051) m/s²"),
        ((-0.001, 0.2), "0.00 ± 0.20"),
        ((-0.01, 0.2), "-0.01 ± 0.20"),
        ((6.512e-34, 1.8e-35, "J s"), "(6.51 ± 0.18)×10⁻³⁴ J s"),
        ((2.03e11, 4.4e9), "(2.030 ± 0.044)×10¹¹"),
        ((1e-20, 3e-7), "(0.0 ± 3.0)×10⁻⁷"),
        ((0.1 + 0.2, 0), "0.3 ± 0"),
    ],
)
def test_two_figures_of_the_uncertainty(given, written):
    assert plus_or_minus(*given) == written
