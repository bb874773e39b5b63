"""The t distribution's multiplier without SciPy, so that the lessons can run on NumPy alone."""

from functools import lru_cache

import numpy as np


def _middle_share(angle: float, dof: int) -> float:
    """P(|T| < √dof × tan(angle)). For whole degrees of freedom it is a finite sum."""
    odd = dof % 2
    powers = np.arange(odd, dof - 1, 2)
    ratios = np.r_[1, (powers[1:] - 1) / powers[1:]][: len(powers)]
    total = np.sin(angle) * (ratios.cumprod() @ np.cos(angle) ** powers)
    return float(2 / np.pi * (angle + total) if odd else total)


@lru_cache(512)
def t_multiplier(dof: int, level: float = 0.95) -> float:
    """t*, such that this share of the t distribution lies between −t* and t*."""
    low, high = 0.0, np.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _middle_share(angle, dof) < level else (low, angle)
    return float(np.sqrt(dof) * np.tan(angle))
