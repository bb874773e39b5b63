"""What static/search.js looks through: each section of each page, as passages of text.

Sphinx's own search knows neither R² nor χ², ranks by the alphabet, and quotes formulas as LaTeX.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag

from .wording import as_taught

UNSEARCHED = ["live", "live-note", "headerlink", "toctree-wrapper", "cell_output", "live-formulas"]
SPOILERS = ("Hint", "Solution")  # what these fold away is not searched


def _text(element: Tag) -> str:
    """A formula keeps the marks around it, so that MathJax can set it again."""
    return " ".join(element.get_text().split())


def _passages(section: Tag) -> Iterator[str]:
    for element in section.find_all(["p", "tr", "pre"]):
        if element.find_parent("section") is not section or element.find_parent("tr"):
            continue
        if element.name == "tr":
            yield " · ".join(map(_text, element.find_all(["td", "th"])))
        elif element.name == "pre":
            yield from filter(None, map(str.strip, element.get_text().splitlines()))
        else:
            yield _text(element)


def _sections(page: Path, address: str) -> Iterator[dict[str, Any]]:
    (html,) = re.findall(r"(?s)<article.*</article>", page.read_text("utf-8"))
    article = BeautifulSoup(html, "html.parser")
    spoilers = article.find_all("summary", string=list(map(as_taught, SPOILERS)))
    for element in [*article(class_=UNSEARCHED), *(one.parent for one in spoilers if one.parent)]:
        element.extract()
    title = _text(article("h1", limit=1)[0])
    for section in article("section"):
        yield {
            "page": title,
            "heading": _text(section(re.compile("^h[1-6]$"), limit=1)[0]),
            "address": f"{address}#{section['id']}",
            "passages": list(_passages(section)),
            "terms": [],
        }


def _prose(section: dict[str, Any]) -> str:
    return " ".join([section["heading"], *section["passages"]]).lower()


def _add_names(sections: list[dict[str, Any]]) -> None:
    """Give each row of the glossary's terms to the section where its lesson first has the term."""
    terms = [one for one in sections if "/glossary.html" in one["address"]][1]
    for row in terms["passages"][1:]:
        term, *_, others, lessons = row.split(" · ")
        names = re.findall(r"[^,、（）]+", f"{term},{others}")
        for number in map(int, lessons.split(",")):
            lesson = [one for one in sections if f"/{number:02}_" in one["address"]]
            using = (one for one in lesson[1:] if names[0].lower() in _prose(one))
            section = next(using, lesson[0])
            section["terms"].append({"row": row, "names": names})


def pages(site: Path) -> list[Path]:
    """Those of one language. The lessons come first."""
    found = [*sorted(site.glob("notebooks/*.html")), *sorted(site.glob("docs/*.html"))]
    return found + [site / f"{name}.html" for name in ("index", "install", "README", "CHANGELOG")]


def write_index(site: Path) -> None:
    """As a script, which a page opened from a disk can load too."""
    addresses = {page: page.relative_to(site).as_posix() for page in pages(site)}
    found = [one for page, address in addresses.items() for one in _sections(page, address)]
    _add_names(found)
    (site / "searchindex.js").write_text("")  # The theme asks for Sphinx's index on every page.
    (site / "sections.js").write_text(f"const SECTIONS = {json.dumps(found)};\n")
