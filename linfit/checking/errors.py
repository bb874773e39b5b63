"""What one of Python's errors most likely means, in a beginner's exercise."""

import re
from difflib import get_close_matches

from ..support.keyboard import plain
from ..support.languages import deferred, tr
from .kinds import COMMA, NO_ROOT

CARET = deferred("In Python, ^ is not a power. Write x**2 for x squared.")
QUOTES = deferred('Put the letter in quotes, as in "a". Without them, Python looks for a variable.')
BARE_LETTER = r"(?m)^\w+ *= *\(?({})[.)]? *(#.*)?$"

# Each table pairs a pattern with its cause. The first pattern that is found wins.
SYNTAX = {  # in Python's message and the line that it points to
    r"leading zeros.*\n.*\d,0": COMMA,
    r"invalid character '[“”‘’„]": deferred(
        'Python needs straight quotes, as in "a". Type them again.'
    ),
    r"U\+3000": deferred(
        "That line has a wide space, which Python cannot read. Switch your keyboard to English, "
        "or to half-width characters, while you write code."
    ),
    "invalid character": deferred(
        "Python knows only the keyboard's signs: - for minus, * for times, ** for power."
    ),
    BARE_LETTER.format("[a-zA-Z]"): QUOTES,
    "never closed|unmatched|does not match": deferred(
        "The brackets do not pair up. Count the opening ones and the closing ones."
    ),
    r"%\s*$": deferred(
        "Python has no percent sign. Write 0.5 for 50%, or 50 if percent is asked for."
    ),
    r"\n.*(?<![\w.])\d[\d.]* ?(?!for |if |in |else )[a-df-zA-Z]": deferred(
        "Write a product with *, as in 2 * x, and write a number without its unit."
    ),
    "": deferred("Python cannot read that line. Look for a missing bracket, colon, quote or *."),
}
MESSAGES = {  # in the error's type and message
    r"bitwise_xor|for \^": CARET,
    "ellipsis": deferred("Three dots are still standing where a value is needed."),
    "NoneType.*append": deferred(
        "append changes its list and gives back nothing. Put no = in front of it."
    ),
    "NoneType": deferred(
        "A function gave back nothing. End it with return, because print only shows a value."
    ),
    "is not callable": deferred(
        "A number is used as a function. Write a product with *, as in 2 * (x + 1)."
    ),
    "operand.*(function|method)": deferred(
        "A function is used as a number. Call it with brackets, as in x.mean() or mean(x)."
    ),
    "'(int|float|numpy.float64)' object is not iterable": deferred(
        "One number is used where a list is needed. Give mean or sum the whole list, and count a "
        "loop with range(len(x)) or range(n)."
    ),
    "indices must be integers|only integers, slices": deferred(
        "A value is used as a position. To go through the positions, use range(len(x))."
    ),
    "'list' object has no attribute": deferred(
        "A plain list does not have that method. Use a function, as in mean(values) or sum(values)."
    ),
    "'list'|sequence": deferred(
        "Arithmetic on a whole list does not work. Go through it one entry at a time."
    ),
    "to Python scalars": deferred(
        "That takes one number at a time. For an array, use np.sqrt, np.log and so on."
    ),
    "could not be broadcast|must match exactly|mismatch in its core": deferred(
        "The arrays must have the same length, for any length of x."
    ),
    "math domain error|expected a (nonnegative|positive) input": NO_ROOT,
    "^ZeroDivisionError": deferred("Something is divided by zero. Check what you divide by."),
    "^IndexError": deferred(
        "An index is past the end. Positions run from 0 to len(x) - 1, for any length of x."
    ),
    r"^KeyError: \(": deferred(
        'For several columns, use two pairs of brackets, as in table[["a", "b"]].'
    ),
    "^KeyError": deferred(
        "No column or row has that name. Show the table, and copy the name exactly."
    ),
    r"^TypeError: Fit\..*positional arguments but": deferred(
        "Put several values in one list, as in [2, 5]."
    ),
    r"^TypeError: column_stack\(": deferred(
        "Put the columns in one list, as in np.column_stack([a, b])."
    ),
    "^TypeError.*positional argument": deferred(
        "The function that Python names is called with the wrong number of arguments. If it is "
        "your own, keep its def line as it was."
    ),
    "values to unpack": deferred(
        "The number of names before the = is not the number of values. A fit has a coefficient "
        "for each column, and one for the intercept unless you write intercept=False."
    ),
}


def _look_up(causes: dict[str, str], text: str) -> str:
    return next((tr(cause) for pattern, cause in causes.items() if re.search(pattern, text)), "")


def _wrong_keyboard(text: str) -> str:
    """For the first character of a Chinese or Japanese keyboard: what to type instead."""
    for typed, meant in zip(text, plain(text)):
        if typed != meant and typed not in "−“”‘’":  # These also come from pasted text.
            return tr(
                "Type {meant} in place of {typed}. They look alike, but not to Python. Switch "
                "your keyboard to English, or to half-width characters, while you write code.",
                meant=meant,
                typed=typed,
            )
    return ""


def _unknown_name(name: str, source: str) -> str:
    if len(name) == 1 and re.search(BARE_LETTER.format(name), plain(source)):
        return tr(QUOTES)
    if cause := _wrong_keyboard(name[:1]):  # Python takes ー3 for a name.
        return cause
    if name in ("sqrt", "exp", "log", "ln", "mean", "std", "pi"):
        return tr(
            "For NumPy's version, write np.{function}.", function="log" if name == "ln" else name
        )
    if name in ("math", "statistics"):
        return tr("Write import {name} first.", name=name)
    if name == "n":
        return tr("Nothing is called n here. The number of points is len(x).")
    return tr(
        "Nothing is called {name} here. Check the spelling, and that you have run the cells "
        "above. Inside a function, use its arguments and the names that you make there.",
        name=name,
    )


def _unknown_attribute(error: AttributeError) -> str:
    name = error.name or ""
    known = [found for found in dir(error.obj) if not found.startswith("_")]
    close = get_close_matches("log" if name == "ln" else name, known, 1, 0.8)
    if not close:
        return ""
    return tr("There is no .{name} here. Did you mean .{guess}?", name=name, guess=close[0])


def explain(error: BaseException, source: str = "") -> str:
    """The likely cause, or nothing if it is not known."""
    if isinstance(error, IndentationError):
        return tr(
            "Start each line inside a function with four spaces, and four more inside a loop."
        )
    if isinstance(error, SyntaxError):
        return _wrong_keyboard(error.msg or "") or _look_up(SYNTAX, f"{error.msg}\n{error.text}")
    if isinstance(error, UnboundLocalError):
        return tr(
            "A variable is used before it has a value. Give it one first, such as total = 0. If "
            "it has the name of a function that you call, give it another name."
        )
    if isinstance(error, NameError):
        return _unknown_name(error.name or "", source)
    if isinstance(error, AttributeError) and (guess := _unknown_attribute(error)):
        return guess
    return _look_up(MESSAGES, f"{type(error).__name__}: {error}")
