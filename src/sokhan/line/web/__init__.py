"""The line over HTTP, and its page."""
