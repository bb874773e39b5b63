"""Build the course as static pages: python -m tools.site [FOLDER]. Needs the `site` extra."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.cmd.build import build_main

ROOT = Path(__file__).parents[1]
SETTINGS = {
    "project": "linfit",
    "html_title": "Least squares, taught properly",
    "extensions": ["myst_nb", "sphinx.ext.mathjax", "sphinx-mathjax-offline"],
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 3,
    "smartquotes": False,
    "nb_execution_mode": "off",  # The lessons are stored with their outputs.
    "nb_ipywidgets_js": {},
    "html_theme": "sphinx_book_theme",
    "html_theme_options": {"use_download_button": True, "navbar_persistent": []},
    "html_sourcelink_suffix": "",
    "html_show_copyright": False,
    "author": "",
}
CONTENTS = """
```{toctree}
:hidden:
:glob:
:caption: Lessons

notebooks/*
```

```{toctree}
:hidden:
:glob:
:caption: Guides

docs/*
CHANGELOG
```
"""


def build(target: Path) -> int:
    """The pages keep the project's layout, so that the same links work in both."""
    with TemporaryDirectory() as temporary:
        source = Path(temporary, "source")
        for name in ("notebooks", "docs"):
            shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns(".*"))
        shutil.copy(ROOT / "CHANGELOG.md", source)
        front_page = (ROOT / "README.md").read_text(encoding="utf-8") + CONTENTS
        (source / "index.md").write_text(front_page, encoding="utf-8")
        (source / "conf.py").write_text("\n".join(f"{k} = {v!r}" for k, v in SETTINGS.items()))
        pages = Path(temporary, "pages")
        status = build_main(["-q", "-W", "-d", f"{temporary}/cache", str(source), str(pages)])
        if status == 0:
            shutil.copytree(pages, target, dirs_exist_ok=True)
    return status


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "site"
    if build(folder):
        sys.exit("The site was not built; see the messages above.")
    print(f"Open {folder / 'index.html'}")
