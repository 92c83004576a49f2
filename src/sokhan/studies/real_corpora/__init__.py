"""Reuse from coarse actions to fine ones on Schema-Guided Dialogue and AnnoMI, beside cloning."""
