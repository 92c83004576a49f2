"""Text to acts, and actions to text."""
