"""The exact odds of a turn, and what follows from them: hints, luck and skill, and whether the dice look fair."""
