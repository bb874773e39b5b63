"""Look at a learner's code for the slips that beginners make in Python itself."""

import ast
import dis
from collections.abc import Callable, Iterator
from contextlib import suppress
from inspect import isclass, iscode, isfunction, ismodule, isroutine, signature
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from ..support.languages import tr
from .errors import CARET


def _nested(code: CodeType) -> Iterator[CodeType]:
    """A function's code, and that of each comprehension or function inside it."""
    yield code
    for constant in code.co_consts:
        if iscode(constant):
            yield from _nested(constant)


def _instructions(function: FunctionType) -> list[dis.Instruction]:
    return [step for code in _nested(function.__code__) for step in dis.get_instructions(code)]


def _global_names(function: FunctionType) -> list[str]:
    """In fit.sse, that is fit and not sse."""
    return [step.argval for step in _instructions(function) if step.opname == "LOAD_GLOBAL"]


def _borrowed(function: FunctionType) -> dict[str, Any]:
    """What a function takes from the notebook."""
    notebook = function.__globals__
    found = {name: notebook[name] for name in _global_names(function) if name in notebook}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        with suppress(ValueError):  # The variable has no value yet.
            found[name] = cell.cell_contents
    parameters = signature(function).parameters.values()
    return found | {p.name: p.default for p in parameters if isinstance(p.default, np.ndarray)}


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


def slip_in_arguments(function: Any, names: list[str]) -> str:
    given = list(signature(function).parameters) if isfunction(function) else names
    if given != names and sorted(given) == sorted(names):
        return tr("Keep the arguments in the order {names}.", names=", ".join(names))
    return ""


def slip_in_function(function: Callable[..., Any]) -> str:
    for member in _family(function):
        if any(step.argrepr in ("^", "^=") for step in _instructions(member)):
            return tr(CARET)
        for name, value in _borrowed(member).items():
            if isinstance(value, np.random.Generator):
                return tr("Your function draws new random numbers. Work from its own arguments.")
            tool = ismodule(value) or isclass(value) or isroutine(value)
            if not (tool or isinstance(value, np.ufunc) or hasattr(value, "__wrapped__")):
                own = [p for p in signature(member).parameters if p != name]
                return tr(
                    "Your function {function} uses {name} from the notebook, which does not "
                    "change when the function is given other data. Work from its own arguments: "
                    "{arguments}.",
                    function=member.__name__,
                    name=name,
                    arguments=", ".join(own),
                )
    return ""


def _nodes(source: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(source)))
    except SyntaxError:
        return []


def names_from_elsewhere(source: str) -> list[str]:
    """The names that a cell uses, and does not set itself."""
    used, own = set(), set()
    for node in _nodes(source):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.arg(name):
                own.add(name)
            case ast.Name(name):
                used.add(name)
    return sorted(used - own)


def names_needed(source: str, variables: dict[str, Any]) -> list[str]:
    """Those names, and the names that their functions use in turn."""
    names = names_from_elsewhere(source)
    called = [member for name in names for member in _family(variables.get(name))]
    return names + [name for member in called for name in _global_names(member)]


def has_caret(source: str) -> bool:
    return any(isinstance(node, ast.BitXor) for node in _nodes(source))


def slip_in_source(source: str) -> str:
    """A slip that Python accepts, and that gives a wrong number."""
    if has_caret(source):
        return tr(CARET)
    for node in _nodes(source):
        match node:
            case ast.For(body=body) if any(isinstance(line, ast.Return) for line in body):
                return tr(
                    "Your return is inside the loop, so it stops after one turn. Move it left."
                )
            case ast.Assign(value=ast.Call(func=ast.Name("print"))):
                return tr("print only shows a value, and gives back nothing. Take print away.")
    return ""
