"""What surrounds a page's text: Sphinx's settings, our scripts, and the theme's own words.

This module is also an extension of Sphinx.
"""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from linfit.support.languages import ENGLISH, chosen, deferred

from ..translate.messages import in_javascript
from .archives import LIVE, for_a_page
from .live.words import tr
from .runtime import HERE
from .translations import folder, offered, own_name, to_the_top

# The theme's own catalogues have gaps, and go by other codes. So ours translates these.
WORDS = [
    deferred("Skip to main content"),
    deferred("Main"),
    deferred("Page"),
    deferred("Version warning"),
    deferred("Search"),
    deferred("Search..."),
    deferred("Contents"),
    deferred("previous"),
    deferred("previous page"),
    deferred("next"),
    deferred("next page"),
    deferred("Toggle primary sidebar"),
    deferred("Toggle secondary sidebar"),
    deferred("Download this page"),
    deferred("Download source file"),
    deferred("Print to PDF"),
    deferred("Fullscreen mode"),
    deferred("Color mode"),
    deferred("Light"),
    deferred("Dark"),
    deferred("System Settings"),
    deferred("Link to this heading"),
]


def settings() -> dict[str, Any]:
    """For conf.py, in the chosen language."""
    others = [code for code in offered() if code != chosen()]
    return {
        "project": "linfit",
        "html_title": tr("Least squares, taught properly"),
        "extensions": ["myst_nb", "sphinx.ext.mathjax", "sphinx-mathjax-offline", __name__],
        "myst_enable_extensions": ["dollarmath"],
        "myst_heading_anchors": 3,
        "smartquotes": False,
        "nb_execution_mode": "off",  # The lessons are stored with their outputs.
        "nb_ipywidgets_js": {},
        "templates_path": ["_templates"],
        "html_theme": "sphinx_book_theme",
        "html_theme_options": {
            "use_download_button": True,
            "navbar_persistent": [],
            "back_to_top_button": False,  # It would cover the readouts.
            "article_header_end": ["languages.html", "article-header-buttons.html"],
        },
        "html_context": {
            "other_languages": [(c, own_name(c), to_the_top() + folder(c)) for c in others]
        },
        "html_static_path": ["_static"],
        "html_css_files": ["pages.css"],
        "html_sourcelink_suffix": "",
        "html_show_copyright": False,
        "author": "",
        # A guide may link to a heading by its English words. The link then leads to its page.
        "suppress_warnings": [] if chosen() == ENGLISH else ["myst.xref_missing"],
    }


def _words_for_scripts() -> str:
    """Written into the page, so that they are there even if nothing else can be loaded."""
    scripts = [path.read_text("utf-8") for path in sorted(HERE.rglob("*.js"))]
    said = [str(text) for script in scripts for text, _ in in_javascript(script)]
    table = {text: tr(text) for text in said if tr(text) != text}
    written = json.dumps(table).replace("<", "\\u003c")
    script = (HERE / "static" / "common.js").read_text("utf-8")
    return f"<script>const TRANSLATIONS = {written};\n{script}</script>"


def _live_scripts(top: Path, address: str, page: str) -> str:
    """The script of a page's live parts, with the list of what it must download."""
    python, ours = next(top.glob(f"{LIVE}/pyodide-*")), next(top.glob(f"{LIVE}/course-*"))
    files = [python / "pyodide.asm.wasm", *python.glob("*.zip"), *for_a_page(ours, page)]
    sizes = {f"{file.parent.name}/{file.name}": file.stat().st_size for file in files}
    scripts = f"{address}{LIVE}/{ours.name}"
    return (
        f'<link rel="stylesheet" href="{scripts}/canvas.css">'
        f'<link rel="stylesheet" href="{scripts}/live.css">'
        f"<script async src=\"{scripts}/start.js\" data-files='{json.dumps(sizes)}'></script>"
    )


def setup(app: Sphinx) -> None:
    words, top = _words_for_scripts(), Path(app.outdir, to_the_top())

    def add_scripts(_app: Sphinx, name: str, _template: str, page: dict[str, Any], _: Any) -> None:
        page["metatags"] = page.get("metatags", "") + words
        if 'class="live ' in page.get("body", ""):
            address = page["content_root"] + to_the_top()
            page["metatags"] += _live_scripts(top, address, Path(name).name)

    app.connect("html-page-context", add_scripts)
    # search.md takes the place of Sphinx's own search page.
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))


def translate(page: Path) -> None:
    """Put a finished page's buttons, tips and labels into the chosen language."""
    words = "|".join(map(re.escape, WORDS))

    def replaced(before: str, after: str, html: str) -> str:
        pattern = rf"({before})({words})(?={after})"
        return re.sub(pattern, lambda found: found[1] + escape(tr(found[2])), html)

    html = replaced('(?:title|aria-label|placeholder)="', '"', page.read_text("utf-8"))
    above, article, below = re.split(r"(?s)(<article.*</article>)", html)
    above = above.replace(f'<html lang="{ENGLISH}"', f'<html lang="{chosen()}"')
    above, below = (replaced(r">\s*", r"\s*<", part) for part in (above, below))
    page.write_text(above + article + below, "utf-8")
