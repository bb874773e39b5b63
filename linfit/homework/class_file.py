"""One notebook for the whole class, from which each student takes their own paper by their id.

Each paper is scrambled with a secret of its own, and each of its student's ids unlocks that secret.
An id can be guessed, so a paper in here has no answers, and only the initials of its owner.
"""

import json
import re
import secrets
import zlib
from base64 import b64decode, b64encode
from dataclasses import replace
from hashlib import pbkdf2_hmac, sha256, shake_256
from pathlib import Path
from typing import Any
from urllib.parse import quote

from IPython.display import Markdown, display

from ..support.files import free_name, read_notebook
from ..support.languages import deferred, sentences, tr
from . import notebook
from .live import saved_with
from .papers import Paper, Student, file_name, identity
from .recording import BAD, PLAIN, tell
from .roster import Register

METADATA = "linfit_class_file"
ROUNDS = 2000  # of hashing for each id that is tried
INSTRUCTIONS = deferred("""\
This file holds a paper for each student. To get yours:

1. Put this file in your lessons folder, and open it in JupyterLab.
2. Type your student id between the quotes below, and run the cell with Shift+Enter. If that finds \
no paper, try your university email address or your username.
3. Open your paper with the link that appears. **Hand in that paper, and not this file.**""")


def _scrambled(content: bytes, secret: bytes) -> bytes:
    """Doing it twice gives the content back."""
    stream = shake_256(secret).digest(len(content))
    return (int.from_bytes(content) ^ int.from_bytes(stream)).to_bytes(len(content))


def _secret_of(an_identity: str, code: str) -> bytes:
    return pbkdf2_hmac("sha256", an_identity.encode(errors="replace"), code.encode(), ROUNDS)


def _label(secret: bytes) -> str:
    return sha256(secret).hexdigest()[:24]


def _sealed(content: bytes, secret: bytes) -> tuple[str, str]:
    return _label(secret), b64encode(_scrambled(content, secret)).decode()


def _opened(boxes: dict[str, str], secret: bytes) -> bytes:
    return _scrambled(b64decode(boxes[_label(secret)]), secret)


def _packed(paper: Paper, homework: str) -> bytes:
    initials = " ".join(f"{word[0]}." for word in re.findall(r"[^\s,]+", paper.student.name))
    text = notebook.write(replace(paper, student=Student(paper.student.id, initials)))
    stem = f"{homework}-{file_name(paper.student.id)}"
    facts = {"code": paper.code, "stem": stem, "for": f"{initials} ({paper.student.id})"}
    return zlib.compress(json.dumps(facts | {"text": text}).encode())


def write(papers: list[Paper], homework: str) -> str:
    code, own = f"class-{secrets.token_hex(8)}", {p.code: secrets.token_bytes(16) for p in papers}
    owners = Register(papers).by_id
    boxes = [_sealed(own[paper.code], _secret_of(an_id, code)) for an_id, paper in owners.items()]
    boxes += [_sealed(_packed(paper, homework), own[paper.code]) for paper in papers]
    cells = [
        notebook.words("title", f"# {notebook.verbatim(papers[0].title)}", tr(INSTRUCTIONS)),
        notebook.code(
            "get",
            *notebook.opening("from linfit.homework import get_paper"),
            'my_id = ""',
            f'get_paper(my_id, "{code}")',
        ),
    ]
    return notebook.as_json(cells, {METADATA: dict(sorted(boxes))})


def get_paper(my_id: Any, code: str) -> None:
    """Save this student's paper beside the class's file. No file is ever replaced."""
    folder, wanted = Path.cwd(), identity(str(my_id))
    if not wanted:
        return tell(tr("Type your student id between the quotes, and run this cell again."), PLAIN)
    if not (found := saved_with(code, folder)):
        advice = tr("This file is not in {folder}. Put it there, and open it again.", folder=folder)
        return tell(advice, BAD)
    try:
        boxes = read_notebook(found[1])["metadata"].get(METADATA, {})
        secret = _opened(boxes, _secret_of(wanted, code))
    except KeyError:
        advice = tr(
            'This file has no paper for "{id}". Check your id, or try your username or email '
            "address. If you joined late, ask your teacher for the newest file.",
            id=my_id,
        )
        return tell(advice, BAD)
    paper = json.loads(zlib.decompress(_opened(boxes, secret)))
    if found := saved_with(paper["code"], folder):
        path, news = found[0], tr("You have this paper already, and it was not changed.")
    else:
        path = free_name(folder / f"{paper['stem']}.ipynb")
        path.write_text(paper["text"], "utf-8")
        news = tr("Your paper is ready.")
    owner = tr("It is for {student}. If that is not you, check your id.", student=paper["for"])
    label = tr("Open {file}", file=path.name)
    link = f"**[{notebook.verbatim(label)}]({quote(path.name)})**"
    display(Markdown(f"{notebook.verbatim(sentences(news, owner))}\n\n{link}"))
