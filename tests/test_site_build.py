"""The parts of the site's build that need no browser."""

import json
import re
import runpy
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from linfit.starting import copies
from tools.site import runtime
from tools.site.live import practice
from tools.site.wording import for_the_site

FOR_JUPYTERLAB = (
    r"Shift\+Enter|Run All|Ctrl\+S|in place of the three|practice\(|[Aa]dd a cell|Double-click"
    r"|[Rr]un the cell(?!s)|letter in quotes|▶"
)


def test_every_round_in_format_1_gets_the_score_that_it_had():
    """The file was made by the release that stored format 1. Never rewrite it."""
    script = (runtime.HERE / "static" / "format1.js").read_text()
    kinds = [json.loads(names) for names in re.findall(r'\[".*"\]', script)]
    rounds = json.loads(Path(__file__).with_name("site_rounds_1.json").read_bytes())
    assert {lesson for one in rounds for lesson in one["lessons"]} == set(range(len(kinds)))
    for one in rounds:
        names = [name for lesson in one["lessons"] for name in kinds[lesson]]
        pairs = [({"do": "answer", "text": text}, {"do": "next"}) for text in one["answers"]]
        steps = [step for pair in pairs for step in pair]
        view = practice.question(names, one["seed"], steps, in_format_1=True)
        assert view["scores"][-1] == one["score"], one["lessons"]


def test_a_cells_metadata_rewords_it_or_leaves_it_out():
    cell = new_markdown_cell("Why? Press ▶.", metadata={"site": {"▶": "*play*"}})
    assert for_the_site(cell) == "Why? Press *play*."
    cell.source = "Why?"
    with pytest.raises(ValueError, match="no longer says '▶'"):
        for_the_site(cell)
    assert not for_the_site(new_markdown_cell("Save.", metadata={"tags": ["notebook-only"]}))


@pytest.mark.parametrize("path", copies.lessons(), ids=lambda path: path.stem)
def test_no_instruction_for_jupyterlab_is_given_to_a_reader_of_the_site(path):
    """Mend a cell with the tag notebook-only, or with metadata.site: see docs/site.md."""
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown"]
    texts = [for_the_site(cell) for cell in cells if not cell.source.startswith("## Primer E")]
    lines = [line for line in "\n".join(texts).splitlines() if "In the notebook" not in line]
    assert [line for line in lines if re.search(FOR_JUPYTERLAB, line)] == []


def test_a_formula_can_break_between_equations_and_before_an_equals_sign():
    cell = new_markdown_cell("$$\n\\boxed{a = b} \\qquad \\sum_{i=1} c = d\n$$")
    pieces = for_the_site(cell).split("\n\n")[1:-1]
    assert [piece.replace("\\displaystyle ", "") for piece in pieces] == [
        r"$\boxed{a = b}$",
        r"$\sum_{i=1} c$<wbr>${}= d$",
    ]


def test_the_build_says_what_it_lacks(tmp_path, monkeypatch):
    pytest.importorskip("myst_nb", reason="The site extra is not installed.")
    monkeypatch.setattr(runtime, "CACHE", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(runtime.BuildError, match="needs npm, to download Pyodide"):
        runtime.served()
    assert [path.name for path in tmp_path.iterdir()] == [".gitignore"]
    monkeypatch.setattr(sys, "argv", ["site", str(tmp_path / "site")])
    with pytest.raises(SystemExit, match="The site was not built. It needs npm"):
        runpy.run_module("tools.site", run_name="__main__")
    assert not (tmp_path / "site").exists()
