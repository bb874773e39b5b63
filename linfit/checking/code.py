"""Look at a learner's code for the slips that beginners make in Python itself."""

import ast
import dis
import re
from collections.abc import Callable, Iterator
from inspect import isclass, iscode, isfunction, ismodule, isroutine, signature
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from .kinds import COMMA

CARET = "In Python, ^ is not a power. Write x**2 for x squared."
QUOTES = 'Put the letter in quotes, as in "a". Without them, Python looks for a variable.'


def _nested(code: CodeType) -> Iterator[CodeType]:
    """A function's code, and that of each comprehension or function inside it."""
    yield code
    for constant in code.co_consts:
        if iscode(constant):
            yield from _nested(constant)


def _instructions(function: FunctionType) -> list[dis.Instruction]:
    return [step for code in _nested(function.__code__) for step in dis.get_instructions(code)]


def _borrowed(function: FunctionType) -> dict[str, Any]:
    """What a function takes from the notebook. In fit.sse, that is fit and not sse."""
    names = [step.argval for step in _instructions(function) if step.opname == "LOAD_GLOBAL"]
    return {name: function.__globals__[name] for name in names if name in function.__globals__}


def _family(function: Any) -> list[FunctionType]:
    """The function, and every function of the same notebook that it calls."""
    family = [function] if isfunction(function) else []
    for member in family:
        for value in _borrowed(member).values():
            if isfunction(value) and value.__globals__ is member.__globals__:
                family += [] if value in family else [value]
    return family


def unfinished(function: Any) -> FunctionType | None:
    """The function, or one that it calls, if the exercise's three dots are still in it."""

    def has_dots(constant: Any) -> bool:
        return constant is ... or (isinstance(constant, tuple) and any(map(has_dots, constant)))

    for member in _family(function):
        if any(has_dots(code.co_consts) for code in _nested(member.__code__)):
            return member
    return None


def slip_in_function(function: Callable[..., Any]) -> str:
    for member in _family(function):
        if any(step.argrepr in ("^", "^=") for step in _instructions(member)):
            return CARET
        for name, value in _borrowed(member).items():
            tool = ismodule(value) or isclass(value) or isroutine(value)
            if not (tool or isinstance(value, np.ufunc) or hasattr(value, "__wrapped__")):
                return (
                    f"Your function {member.__name__} uses {name} from the notebook, which does "
                    "not change when the function is given other data. Work from its own "
                    f"arguments: {', '.join(signature(member).parameters)}."
                )
    return ""


def slip_in_source(source: str) -> str:
    """A slip that Python accepts, and that gives a wrong number."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:
        return ""
    if any(isinstance(node, ast.BitXor) for node in nodes):
        return CARET
    for loop in nodes:
        if isinstance(loop, ast.For) and any(isinstance(line, ast.Return) for line in loop.body):
            return "Your return is inside the loop, so the loop stops after one turn. Move it left."
    return ""


def explain(error: BaseException, source: str = "") -> str:
    """What an error most likely means, in a beginner's exercise."""
    words = str(error)
    if isinstance(error, IndentationError):
        return "Start each line inside a function with four spaces, and four more inside a loop."
    if isinstance(error, SyntaxError):
        line = error.text or ""
        if "leading zeros" in words and re.search(r"\d,0", line):
            return COMMA
        if "invalid character" in words:
            return "Python knows only the keyboard's signs: - for minus, * for times, ** for power."
        if "never closed" in words or "unmatched" in words or "does not match" in words:
            return "The brackets do not pair up. Count the opening ones and the closing ones."
        if re.search(r"%\s*$", line):
            return "Python has no percent sign. Write 0.5 for 50%, or 50 if percent is asked for."
        if re.search(r"(?<![\w.])[\d.]+ ?[a-df-zA-Z]", line):
            return "Write a product with *, as in 2 * x, and write a number without its unit."
        return "Python cannot read that line. Look for a missing bracket, colon, quote or *."
    if isinstance(error, UnboundLocalError):
        return "A variable is used before it has a value. Give it one first, such as total = 0."
    if isinstance(error, NameError):
        name = error.name or ""
        if re.search(rf"^\w+ *= *\(?{re.escape(name)}\)? *$", source, re.M) and len(name) == 1:
            return QUOTES
        if name in ("sqrt", "exp", "log", "ln", "mean", "std", "pi"):
            return f"For NumPy's version, write np.{'log' if name == 'ln' else name}."
        return (
            f"Nothing is called {name} here. Check the spelling, and that you have run the cells "
            "above. Inside a function, use its arguments and the names that you make there."
        )
    if "bitwise_xor" in words or "for ^" in words:
        return CARET
    if "ellipsis" in words:
        return "Three dots are still standing where a value is needed."
    if "NoneType" in words:
        return "A function gave back nothing. End it with return, because print only shows a value."
    if "is not callable" in words:
        return "A number is used as a function. Write a product with *, as in 2 * (x + 1)."
    if "'list'" in words or "sequence" in words:
        return "Arithmetic on a whole list does not work. Go through it one entry at a time."
    if "to Python scalars" in words:
        return "That takes one number at a time. For an array, use np.sqrt, np.log and so on."
    if isinstance(error, IndexError):
        return "An index is past the end. Positions run from 0 to len(x) - 1, for any length of x."
    if isinstance(error, TypeError) and "positional argument" in words:
        return (
            "A function is called with the wrong number of arguments. Keep the def line as it was."
        )
    return ""
