"""Whole simulated games, scored against their true outcome."""
