"""What marking writes to be read: a page for each student, and a report for the teacher."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from .marking import NO_ANSWER, Judged, Result
from .marks import Row
from .pages import Html, bullets, data, join, page, question, table, tag


def _feedback(result: Result, row: Row) -> Iterator[Html]:
    paper, study = result.paper, result.paper.study
    yield tag("h1", paper.title)
    yield tag("p", f"Feedback for {paper.student}")
    yield tag("p", tag("b", f"Total: {row['total']} of {paper.out_of}."))
    if not row.get("conclusion", "").strip():
        yield tag("p", f"The conclusion, worth {len(study.rubric)} marks, has no mark yet.")
    if comment := row.get("comment"):
        yield tag("blockquote", tag("p", "From your teacher: ", comment.removeprefix("'")))
    for (number, item), judged in zip(paper.numbered, result.judged):
        if number == study.first:
            yield join([tag("h2", "A whole analysis"), data(study)])
        given = [tag("p", f"Your answer: {judged.given}")] if judged.given else []
        mark = row[f"Q{number}"].strip()
        is_ours = mark == str(int(judged.is_right))
        why = judged.feedback if is_ours else "Your teacher gave this mark."
        lines = [tag("p", tag("b", f"Mark: {mark}. "), why)]
        if judged.note and is_ours:
            lines.append(tag("p", judged.note, style="quiet"))
        if not judged.is_right:
            lines.append(tag("p", f"The answer is {item.shown_answer}. {item.solution}"))
            lines.append(tag("p", f"See lesson {item.lesson}.", style="quiet"))
        verdict = tag("div", *given, *lines, style="right" if judged.is_right else "wrong")
        yield tag("section", question(number, item), verdict)
    yield tag("h2", "Your conclusion")
    yield _conclusion(result)
    if mark := row.get("conclusion", "").strip():
        yield tag("p", tag("b", f"Mark: {mark} of {len(study.rubric)}."))
    yield join([tag("p", "There is one mark for each of these:"), bullets(study.rubric)])


def feedback(result: Result, row: Row) -> str:
    return page(f"Feedback for {result.paper.student}", *_feedback(result, row))


def _conclusion(result: Result) -> Html:
    written = tag("blockquote", tag("p", result.conclusion or "(Nothing was written.)"))
    return join([written, tag("p", f"One good answer: {result.paper.study.model}", style="quiet")])


def hardest(results: list[Result]) -> list[tuple[str, int, str]]:
    """Each question, how many got it wrong, and its commonest named mistake. The worst is first."""
    questions: dict[str, list[Judged]] = defaultdict(list)
    for result in results:
        for (number, item), judged in zip(result.paper.numbered, result.judged):
            name = f"Q{number}, {item.topic.replace('_', ' ')} (lesson {item.lesson})"
            questions[name].append(judged)
    rows = []
    for name, answers in questions.items():
        mistakes = [judged.mistake for judged in answers if not judged.is_right]
        # One mistake is worded with each student's own numbers.
        kinds = [re.sub(r"[−\d.]+", "", mistake.replace(NO_ANSWER, "")) for mistake in mistakes]
        said = [f"{blank} left it blank."] if (blank := mistakes.count(NO_ANSWER)) else []
        for kind, times in Counter(filter(None, kinds)).most_common(1):
            said.insert(0, f"{mistakes[kinds.index(kind)]} ({times} of {len(mistakes)})")
        rows.append((name, len(mistakes), " ".join(said)))
    return sorted(rows, key=lambda row: -row[1])


def problems(results: list[Result], strays: list[str]) -> list[str]:
    return [
        f"{result.paper.student}: {note}" for result in results for note in result.notes
    ] + strays


def report(results: list[Result], strays: list[str]) -> str:
    marked, paper = [result for result in results if result.file], results[0].paper
    return page(
        "Report on the homework",
        tag("h1", paper.title),
        tag("p", f"Papers marked: {len(marked)} of {len(results)}."),
        tag("h2", "What the class got wrong most"),
        table(["Question", "Wrong", "Commonest named mistake"], hardest(marked)),
        tag("h2", "To check"),
        bullets(problems(results, strays) or ["Nothing."]),
        tag("h2", "Conclusions"),
        tag("p", "Give one mark for each of these, in the conclusion column of marks.csv:"),
        bullets(paper.study.rubric),
        *(tag("section", tag("h3", r.paper.student), _conclusion(r)) for r in marked),
    )
