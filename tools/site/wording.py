"""A lesson's text as the site shows it: in the chosen language, and fit for a phone."""

import re

from nbformat import NotebookNode

from linfit.support.languages import catalogue, chosen

from ..translate import documents


def as_taught(paragraph: str) -> str:
    return catalogue(chosen(), "lessons").gettext(paragraph)


def _breakable(display: re.Match[str]) -> str:
    """A displayed formula as pieces, which go on to a new line where the screen is narrow."""
    equations, depth = [[""]], 0
    for token in re.findall(r"\\[a-z]+|\\.|.", " ".join(display[1].split())):
        depth += (token in ("{", r"\left", r"\begin")) - (token in ("}", r"\right", r"\end"))
        if token == r"\qquad" and not depth:
            equations.append([""])
        elif token == "=" and not depth:
            equations[-1].append("{}=")
        else:
            equations[-1][-1] += token
    lines = "\n\n".join(
        "<wbr>".join(rf"$\displaystyle {piece.strip()}$" for piece in pieces)
        for pieces in equations
    )
    return f'<div class="live-formulas">\n\n{lines}\n\n</div>'


def for_the_site(english: NotebookNode) -> str:
    """A text cell. One that is tagged for the notebook alone comes out empty."""
    if "notebook-only" in english.metadata.get("tags", []):
        return ""
    text = documents.markdown(documents.on_the_site(english), as_taught)
    return re.sub(r"(?ms)^\$\$\n(.*?)\n\$\$$", _breakable, text)
