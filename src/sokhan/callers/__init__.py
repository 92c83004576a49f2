"""Simulated callers, their recognition errors, and batches of calls with them."""
