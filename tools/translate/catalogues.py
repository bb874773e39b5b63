"""A language's folder: the catalogues that it should have, and what is wrong with those it has."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import nbformat
from babel.messages import Catalog, Message, pofile

from linfit.starting.copies import notebooks

from . import checks, documents, messages
from .messages import ROOT

RETIRED = ROOT / "linfit/course/retired.py"  # It serves earlier editions, which were in English.


def _noting(template: Catalog, path: Path) -> documents.Say:
    def note(text: str) -> str:
        template.add(text, locations=[(path.name, 0)])
        return text

    return note


def _package() -> Catalog:
    files = {path for kind in ("py", "js", "html") for path in ROOT.glob(f"linfit/**/*.{kind}")}
    return messages.gather(files - {RETIRED}, Catalog())


def _lessons() -> Catalog:
    template, readme = Catalog(), ROOT / "README.md"
    for path in notebooks():
        english, note = nbformat.read(path, as_version=4), _noting(template, path)
        documents.notebook(english, "", note)
        for cell in english.cells:
            if "site" in cell.metadata:
                documents.markdown(documents.on_the_site(cell), note)
    documents.readme(readme.read_text("utf-8"), "", _noting(template, readme))
    return template


def _site() -> Catalog:
    """Its scripts' words, and its own pages."""
    site = ROOT / "tools/site"
    found = messages.gather([*site.rglob("*.py"), *site.rglob("*.js")], Catalog())
    for path in sorted(site.glob("sources/*.md")):
        documents.markdown(path.read_text("utf-8").rstrip(), _noting(found, path))
    return found


DOMAINS: dict[str, Callable[[], Catalog]] = {"linfit": _package, "lessons": _lessons, "site": _site}


@cache
def template(domain: str) -> Catalog:
    return DOMAINS[domain]()


def read(folder: Path, domain: str) -> Catalog:
    path = folder / f"{domain}.po"
    if not path.exists():
        return Catalog(folder.name, header_comment="", project="linfit", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file)


def write(folder: Path, domain: str, catalogue: Catalog) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"{domain}.po").open("wb") as file:
        options = {"ignore_obsolete": True, "include_previous": True, "include_lineno": False}
        pofile.write_po(file, catalogue, width=0, **options)


def updated(folder: Path, domain: str) -> Catalog:
    """With an entry for each message. If its English has changed, it is marked as fuzzy."""
    catalogue = read(folder, domain)
    catalogue.update(template(domain), update_creation_date=False)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes "5% of" for a format.
    return catalogue


def _faults(message: Message | None) -> Iterator[str]:
    if message is None:
        yield "it is missing"
        return
    english = message.id if isinstance(message.id, str) else message.id[-1]
    forms = [message.string] if isinstance(message.string, str) else message.string or [""]
    if message.fuzzy:
        yield "its English has changed: mend it, and delete the line that says fuzzy"
    elif not all(forms):
        yield "it is not translated"
    else:
        yield from checks.faults(english, forms[-1])


def problems(folder: Path) -> Iterator[str]:
    for domain in DOMAINS:
        catalogue, wanted = read(folder, domain), template(domain)
        where = f"{folder.name}/{domain}.po"
        for message in list(wanted)[1:]:  # The first is the header.
            for fault in _faults(catalogue.get(message.id, message.context)):
                yield f"{where}, for {message.locations[0][0]}: {message.id!r}: {fault}."
        for message in list(catalogue)[1:]:
            if not wanted.get(message.id, message.context):
                yield f"{where}: {message.id!r}: nothing says this any more."
