"""Match the returned notebooks to their students, and choose the one to mark for each."""

from collections import defaultdict
from pathlib import Path

from ..inputs import DataError
from .gradebook import Gradebook
from .papers import Paper
from .results import Result, Version
from .senders import Sender, Senders
from .submissions import File, find_files

MOST_SHOWN = 20  # notes about files, on the screen
ONE_DOWNLOAD = 600  # seconds. Files whose times are closer than this may have been copied together.


def _times(versions: list[Version]) -> list[float]:
    """By one clock that all of them have. A paper with no outputs has no time of running."""
    if all(version.file.notebook.last_run for version in versions):
        return [version.file.notebook.last_run for version in versions]
    saved = [version.file.time for version in versions]
    return saved if max(saved) - min(saved) > ONE_DOWNLOAD else [0] * len(versions)


def _latest(versions: list[Version]) -> Version:
    """The latest, unless it has lost half the answers."""
    most = max(len(version.found) for version in versions)
    rivals = [version for version in versions if 2 * len(version.found) > most] or versions
    lateness = [(v.sender.order, time, v.progress) for v, time in zip(rivals, _times(rivals))]
    return rivals[lateness.index(max(lateness))]


def _notes_on(version: Version, others: list[Version]) -> list[str]:
    name, notes = version.file.name, []
    if not version.found:
        notes.append(f"{name} holds no answers.")
    if len(version.file.notebook.codes) > 1:
        notes.append(f"{name} also holds cells from another paper.")
    questions = defaultdict(list)
    for number, answer in sorted(version.found.items()):
        if answer.note:
            typed = f" ({answer.typed[:40]})" if answer.value is None else ""
            questions[answer.note].append(f"Q{number}{typed}")
    notes += [f"{', '.join(numbers)}: {note}" for note, numbers in questions.items()]
    differing = [
        f"{other.file.name} ({sum(judged.is_right for judged in other.judged)} right)"
        for other in others
        if (other.found, other.conclusion) != (version.found, version.conclusion)
    ]
    if differing:
        notes.append(
            f"The paper came more than once. Marked: {name}. Not marked: {', '.join(differing)}."
        )
    return notes


class Inbox:
    """What was handed in. It refuses anything that could hide the work of the whole class."""

    def __init__(self, place: Path, papers: list[Paper], book: Gradebook | None) -> None:
        students = [(paper.code, paper.student) for paper in papers]
        students += book.students.items() if book else []
        senders = Senders(students, book.participants if book else {})
        by_code = {paper.code: paper for paper in papers}
        self.versions: list[Version] = []
        self.unusable: list[tuple[File, Sender]] = []
        for file in find_files(place):
            paper = next(filter(None, map(by_code.get, file.notebook.codes)), None)
            sender = senders.of(file.name, paper.code if paper else "")
            if paper:
                self.versions.append(Version(file, paper, sender))
            elif not sender.is_receipt:
                self.unusable.append((file, sender))
        self.platforms = [version.sender for version in self.versions if version.sender.prefix]
        self.knows_senders = any(sender.codes or sender.is_listed for sender in self.platforms)
        if fatal := [
            f"{file.name}: {file.problem}"
            for file, sender in self.unusable
            if not self.versions or file.may_hold_the_class and not (sender.codes or sender.prefix)
        ]:
            advice = "Nothing was marked or changed. Download the papers again, or move these away."
            raise DataError("\n".join([*fatal[:MOST_SHOWN], advice]))
        numbered = [sender for sender in self.platforms if sender.is_listed]
        if book and len(numbered) > 1 and not any(sender.codes for sender in numbered):
            raise DataError(
                f"The numbers in the files' names are not those in {book.path}. Moodle has a "
                "worksheet for each assignment: download the one for this assignment."
            )

    def _is_own(self, version: Version) -> bool:
        """Nothing shows that someone other than its owner handed it in."""
        sender = version.sender
        if sender.codes:
            return version.paper.code in sender.codes
        return not (sender.prefix and self.knows_senders)

    def _called(self, name: str, paper: Paper) -> Version:
        found = [v for v in self.versions if f"/{v.file.name}".endswith(f"/{name}")]
        if len(found) != 1:
            raise DataError(
                f"marks.csv gives {paper.student} the file {name}. Papers that have that name: "
                f"{len(found)}. Copy the whole name from the report, or empty the cell."
            )
        return found[0]

    def _doubt(self, version: Version, results: dict[str, Result]) -> None:
        senders = [results[code] for code in sorted(version.sender.codes)]
        who = " or ".join(str(sender.own.student) for sender in senders)
        doubt = (
            f"{version.file.name} is the paper of {version.paper.student}, under "
            f"{f'the name of {who}' if who else 'an unknown name'}. Who handed it in? It earns no "
            "marks until you type its name in a column `file` of marks.csv, or give --ignore-names."
        )
        for result in [results[version.paper.code], *senders]:
            result.disputes.append(doubt)

    def deal(self, results: dict[str, Result], ignore_names: bool) -> list[str]:
        """Give each result, by its paper's code, a file. Returns the problems that are nobody's."""
        chosen = {code: self._called(r.chosen, r.own) for code, r in results.items() if r.chosen}
        taken = {version.file.name for version in chosen.values()}
        own: dict[str, list[Version]] = defaultdict(list)
        for version in self.versions:
            if ignore_names or self._is_own(version):
                own[version.paper.code].append(version)
            elif version.file.name not in taken:
                self._doubt(version, results)
        for code, result in results.items():
            result.marked = chosen.get(code) or (_latest(own[code]) if own[code] else None)
            if result.marked:
                result.on_files += _notes_on(result.marked, own[code])

        strays = []
        if self.platforms and not self.knows_senders:
            strays.append(
                "The files' names do not show who sent them, so each paper counts for its owner. "
                "Unless the platform hides names, give its --gradebook to check that."
            )
        for file, sender in self.unusable:
            notes = results[min(sender.codes)].on_files if len(sender.codes) == 1 else strays
            notes.append(f"{file.name}: {file.problem}")
        return strays
