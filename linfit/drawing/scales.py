"""Round numbers for axes and sliders, and how to write them, in any units."""

from math import ceil, floor, log10

RAISE = str.maketrans("−-0123456789", "⁻⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+")


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20, 50… (or 0.5, 0.2…) that is at least this large."""
    power = floor(log10(least))
    steps = (float(f"{digit}e{power}") for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= least * (1 - 1e-9))


def last_power(step: float) -> int:
    """The power of ten of a step's last digit: -3 for 0.005, -2 for 0.25, and 1 for 20."""
    digits, power = f"{step:.5e}".split("e")
    return int(power) - len(digits.rstrip("0").partition(".")[2])


def multiple(count: int, step: float) -> float:
    """count × step, as it would be typed: 3 × 0.1 is 0.3."""
    return float(round(count * step, -last_power(step)))


def round_outwards(low: float, high: float, step: float) -> tuple[float, float]:
    return multiple(floor(low / step), step), multiple(ceil(high / step), step)


def number_format(size: float, step: float) -> str:
    """A format that shows a change of one step in numbers of this size."""
    place = last_power(step)
    if place >= -7 and size < 1e10:
        return f",.{max(-place, 0)}f"
    return f".{min(floor(log10(max(size, step))) - place, 15)}e"


def written(value: float, step: float) -> str:
    """A number, to the nearest step or a little finer."""
    return format(value, f"z{number_format(abs(value), step)}")


def round_ticks(low: float, high: float) -> list[float]:
    """Three to seven round numbers between two limits."""
    step = round_step((high - low) / 6.5)
    counts = range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)
    return [multiple(count, step) for count in counts]


def tick_labels(ticks: list[float]) -> list[str]:
    """Evenly spaced numbers, all written alike. A year gets no comma."""
    step = ticks[1] - ticks[0] if len(ticks) > 1 else 1
    size = max(map(abs, ticks), default=0)
    pattern = number_format(size, float(f"{step:.2e}"))
    if size < 10_000:
        pattern = pattern.removeprefix(",")
    return [_with_its_power(format(tick, f"z{pattern}")).replace("-", "−") for tick in ticks]


def _with_its_power(number: str) -> str:
    """5×10¹⁴, from 5e+14."""
    digits, _, power = number.partition("e")
    if not power:
        return number
    return f"{digits}×10{str(int(power)).translate(RAISE)}" if float(digits) else "0"
