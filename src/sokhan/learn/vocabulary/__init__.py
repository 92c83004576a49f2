"""Learning callers' words from confirmed bookings, each of which labels every sentence that led to it."""
