"""Find the messages in source files."""

import ast
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract
from jinja2.ext import babel_extract

ROOT = Path(__file__).parents[2]
# Here a whole sentence needs no `tr`, so that an exercise is written as a teacher writes one.
EXERCISES_AND_QUESTIONS = ("linfit/course/", "linfit/homework/analyses/")
# An error translates itself, but what only a teacher reads stays in English.
ERRORS = {"DataError", "Unreadable"}
FOR_TEACHERS = ("linfit/homework/", "linfit/checking/teachers_file", "linfit/checking/vetting")
SENTENCE = re.compile(r"(?s).*[a-z]{2}.*[.?][”)]?( \{data\})?")

Found = tuple[str | tuple[str, str], str | None]  # a message, or its two forms, and its meaning


def _is_sentence(value: object) -> bool:
    return isinstance(value, str) and bool(SENTENCE.fullmatch(value))


def _called(node: ast.AST, marks: set[str]) -> Found | None:
    match node:
        case ast.Call(ast.Name(name), [ast.Constant(str(message)), *_]) if name in marks:
            return message, None
        case ast.Call(ast.Name("tr_n"), [ast.Constant(str(one)), ast.Constant(str(many)), *_]):
            return (one, many), None
        case ast.Call(ast.Name("tr_as"), [ast.Constant(str(meaning)), ast.Constant(str(word))]):
            return word, meaning
    return None


def in_python(source: str, name: str) -> Iterator[Found]:
    """Babel's own reader misses a call inside an f-string on Python 3.11, so we walk the tree."""
    with_sentences = name.startswith(EXERCISES_AND_QUESTIONS)
    marks = {"tr", "deferred"} | (set() if name.startswith(FOR_TEACHERS) else ERRORS)

    def walk(node: ast.AST) -> Iterator[Found]:
        children = list(ast.iter_child_nodes(node))
        if found := _called(node, marks):
            yield found
        elif with_sentences and isinstance(node, ast.Constant) and _is_sentence(node.value):
            yield str(node.value), None
        if found or isinstance(node, ast.Expr | ast.JoinedStr):  # a docstring, or part of a text
            children = [child for child in children if not isinstance(child, ast.Constant)]
        for child in children:
            yield from walk(child)

    return walk(ast.parse(source))


def in_javascript(source: str, method: Any = "javascript") -> Iterator[Found]:
    """Or in another language, if Babel is given the `method` that reads it."""
    options = {"template_string": True, "parse_template_string": True}
    for _, message, *_ in extract(method, BytesIO(source.encode()), {"tr": (1,)}, (), options):
        yield str(message), None


def gather(files: Iterable[Path], template: Catalog) -> Catalog:
    """Add the messages of these Python, JavaScript and Jinja files to a template."""
    for path in sorted(files):
        name, source = path.relative_to(ROOT).as_posix(), path.read_text("utf-8")
        method = babel_extract if path.suffix == ".html" else "javascript"
        found = in_python(source, name) if path.suffix == ".py" else in_javascript(source, method)
        for message, meaning in found:
            template.add(message, locations=[(name, 0)], context=meaning)
    return template
