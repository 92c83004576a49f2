"""The turn: observations, trackers, policies and episodes, as pure functions of arrays."""
