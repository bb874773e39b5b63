"""Lesson 10: the learner's own data. Its explorer is linfit.form."""

from .exercises import EXERCISES
from .questions import QUESTIONS

__all__ = ["EXERCISES", "QUESTIONS"]
