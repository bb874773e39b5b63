"""Update each catalogue. Once nothing is wrong with it, make its notebooks and its README.

Running every notebook takes a minute or two. If only some have changed, name them.
"""

import argparse
import json
import sys
from pathlib import Path

import nbformat
from babel.messages import Catalog

from linfit.starting.copies import notebooks, translation
from linfit.support import languages

from ..refresh import refresh
from . import catalogues, documents, messages
from .messages import ROOT

EXTENSION = ROOT / "linfit/starting/extension/static"


def translated(path: Path, language: str) -> nbformat.NotebookNode:
    """A notebook in a language, with the English outputs until it is run."""
    say = languages.catalogue(language, "lessons").gettext
    return documents.notebook(nbformat.read(path, as_version=4), language, say)


def readme(language: str) -> str:
    say = languages.catalogue(language, "lessons").gettext
    return documents.readme((ROOT / "README.md").read_text("utf-8"), language, say)


def for_the_extension() -> str:
    """JupyterLab's page cannot read a catalogue, so its few notes are copied into a script."""
    notes = [note.id for note in messages.gather(EXTENSION.glob("*.js"), Catalog()) if note.id]
    table = {
        language: {note: languages.catalogue(language).gettext(str(note)) for note in notes}
        for language in languages.available()[1:]
    }
    written = json.dumps(table, ensure_ascii=False, indent=2)
    return f"// Made by python -m tools.translate.\n\nexport default {written};\n"


def update(language: str, chosen: list[Path]) -> list[str]:
    """What is left for a translator to do."""
    folder = languages.LOCALE / language
    for domain in catalogues.DOMAINS:
        catalogues.write(folder, domain, catalogues.updated(folder, domain))
    if problems := list(catalogues.problems(folder)):
        return problems
    (ROOT / f"README.{language}.md").write_text(readme(language), "utf-8", newline="\n")
    (EXTENSION / "translations.js").write_text(for_the_extension(), "utf-8", newline="\n")
    for path in chosen:
        target = translation(path, language)
        target.parent.mkdir(exist_ok=True)
        nbformat.write(translated(path, language), target)
        refresh(target)
        print(f"Made {language}/{path.name}")
    return []


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebook", nargs="*", type=Path, help="in English; by default, all")
    parser.add_argument("--language", help="only this one, which may be new")
    options = parser.parse_args()
    chosen = [path.resolve() for path in options.notebook] or notebooks()
    if not set(chosen) <= set(notebooks()):
        parser.error("Name only English notebooks of the course, such as notebooks/glossary.ipynb.")
    wanted = [options.language] if options.language else languages.available()[1:]
    left = [problem for code in wanted for problem in update(code, chosen)]
    sys.exit("\n".join(left) or 0)
