"""Personal homework: set it, print it and mark it. Students' notebooks call the three names below.

Setting, which setting.py leads
    roster.py       the class list; sheets.py reads and writes every table
    plans.py        what the class is asked; catalogue.py lists what there is to ask
    papers.py       what a paper is; plans.py and analyses/ draw one
    key.py          the private key, from which everything else is written
    notebook.py     a paper as a notebook; class_file.py puts the class's papers in one
    pages.py        fills templates/, to print or to read; svg.py draws their pictures
Answering
    recording.py    what a student's cell runs; live.py knows the notebook around it
Marking, which returning.py leads
    submissions.py  finding the returned notebooks; answers.py reads one, and runs nothing
    marking.py      whose each is, by senders.py; judging.py says what is right
    marks.py        the teacher's own entries; migration.py opens an older folder
    results.py      each student's marks, for reports.py and gradebook.py
"""

from .class_file import get_paper
from .recording import recorder, summary

__all__ = ["get_paper", "recorder", "summary"]
