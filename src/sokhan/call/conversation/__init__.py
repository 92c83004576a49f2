"""A conversation in a call: its frame, and running its policy a turn at a time."""
