"""What a homework asks. One paper is the model, and every student gets a paper like it."""

import secrets
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from numpy.random import Generator

from .. import course
from ..checking.questions import Kind, ask, shuffled
from ..inputs import DataError
from ..support.languages import ENGLISH, speaking
from .analyses import analysis_for, draw_analysis
from .papers import Item, Paper, Student, title_for

LESSONS, QUESTIONS = [1, 2, 3, 4, 5], 10  # unless the teacher chooses
Kinds = list[tuple[int | None, Kind]]  # each with its lesson, or None if it is the teacher's own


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


def _by_name(names: list[str], offered: Kinds) -> Kinds:
    named = {kind.__name__: (lesson, kind) for lesson, kind in offered}
    for name in names:
        if name not in named:
            there_are = ", ".join(named)
            raise DataError(f"These --lessons have no question {name}. There are: {there_are}.")
        if names.count(name) > 1:
            raise DataError(f"--choose has {name} twice. Name each question once.")
    return [named[name] for name in names]


def _kinds(rng: Generator, lessons: list[int], options: Namespace) -> Kinds:
    piles: list[Kinds] = [
        [(lesson, kind) for kind in kinds] for lesson, kinds in course.questions(lessons).items()
    ]
    ours = [entry for pile in piles for entry in pile]
    theirs: Kinds = [(None, kind) for kind in options.extra.questions] if options.extra else []
    if clashes := {kind.__name__ for _, kind in ours} & {kind.__name__ for _, kind in theirs}:
        raise DataError(f"The course has a question called {min(clashes)} too. Rename yours.")
    if options.choose:
        kinds = _by_name(options.choose, ours + theirs)
    else:
        kinds = _at_random(rng, piles, options.questions)
    return kinds + [entry for entry in theirs if entry not in kinds]


def new_model(rng: Generator, options: Namespace) -> Paper:
    """A paper that is nobody's, as the options of `set` ask for it."""
    lessons, language = options.lessons or LESSONS, options.language or ENGLISH
    with speaking(language):
        items = [Item.drawn(kind, lesson, rng) for lesson, kind in _kinds(rng, lessons, options)]
        study, steps = draw_analysis(rng, analysis_for(lessons), lessons, len(items) + 1)
        title = options.title or title_for(lessons)
    if options.conclusion is not None:
        study = replace(study, worth=options.conclusion)
    return Paper("", Student("", ""), "", title, lessons, items + steps, study, language)


def own_topics(paper: Paper) -> set[str]:
    """The names of the teacher's own questions."""
    return {item.topic for item in paper.short_questions if item.lesson is None}


def paper_like(rng: Generator, model: Paper, own_kinds: Sequence[Kind]) -> Paper:
    """The same questions with new numbers. A kind that the course has lost gives way to another."""
    offered = course.questions(model.lessons)
    items, used, study = [], {item.topic for item in model.short_questions}, model.study
    with speaking(model.language):
        for item in model.short_questions:
            kinds = own_kinds if item.lesson is None else offered[item.lesson]
            named = {kind.__name__: kind for kind in kinds}
            topic = item.topic if item.topic in named else min(named, key=used.__contains__)
            used.add(topic)
            items.append(Item.drawn(named[topic], item.lesson, rng))
        asked = model.items[study.first - 1 :]
        study, steps = draw_analysis(rng, study.analysis, study.lessons, study.first, asked)
    code, study = f"paper-{secrets.token_hex(6)}", replace(study, worth=model.study.worth)
    return replace(model, code=code, items=items + steps, study=study)


def fulfils(paper: Paper, options: Namespace) -> bool:
    """Could these options have given this paper?"""
    own, topics = own_topics(paper), [item.topic for item in paper.short_questions]
    return (
        options.lessons in (None, paper.lessons)
        and options.questions in (None, len(topics) - len(own))
        and options.title in (None, paper.title)
        and options.language in (None, paper.language)
        and options.conclusion in (None, paper.study.worth)
        and (not options.choose or {*options.choose, *own} == set(topics))
        and (not options.extra or {kind.__name__ for kind in options.extra.questions} == own)
    )
