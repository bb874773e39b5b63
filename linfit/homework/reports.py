"""What marking writes to be read: a page for each student, and a report for the teacher."""

import re
from collections import Counter, defaultdict

from ..support.languages import speaking
from .judging import Judged
from .marking import Version
from .pages import render
from .results import Score


def feedback(score: Score, marked: Version) -> str:
    with speaking(marked.paper.language):
        return render("feedback.html", score=score, marked=marked)


def hardest(scores: list[Score]) -> list[tuple[str, int, str]]:
    """Each question, how many lost marks on it, and its commonest named mistake. Worst first."""
    questions: dict[str, list[Judged]] = defaultdict(list)
    for score in scores:
        if marked := score.result.marked:
            for (k, item), judged, mark in zip(
                marked.paper.numbered, marked.judged, score.questions
            ):
                lesson = "" if item.lesson is None else f" (lesson {item.lesson})"
                name = f"Q{k}, {item.topic.replace('_', ' ')}{lesson}"
                questions[name] += [] if mark == 1 else [judged]
    rows = []
    for name, wrong in questions.items():
        # One mistake is worded with each student's own numbers.
        kinds = [re.sub(r"[−\d.]+", "", judged.mistake) for judged in wrong]
        said = [
            f"{wrong[kinds.index(kind)].mistake} ({times} of {len(wrong)})"
            for kind, times in Counter(filter(None, kinds)).most_common(1)
        ]
        if blank := sum(not judged.given for judged in wrong):
            said.append(f"{blank} left it blank.")
        rows.append((name, len(wrong), " ".join(said)))
    return sorted(rows, key=lambda row: -row[1])


def doubts(scores: list[Score]) -> list[str]:
    return [f"{score.result.own.student}: {doubt}" for score in scores for doubt in score.doubts]


def notes(scores: list[Score]) -> list[str]:
    results = [score.result for score in scores]
    lines = [f"{result.own.student}: {note}" for result in results for note in result.notes]
    missing = "; ".join(str(result.own.student) for result in results if not result.marked)
    return [f"No paper was marked for: {missing}.", *lines] if missing else lines


def report(scores: list[Score], to_check: list[str]) -> str:
    return render("report.html", scores=scores, to_check=to_check, hardest=hardest(scores))
