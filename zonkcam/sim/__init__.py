"""A rendered table and simulated players, for the demo, tests and training."""
