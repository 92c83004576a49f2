"""A task's own function for understanding: what it is shown, how it is run, and how far it is believed."""
