"""Written conversations that test a line, with canned answers in place of its backend."""
