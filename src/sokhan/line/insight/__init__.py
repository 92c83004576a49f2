"""What a line has done and learned, read for its operator. Nothing here writes to its database."""
