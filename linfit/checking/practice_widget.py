"""Practice in a notebook: a question, a box for the answer, and three buttons."""

from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from ..drawing import stills
from ..drawing.fallback import HOW_TO_RUN, WidgetWithFallback
from ..drawing.scenes import WIDTH
from ..support.languages import sentences, tr
from .practice import Practice
from .questions import laid_out

TEXT = '<div class="mathjax_ignore" style="line-height:1.5;font-size:14px">{}</div>'


class AnswerBox(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("answer_box.js").read_text(encoding="utf-8")
    value = traitlets.Unicode().tag(sync=True, echo_update=False)
    label = traitlets.Unicode().tag(sync=True)
    placeholder = traitlets.Unicode().tag(sync=True)
    enters = traitlets.Int().tag(sync=True)  # how many times Enter has been pressed


class PracticeWidget(WidgetWithFallback):
    def __init__(self, practice: Practice) -> None:
        self.practice = practice
        self.question, self.feedback = widgets.HTML(), widgets.HTML()
        self.typed = AnswerBox(label=tr("answer"), layout={"flex": "1 1 360px"})
        self.typed.observe(self._check, "enters")
        actions = {
            "check": (tr("check"), self._check),
            "show solution": (tr("show solution"), self._solve),
            "next question": (tr("next question"), self._next),
        }
        self.buttons = {}
        for name, (label, action) in actions.items():
            self.buttons[name] = widgets.Button(description=label, layout={"width": "auto"})
            self.buttons[name].on_click(action)
        row = widgets.HBox([self.typed, *self.buttons.values()], layout={"flex_flow": "row wrap"})
        super().__init__([self.question, row, self.feedback], layout={"max_width": f"{WIDTH}px"})
        self.add_class("linfit-practice")
        self._ask()

    def fallback(self) -> dict[str, str | bytes]:
        return {"text/plain": sentences(tr("Practice questions appear here."), tr(HOW_TO_RUN))}

    def _ask(self) -> None:
        question, lesson = self.practice.question, self.practice.lesson
        source = (
            tr("Lesson {lesson}.", lesson=lesson)
            if isinstance(lesson, int)
            else tr("From your teacher.")
        )
        parts = [f"<b>{source}</b> {escape(laid_out(question.text))}".replace("\n", "<br>")]
        if question.picture:
            picture = b64encode(stills.png(question.picture)).decode()
            alt = escape(tr("The picture for this question"))
            parts.append(
                f'<img src="data:image/png;base64,{picture}" alt="{alt}" '
                'style="width:100%;max-width:720px">'
            )
        parts += [f"<b>{letter}.</b> {escape(option)}" for letter, option in question.lettered]
        self.question.value = TEXT.format("<br>".join(parts))
        self.typed.value, self.typed.placeholder = "", self.practice.prompt
        self._say("")

    def _say(self, html: str) -> None:
        if tally := self.practice.tally:
            tally = sentences(tally, tr("This score counts only this sitting, and is not saved."))
        self.feedback.value = TEXT.format(f'{html}<div style="opacity:0.75">{tally}</div>')

    def _check(self, _event: Any) -> None:
        self._say(self.practice.answer(self.typed.value)._repr_html_())

    def _solve(self, _button: Any) -> None:
        heading = tr("Solution.")
        self._say(f"<b>{heading}</b> {escape(self.practice.solution())}")

    def _next(self, _button: Any) -> None:
        self.practice.another()
        self._ask()
        self.typed.send("focus")
