"""What a homework asks of the whole class: from the teacher's wishes, or from an earlier paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import zip_longest

from numpy.random import Generator

from .. import course
from ..checking.questions import Kind, ask, shuffled
from ..checking.teachers_file import TeachersFile
from ..inputs import DataError
from ..support.languages import ENGLISH, speaking
from .analyses import analysis_for
from .papers import Item, Paper, title_for

LESSONS, QUESTIONS = [1, 2, 3, 4, 5], 10  # unless the teacher chooses
Kinds = list[tuple[int | None, Kind]]  # each with its lesson, or None if it is the teacher's own


@dataclass(frozen=True)
class Wishes:
    """The options of `set`. None leaves the choice to us."""

    lessons: list[int] | None = None
    count: int | None = None  # of the course's short questions
    chosen: list[str] | None = None  # the names of kinds
    extra: TeachersFile | None = None
    title: str | None = None
    worth: float | None = None  # of the conclusion
    language: str | None = None

    @property
    def own_kinds(self) -> list[Kind]:
        return self.extra.questions if self.extra else []


@dataclass(frozen=True)
class Plan:
    """What is the same for the whole class."""

    title: str
    language: str
    lessons: list[int]
    kinds: Kinds
    analysis: str
    analysed: list[int]  # the lessons whose steps the analysis asks for
    worth: float | None = None  # of the conclusion; None gives a mark for each point of its rubric
    steps: list[Item] | None = None  # of an earlier paper's analysis, which a late one must match


def is_fresh(kind: Kind, rng: Generator) -> bool:
    """Must it be worked out from new numbers or a new picture? Otherwise it can be looked up."""
    question = ask(kind, rng)
    return not question.options or question.picture is not None


def _in_turn(rng: Generator, piles: list[Kinds]) -> Kinds:
    mixed = [shuffled(rng, pile) for pile in shuffled(rng, piles)]
    return [entry for turn in zip_longest(*mixed) for entry in turn if entry]


def _at_random(rng: Generator, piles: list[Kinds], count: int | None) -> Kinds:
    """From each lesson's pile in turn. Those that are not fresh come last."""
    dealt = _in_turn(rng, [[entry for entry in pile if is_fresh(entry[1], rng)] for pile in piles])
    if count is None:
        count = min(len(dealt), max(QUESTIONS, len(piles)))
    dealt += _in_turn(rng, [[entry for entry in pile if entry not in dealt] for pile in piles])
    if not 0 <= count <= len(dealt):
        raise DataError(f"For these lessons, --questions can be from 0 to {len(dealt)}.")
    return [entry for pile in piles for entry in pile if entry in dealt[:count]]


def _not_on_offer(name: str, offered: list[str]) -> str:
    for lesson, kinds in course.all_questions().items():
        if name in [kind.__name__ for kind in kinds]:
            return f"{name} is a question of lesson {lesson}. Add that lesson to --lessons."
    if close := get_close_matches(name, offered, 1):
        return f"No question is called {name}. Did you mean {close[0]}?"
    return f"No question is called {name}. The command linfit-homework questions lists the names."


def _by_name(names: list[str], offered: Kinds) -> Kinds:
    named = {kind.__name__: (lesson, kind) for lesson, kind in offered}
    for name in names:
        if name not in named:
            raise DataError(_not_on_offer(name, list(named)))
        if names.count(name) > 1:
            raise DataError(f"--choose has {name} twice. Name each question once.")
    return [named[name] for name in names]


def new_plan(rng: Generator, wishes: Wishes) -> Plan:
    lessons = wishes.lessons or LESSONS
    piles: list[Kinds] = [
        [(lesson, kind) for kind in kinds] for lesson, kinds in course.questions(lessons).items()
    ]
    ours = [entry for pile in piles for entry in pile]
    theirs: Kinds = [(None, kind) for kind in wishes.own_kinds]
    if clashes := {kind.__name__ for _, kind in ours} & {kind.__name__ for _, kind in theirs}:
        raise DataError(f"The course has a question called {min(clashes)} too. Rename yours.")
    if wishes.chosen is None:
        kinds = _at_random(rng, piles, wishes.count)
    else:
        kinds = _by_name(wishes.chosen, ours + theirs)
    kinds += [entry for entry in theirs if entry not in kinds]
    language = wishes.language or ENGLISH
    with speaking(language):
        title = wishes.title or title_for(lessons)
    return Plan(title, language, lessons, kinds, analysis_for(lessons), lessons, wishes.worth)


def own_topics(paper: Paper) -> set[str]:
    """The names of the teacher's own questions."""
    return {item.topic for item in paper.short_questions if item.lesson is None}


def plan_of(paper: Paper, own_kinds: Sequence[Kind] = ()) -> Plan:
    """The plan of an earlier paper. A kind that the course has lost gives way to another."""
    offered: dict[int | None, Sequence[Kind]] = {None: own_kinds}
    offered.update(course.questions(paper.lessons).items())
    study, kinds = paper.study, Kinds()
    used = {item.topic for item in paper.short_questions}
    for item in paper.short_questions:
        named = {kind.__name__: kind for kind in offered[item.lesson]}
        topic = item.topic if item.topic in named else min(named, key=used.__contains__)
        used.add(topic)
        kinds.append((item.lesson, named[topic]))
    steps = paper.items[study.first - 1 :]
    return Plan(
        paper.title,
        paper.language,
        paper.lessons,
        kinds,
        study.analysis,
        study.lessons,
        study.worth,
        steps,
    )


def fulfils(paper: Paper, wishes: Wishes) -> bool:
    """Could these wishes have given this paper?"""
    own, topics = own_topics(paper), [item.topic for item in paper.short_questions]
    chosen = wishes.chosen
    return (
        wishes.lessons in (None, paper.lessons)
        and wishes.count in (None, len(topics) - len(own))
        and wishes.title in (None, paper.title)
        and wishes.language in (None, paper.language)
        and wishes.worth in (None, paper.study.worth)
        and (chosen is None or {*chosen, *own} == set(topics))
        and (wishes.extra is None or {kind.__name__ for kind in wishes.own_kinds} == own)
    )
