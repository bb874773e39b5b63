"""Read what a learner types: a number such as 3/4, 0,75 or sqrt(9/16), a list, or some rows.

No code is run.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterable

from .keyboard import plain
from .languages import DataError, listing

LONGEST = 200
SYMBOLS = str.maketrans({"–": "-", "—": "-", "×": "*", "·": "*", "÷": "/", "^": "**"})
RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
UNCLEAR = [  # where a mark may be a decimal point, the mark, and what else it may be
    (r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)", ",", ""),
    (r"(?<![\d.,])\d+·(?!10 *(\^|\*\*|……|[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]))\d+(?![\d.,])", "·", "*"),
]
OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
FUNCTIONS = {"sqrt": math.sqrt, "exp": math.exp, "ln": math.log, "log10": math.log10}


class Unreadable(DataError):
    """The text is not a number. The message says why."""


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            return float(number)
        case ast.Name(id="pi" | "π"):
            return math.pi
        case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
            return OPERATORS[type(op)](_value(operand))
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            return OPERATORS[type(op)](_value(left), _value(right))
        case ast.Call(ast.Name(name), [argument], []) if name in FUNCTIONS:
            return FUNCTIONS[name](_value(argument))
    raise SyntaxError


def read_letter(text: str) -> str:
    """The letter in b, (B), "b" or "b. The words of that option". Nothing, if there is none."""
    match = re.fullmatch(r"\W*([a-z])(\W*|[.):] *\w\w.*)", plain(text).lower())
    return match[1] if match else ""


def read_words(text: str) -> str:
    """A text as it is compared: without its spaces, capitals, quotes or last full stop."""
    return "".join(plain(text).lower().split()).strip("\"'").removesuffix(".")


def _as_python(text: str) -> str:
    """A calculation as people write it, in Python's spelling."""
    formula = text.lower().translate(SYMBOLS).lstrip("= ")
    formula = formula.replace("……", "**")  # what the ^ key types in Chinese
    formula = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: "**" + power[0].translate(RAISED), formula)
    formula = re.sub(r"(?<=[\d)]) *x *(?=[\d.(])", "*", formula)  # 2x10^-3
    formula = re.sub(r"(?<=\d),(?=\d)", ".", formula)
    formula = re.sub(r"(?<![\d.])0+(?=\d)", "", formula)  # 05 is 5
    return re.sub(r"√([\d.]+)", r"sqrt(\1)", formula).replace("√", "sqrt")


def read_number(text: str, percent: bool = False) -> float:
    """The number in the text. 75% is 0.75, unless the question asked for a `percent`."""
    if len(text) > LONGEST:
        raise Unreadable("That is over {limit} characters long. Give one number.", limit=LONGEST)
    text = plain(text).strip().removesuffix(".")
    text = re.sub(r"(?<![\d.,])0·(?=\d)", "0.", text)  # Nobody multiplies by 0.
    for pattern, mark, otherwise in UNCLEAR:
        if unclear := re.search(pattern, text):
            raise Unreadable(
                "{typed} could mean {point} or {whole}. Write one of those.",
                typed=unclear[0],
                point=unclear[0].replace(mark, "."),
                whole=unclear[0].replace(mark, otherwise),
            )
    formula = _as_python(text.removesuffix("%"))
    try:
        if re.search("[#_]|0[box]|^--", formula):  # These mean something only to Python.
            raise SyntaxError
        value = _value(ast.parse(formula, mode="eval").body)
    except (ZeroDivisionError, OverflowError, ValueError):
        value = math.nan
    except SyntaxError:
        raise Unreadable(
            "That cannot be read as one number. Leave out units and words. A calculation such "
            "as 2 * (5 - 1) / 3 is fine, and it may use {functions} and pi.",
            functions=listing(FUNCTIONS),
        ) from None
    if not math.isfinite(value):
        raise Unreadable("That calculation has no value. Look for a division by zero, for example.")
    return value / 100 if text.endswith("%") and not percent else value


def read_list(text: str) -> list[str]:
    """The items in "-999; lost". A plain comma divides them only if a space follows it."""
    items = re.split(r"[;；、]|,\s|，", text)
    return [item.strip() for item in items if item.strip()]


def read_numbers(text: str) -> list[float]:
    """The numbers in "4.6 4.7", "4,6; 4,7" or "39/10、4". 4,6 alone could be one number or two."""
    spaces = r"(?<=[\d)%])\s+(?=[-+]?[\d.])"
    items = [item for part in read_list(text) for item in re.split(spaces, plain(part))]
    if len(items) == 1 and re.fullmatch(r"[-+]?\d+,\d+", items[0]):
        raise Unreadable(
            "{typed} could mean {point} or {whole}. Write one of those.",
            typed=items[0],
            point=items[0].replace(",", "."),
            whole=items[0].replace(",", "; "),
        )
    parts = [item.split(",") if "." in item or item.count(",") > 1 else [item] for item in items]
    return [read_number(number) for part in parts for number in part]


def read_ranges(text: str, last: int) -> list[range]:
    """The rows meant by "2-4, 7, 9-" or "3～5、8", as runs in the order given."""
    found = []
    for part in re.findall(r"[^\s,;、]+", re.sub(r" *[-–—~〜至到] *", "-", plain(text))):
        start, dash, end = part.partition("-")
        end = end or (str(last) if dash else start)
        if not (start.isdecimal() and end.isdecimal() and 1 <= int(start) <= int(end) <= last):
            raise Unreadable(
                "{part!r} is not among the rows 1 to {last}. Write rows as in 2-4, 7.",
                part=part,
                last=last,
            )
        found.append(range(int(start), int(end) + 1))
    return found


def read_rows(text: str, last: int) -> list[int]:
    """The same rows one by one, in order."""
    return sorted({row for run in read_ranges(text, last) for row in run})


def write_rows(rows: Iterable[int]) -> str:
    """Row numbers as short text, such as "2-4, 7"."""
    chosen = set(rows)
    starts, ends = [sorted(row for row in chosen if row + step not in chosen) for step in (-1, 1)]
    return ", ".join(f"{a}-{b}" if a < b else f"{a}" for a, b in zip(starts, ends))
