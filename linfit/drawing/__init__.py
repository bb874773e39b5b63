"""Pictures and explorers as plain data, and the ways to show them.

Plain data, needing only NumPy:
    styles, scales, marks, scenes    what a picture is made of
    controls, explorer, editing      what makes it an explorer
    fits, given                      marks for a fit, and axes for a class's own data
    session, frames                  a running explorer, and what it sends to canvas.js
Ways to show them:
    artists, fonts, stills           matplotlib
    spacing                          room for a matplotlib plot's numbers and names
    canvas.js                        a browser's canvas, under any host
    notebook, fallback, widget.js    the host in a notebook

The names that most lessons need can be imported from here.
"""

# ruff: noqa: F401
from .controls import Ladder, Menu, Slider, TickBox
from .explorer import Explorer
from .marks import Axis, Mark, Panel
from .scenes import Board, Scene, still
