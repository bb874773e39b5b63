"""The course's visual vocabulary: each role has one look, in every picture and every explorer."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Style:
    kind: Literal["dots", "rings", "line", "area", "text"]
    colour: str
    size: float = 1  # in pixels: a dot's diameter, a line's width, a letter's height
    dash: tuple[float, ...] = ()  # in line widths
    opacity: float = 1


# Lines that can share a picture differ in their dashes too, so colour is never the only cue.
BLACK, GREY, PURPLE = "#222222", "#666666", "#7B3294"
BLUE, GREEN, ORANGE, RED = "#0072B2", "#009E73", "#C98500", "#D55E00"
STYLES = {
    "data": Style("dots", BLACK, 7),
    "fitted": Style("line", BLUE, 2.5),
    "true": Style("line", GREEN, 2.5, (4, 2)),
    "mean": Style("line", GREY, 2, (1, 2)),
    "guess": Style("line", PURPLE, 2.5, (5, 1.5, 1, 1.5)),
    "other": Style("line", ORANGE, 2.5, (2, 1)),
    "curve": Style("line", BLACK, 1.5),
    "path": Style("line", PURPLE, 1.2),
    "path dots": Style("dots", PURPLE, 5),
    "residual": Style("line", RED, 1.5),
    "residual dots": Style("dots", RED, 6),
    "residual square": Style("area", RED, opacity=0.25),
    "explained": Style("area", BLUE, opacity=0.6),
    "mean square": Style("area", GREY, opacity=0.25),
    "fitted dots": Style("dots", BLUE, 11),
    "guess dots": Style("dots", PURPLE, 11),
    "other dots": Style("dots", ORANGE, 11),
    "other data": Style("rings", ORANGE, 7),
    "hold-out": Style("rings", ORANGE, 6),
    "highlight": Style("rings", PURPLE, 17),
    "many fits": Style("line", BLUE, 1.5, opacity=0.17),
    "hit": Style("line", BLUE, 1.5, opacity=0.7),
    "miss": Style("line", BLACK, 4),
    "confidence band": Style("area", BLUE, opacity=0.35),
    "prediction band": Style("area", BLUE, opacity=0.13),
    "histogram": Style("area", BLUE, opacity=0.6),
    "error bar": Style("line", GREY, 1.3),
    "high ground": Style("area", "#C2C2C2"),
    "lower ground": Style("area", "#FFFFFF", opacity=0.25),
    "contour": Style("line", "#808080", 0.8),
    "label": Style("text", BLACK, 13),
}
