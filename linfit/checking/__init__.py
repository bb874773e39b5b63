"""Judging a learner's answers: exercises, practice questions, progress and homework."""
