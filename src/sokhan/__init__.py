"""Sokhan: a spoken dialogue system that learns from its callers."""
