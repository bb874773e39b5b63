"""A student's paper as plain data. The fields are the key's format: see key.VERSION."""

import re
from dataclasses import dataclass, field
from unicodedata import normalize

from numpy.random import Generator

from ..checking.kinds import Value
from ..checking.questions import ARRAYS, Kind, Question, ask, laid_out, num
from ..support.languages import ENGLISH, chosen, listing, speaking, tr
from .sheets import as_id, as_text
from .svg import svg

# The topics of the steps whose answer is an uncertainty, which may be rounded to two figures.
UNCERTAINTIES = {"standard_error", "uncertainty", "residual_standard_deviation"}


def identity(an_id: str) -> str:
    """An id as it is compared. 007 is 7, since a spreadsheet turns one into the other."""
    plain = normalize("NFKC", an_id).strip().casefold()
    return plain.lstrip("0") or plain[:1]


def file_name(text: str) -> str:
    """Part of a name that every system allows."""
    return re.sub(r"""[\s\x00-\x1f/\\:*?"'<>|.,#%&$=+@;-]+""", "-", text)[:50].strip("-")


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    aliases: list[str] = field(default_factory=list)  # their username and email address
    canvas_id: str = ""  # Canvas's own number for them, which a student does not know

    @property
    def identities(self) -> list[str]:
        return [identity(an_id) for an_id in [self.id, *self.aliases]]

    @property
    def cells(self) -> list[str]:
        """The id and the name, safe from a spreadsheet."""
        return [as_id(self.id), as_text(self.name)]

    def __str__(self) -> str:
        return f"{self.name} ({self.id})"


@dataclass(frozen=True)
class Item:
    """One question, with all that is needed to show it and to mark it."""

    lesson: int | None  # None for a question from outside the course
    topic: str
    text: str
    options: list[str]
    picture: str  # SVG, or nothing
    right: float | str  # a number or a letter
    tolerance: float
    percent: bool
    also_right: list[float]
    slack: float  # the share by which an answer may differ from a named mistake
    mistakes: list[list]  # pairs of a wrong number or letter, and its explanation
    solution: str
    # The ways to reach this answer from other steps of the analysis. In each calculation, $slope is
    # the student's answer to the step whose topic is slope, and x is a column of the data.
    follows: list[str] = field(default_factory=list)
    is_working: bool = False  # a mean or a sum, asked for so that a slip in it can be carried

    @classmethod
    def of(cls, question: Question, lesson: int | None, topic: str) -> "Item":
        answer = question.answer
        limits = answer if isinstance(answer, Value) else Value(0, 0, "")  # A letter has none.
        return cls(
            lesson,
            topic,
            question.text,
            list(question.options),
            svg(question.picture) if question.picture else "",
            answer.right,
            float(limits.tolerance),
            limits.percent,
            list(map(float, limits.also_right)),
            limits.slack,
            [[a, tr(b)] if question.options else [b, tr(a)] for a, b in answer.mistakes.items()],
            question.solution,
        )

    @classmethod
    def drawn(cls, kind: Kind, lesson: int | None, rng: Generator) -> "Item":
        """A teacher's own words stay as they are, even if a catalogue happens to have them."""
        with speaking(ENGLISH if lesson is None else chosen()):
            return cls.of(ask(kind, rng), lesson, kind.__name__)

    def accepts(self, value: float | str) -> bool:
        """The rule that earns the mark. It is the key's own, whatever later lessons allow."""
        if isinstance(value, str) or isinstance(self.right, str):
            return value == self.right
        gap = min(abs(value - right) for right in [self.right, *self.also_right])
        return gap <= self.tolerance * (1 + 1e-9)

    @property
    def shown_text(self) -> str:
        return laid_out(self.text)

    @property
    def shown_answer(self) -> str:
        return self.right if isinstance(self.right, str) else num(self.right)

    @property
    def lettered(self) -> list[tuple[str, str]]:
        return [(chr(ord("a") + k), option) for k, option in enumerate(self.options)]

    @property
    def form(self) -> str:
        """What an answer looks like: "number", "percent", or its letters, such as "abcd"."""
        letters = "".join(letter for letter, _ in self.lettered)
        return letters or ("percent" if self.percent else "number")


@dataclass(frozen=True)
class Column:
    name: str  # in the paper's code
    label: str
    values: list[float]


@dataclass(frozen=True)
class Study:
    """The data of the whole analysis, and the conclusion that is asked for."""

    first: int  # the number of its first question
    analysis: str  # its name in analyses.ANALYSES
    lessons: list[int]  # whose steps it asks for
    story: str
    columns: list[Column]
    picture: str
    task: str
    rubric: list[str]
    model: str  # a conclusion that meets the whole rubric
    worth: float  # the conclusion's marks

    @property
    def shown_worth(self) -> str:
        return tr("1 mark") if self.worth == 1 else tr("{worth:g} marks", worth=self.worth)


@dataclass(frozen=True)
class Paper:
    code: str  # random, and unrelated to the numbers
    student: Student
    stem: str  # of its file's name
    title: str
    lessons: list[int]
    items: list[Item]
    study: Study
    language: str = ENGLISH  # of all that its student reads

    @property
    def numbered(self) -> list[tuple[int, Item]]:
        return list(enumerate(self.items, 1))

    @property
    def short_questions(self) -> list[Item]:
        return self.items[: self.study.first - 1]

    @property
    def forms(self) -> list[str]:
        return [item.form for item in self.items]

    @property
    def needs_python(self) -> bool:
        return self.study.analysis == "curve" or any(ARRAYS.search(i.text) for i in self.items)

    @property
    def out_of(self) -> float:
        return len(self.items) + self.study.worth


def title_for(lessons: list[int]) -> str:
    first, last = lessons[0], lessons[-1]
    if first == last:
        return tr("Least squares: homework on lesson {lesson}", lesson=first)
    if len(lessons) == last - first + 1 > 2:
        return tr("Least squares: homework on lessons {first} to {last}", first=first, last=last)
    return tr("Least squares: homework on lessons {lessons}", lessons=listing(lessons))
