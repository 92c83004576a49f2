"""The placer: a learned model of which slot each value in a sentence is for, if any."""
