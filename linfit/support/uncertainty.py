"""The one way to write a value with its ±: by lesson 12's rule, from the uncertainties package."""

import re
from math import inf


def plus_or_minus(value: float, uncertainty: float, unit: str = "") -> str:
    """Two figures of the uncertainty, and the value to the same decimal place.

    A power of ten takes the place of zeros that would only show the size.

    >>> plus_or_minus(0.996, 0.0996), plus_or_minus(6.512e-34, 1.8e-35, "J s")
    ('1.00 ± 0.10', '(6.51 ± 0.18)×10⁻³⁴ J s')
    """
    from uncertainties import ufloat  # not at the top: it is slow to load, and the site has none

    if 0 < uncertainty < inf:
        text = format(ufloat(value, uncertainty), ".2uP").replace("±", " ± ")
        text = re.sub(r"-(?=[0.]+ )", "", text)  # A value that rounds to 0 has no sign.
    else:
        text = f"{value + 0.0:.10g} ± {uncertainty:g}"
    if not unit:
        return text
    return f"{text} {unit}" if text.startswith("(") else f"({text}) {unit}"
