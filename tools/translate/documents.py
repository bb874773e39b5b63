"""Put a notebook or a page into another language, a paragraph, a comment or a label at a time.

Each function takes `say`, which gives the translation of one piece. Everything else is copied, so
code and displayed formulas cannot drift. Passing a `say` that takes notes finds the pieces.
"""

import ast
import re
from collections.abc import Callable, Iterator
from copy import deepcopy

from nbformat import NotebookNode

Say = Callable[[str], str]

BLOCK = re.compile(r"(?ms)^```.*?^```$|^\$\$\n.*?^\$\$$|^\S.*?(?=\n\n|\Z)")
FOLD = re.compile(r"(?s)(<details>\n<summary>)(.*)(</summary>)")
QUOTED = r'"(?:[^"\\\n]|\\.)*"'
LABELS = {"xlabel", "ylabel", "name", "title", "label"}  # keywords
SHOWING = re.compile(r"print|plot\.label|plt\.\w*(title|label)|.*\.(rename|set_\w*(title|label))")


def has_words(text: str) -> bool:
    return bool(re.search("[A-Za-z]{2}", re.sub(r"\$[^$]*\$|\{[^}]*\}|</?\w+>", "", text)))


def _shown(node: ast.AST, showing: bool = False) -> Iterator[ast.expr]:
    """The strings that are printed or drawn. Any other names a column, a role or an exercise."""
    match node:
        case ast.JoinedStr():
            yield node
        case ast.Constant(str()) if showing:
            yield node
        case ast.Call(function, arguments, keywords):
            yield from _shown(function)
            for argument in arguments:
                yield from _shown(argument, bool(SHOWING.fullmatch(ast.unparse(function))))
            for keyword in keywords:
                yield from _shown(keyword.value, keyword.arg in LABELS)
        case ast.Assign([ast.Name(name)], value):
            yield from _shown(value, name in {"unit", "names"})
        case ast.For(ast.Tuple([ast.Name("name"), *_]), values, body):
            for child in [values, *body]:
                yield from _shown(child, child is values)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _shown(child, showing and not isinstance(node, ast.Subscript))


def code(source: str, say: Say) -> str:
    """Python, with its comments and shown strings translated."""
    lines = source.encode().splitlines(keepends=True)

    def offset(line: int | None, column: int | None) -> int:
        return len(b"".join([*lines[: (line or 1) - 1], lines[(line or 1) - 1][:column]]).decode())

    shown = [
        range(offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset))
        for node in _shown(ast.parse(source))
    ]

    def replace(found: re.Match[str]) -> str:
        text = found[0]
        if text.startswith("#"):
            opening, closing = "# ", ""
        elif text.startswith('"""'):
            opening = closing = '"""'
        elif any(found.start() in span for span in shown):
            opening = closing = '"'
        else:
            return text
        words = text.removeprefix(opening).removesuffix(closing)
        return opening + say(words) + closing if has_words(words) else text

    return re.sub(rf'""".*?"""|{QUOTED}|# .*', replace, source)


def markdown(source: str, say: Say) -> str:
    def replace(found: re.Match[str]) -> str:
        block = found[0]
        if block.startswith("```python\n"):
            return f"```python\n{code(block[10:-3], say)}```"
        if block.startswith("$$"):
            return re.sub(r"(?<=\\text\{)[^}]*", lambda words: say(words[0]), block)
        if fold := FOLD.fullmatch(block):
            return fold[1] + say(fold[2]) + fold[3]
        return say(block) if has_words(block) else block

    return BLOCK.sub(replace, source)


def on_the_site(cell: NotebookNode) -> str:
    """A text cell, with the words that its metadata gives for a reader who is not in JupyterLab."""
    text = cell.source
    for words, instead in cell.metadata.get("site", {}).items():
        if words not in text:
            raise ValueError(f"Cell {cell.id} no longer says {words!r}. Mend its metadata.site.")
        text = text.replace(words, instead)
    return text


def notebook(english: NotebookNode, language: str, say: Say) -> NotebookNode:
    """The same cells under the same ids. The first cell of code chooses linfit's language."""
    book = deepcopy(english)
    book.metadata["linfit"]["language"] = language
    for cell in book.cells:
        cell.source = (code if cell.cell_type == "code" else markdown)(cell.source, say)
    for cell in [cell for cell in book.cells if cell.cell_type == "code"][:1]:
        if "import linfit\n" not in cell.source:
            cell.source = cell.source.replace("from linfit", "import linfit\nfrom linfit", 1)
        cell.source += f'\n\nlinfit.language("{language}")'
    return book


def readme(english: str, language: str, say: Say) -> str:
    page = markdown(english.rstrip(), say)
    return page.replace("](notebooks/", f"](notebooks/{language}/") + "\n"
