"""The whole build. The pages keep the project's layout, so that the same links work in both."""

import re
import shutil
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from sphinx.cmd.build import build_main

from linfit.starting import copies
from linfit.support.languages import ENGLISH, chosen, speaking

from ..translate import documents
from . import archives, lessons, parts, runtime, search, theme, translations, wording
from .archives import LIVE
from .lessons import Lesson
from .live.words import tr
from .runtime import HERE, ROOT, BuildError

CONTENTS = """\
```{{toctree}}
:glob:
:maxdepth: 1
:caption: {lessons}

notebooks/*
```

```{{toctree}}
:hidden:
:glob:
:caption: {guides}

install
{about} <README>
docs/*
CHANGELOG
```"""
SEARCH = """\
<form class="search-form" role="search">\
<input type="search" name="q" aria-label="{label}"><button>{button}</button></form>
<div id="search-results"></div>
<script src="sections.js"></script>
<script src="_static/search.js"></script>"""


def _named_by_content(folder: Path) -> Path:
    """A browser that has kept an earlier build's files can then never mix them with these."""
    digest = sha256(b"".join(path.read_bytes() for path in sorted(folder.iterdir())))
    return folder.rename(folder.with_name(f"course-{digest.hexdigest()[:8]}"))


def _write_own_pages(course: Sequence[Lesson], source: Path, pictures: Path) -> None:
    """Translate the pages of sources/, and fill in their fields."""
    first = next(one for one in course if one.path == copies.first_lesson())
    shown = next(cell for cell in first.notebook.cells if cell.source.startswith("explore."))
    address, start = f"notebooks/{first.path.stem}.html", tr("Start lesson 1")
    fields = {
        "explorer": parts.explorer(shown, pictures / "front.png", top=""),
        "start": f'<p><a class="live-start" href="{address}">{start}</a></p>',
        "answers": parts.answers(),
        "contents": CONTENTS.format(
            lessons=tr("Lessons"), guides=tr("Guides"), about=tr("About the course")
        ),
        "search": SEARCH.format(label=escape(tr("Words to look for")), button=tr("Search")),
        "top": translations.to_the_top(),
        "option": "" if chosen() == ENGLISH else f" --language {chosen()}",
    }
    for page in source.glob("*.md"):
        opening = "---\norphan: true\n---\n" if page.stem == "search" else ""
        text = documents.markdown(page.read_text("utf-8").rstrip(), tr)
        page.write_text(opening + text.format(**fields), "utf-8")


def _readme() -> str:
    """Its link to the README of another language leads to that language's page."""

    def link(found: re.Match[str]) -> str:
        folder = translations.to_the_top() + translations.folder(found[2] or ENGLISH)
        return f'<a href="{folder}README.html">{found[1]}</a>'

    text = documents.markdown((ROOT / "README.md").read_text("utf-8").rstrip(), wording.as_taught)
    return re.sub(r"\[([^]]*)\]\(README(?:\.(\w+))?\.md\)", link, text)


def _write_sources(course: Sequence[Lesson], source: Path, pictures: Path) -> None:
    shutil.copytree(HERE / "sources", source)
    shutil.copytree(ROOT / "docs", source / "docs", ignore=shutil.ignore_patterns(".*"))
    (source / "notebooks").mkdir()
    pictures.mkdir(parents=True)
    for one in course:
        nbformat.write(parts.page(one, course, pictures), source / "notebooks" / one.path.name)
    _write_own_pages(course, source, pictures)
    shutil.copy(ROOT / "CHANGELOG.md", source)
    (source / "README.md").write_text(_readme(), "utf-8")
    settings = [f"{name} = {value!a}" for name, value in theme.settings().items()]
    (source / "conf.py").write_text("\n".join(settings))


def _write_pages(course: Sequence[Lesson], site: Path) -> None:
    """All the pages of the chosen language."""
    with TemporaryDirectory() as temporary:
        source = Path(temporary, "source")
        _write_sources(course, source, site / "_stills")
        if build_main(["-q", "-W", "-d", f"{temporary}/cache", str(source), str(site)]):
            raise BuildError("Sphinx has listed its reasons above.")
    shutil.rmtree(site.parent / "jupyter_execute")  # where myst-nb keeps its working files
    for path in copies.notebooks():  # A download is the notebook itself, not our version.
        shutil.copy(copies.translation(path, chosen()), site / "_sources" / "notebooks")
    for page in search.pages(site) + [site / "search.html"]:
        theme.translate(page)
    search.write_index(site)
    # The theme's icons also come as a font, which is a fifth of the size of this script.
    (site / "_static" / "scripts" / "fontawesome.js").write_text("")


def build(target: Path) -> None:
    """Write the site into `target`, which is left as it was if the build fails."""
    python = runtime.served()
    with TemporaryDirectory() as temporary:
        site = Path(temporary, "site")
        shutil.copytree(python, site / LIVE / python.name)
        ours = shutil.copytree(HERE / "static", site / LIVE / "course")
        for path in (ROOT / "linfit" / "drawing").glob("canvas.*"):
            shutil.copy(path, ours)
        archives.pack_code(ours)
        by_language = {}
        for code in translations.offered():
            with speaking(code):
                by_language[code] = [lessons.run(path) for path in copies.notebooks()]
                archives.pack_language(by_language[code], ours)
        runtime.in_pyodide("compile_course", ours)
        _named_by_content(ours)
        for code, course in by_language.items():
            with speaking(code):
                _write_pages(course, site / translations.folder(code))
        archives.pack_course(site / "linfit-course.zip")
        (site / ".nojekyll").touch()  # Otherwise GitHub Pages hides folders that start with _.
        shutil.rmtree(target / LIVE, ignore_errors=True)
        shutil.copytree(site, target, dirs_exist_ok=True)
