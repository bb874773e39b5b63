"""What a learner is told about an answer."""

from dataclasses import dataclass
from enum import Enum
from html import escape
from typing import Any

from ..support.languages import deferred, sentences, tr


class Status(Enum):
    """Saved notebooks hold these names, so they never change. The values are what is shown."""

    BLANK = deferred("Not attempted yet")
    UNFIXED = deferred("Not fixed yet")
    WRONG = deferred("Not yet")
    RIGHT = deferred("Correct")


@dataclass(frozen=True, repr=False)
class Verdict:
    outcome: Status
    message: str
    mistake: str = ""  # the known mistake that was recognised, in the exercise's own words

    @property
    def status(self) -> str:
        return tr(self.outcome.value)

    @property
    def is_right(self) -> bool:
        return self.outcome is Status.RIGHT

    @property
    def _opening(self) -> str:
        return tr("{status}.", status=self.status)

    def __repr__(self) -> str:
        return sentences(self._opening, self.message)

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Nothing more to show, but metadata that a notebook saves, and progress.py reads."""
        return {}, {"linfit": {"outcome": self.outcome.name}}

    def _repr_html_(self) -> str:
        colour = {Status.RIGHT: "#009E73", Status.WRONG: "#D55E00"}.get(self.outcome, "#888888")
        return (
            f'<div style="border-left:5px solid {colour};padding:4px 10px" class="mathjax_ignore">'
            f"<b>{self._opening}</b> {escape(self.message, quote=False)}</div>"
        )


def correct(why: str) -> Verdict:
    return Verdict(Status.RIGHT, why)


def not_yet(*parts: str, mistake: str = "") -> Verdict:
    return Verdict(Status.WRONG, sentences(*parts), mistake)


def blank() -> Verdict:
    return Verdict(Status.BLANK, tr("Replace the three dots, and run the cell again."))
