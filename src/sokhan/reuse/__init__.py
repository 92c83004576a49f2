"""Carrying a policy over to a new set of actions."""
