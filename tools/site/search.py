"""What static/search.js looks through: each section of each page, as passages of text.

Sphinx's own search knows neither R² nor χ², ranks by the alphabet, and quotes formulas as LaTeX.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag

from .wording import as_taught

UNSEARCHED = ".live, .live-note, .headerlink, .toctree-wrapper, .cell_output, .live-formulas"
SPOILERS = ("Hint", "Solution")  # what these fold away is not searched


def _text(element: Tag) -> str:
    """A formula keeps the marks around it, so that MathJax can set it again."""
    return " ".join(element.get_text().split())


def _passages(section: Tag) -> Iterator[str]:
    for element in section.find_all(["p", "tr", "pre"]):
        if element.find_parent("section") is not section or element.find_parent("tr"):
            continue
        if element.name == "tr":
            yield " · ".join(filter(None, map(_text, element.find_all(["td", "th"]))))
        elif element.name == "pre":
            yield from filter(None, map(str.strip, element.get_text().splitlines()))
        else:
            yield _text(element)


def _sections(page: Path, address: str) -> Iterator[dict[str, Any]]:
    article = BeautifulSoup(page.read_bytes(), "html.parser").select("article")[0]
    spoilers = article.find_all("summary", string=list(map(as_taught, SPOILERS)))
    for element in [*article.select(UNSEARCHED), *(one.parent for one in spoilers if one.parent)]:
        element.extract()
    for section in article.select("section"):
        yield {
            "page": _text(article.select("h1")[0]),
            "heading": _text(section.select("h1, h2, h3, h4, h5, h6")[0]),
            "address": f"{address}#{section['id']}",
            "passages": list(_passages(section)),
        }


def pages(site: Path) -> list[Path]:
    """Those of one language. The lessons come first."""
    found = [*sorted(site.glob("notebooks/*.html")), *sorted(site.glob("docs/*.html"))]
    return found + [site / f"{name}.html" for name in ("index", "install", "README", "CHANGELOG")]


def write_index(site: Path) -> None:
    """As a script, which a page opened from a disk can load too."""
    addresses = {page: page.relative_to(site).as_posix() for page in pages(site)}
    found = [one for page, address in addresses.items() for one in _sections(page, address)]
    (site / "searchindex.js").write_text("")  # The theme asks for Sphinx's index on every page.
    (site / "sections.js").write_text(f"const SECTIONS = {json.dumps(found)};\n")
