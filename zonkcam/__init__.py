"""A camera that referees real dice."""
