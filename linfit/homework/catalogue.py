"""The kinds of short question, each with its name and a sample, for a teacher to choose from."""

from argparse import Namespace
from collections.abc import Iterator

from numpy.random import default_rng

from .. import course
from ..checking.questions import Kind
from ..support.languages import ENGLISH, speaking
from ..support.widths import wrapped
from .papers import Item


def _sample(kind: Kind, lesson: int | None) -> Iterator[str]:
    item = Item.drawn(kind, lesson, default_rng(0))
    paragraphs = [*item.shown_text.splitlines(), "(It has a picture.)" if item.picture else ""]
    paragraphs += [f"({letter}) {words}" for letter, words in item.lettered]
    yield f"  {item.topic}"
    for paragraph in [*paragraphs, f"Answer: {item.shown_answer}"]:
        yield from (f"      {line}" for line in wrapped(paragraph, 74).splitlines())
    yield ""


def list_questions(options: Namespace) -> list[str]:
    """With no lessons named: the teacher's own if there are any, or else all of the course's."""
    lessons, extra, lines = options.lessons, options.extra, []
    ours = course.questions(lessons) if lessons else {} if extra else course.all_questions()
    with speaking(options.language or ENGLISH):
        for lesson, kinds in (ours | ({None: extra.questions} if extra else {})).items():
            lines.append(extra.path.name if lesson is None else f"Lesson {lesson}")
            lines += [line for kind in kinds for line in _sample(kind, lesson)]
    return [*lines, "To choose from them, give set their names: --choose NAME,NAME"]
