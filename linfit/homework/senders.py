"""Who handed a file in, as far as its name shows. A platform puts that in a fixed place."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from .papers import Student, identity

# What each platform puts before the student's own name for the file. They are tried in this order.
MOODLE = re.compile(r"(?P<name>[^/]*)_(?P<number>\d+)_assignsubmission_[a-z]+(_?/|_)")
BLACKBOARD = re.compile(r"(?P<start>[^/]*?)_[^\W\d_]+_(?P<time>\d{4}(-\d\d){5})(_|\.txt$)")
CANVAS = re.compile(
    r"(?<![^/])((LATE_)?anon_[a-zA-Z\d]+|(?P<name>[^/ .-]*?)(_LATE)?_(?P<number>\d+))"
    r"_(?P<upload>\d{3,})_"
)
SHORTEST_ID = 3  # A shorter one could be the number of a week, or of a copy.
MOST_WORDS = 8  # in a name or an id


@dataclass(frozen=True)
class Sender:
    codes: set[str]  # of the papers of those whom the name could mean
    prefix: str = ""  # that a platform gave the file, and by which it knows a file of feedback
    is_listed: bool = False  # We have the platform's numbers, so any other is a stranger's.
    order: int = 0  # Of two files from one student, the later has the greater.
    # Canvas gives feedback the name of the student's own upload, so it must be a notebook too.
    needs_notebook: bool = False

    @property
    def is_receipt(self) -> bool:
        """Blackboard adds a text file about each attempt."""
        return self.prefix.endswith(".txt")


def _words(text: str) -> list[str]:
    """In lower case, without accents, and with Chinese apart from any letters and digits."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(c for c in letters if unicodedata.category(c)[0] != "M")
    return re.findall(r"[a-z0-9]+|[^\Wa-z0-9_]+", bare)


class Senders:
    def __init__(self, students: list[tuple[str, Student]], participants: dict[str, str]) -> None:
        """`students` pairs a paper's code with what a class list says of its owner."""
        self._moodle = {number: {code} for code, number in participants.items()}
        self._canvas = {s.canvas_id: {code} for code, s in students if s.canvas_id}
        self._ids: dict[str, set[str]] = defaultdict(set)
        self._spellings: dict[str, set[str]] = defaultdict(set)  # of names and ids, as words
        for code, student in students:
            name = _words(student.name)
            for k in range(len(name)):
                for gap in ("", " "):
                    self._spellings[gap.join(name[k:] + name[:k])].add(code)
            for an_id in [student.id, *student.aliases]:
                self._ids[identity(an_id)].add(code)
                if len(an_id) >= SHORTEST_ID:
                    self._spellings[" ".join(_words(an_id))].add(code)

    def _others_named(self, text: str, owner: str = "") -> set[str]:
        """Those whose name or id stands in the text. Ann Lee is not named by Ann Lee Jones."""
        words = _words(text)
        runs = {
            " ".join(words[k : k + n + 1]) for k in range(len(words)) for n in range(MOST_WORDS)
        }
        found = runs & self._spellings.keys()
        whole = [a for a in found if not any(a != b and f" {a} " in f" {b} " for b in found)]
        return set().union(*(self._spellings[a] for a in whole if owner not in self._spellings[a]))

    def _numbered(self, found: re.Match[str], known: dict[str, set[str]]) -> set[str]:
        if known:
            return known.get(found["number"], set())
        return self._others_named((found["name"] or "").replace("_", ""))

    def of(self, path: str, owner: str) -> Sender:
        """`owner` is the code of the paper that the file holds, if it holds one."""
        if found := MOODLE.search(path):
            return Sender(self._numbered(found, self._moodle), found[0], bool(self._moodle))
        if found := BLACKBOARD.search(path):
            parts = found["start"].split("_")  # The title and the username may both have some.
            tails = (self._ids.get(identity("_".join(parts[k:]))) for k in range(1, len(parts)))
            order = int(found["time"].replace("-", ""))
            return Sender(next(filter(None, tails), set()), found[0], order=order)
        if found := CANVAS.search(path):
            codes = self._numbered(found, self._canvas)
            is_listed = bool(self._canvas and found["number"])
            return Sender(codes, found[0], is_listed, int(found["upload"]), needs_notebook=True)
        return Sender(self._others_named(path, owner))
