"""The names of the columns, from one row of the header or from two."""

import re

import numpy as np

from .blocks import Block
from .kinds import as_shown
from .layout import LABELLED, Layout


def is_note(layout: Layout, row: int, beside: int) -> bool:
    """One label and a colon, or a sentence, whose commas are not spaced as in the row `beside`."""
    line, other, mark = layout.grid.lines[row], layout.grid.lines[beside], layout.grid.separator
    wide, tight = f"{mark} ", rf"{re.escape(mark or '')}\S"
    spaced = {wide in s and (mark == " " or not re.search(tight, s)) for s in (line, other)}
    labels = sum(bool(LABELLED.match(cell)) for cell in layout.grid.cells[row])
    return len(spaced) > 1 or bool(LABELLED.match(line) and labels < 2)


def lacks_first_name(layout: Layout, table: Block) -> bool:
    """Is the given header as R writes it, with no cell above the rows' own labels?"""
    widths, width = layout.grid.widths[table.rows], layout.grid.widths[table.header]
    is_short = layout.options.header and (widths == width + 1).all()
    return bool(is_short and table.kinds[table.rows, width].any())


def two_rows(layout: Layout, table: Block) -> list[str]:
    """Steel X, Steel Y, Copper X…, if the row above the header names groups of its columns."""
    header, cells = table.header, layout.grid.cells
    if not 0 < layout.names_above(header) == header - 1 or is_note(layout, header - 1, header):
        return []
    used = np.flatnonzero((cells[header] != "") | table.kinds[table.rows].any(axis=0))
    upper, lower = cells[header - 1 : header + 1, used]
    if table.led_by_labels and all(upper) and upper[0] != lower[0] != "":  # as with "Bo, ill, ill"
        return []
    corner = int(upper[0] == lower[0] == "")  # Neither row names the rows' own labels.
    starts = np.flatnonzero(upper != "")
    spans = np.diff(starts, append=len(upper))
    even_groups = len(spans) > 1 and spans.min() == spans.max() > 1
    needed = len(set(lower)) < len(lower) or ((lower == "") | (lower == upper))[corner:].any()
    found, group = [""] * len(cells[0]), ""
    for at, above, below in zip(used, upper, lower):
        group = above or group
        found[at] = below if group == below else f"{group} {below}".strip()
    return found if (needed or even_groups) and len({found[at] for at in used}) == len(used) else []


def names(layout: Layout, table: Block) -> dict[int, str]:
    """The name of each column that holds anything, by its place in the grid."""
    cells, header = layout.grid.cells, table.header
    written = two_rows(layout, table) or list(cells[header])
    if lacks_first_name(layout, table):
        written.insert(0, "")
    if header and header + 1 < table.rows[0] and layout.counts[header + 1] == 1:
        written[0] = written[0] or cells[header + 1, 0]  # pandas prints an index's name there.
    written[0] = re.sub(r"^#(?=[^\W\d])", "", written[0])
    used = np.flatnonzero((cells[table.rows] != "").any(axis=0)).tolist()
    tidy = [" ".join(as_shown(written[at]).split()) for at in used]
    return {at: name or f"column {n}" for n, (at, name) in enumerate(zip(used, tidy), 1)}


def unique(name: str, taken: dict[str, int]) -> str:
    """The name, or else a numbered one. `taken` counts the uses of each."""
    found = name
    while found in taken:
        taken[name] += 1
        found = f"{name} ({taken[name]})"
    taken[found] = 1
    return found
