"""What watching a video costs, and what it survives."""
