"""Recorded dialogues: the corpus file, and one reader for each outside format."""
