"""A question's picture as a small SVG. Matplotlib would take minutes to draw a class's worth."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from html import escape

import numpy as np

from ..drawing.marks import Mark, Panel
from ..drawing.scenes import Scene
from ..drawing.styles import BLACK, STYLES, Style
from ..inputs import Array
from ..support import widths
from ..support.languages import ENGLISH, catalogue, chosen, tr

LEFT, RIGHT, BELOW, LINE = 58, 12, 42, 20  # pixels around a panel, and for a line of text


def language_tag() -> str:
    """The language as a browser knows it, such as zh-CN. It chooses a font by this."""
    code = "en_GB" if chosen() == ENGLISH else catalogue(chosen()).info().get("language")
    return (code or chosen()).replace("_", "-")


def _text(words: str, x: float, y: float, anchor: str = "middle", turn: int = 0) -> str:
    place = f'transform="translate({x:.0f} {y:.0f}) rotate({turn})" text-anchor="{anchor}"'
    return f'<text {place} dy=".35em">{escape(words)}</text>'


def _shapes(style: Style, pixels: Array) -> str:
    """Dots, lines or areas, which are all that questions draw. A NaN parts one from the next."""
    gaps = np.isnan(pixels[:, 0] + pixels[:, 1])
    starts = np.r_[True, gaps[:-1]][~gaps]
    points = [f"{x:.1f} {y:.1f}" for x, y in pixels[~gaps].tolist()]
    colour = style.colour
    if style.kind == "dots":
        path = "".join(f"M{point}h.01" for point in points)
        look = f'stroke="{colour}" stroke-width="{style.size}" stroke-linecap="round"'
    else:
        path = "".join(("M" if start else "L") + point for start, point in zip(starts, points))
        dash = " ".join(f"{length * style.size:g}" for length in style.dash) or "none"
        stroke = f'stroke="{colour}" stroke-width="{style.size}" stroke-dasharray="{dash}"'
        look = f'fill="{colour}"' if style.kind == "area" else f'fill="none" {stroke}'
    return f'<path d="{path}" {look} opacity="{style.opacity}"/>'


def _panel(panel: Panel, marks: list[Mark], width: float, height: float) -> Iterator[str]:
    """The marks and the axes, with the top left corner of the axes at (0, 0)."""
    yield f'<svg width="{width:.0f}" height="{height:.0f}">'  # which clips what it holds
    for mark in marks:
        x, y = mark.xy.T
        pixels = np.column_stack([panel.x.share(x) * width, (1 - panel.y.share(y)) * height])
        yield _shapes(mark.style, pixels)
    yield "</svg>"
    frame = f"M0 0V{height:.0f}H{width:.0f}"
    for tick, label in panel.x.labelled_ticks.items():
        across = panel.x.share(tick) * width
        frame += f"M{across:.1f} {height:.0f}v4"
        yield _text(label, across, height + 14)
    for tick, label in panel.y.labelled_ticks.items():
        down = (1 - panel.y.share(tick)) * height
        frame += f"M0 {down:.1f}h-4"
        yield _text(label, -7, down, "end")
    yield f'<path d="{frame}" fill="none" stroke="{BLACK}"/>'
    yield _text(panel.x.label, width / 2, height + 32)
    yield _text(panel.y.label, 10 - LEFT, height / 2, turn=-90)
    yield _text(panel.title, width / 2, -LINE / 2)


def _legend(names: Mapping[str, str]) -> Iterator[str]:
    left = LEFT
    for role, name in names.items():
        style = STYLES[role]
        corners = {"line": [(0, 0), (30, 0)], "area": [(0, -5), (30, -5), (30, 5), (0, 5)]}
        yield _shapes(style, np.add(corners.get(style.kind, [(15, 0)]), (left, LINE / 2)))
        yield _text(name, left + 36, LINE / 2, "start")
        left += 60 + 7 * widths.width(name)


def svg(scene: Scene) -> str:
    """The panels in one row, on white, below the board's legend."""
    board = scene.board
    width = 480 if len(board.panels) == 1 else 720
    top = (
        8
        + (LINE if board.legend else 0)
        + (LINE if any(panel.title for panel in board.panels) else 0)
    )
    parts, room = list(_legend(board.legend)), width / len(board.panels)
    for k, panel in enumerate(board.panels):
        marks = [mark for mark in scene.marks if mark.panel is panel and mark.xy.size]
        drawn = "".join(_panel(panel, marks, room - LEFT - RIGHT, board.height - top - BELOW))
        parts.append(f'<g transform="translate({k * room + LEFT:.0f} {top})">{drawn}</g>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{board.height}" '
        f'viewBox="0 0 {width} {board.height}" font-family="sans-serif" font-size="13" '
        f'xml:lang="{language_tag()}">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(parts)}</svg>'
    )


def image(picture: str) -> str:
    """HTML for an SVG. Jupyter shows a picture in this form even in an untrusted notebook."""
    if not picture:
        return ""
    data = b64encode(picture.encode()).decode()
    words = escape(tr("The plot for this question"))
    return f'<img alt="{words}" src="data:image/svg+xml;base64,{data}">'
