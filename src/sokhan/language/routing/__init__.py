"""Choosing among a line's tasks: NLU for what a caller wants, and NLG for asking it."""
