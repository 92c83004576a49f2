"""Calls that go to a person: who is waiting and why, a chat that is taken over, and numbers to ring back."""
