"""Learners, which turn finished calls into a better policy."""
